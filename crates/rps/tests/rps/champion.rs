//! The champion's habits. Its strength is measured in `benchmarks/rps_strength.py`.

use gamehall_game::Chance;
use gamehall_rps::Item;

use crate::table::{FIRST, Lone, SECOND};

/// The champion's gain in each round against an `opponent`, who sees the rounds so far as (the
/// champion's item, its own).
fn gains(rounds: usize, mut opponent: impl FnMut(&[(Item, Item)]) -> Item) -> Vec<i32> {
    let (mut champion, mut past) = (Lone::new("champion", FIRST, 1), Vec::new());
    for _ in 0..rounds {
        let (mine, theirs) = (champion.choose(), opponent(&past));
        champion.learn(mine, theirs);
        past.push((mine, theirs));
    }
    past.iter().map(|&(a, b)| i32::from(a.beats(b)) - i32::from(b.beats(a))).collect()
}

fn total(gains: &[i32]) -> i32 {
    gains.iter().sum()
}

/// A built-in player as an opponent.
fn builtin(name: &str, seed: u64) -> impl FnMut(&[(Item, Item)]) -> Item + use<> {
    let mut player = Lone::new(name, SECOND, seed);
    move |past| {
        past.last().inspect(|&&(champions, own)| player.learn(own, champions));
        player.choose()
    }
}

#[test]
fn it_routs_every_predictable_built_in() {
    for name in ["rock", "cycle", "beat-last", "frequency"] {
        let margin = total(&gains(300, builtin(name, 0)));
        assert!(margin >= 270, "{margin} against {name}");
    }
}

#[test]
fn it_sees_a_rule_through_noise() {
    // Half of the rounds are random, so 300 is the most that can be expected.
    let mut chance = Chance::new(1);
    let margin = total(&gains(600, |past| match past {
        [.., (champions, _), _, _, _, _] if chance.index(2) == 0 => champions.counter(),
        _ => Item::ALL[chance.index(3)],
    }));
    assert!(margin >= 230, "{margin}");
}

#[test]
fn it_still_learns_when_its_memory_has_long_been_full() {
    let (mut chance, tune) = (Chance::new(1), b"RRPSPSSRPRSPPRSSSPR");
    let gains = gains(3300, |past| match past.len() {
        ..1500 => Item::Rock,
        1500..3000 => Item::ALL[chance.index(3)],
        round => Item::parse(&[tune[round % tune.len()]]).unwrap(),
    });
    assert!(total(&gains[3000..]) >= 230, "{}", total(&gains[3000..]));
}

#[test]
fn it_falls_back_on_chance_against_one_who_runs_its_code() {
    // The copy sees the match from the champion's side, and lacks only its seed.
    let mut copy = Lone::new("champion", FIRST, 2);
    let margin = total(&gains(1000, |past| {
        past.last().inspect(|&&(champions, own)| copy.learn(champions, own));
        copy.choose().counter()
    }));
    assert!(margin >= -100, "{margin}");
}

#[test]
fn it_plays_the_same_in_either_seat_and_otherwise_with_another_seed() {
    let play = |seat, seed| Lone::new("champion", seat, seed).answers(&"RPPSRSSPR".repeat(5));
    assert_eq!(play(FIRST, 1), play(SECOND, 1));
    assert_ne!(play(FIRST, 1), play(FIRST, 2));
}

/// Against chance every forecast is a near thing, so a change in the last bit soon shows.
#[test]
fn it_repeats_from_its_seed_on_every_machine() {
    let script = Lone::new("random", FIRST, 7).answers(&"R".repeat(1000));
    let answers = Lone::new("champion", FIRST, 7).answers(&script);
    let lines: Vec<&str> = (0..1000).step_by(100).map(|start| &answers[start..][..100]).collect();
    insta::assert_snapshot!(lines.join("\n"));
}
