//! The asynchronous game: no duties to trade, further turns, and actions that are overtaken.

use gamehall_game::FaultKind::{Crash, Timeout};
use gamehall_game::Game;

use crate::support::*;

/// Round 2 has opened, and all have seen seat 1's derivatives 1 (22 at 0.5) and 2 (2 at 0.9).
fn round_2(table: &str) -> Hall {
    let mut hall = Hall::new(3, &format!("mode='async';{table}"));
    hall.turn(2, &[]).turn(1, &[create("22", "0.5"), create("2", "0.9")]).turn(3, &[]);
    hall
}

fn refused(hall: &Hall, number: usize) -> Vec<String> {
    let refusals = hall.state(number).refused.iter();
    refusals.map(|it| format!("{} {:?}: {}", it.deed, it.id, it.reason)).collect()
}

#[test]
fn a_round_opens_to_all_and_no_one_has_to_trade() {
    assert!(!Hall::opened(2, "mode='async'").played.game().is_race());
    let mut hall = round_2("max_turns=2");
    assert!(hall.played.game().is_race());
    assert_eq!((hall.awaited(), hall.state(3).round), (vec![1, 2, 3], 2));
    assert!(hall.turn(3, &[]).turn(1, &[]).turn(2, &[]).played.is_over());
    hall.archive();
}

#[test]
fn more_brings_a_fresh_state_and_no_fresh_time() {
    let mut hall = round_2("");
    let question = hall.played.game().question();
    hall.turn(3, &[buy(2)]).more(2, &[buy(1)]);
    assert_eq!((hall.awaited(), hall.state(2).contracts.len()), (vec![1, 2], 2));
    assert!(hall.state(1).contracts.is_empty(), "only the one who asked is told");
    assert_eq!(hall.played.game().question(), question);
    assert_ne!(hall.turn(1, &[]).turn(2, &[]).played.game().question(), question);
}

#[test]
fn more_is_ignored_on_the_100th_turn_and_in_the_synchronous_game() {
    let mut hall = round_2("");
    for _ in 0..100 {
        hall.more(1, &[]);
    }
    assert_eq!(hall.awaited(), [2, 3]);
    assert_eq!(hall.turn(2, &[]).turn(3, &[]).more(1, &[]).awaited(), [1, 2, 3]);
    assert_eq!(Hall::new(2, "").more(1, &[create("22", "1")]).awaited(), [2]);
}

#[test]
fn the_prohibitions_hold_and_max_offers_counts_over_the_round() {
    let mut hall = round_2("max_offers=2;init=1.2");
    hall.turn(3, &[create("7", "1")]);
    hall.breaks(3, 1, &[buy(1)]);
    hall.breaks(4, 2, &[create("22", "0.5")]);
    hall.breaks(7, 2, &[reoffer(1, "0.5")]);
    hall.breaks(8, 2, &[buy(9)]);
    hall.breaks(8, 2, &[buy(1), buy(1)]);
    hall.breaks(9, 2, &[buy(1), buy(2)]);
    hall.more(2, &[create("8", "1")]).more(2, &[create("9", "1")]);
    hall.breaks(4, 2, &[create("10", "1")]);
    hall.turn(2, &[]).turn(1, &[]).turn(2, &[create("10", "1")]);
}

#[test]
fn what_another_has_taken_is_refused_and_the_rest_takes_effect() {
    let mut hall = round_2("");
    hall.turn(3, &[buy(1), reoffer(2, "0.8")]);
    hall.more(2, &[create("6", "1"), reoffer(2, "0.7"), buy(1)]);
    assert_eq!(
        refused(&hall, 2),
        ["buy Some(1): already sold", "reoffer Some(2): no longer for sale"]
    );
    assert_eq!((hall.balances(), hall.store()), ("100.5 100 99.5".into(), vec![3, 4]));
    // Now that it has been told, it has no excuse.
    hall.breaks(8, 2, &[buy(1)]);
    assert!(hall.more(2, &[]).state(2).refused.is_empty());
}

