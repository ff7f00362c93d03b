//! The rules of a turn, each with what it allows and what it forbids. Rules 1 and 9 to 12, which
//! end in removals, are in `removals`.

use gamehall_game::{FaultKind, Violation};

use crate::support::*;

/// Seat 1 has offered derivatives 1 (type 22 at 0.5) and 2 (type 2 at 0.9). Seat 2 is to move.
pub(crate) fn two_offers(seats: usize, table: &str) -> Hall {
    let mut hall = Hall::new(seats, table);
    hall.turn(1, &[create("22", "0.5"), create("2", "0.9")]);
    hall
}

/// Seat 2 has bought derivative 1, and seat 1 is to deliver it, in the wind-down.
pub(crate) fn sold(table: &str) -> Hall {
    let mut hall = two_offers(2, &format!("max_turns=1;{table}"));
    hall.turn(2, &[buy(1), create("6", "0.4")]);
    hall
}

#[test]
fn rule_2_turns_go_round_in_seat_order() {
    let mut hall = two_offers(3, "");
    assert_eq!(hall.awaited(), [2]);
    assert_eq!(hall.turn(2, &[buy(1), create("6", "1")]).awaited(), [3]);
    assert_eq!(hall.turn(3, &[buy(2), create("7", "1")]).awaited(), [1]);
    assert_eq!((hall.state(3).round, hall.state(1).round), (1, 2));
}

#[test]
fn rule_2_actions_take_effect_by_kind_and_a_turn_is_whole_or_nothing() {
    let mut hall = two_offers(2, "");
    hall.breaks(4, 2, &[buy(1), reoffer(2, "0.8"), create("6", "2")]);
    assert_eq!((hall.balances(), hall.store()), ("100 100".into(), vec![1, 2]));
    // The new 22 is legal only after the purchase, and gets its id after the re-offer.
    hall.turn(2, &[create("22", "0.7"), create("6", "1"), reoffer(2, "0.8"), buy(1)]);
    let store: Vec<_> = hall.state(1).store.iter().map(|it| (it.id, it.kind.to_string())).collect();
    assert_eq!(store, [(3, "2".into()), (4, "22".into()), (5, "6".into())]);
}

#[test]
fn rule_2_the_welcome_takes_a_join_and_a_state_a_turn() {
    for (mut hall, document) in
        [(Hall::opened(2, ""), "<turn/>"), (Hall::new(2, ""), "<join name=''/>")]
    {
        let breach = hall.send(1, document).unwrap_err();
        assert_eq!((breach.rule, breach.kind()), (11, FaultKind::Malformed));
    }
}

#[test]
fn rule_3_a_player_buys_or_reoffers_everything() {
    let new = create("6", "0.4");
    let mut hall = two_offers(2, "");
    assert_eq!(hall.breaks(3, 2, std::slice::from_ref(&new)).id, Some(1));
    hall.turn(2, &[reoffer(1, "0.49"), reoffer(2, "0.1"), new.clone()]);
    assert!(hall.state(1).store.iter().all(|offer| offer.seller == seat(2)));
    assert_eq!(hall.store(), [3, 4, 5]);

    assert_eq!(two_offers(2, "").turn(2, &[buy(2), new]).balances(), "100.9 99.1");
}

#[test]
fn rule_3_spares_a_players_own_offers_and_those_too_cheap_to_lower() {
    let mut hall = Hall::new(2, "");
    hall.turn(1, &[create("22", "0.009999999"), create("2", "0.01")]);
    assert_eq!(hall.breaks(3, 2, &[create("6", "0")]).id, Some(2));
    hall.turn(2, &[reoffer(2, "0"), create("6", "0")]).turn(1, &[create("7", "0.5")]);
    hall.turn(2, &[buy(1), create("8", "0")]);
    hall.breaks(3, 1, &[supply_22(1), buy(5), create("9", "0")]);
    hall.turn(1, &[supply_22(1), reoffer(5, "0.4"), create("9", "0")]);
}

#[test]
fn rule_4_a_player_creates_from_one_to_max_offers() {
    let mut hall = Hall::new(2, "max_offers=2");
    hall.breaks(4, 1, &[]);
    hall.breaks(4, 1, &[create("1", "1"), create("2", "1"), create("3", "1")]);
    hall.turn(1, &[create("1", "1"), create("2", "1")]);
    let reoffers = [reoffer(1, "0.5"), reoffer(2, "0.5")].concat();
    hall.breaks(4, 2, std::slice::from_ref(&reoffers));
    hall.turn(2, &[reoffers, create("3", "1"), create("4", "0")]);
}

