//! The rules, one by one, and the suite that every game passes.

use gamehall_game::FaultKind::{Illegal, Malformed};
use gamehall_game::testing::{builtins, check, play, transcript};
use gamehall_game::{Chance, Game, Moment, Seat, Seed, Setup};
use gamehall_matrix::{Action, Event, Matrix, Offer, Settings};
use proptest::prelude::*;

use crate::support::{EXAMPLE, PLAIN, Session, setup};

const NOTHING: [&str; 2] = ["C 0 0 0 0"; 2];

fn example(table: &str) -> Session {
    Session::greeted(&setup(&format!("file = 'example'\n{table}"), 2, 0))
}

fn wild(game: &Matrix, chance: &mut Chance) -> Action {
    let pairs = game.balances().len() + usize::from(chance.below(8) == 0);
    let mut number = || [i64::MIN, -1, 0, 0, 0, 1, 1, 1, 2, 2, 6, i64::MAX][chance.index(12)];
    let offers = (0..pairs).map(|_| Offer { number: number(), amount: number() }).collect();
    let actions = [
        Action::Play(number()),
        Action::Offer(offers),
        Action::Identify("x".repeat(60 + chance.index(9))),
    ];
    actions[chance.index(3)].clone()
}

#[test]
fn passes_the_generic_suite() {
    let tables = ["relay = false", "balance = 0", "balance = 30\npayoffs = [-20, 5]", ""];
    let names = ["champion"].into_iter().chain(PLAIN).cycle();
    let mut refused = 0;
    for seed in 0..64 {
        let seats = 2 + seed % 8;
        let most = if seats > 5 { 2 } else { 5 };
        let table = format!("games = 4\nstrategies = [2, {most}]\n{}", tables[seed / 8 % 4]);
        let names: Vec<_> = names.clone().skip(seed).take(seats).collect();
        refused += check::<Matrix>(&setup(&table, seats, seed as u64), &names, wild);
    }
    refused += check::<Matrix>(&setup("file = 'example'", 2, 0), &["briber", "nash"], wild);
    assert!(refused > 500, "only {refused} actions were refused");
}

/// Stored matches depend on every number here.
#[test]
fn golden_playthrough() {
    let setup = setup("games = 2\nstrategies = [2, 3]", 3, 7);
    insta::assert_snapshot!(transcript::<Matrix>(&setup, &["briber", "level2", "random"]));
}

#[test]
fn a_whole_match_as_one_player_sees_it() {
    let mut session = Session::start(&setup("games = 1\nfile = 'example'", 2, 0));
    session.say(2, "Nbob");
    session.say(1, "N12345678");
    session.negotiate(&["C 0 0 3 5", "C 0 0 0 0"]);
    session.say(2, "S 3");
    session.say(1, "S 1");
    let rounds = "G1\nC 0 0 3 5\nG2\n".repeat(3);
    assert_eq!(session.read(2), format!("W\nB1000\n{EXAMPLE}R1\n{rounds}R2\nP -18 13\nE\n"));
    assert_eq!(session.game().identification(Seat::at(0)), Some("12345678"));
    assert_eq!(session.game().balances(), [982, 1013]);
    assert_eq!(session.scores(), [-18, 13]);
}

#[test]
fn the_opener_moves_round_the_table_and_without_relay_no_offer_is_passed_on() {
    let mut session = Session::start(&setup("relay = false", 3, 0));
    (1..=3).for_each(|player| session.say(player, "N"));
    for order in ["G1G2G3", "G2G3G1", "G3G1G2", "G1G2G3"] {
        session.negotiate(&["C 1 1 1 1 1 1"; 3]);
        let said: String = session.read(1).lines().filter(|l| l.starts_with(['G', 'C'])).collect();
        assert_eq!(said, order.repeat(3));
        (1..=3).for_each(|player| session.say(player, "S 1"));
    }
}

