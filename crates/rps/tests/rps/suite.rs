//! The suite that every game passes, a golden playthrough, and how a match is shown.

use gamehall_game::testing::{check, transcript};
use gamehall_game::{Chance, Hosted, Moment, replay};
use gamehall_rps::{Action, Item, Rps};
use serde_json::json;

use crate::table::{FIRST, SECOND, Table, open_ended, tournament};

fn wild(_: &Rps, chance: &mut Chance) -> Action {
    match chance.index(30) {
        0 => Action::Stop,
        1..=5 => Action::Ready,
        _ => Action::Choose(Item::ALL[chance.index(3)]),
    }
}

#[test]
fn both_forms_pass_the_generic_suite() {
    let (names, mut refused) = (Rps::BUILTINS.iter().map(|builtin| builtin.name), 0);
    let pairs = names.clone().flat_map(|first| names.clone().map(move |second| [first, second]));
    for (seed, pair) in (0..144).zip(pairs.cycle()) {
        let setup = tournament(1 + seed as i64 % 40, seed);
        refused += check::<Rps>(&setup, &pair, wild);
        refused += check::<Rps>(&setup.with(open_ended().settings), &pair, wild);
    }
    assert!(refused > 20, "only {refused} actions were refused");
}

#[test]
fn golden_playthrough() {
    insta::assert_snapshot!(transcript::<Rps>(&tournament(8, 1), &["random", "frequency"]));
}

#[test]
fn a_match_is_narrated_and_framed_round_by_round() {
    let setup = tournament(10, 0);
    let mut table = Table::begun(&setup);
    table.both("R", "S").both("P", "P").both("S", "R").both("S", "R");
    table.say(SECOND, "STOP").say(FIRST, "ROCK");

    let (names, mut lines, mut frames) = (["ada".into(), "bob".into()], Vec::new(), Vec::new());
    let mut watch = |moment: &Moment<Rps>| {
        Rps::narrate(moment, &names, &mut lines);
        frames.extend(Rps::frame(moment));
    };
    replay(&setup, &table.0.finish().1, &mut watch).unwrap();
    let story = [
        "round 1: ada Rock, bob Scissors: ada wins (1-0)",
        "round 2: ada Paper, bob Paper: draw (1-0)",
        "round 3: ada Scissors, bob Rock: bob wins (1-1)",
        "round 4: ada Scissors, bob Rock: bob wins (1-2)",
        "round 5: bob stops",
        "bob loses the 6 unplayed rounds",
    ];
    assert_eq!(lines, story);
    assert_eq!(json!(frames), json!([2, 4, 6, 6, { "left": [2], "unplayed": 6 }]));
}
