//! Rules 1 and 9 to 12: who leaves, what becomes of their affairs, and the result.

use gamehall_game::FaultKind::{Crash, Illegal, Limit, Malformed, Startup, Timeout};
use gamehall_game::Game;
use gamehall_sdg::Sdg;

use crate::rules::{sold, two_offers};
use crate::support::*;

fn ranks(hall: &Hall) -> Vec<usize> {
    hall.played.game().market().standings().iter().map(|standing| standing.rank).collect()
}

#[test]
fn rule_1_equal_accounts_share_a_rank_and_so_do_the_removed() {
    let mut hall = Hall::new(5, "max_turns=1");
    hall.turn(1, &[create("22", "0")]).turn(2, &[create("2", "0")]);
    hall.turn(3, &[create("6", "0.25")]).remove(&[4], Crash);
    hall.turn(5, &[buy(3), create("7", "0")]);
    hall.turn(3, &[supply(3, &constraint("1", "6", "1 2 3"))]).remove(&[5], Timeout);
    assert_eq!(hall.balances(), "100 100 100.25 100 99.75");
    assert_eq!(ranks(&hall), [2, 2, 1, 4, 4]);
    assert_eq!(hall.scores(), ["0", "0", "0.25", "-100", "-100"]);
    assert!(hall.last(1).starts_with("<result>") && hall.last(5).starts_with("<removed"));
    hall.archive();
}

#[test]
fn rule_9_a_turn_leaves_its_player_above_0() {
    two_offers(2, "init=1.4").breaks(9, 2, &[buy(1), buy(2), create("6", "1")]);
    two_offers(2, "init=1.400000001").turn(2, &[buy(1), buy(2), create("6", "1")]);
    // What a turn earns, it may spend.
    let mut hall = two_offers(2, "init=0.6");
    hall.turn(2, &[buy(1), create("6", "0")]).turn(1, &[supply_22(1), create("7", "0")]);
    hall.breaks(9, 2, &[buy(2), create("8", "0"), finish(1, "1 2 3")]);
    hall.turn(2, &[buy(2), create("8", "0"), finish(1, "1 -2 -3")]);
}