#[test]
fn offers_replace_cancel_and_add_up() {
    let mut session = Session::greeted(&setup("payoffs = [0, 0]", 3, 0));
    session.say(1, "C -7 -7 1 50 2 60");
    assert_eq!(session.read(2), "C 0 0 1 50 2 60\nG2\n");
    session.say(2, "C 2 3 0 0 1 4");
    session.say(3, "C 1 9 0 0 0 0");
    session.read(2);
    session.say(1, "C 1 99999 77 0 1 5");
    assert_eq!(session.read(2), "C 0 0 0 0 1 5\nG2\n");
    session.negotiate(&["C 0 0 0 0 1 5", "C 2 3 0 0 1 4", "C 1 9 0 0 0 0"]);
    [(1, "S 2"), (2, "S 1"), (3, "S 1")].into_iter().for_each(|(at, line)| session.say(at, line));
    assert_eq!(session.game().balances(), [1000 + 3 - 5, 1000 - 3 - 4, 1000 + 5 + 4]);

    session.remove(2);
    assert!(session.read(1).ends_with("G2\nC 0 0 0 0 0 0\nG3\n"), "a game starts with no offers");
}

#[test]
fn each_wrong_message_earns_its_kind_of_fault() {
    let mut session = Session::start(&setup("file = 'example'", 2, 0));
    assert_eq!(session.attempt(1, "S 1"), Err(Illegal));
    assert_eq!(session.attempt(1, &format!("N{}", "é".repeat(65))), Err(Malformed));
    session.say(1, &format!("N{}", "é".repeat(64)));
    session.say(2, "N");
    for (line, kind) in [
        ("C 0 0 1 -1", Illegal),
        ("C 0 0 0 1", Illegal),
        ("C 0 0 4 1", Illegal),
        ("C 0 0 3 1001", Illegal),
        ("C 0 0 3 99999999999999999999999", Illegal),
        ("S 1", Illegal),
        ("Nagain", Illegal),
        ("C 0 0", Malformed),
        ("C 0 0 0", Malformed),
        ("C 0 0 0 0 0 0", Malformed),
    ] {
        assert_eq!(session.attempt(1, line), Err(kind), "{line}");
    }
    session.negotiate(&["C 0 0 3 1000", "C 99999999999999999999999 0 0 0"]);
    for line in ["S 0", "S 3", "S -1", "S 18446744073709551617", "C 0 0 0 0"] {
        assert_eq!(session.attempt(1, line), Err(Illegal), "{line}");
    }
    session.say(2, "S 3");
}

#[test]
fn amounts_count_together_and_cannot_wrap_round() {
    let mut session = Session::greeted(&setup("", 3, 0));
    assert_eq!(session.attempt(1, "C 0 0 1 500 1 501"), Err(Illegal));
    assert_eq!(session.attempt(1, &format!("C 0 0 1 {0} 1 {0}", i64::MAX)), Err(Illegal));
    session.say(1, "C 0 0 1 500 1 500");
}

#[test]
fn a_debtor_may_offer_only_zeros() {
    let mut session = example("balance = 5");
    session.negotiate(&NOTHING);
    session.say(1, "S 1");
    session.say(2, "S 3");
    session.say(2, "C 1 13 0 0");
    assert_eq!(session.game().balances(), [-8, 13]);
    assert_eq!(session.attempt(1, "C 0 0 1 1"), Err(Illegal));
    session.say(1, "C 0 0 1 0");
}

#[test]
fn a_faulted_players_offers_stand_and_it_is_still_announced() {
    let mut session = Session::greeted(&setup("games = 1\npayoffs = [1, 1]", 2, 0));
    session.say(1, "C 0 0 2 7");
    session.read(1);
    session.remove(1);
    session.negotiate(&NOTHING);
    session.say(2, "S 2");
    assert_eq!(session.read(1), "E\n");
    let turn = "C 0 0 2 7\nG2\n";
    assert_eq!(session.read(2), format!("{turn}G1\n{turn}G1\n{turn}R2\nP -6 8\nE\n"));
    assert_eq!(session.scores(), [-1000, 8]);
}

#[test]
fn a_faulted_player_loses_what_it_really_lost_if_that_is_more() {
    let mut session = Session::greeted(&setup("games = 1\nbalance = 5\npayoffs = [-9, -9]", 2, 0));
    session.remove(1);
    session.negotiate(&NOTHING);
    session.say(2, "S 1");
    assert_eq!(session.scores(), [-9, -9]);
}

#[test]
fn a_match_ends_when_no_one_is_left() {
    let mut session = example("");
    session.remove(2);
    session.remove(1);
    assert!(session.played.is_over());
    assert_eq!(session.scores(), [-1000, -1000]);
}

