//! A Rock, Paper, Scissors bot. Change `choose`.

mod protocol;

use protocol::{Item, Round};

/// Picks the next item. `history` holds the rounds so far, the latest last.
fn choose(history: &[Round]) -> Item {
    match history.last() {
        None => Item::Rock,
        // Stay with an item until it loses; then move on to the one that beats the winner.
        Some(last) if last.theirs == last.mine.beaten_by() => last.theirs.beaten_by(),
        Some(last) => last.mine,
    }
}

fn main() {
    protocol::play(choose);
}