#[test]
fn rule_9_a_seller_at_0_is_removed_once_the_whole_turn_has_taken_effect() {
    let last_turn = |extra: String| {
        let mut hall = Hall::new(2, "init=0.9");
        hall.turn(1, &[create("22", "0.1"), create("2", "0.001")]);
        hall.turn(2, &[buy(1), create("6", "0")]).turn(1, &[supply_22(1), create("7", "0")]);
        hall.turn(2, &[finish(1, "1 -2 -3"), extra, create("8", "0")]);
        hall
    };
    assert_eq!(last_turn(buy(2)).awaited(), [1]);

    let hall = last_turn(String::new());
    let [(who, fault)] = hall.played.moment().expelled else { panic!("no one is expelled") };
    assert_eq!((*who, fault.kind, fault.rule), (seat(1), Illegal, Some(9)));
    assert!(hall.last(1).starts_with(r#"<removed rule="9" reason="bankrupt in round 2"#));
    assert_eq!(hall.scores(), ["-0.9", "0.9"]);
    hall.archive();
}

#[test]
fn rule_9_bankrupt_sellers_leave_together_and_refund_only_the_others() {
    let mut hall = Hall::new(3, "init=0.5;max_turns=2");
    hall.turn(1, &[create("22", "0"), create("2", "0.1"), create("6", "0.05")]);
    hall.turn(2, &[buy(2), create("22 23", "0")]);
    hall.turn(3, &[buy(1), buy(4), create("7", "0")]);
    hall.turn(1, &[supply_22(1), supply(2, &constraint("1", "2", "1 2 3")), create("8", "0")]);
    hall.turn(2, &[finish(2, "1 2 3"), supply_22(4), buy(3), create("9", "0")]);
    hall.turn(3, &[finish(1, "1 -2 -3"), finish(4, "1 -2 -3"), create("10", "0")]);
    assert_eq!(hall.played.moment().expelled.len(), 2);
    assert_eq!(hall.balances(), "-0.35 -0.65 2.5");
    hall.archive();
}

#[test]
fn rules_10_and_11_are_behind_the_faults_that_the_referee_finds() {
    let rules = [Timeout, Crash, Malformed, Startup, Limit].map(Sdg::rule_behind);
    assert_eq!(rules, [10, 11, 11, 11, 11].map(Some));
    let mut hall = two_offers(3, "");
    let question = hall.played.game().question();
    hall.remove(&[2], Timeout);
    assert!(hall.last(2).starts_with(r#"<removed rule="10" reason="#));
    assert_eq!(hall.awaited(), [3]);
    assert_ne!(hall.played.game().question(), question, "the next player gets its own timeslot");
}

#[test]
fn rule_12_a_removed_seller_refunds_its_buyers_even_into_debt() {
    let mut hall = Hall::new(3, "init=1");
    hall.turn(1, &[create("22", "0.9"), create("2", "0.8"), create("6", "0.1")]);
    hall.turn(2, &[buy(1), create("7", "0.95"), create("8", "0.95")]);
    hall.turn(3, &[buy(2), create("9", "0")]);
    let materials = [supply_22(1), supply(2, &constraint("1", "2", "1 2 3"))].concat();
    hall.turn(1, &[materials, buy(4), buy(5), create("10", "0")]).remove(&[1], Limit);
    let owed = [4, 5].map(|id| supply(id, &constraint("1", &(id + 3).to_string(), "1 2 3")));
    hall.turn(2, &[finish(1, "1 2 3"), owed.concat(), reoffer(3, "0"), create("11", "0")]);

    // Derivative 2 is refunded, 4 and 5 lapse, and offer 7 has left the store.
    assert_eq!(hall.balances(), "0 2 1");
    assert!(hall.state(3).contracts.is_empty());
    assert_eq!(hall.store(), [6, 8, 9]);
    hall.breaks(6, 3, &[finish(2, "1 2 3")]);

    let mut hall = Hall::new(2, "init=0.5");
    hall.turn(1, &[create("22", "0.4")]).turn(2, &[buy(1), create("2", "0.8")]);
    hall.turn(1, &[supply_22(1), buy(2), create("6", "0")]).remove(&[1], Limit);
    assert_eq!(hall.balances(), "-0.3 1.3");
    hall.archive();
}

#[test]
fn rule_12_what_a_removed_buyer_had_bought_lapses() {
    let mut hall = sold("");
    hall.turn(1, &[supply_22(1)]).remove(&[2], Timeout);
    assert_eq!((hall.balances(), ranks(&hall)), ("100.5 99.5".into(), vec![1, 2]));
}

#[test]
fn a_removal_during_anothers_turn_does_not_spoil_that_turn() {
    let mut hall = two_offers(3, "");
    let question = hall.played.game().question();
    assert!(hall.remove(&[1], Limit).last(1).starts_with("<removed"));
    assert_eq!(hall.played.game().question(), question);
    hall.turn(2, &[buy(1), create("6", "1")]);
    assert_eq!((hall.balances(), hall.store()), ("100 100 100".into(), vec![3]));
    assert_eq!(hall.told(1).len(), 3, "a welcome, a state, the removal, and nothing more");
}

#[test]
fn the_joining_ends_the_same_whoever_is_quicker() {
    let play = |order: [usize; 3]| {
        let mut hall = Hall::opened(3, "");
        for number in order {
            assert_eq!(hall.played.game().position(), "round 0");
            if number == 2 {
                hall.send(2, "<join name='bob'/>").unwrap();
            } else {
                hall.remove(&[number], Startup);
            }
        }
        (hall.scores(), hall.last(2), hall.archive())
    };
    let first = play([1, 2, 3]);
    assert_eq!(first.0, ["-100", "0", "-100"]);
    for order in [[1, 3, 2], [2, 1, 3], [2, 3, 1], [3, 1, 2], [3, 2, 1]] {
        assert_eq!(play(order), first);
    }

    let mut hall = Hall::opened(2, "");
    hall.remove(&[1], Crash).remove(&[2], Crash);
    assert_eq!((hall.scores(), ranks(&hall)), (vec!["-100".to_owned(); 2], vec![1, 1]));
    hall.archive();
}