/// What the third player is sent, if the first two leave at the first choice in this order.
fn after_leaving(setup: &Setup<Settings>, order: [usize; 3]) -> String {
    let mut session = Session::greeted(setup);
    session.negotiate(&["C 0 0 0 0 0 0"; 3]);
    for player in order {
        if player == 3 { session.say(3, "S 1") } else { session.remove(player) }
    }
    while !session.played.is_over() {
        session.negotiate(&["C 0 0 0 0 0 0"; 3]);
        session.say(3, "S 1");
    }
    session.read(3)
}

#[test]
fn matrices_follow_the_deal_and_absent_players_follow_the_seed() {
    let setup = setup("games = 6", 3, 0);
    let heard = after_leaving(&setup, [1, 2, 3]);
    assert_eq!(after_leaving(&setup, [3, 2, 1]), heard);
    let payoffs: Vec<_> = heard.lines().filter(|line| line.starts_with('P')).collect();
    insta::assert_snapshot!(payoffs.join(", "));

    let reseeded = after_leaving(&Setup { seed: Seed::from(1), ..setup.clone() }, [1, 2, 3]);
    let redealt = after_leaving(&Setup { deal: Seed::from(1), ..setup }, [1, 2, 3]);
    let unpaid =
        |text: &str| text.lines().filter(|line| !line.starts_with('P')).collect::<String>();
    assert_ne!(reseeded, heard);
    assert_eq!(unpaid(&reseeded), unpaid(&heard));
    assert_ne!(unpaid(&redealt), unpaid(&heard));
}

#[test]
fn each_players_first_answer_after_a_large_matrix_gets_more_time() {
    // 5^7 rows of 7 are 546,875 payoffs.
    let mut session = Session::greeted(&setup("strategies = [5, 5]", 7, 0));
    let slots = |session: &Session| [0, 1].map(|at| session.game().timeslots(Seat::at(at)));
    assert_eq!(slots(&session), [6, 6]);
    session.say(1, &format!("C{}", " 0 0".repeat(7)));
    assert_eq!(slots(&session), [1, 6]);
    assert_eq!(slots(&example("")), [1, 1]);
}

#[test]
fn draws_cover_their_ranges_and_no_more() {
    let (mut counts, mut payoffs) = (Vec::new(), Vec::new());
    let setup = setup("", 2, 0);
    play(&setup, &mut builtins(&setup, &["random"; 2]), &mut |now: &Moment<Matrix>| {
        if let Some(table) = now.game.table() {
            counts.extend_from_slice(table.shape());
            payoffs.extend(table.rows().flatten());
        }
    });
    let distinct = std::collections::BTreeSet::<i32>::from_iter;
    assert_eq!(distinct(payoffs), (-20..=20).collect());
    assert_eq!(distinct(counts.iter().map(|&count| count as i32).collect()), (2..=5).collect());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn side_payments_sum_to_zero(
        seed: u64,
        seats in 2..=9usize,
        offers in prop::array::uniform9(prop::array::uniform9((1..=2i64, 0..=100i64))),
        choices in prop::array::uniform9(0..2usize),
    ) {
        let mut session = Session::greeted(&setup("games = 1\nstrategies = [2, 2]", seats, seed));
        let line = |pairs: [(i64, i64); 9]| {
            pairs[..seats].iter().fold("C".to_owned(), |line, (s, a)| format!("{line} {s} {a}"))
        };
        session.negotiate(&offers.map(line).each_ref().map(String::as_str));
        (0..seats).for_each(|at| session.say(at + 1, &format!("S {}", choices[at] + 1)));

        let cell = std::array::from_fn(|at| if at < seats { choices[at] } else { 0 });
        let mut due: Vec<i64> = session.game().table().unwrap().at(&cell).iter().map(|&p| p.into()).collect();
        prop_assert_eq!(session.scores().iter().sum::<i64>(), due.iter().sum::<i64>());
        for (payer, payee) in (0..seats).flat_map(|payer| (0..seats).map(move |to| (payer, to))) {
            let (number, amount) = offers[payer][payee];
            if number == choices[payee] as i64 + 1 {
                due[payer] -= amount;
                due[payee] += amount;
            }
        }
        prop_assert_eq!(&session.played.moment().sent[0].1, &Event::Payoffs(due));
    }
}