#[test]
fn an_offer_that_is_no_longer_cheap_enough_is_refused() {
    let mut hall = round_2("");
    hall.turn(3, &[create("22", "0.3"), reoffer(2, "0.5")]);
    // Its type 2 would have been legal once it had bought derivative 2.
    hall.turn(2, &[create("22", "0.4"), buy(2), create("2", "1"), create("22", "0.2")])
        .turn(1, &[]);
    let expected = [
        "buy Some(2): no longer for sale",
        "create None: 0.4 is no longer cheap enough for 22",
        "create None: 1 is no longer cheap enough for 2",
    ];
    assert_eq!(refused(&hall, 2), expected);
    assert_eq!(hall.store(), [1, 3, 4, 5]);
}

#[test]
fn an_overtaken_action_must_have_been_legal() {
    let mut hall = round_2("init=1.2");
    hall.turn(3, &[buy(2)]);
    hall.breaks(7, 2, &[reoffer(2, "0.9")]);
    hall.breaks(3, 1, &[buy(2)]);
    hall.breaks(8, 2, &[buy(2), buy(2)]);
    hall.breaks(9, 2, &[buy(1), buy(2)]);
}

#[test]
fn a_purchase_that_is_no_longer_affordable_is_refused() {
    let mut hall = round_2("init=1");
    hall.turn(2, &[buy(1), create("6", "0.5"), create("7", "0.4")]).turn(1, &[]).turn(3, &[]);
    hall.turn(1, &[supply_22(1)]).turn(2, &[]).turn(3, &[]);
    hall.turn(2, &[finish(1, "1 -2 -3")]).more(1, &[buy(3), buy(4)]);
    assert_eq!(refused(&hall, 1), ["buy Some(3): no longer affordable"]);
    assert_eq!(hall.balances(), "0.1 1.9 1");
}

#[test]
fn a_delivery_on_a_cancelled_contract_is_refused() {
    let mut hall = round_2("");
    hall.turn(2, &[buy(1), create("22", "0.1")]).turn(3, &[]).more(1, &[]);
    hall.turn(1, &[supply_22(1), buy(3)]).remove(&[1], Crash);
    hall.breaks(6, 2, &[finish(1, "1"), supply_22(3)]);
    hall.more(2, &[finish(1, "1 2 3"), supply_22(3)]);
    let expected =
        ["deliverF Some(1): cancelled by a removal", "deliverR Some(3): cancelled by a removal"];
    assert_eq!(refused(&hall, 2), expected);
    assert_eq!(hall.balances(), "99.9 100.1 100");
}

#[test]
fn a_delivery_is_due_by_the_last_turn_of_the_round_that_it_was_owed_in_from_the_start() {
    let mut hall = round_2("max_turns=2");
    hall.turn(2, &[buy(1)]).more(1, &[]).turn(1, &[]).turn(3, &[]);
    assert_eq!(hall.awaited(), [1], "in the wind-down only those who owe are asked");
    hall.more(1, &[]).breaks(5, 1, &[]);
    hall.breaks(13, 1, &[supply_22(1), create("6", "1")]);
    hall.more(1, &[supply_22(1)]).turn(1, &[]).breaks(6, 2, &[]);
    assert!(hall.turn(2, &[finish(1, "1 2 3")]).played.is_over());
    hall.archive();
}

#[test]
fn those_who_miss_one_deadline_leave_together_and_the_archive_tells() {
    let play = |groups: &[&[usize]]| {
        let mut hall = Hall::new(4, "mode='async';max_turns=2");
        hall.turn(1, &[create("22", "0.5")]).more(2, &[]).turn(2, &[buy(1)]);
        hall.turn(3, &[]).turn(4, &[]).turn(3, &[]).turn(4, &[]);
        for seats in groups {
            hall.remove(seats, Timeout);
        }
        (hall.balances(), hall.archive().contains("together=\"false\""))
    };
    assert_eq!(play(&[&[1, 2]]), ("100.5 99.5 100 100".into(), false));
    assert_eq!(play(&[&[1], &[2]]), ("100 100 100 100".into(), true));
}