#[test]
fn rule_4_a_type_is_valid() {
    let mut csp = Hall::new(2, "");
    for kind in ["", "256", "-1", "x", "1:1 2:0", "2.0"] {
        csp.breaks(4, 1, &[create(kind, "0.5")]);
    }
    csp.turn(1, &[create("0", "0.5"), create("255 6 6", "0.5")]);
    let mut cnf = Hall::new(2, "domain='cnf'");
    for kind in ["22", "1:1", "1:1 2:0 3:0", "0:0 1:1", "2:3 1:1", "4:0 1:1"] {
        cnf.breaks(4, 1, &[create(kind, "0.5")]);
    }
    cnf.turn(1, &[create("3:0 3:0", "0.5"), create("2:0 1:1", "0.5")]);
    assert!(cnf.last(2).contains(r#"type="1:1 2:0""#));
}

#[test]
fn rule_4_a_new_offer_undercuts_every_offer_of_its_type() {
    let mut hall = Hall::new(2, "");
    hall.breaks(4, 1, &[create("6 22", "0.5"), create("22 6", "0.490000001")]);
    hall.turn(1, &[create("6 22", "0.5"), create("22 6", "0.49"), create("7", "1")]);
    hall.breaks(4, 2, &[buy(3), create("6 22", "0.49")]);
    hall.breaks(4, 2, &[buy(3), reoffer(1, "0.3"), create("6 22", "0.3")]);
    hall.turn(2, &[buy(2), create("6 22", "0.49"), create("22", "1")]);
}

#[test]
fn rule_4_the_duty_lapses_only_when_no_legal_offer_exists() {
    let mut hall = Hall::new(2, "domain='cnf';max_clause_length=1");
    hall.turn(1, &[create("1:0 1:0", "0"), create("1:1 1:0", "0.005")]);
    assert!(hall.breaks(4, 2, &[]).reason.contains("\"1:1 1:1\" at 1"));
    hall.turn(2, &[create("1:1 1:1", "0")]).turn(1, &[]);
    hall.breaks(4, 2, &[buy(1)]);
}

#[test]
fn rule_5_raw_material_is_due_on_the_sellers_next_turn() {
    let mut hall = sold("");
    assert_eq!(hall.breaks(5, 1, &[]).id, Some(1));
    hall.breaks(5, 1, &[supply_22(1), supply_22(1)]);
    hall.breaks(5, 1, &[supply_22(1), supply(2, &constraint("1", "2", "1 2 3"))]);
    hall.turn(1, &[supply_22(1)]);
}

#[test]
fn rule_5_constraints_are_of_the_type_and_within_the_limits() {
    let mut hall = sold("max_vars=5;max_constraints=2;max_weight=7");
    let good = constraint("7", "22", "5 1 3");
    let wrong = [
        String::new(),
        good.repeat(3),
        constraint("8", "22", "1 2 3"),
        constraint("0", "22", "1 2 3"),
        constraint("1.5", "22", "1 2 3"),
        constraint("1", "6", "1 2 3"),
        constraint("1", "278", "1 2 3"),
        constraint("1", "22", "1 2 6"),
        constraint("1", "22", "0 1 2"),
        constraint("1", "22", "-1 2 3"),
        constraint("1", "22", "1 2 1"),
        constraint("1", "22", "1 2"),
        constraint("1", "22", "1 2 3 4"),
        "<clause weight='1' literals='1'/>".into(),
        format!("{good}<clause weight='1' literals='1'/>"),
    ];
    for items in wrong {
        hall.breaks(5, 1, &[supply(1, &items)]);
    }
    hall.turn(1, &[supply(1, &good.repeat(2))]);
}

#[test]
fn rule_5_clauses_are_of_the_type_in_any_order() {
    let mut hall = Hall::new(2, "domain='cnf';max_turns=1;max_vars=200");
    hall.turn(1, &[create("1:1 3:1", "0.5")]).turn(2, &[buy(1), create("1:0 1:0", "1")]);
    let clause = |literals| supply(1, &format!("<clause weight='1' literals='{literals}'/>"));
    for literals in ["", "-1", "1 -2", "1 2 -3", "1 -1 -2", "1 -2 -2", "0", "201", "x"] {
        hall.breaks(5, 1, &[clause(literals)]);
    }
    hall.breaks(5, 1, &[supply_22(1)]);
    hall.turn(1, &[clause("-1 200 -129")]).turn(2, &[finish(1, "1 -200 -129")]);
    assert_eq!(hall.balances(), "99.5 100.5");
}

#[test]
fn rule_6_the_finished_product_is_due_and_is_paid_its_quality_rounded_down() {
    let mut hall = sold("");
    let items = [constraint("2", "22", "1 2 3"), constraint("1", "22", "2 3 9")];
    hall.turn(1, &[supply(1, &items.concat())]);
    assert_eq!(hall.breaks(6, 2, &[]).id, Some(1));
    for assignment in ["", "1 -2 -3", "1 -2 -3 9 -9", "1 -2 -3 -9 0", "1 -2 -3 x"] {
        hall.breaks(6, 2, &[finish(1, assignment)]);
    }
    hall.turn(2, &[finish(1, "-9 1 -2 -3 1 4 -500 99999999999")]);
    assert_eq!(hall.balances(), "99.833333334 100.166666666");
}

#[test]
fn rule_6_everyone_hears_of_a_finished_product_once() {
    let mut hall = two_offers(2, "");
    hall.turn(2, &[buy(1), create("6", "0")]).turn(1, &[supply_22(1), create("7", "0")]);
    let lower = reoffer(2, "0");
    hall.turn(2, &[finish(1, "1 2 3"), lower, create("8", "0")]);
    let news = r#"<finished id="1" seller="1" buyer="2" type="22" price="0.5" quality="0"/>"#;
    assert!(hall.last(1).contains(news));
    assert!(hall.turn(1, &[create("9", "0")]).last(2).contains(news));
    assert!(hall.turn(2, &[create("10", "0")]).state(1).finished.is_empty());
}

#[test]
fn rule_7_a_reoffer_is_mindec_cheaper_and_not_below_0() {
    let mut hall = two_offers(2, "");
    let turn = |price| [buy(2), reoffer(1, price), create("6", "0.005")];
    for price in ["0.5", "0.490000001", "0.6", "-0.000000001", "NaN", "", "1e400"] {
        hall.breaks(7, 2, &turn(price));
    }
    hall.turn(2, &turn("0.49000000000000005"));
    hall.breaks(7, 1, &[supply(2, &constraint("1", "2", "1 2 3")), reoffer(4, "0")]);
}

#[test]
fn rule_8_only_what_is_for_sale_is_bought_or_reoffered() {
    let mut hall = two_offers(3, "");
    for action in [buy(3), buy(0), reoffer(3, "0"), reoffer(3, "NaN"), "<buy id='x'/>".into()] {
        hall.breaks(8, 2, &[action]);
    }
    hall.breaks(8, 2, &["<reoffer id='-1' price='0'/>".into()]);
    hall.breaks(8, 2, &[reoffer(1, "0.1"), buy(1)]);
    hall.turn(2, &[buy(1), reoffer(2, "0.5"), create("6", "1")]);
    hall.breaks(8, 3, &[buy(1)]);
    hall.breaks(8, 3, &[buy(2)]);
    hall.turn(3, &[buy(3), create("7", "1")]);
}

#[test]
fn rule_13_in_the_wind_down_those_who_owe_deliver_and_no_one_trades() {
    let mut hall = two_offers(3, "max_turns=1");
    hall.turn(2, &[buy(2), create("22", "0.1")]).turn(3, &[buy(3), create("6", "1")]);
    let material = supply(2, &constraint("1", "2", "1 2 3"));
    for trade in [buy(4), reoffer(1, "0"), create("7", "1"), create("7", "NaN")] {
        hall.breaks(13, 1, &[material.clone(), trade]);
    }
    assert!(hall.state(1).wind_down);
    hall.turn(1, &[material]).turn(2, &[finish(2, "1 2 3"), supply_22(3)]);
    assert!(hall.turn(3, &[finish(3, "1 2 3")]).played.is_over());

    let mut hall = two_offers(3, "max_turns=1");
    hall.turn(2, &[reoffer(1, "0.4"), reoffer(2, "0.4"), create("6", "1")]);
    assert_eq!(hall.turn(3, &[buy(3), create("7", "1")]).awaited(), [2]);
}

#[test]
fn of_several_broken_rules_the_first_in_the_order_of_effect_is_named() {
    let mut hall = two_offers(2, "init=1;max_turns=9");
    hall.turn(2, &[buy(1), create("22", "0.4"), create("6", "1")]);
    hall.turn(1, &[supply_22(1), buy(3), create("7", "1")]);
    // Seat 2 owes both kinds of delivery, and derivative 2 costs all that it has.
    let mut turn = [create("x", "1"), reoffer(5, "NaN"), buy(9), supply(3, ""), finish(1, "x")];
    let mended = [(6, finish(1, "1 2 3")), (5, supply_22(3)), (8, buy(2)), (7, reoffer(5, "0.5"))];
    for (place, (rule, action)) in (1..5).rev().zip(mended) {
        hall.breaks(rule, 2, &turn);
        turn[place] = action;
    }
    hall.breaks(4, 2, &turn);
    turn[0] = create("8", "1");
    hall.breaks(9, 2, &turn);

    // Each duty comes right after the actions that could meet it.
    hall.breaks(6, 2, &[supply(3, "")]);
    hall.breaks(5, 2, &[finish(1, "1 2 3"), buy(9)]);
    hall.breaks(3, 2, &[finish(1, "1 2 3"), supply_22(3), create("x", "1")]);
    hall.breaks(4, 2, &[finish(1, "1 2 3"), supply_22(3), buy(2)]);
    // Within a kind the order is the written one, whatever is wrong.
    hall.breaks(3, 2, &[finish(1, "1 2 3"), supply_22(3), buy(4), "<buy id='x'/>".into()]);
    hall.breaks(8, 2, &[finish(1, "1 2 3"), supply_22(3), "<buy id='x'/>".into(), buy(4)]);
    sold("").breaks(13, 1, &[finish(9, "x"), buy(3)]);
}
