//! Sums of earlier items, for opponents that follow a fixed rule, perhaps with noise.

use crate::players::champion::guess::Guess;
use crate::players::champion::history::{History, Side};
use crate::players::champion::mod3::Mod3;

/// How far back an opponent may echo a single item.
const LONGEST_ECHO: usize = 10;

/// Every formula of at most two terms, within reach of the latest rounds. A constant term is left
/// to the judges.
pub(super) fn guess(history: &History, guesses: &mut Vec<Guess>) {
    let mut add = |item| guesses.push(Guess::plain(item));
    let signed = |item| [item, Mod3::Zero - item];
    let clock = signed(Mod3::of(history.rounds()));

    add(Mod3::Zero);
    clock.into_iter().for_each(&mut add);
    for side in Side::BOTH {
        (1..=LONGEST_ECHO).for_each(|lag| add(history.ago(side, lag)));
        (1..=3).for_each(|lag| add(Mod3::Zero - history.ago(side, lag)));
        clock.into_iter().for_each(|clock| add(history.ago(side, 1) + clock));
    }

    let recent = [1, 2].map(|lag| Side::BOTH.map(|side| history.ago(side, lag)));
    let recent = recent.as_flattened();
    for (index, &first) in recent.iter().enumerate() {
        for &second in &recent[..index] {
            for first in signed(first) {
                signed(second).into_iter().for_each(|second| add(first + second));
            }
        }
    }
}
