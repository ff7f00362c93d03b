//! The simple built-in players.

use crate::table::{FIRST, Lone, SECOND};

#[test]
fn each_plays_as_described_in_either_seat() {
    let script = "SSPPPRRRRS";
    let expected = [
        ("rock", "RRRRRRRRRR"),
        ("cycle", "RPSRPSRPSR"),
        ("beat-last", "RRRSSSPPPP"),
        ("frequency", "RRRRSSSSPP"),
    ];
    for (name, answers) in expected {
        for seat in [FIRST, SECOND] {
            assert_eq!(Lone::new(name, seat, 0).answers(script), answers, "{name}");
        }
    }
}

#[test]
fn random_is_even_and_follows_its_seed() {
    let play = |seed| Lone::new("random", FIRST, seed).answers(&"R".repeat(3000));
    assert_eq!(play(1), play(1));
    assert_ne!(play(1), play(2));
    for initial in ['R', 'P', 'S'] {
        assert!((900..1100).contains(&play(1).matches(initial).count()));
    }
}
