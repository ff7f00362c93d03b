//! The ways to cheat that `docs/security.md` lists, each tried.

use gamehall_game::FaultKind::Crash;

use crate::rules::{sold, two_offers};
use crate::support::*;

/// Seat 2 has bought derivative 1 and has its raw material. Seat 3 has bought 2, and seat 2 is to move.
fn delivered() -> Hall {
    let mut hall = two_offers(3, "max_turns=1");
    hall.turn(2, &[buy(1), create("6", "1")]).turn(3, &[buy(2), create("7", "1")]);
    hall.turn(1, &[supply_22(1), supply(2, &constraint("1", "2", "7 8 9"))]);
    hall
}

#[test]
fn acting_for_another_seat() {
    let mut hall = two_offers(3, "");
    let turn =
        "<turn seat='3'><buy id='1' buyer='3'/><create type='6' price='0' seller='1'/></turn>";
    hall.send(2, turn).unwrap();
    assert_eq!(hall.balances(), "100.5 99.5 100");
    assert_eq!(hall.state(3).store[1].seller, seat(2));
    hall.breaks(5, 3, &[supply_22(1), buy(2), create("7", "1")]);
}

#[test]
fn finishing_what_one_did_not_buy() {
    let breach = delivered().breaks(6, 2, &[finish(1, "1 2 3"), finish(2, "7 -8 -9")]);
    assert_eq!(breach.id, Some(2));
    sold("").breaks(6, 1, &[finish(1, "1 2 3"), supply_22(1)]);
}

#[test]
fn finishing_twice_or_before_the_raw_material() {
    delivered().breaks(6, 2, &[finish(1, "1 -2 -3"), finish(1, "1 -2 -3")]);
    let mut hall = Hall::new(2, "mode='async'");
    hall.turn(1, &[create("22", "0")]).more(2, &[buy(1)]).breaks(6, 2, &[finish(1, "")]);
}

#[test]
fn claiming_a_quality() {
    let mut hall = delivered();
    hall.turn(2, &["<deliverF id='1' assignment='1 2 3' quality='1'/>".into()]);
    assert_eq!(hall.balances(), "101.4 99.5 99.1");
}

#[test]
fn buying_twice_or_at_ones_own_price() {
    let mut hall = two_offers(2, "");
    hall.breaks(8, 2, &[buy(1), buy(1), create("6", "1")]);
    hall.turn(2, &["<buy id='1' price='0'/>".into(), create("6", "1")]);
    assert_eq!(hall.balances(), "100.5 99.5");
}

#[test]
fn a_negative_or_not_a_number_price() {
    let mut hall = Hall::new(2, "");
    for price in ["-0.1", "-1e-9", "1.000000001", "NaN", "INF", "-Infinity", "1e400", "0,5", ""] {
        hall.breaks(4, 1, &[create("22", price)]);
    }
    hall.turn(1, &[create("22", "-0.0"), create("2", "1.0000000004")]);
}

#[test]
fn weights_that_overflow() {
    let most = i64::MAX.to_string();
    let mut hall = sold(&format!("max_weight={most}"));
    for weight in ["9223372036854775808", "18446744073709551617", "-1", "1e3"] {
        hall.breaks(5, 1, &[supply(1, &constraint(weight, "22", "1 2 3"))]);
    }
    let items = ["1 2 3", "1 2 3", "1 2 3", "2 3 4"].map(|vars| constraint(&most, "22", vars));
    hall.turn(1, &[supply(1, &items.concat())]).turn(2, &[finish(1, "1 -2 -3 -4")]);
    assert_eq!(hall.balances(), "99.75 100.25");
}

#[test]
fn reading_anothers_raw_material() {
    let mut hall = delivered();
    let state = hall.last(2);
    assert!(state.contains(r#"vars="1 2 3""#) && !state.contains("7 8 9"), "{state}");
    assert!(hall.turn(2, &[finish(1, "1 2 3")]).last(3).contains("7 8 9"));
}

#[test]
fn a_refund_to_the_wrong_party() {
    // Seat 1 created it, seat 2 re-offered it, seat 3 bought it: only seat 2 refunds, and only seat 3.
    let mut hall = Hall::new(3, "");
    hall.turn(1, &[create("22", "0.5")]).turn(2, &[reoffer(1, "0.4"), create("6", "0")]);
    hall.turn(3, &[buy(2), create("7", "0")]).turn(1, &[create("8", "0")]);
    assert_eq!(hall.balances(), "100 100.4 99.6");
    assert_eq!(hall.remove(&[2], Crash).balances(), "100 100 100");
}

#[test]
fn reoffering_one_derivative_as_if_it_were_all() {
    let mut hall = two_offers(2, "");
    assert_eq!(hall.breaks(3, 2, &[reoffer(1, "0.4"), create("6", "1")]).id, Some(2));
    hall.breaks(3, 2, &[reoffer(1, "0.4"), reoffer(3, "0.3"), create("6", "1")]);
    hall.breaks(8, 2, &[reoffer(1, "0.4"), reoffer(1, "0.3"), create("6", "1")]);
}
