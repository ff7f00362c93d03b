//! Archives that break one rule each, and files that are no archive.

use gamehall_game::FaultKind::{Crash, Timeout};
use gamehall_sdg::{AuditError, audit};

use crate::documents::ARCHIVE;
use crate::support::*;

/// Checks that `honest`, with the first of each text replaced, fails as `verdict` begins.
#[track_caller]
fn forged(honest: &str, changes: &[(&str, &str)], verdict: &str) {
    let archive = changes.iter().fold(honest.to_owned(), |archive, (old, new)| {
        assert!(archive.contains(old), "no {old} in\n{archive}");
        archive.replacen(old, new, 1)
    });
    let found = match audit(archive.as_bytes()) {
        Ok(_) => "passed".into(),
        Err(AuditError::Violation(finding)) => finding.to_string(),
        Err(AuditError::Unreadable(error)) => error.to_string(),
    };
    assert!(found.starts_with(verdict), "{found}\n{archive}");
}

/// The line of `archive` that holds `text`.
fn line<'a>(archive: &'a str, text: &str) -> &'a str {
    archive.lines().find(|line| line.contains(text)).unwrap()
}

/// Seat 1 sells to seat 2 and times out, which seats 2 and 3 outlive.
fn with_a_refund() -> String {
    let mut hall = Hall::new(3, "max_turns=2");
    hall.turn(1, &[create("22", "0.5")]).turn(2, &[buy(1), create("2", "0")]);
    hall.turn(3, &[create("6", "0")]).remove(&[1], Timeout);
    hall.turn(2, &[create("7", "0")]).turn(3, &[create("8", "0")]);
    hall.archive()
}

fn asynchronous() -> String {
    let mut hall = Hall::new(2, "mode='async';max_turns=2;max_offers=1");
    hall.more(1, &[create("22", "0.5")]).turn(1, &[]).turn(2, &[buy(1)]);
    hall.turn(1, &[supply_22(1)]).turn(2, &[]).turn(2, &[finish(1, "1 2 3")]);
    hall.archive()
}

#[test]
fn rule_1_the_result() {
    forged(
        ARCHIVE,
        &[("99.5", "99.500000001")],
        "rule 1, round 2, seat 1: this player has a balance of 99.5,",
    );
    forged(ARCHIVE, &[(r#"rank="1""#, r#"rank="2""#)], "rule 1, round 2, seat 2:");
    forged(ARCHIVE, &[("\"false\"", "\"true\"")], "rule 1, round 2, seat 1:");
    forged(ARCHIVE, &[(line(ARCHIVE, "99.5"), "")], "rule 1, round 2:");
    forged(ARCHIVE, &[(line(ARCHIVE, "99.5"), line(ARCHIVE, "100.5"))], "rule 1, round 2:");
    forged(ARCHIVE, &[("<result>", "<!--"), ("</result>", "-->")], "rule 1, round 2:");
    forged(ARCHIVE, &[("</result>", "</result><turn round='3' seat='1'/>")], "rule 1, round 2:");
}

#[test]
fn rule_2_the_order_of_turns() {
    forged(
        ARCHIVE,
        &[(r#"round="1" seat="1""#, r#"round="1" seat="2""#)],
        "rule 2, round 1, seat 2:",
    );
    forged(
        ARCHIVE,
        &[(r#"round="1" seat="2""#, r#"round="1" seat="9""#)],
        "rule 2, round 1, seat 9:",
    );
    forged(ARCHIVE, &[(r#"round="2" seat="1""#, r#"round="4294967295" seat="1""#)], "rule 2,");
    let (refund, race) = (with_a_refund(), asynchronous());
    forged(&refund, &[(line(&refund, r#"type="8""#), "")], "rule 2, round 2, seat 3:");
    forged(
        &race,
        &[(r#"round="2" seat="2""#, r#"round="1" seat="2""#)],
        "rule 2, round 1, seat 2:",
    );
    let pass = r#"<turn round="1" seat="1"/>"#;
    forged(&race, &[(pass, &pass.repeat(99))], "passed");
    forged(&race, &[(pass, &pass.repeat(100))], "rule 2, round 1, seat 1:");
}

#[test]
fn rule_3_buying_or_reoffering() {
    forged(ARCHIVE, &[(line(ARCHIVE, "<buy"), "")], "rule 3, round 1, seat 2, id 1:");
    let own = r#"price="0.5"/></turn><turn round="1" seat="1"><buy id="1" seller="1"/>"#;
    forged(&asynchronous(), &[(r#"price="0.5"/>"#, own)], "rule 3, round 1, seat 1, id 1:");
}

#[test]
fn rule_4_offers() {
    forged(ARCHIVE, &[(line(ARCHIVE, r#"type="6""#), "")], "rule 4, round 1, seat 2:");
    forged(ARCHIVE, &[(r#"maxOffers="5""#, r#"maxOffers="1""#)], "rule 4, round 1, seat 1, id 2:");
    for wrong in [
        r#"type="2" price="0.89""#,
        r#"type="6" price="NaN""#,
        r#"type="6" price="-1""#,
        r#"type="" price="0""#,
    ] {
        forged(ARCHIVE, &[(r#"type="6" price="0.4""#, wrong)], "rule 4, round 1, seat 2, id 4:");
    }
    forged(
        ARCHIVE,
        &[(r#"id="4""#, r#"id="1""#)],
        "rule 4, round 1, seat 2, id 1: the next id is 4",
    );
    let second = r#"<turn round="1" seat="1"><create id="2" type="6" price="1"/></turn>"#;
    forged(
        &asynchronous(),
        &[(r#"<turn round="1" seat="1"/>"#, second)],
        "rule 4, round 1, seat 1, id 2:",
    );
}

#[test]
fn rule_5_raw_material() {
    let verdict = "rule 5, round 2, seat 1, id 1:";
    forged(ARCHIVE, &[(line(ARCHIVE, "<deliverR"), "")], verdict);
    forged(ARCHIVE, &[(r#"relation="22""#, r#"relation="23""#)], verdict);
    forged(ARCHIVE, &[(r#"weight="1""#, r#"weight="18446744073709551617""#)], verdict);
    let race = asynchronous();
    forged(&race, &[(line(&race, "<deliverR"), r#"<turn round="2" seat="1"/>"#)], verdict);
}

#[test]
fn rule_6_finished_products() {
    let verdict = "rule 6, round 2, seat 2, id 1:";
    forged(ARCHIVE, &[(r#"quality="1""#, r#"quality="0.999999999""#)], verdict);
    forged(ARCHIVE, &[(r#"quality="1""#, r#"quality="NaN""#)], verdict);
    forged(ARCHIVE, &[("1 -2 -3", "1 2 -3")], verdict);
    forged(ARCHIVE, &[("1 -2 -3", "1 -2")], verdict);
    forged(ARCHIVE, &[(line(ARCHIVE, "<deliverF"), r#"<turn round="2" seat="2"/>"#)], verdict);
}

#[test]
fn rule_7_lowering() {
    forged(ARCHIVE, &[("0.89", "0.891")], "rule 7, round 1, seat 2, id 2:");
    forged(
        ARCHIVE,
        &[(r#"type="2" price="0.89""#, r#"type="3" price="0.89""#)],
        "rule 7, round 1, seat 2, id 3:",
    );
}

#[test]
fn rule_8_bought_once() {
    let buy = line(ARCHIVE, "<buy");
    forged(ARCHIVE, &[(buy, &buy.repeat(2))], "rule 8, round 1, seat 2, id 1:");
    forged(ARCHIVE, &[(r#"replaces="2""#, r#"replaces="1""#)], "rule 8, round 1, seat 2, id 1:");
    forged(ARCHIVE, &[(r#"seller="1""#, r#"seller="2""#)], "rule 8, round 1, seat 2, id 1:");
}

#[test]
fn rule_9_accounts() {
    forged(ARCHIVE, &[(r#"init="100""#, r#"init="0.5""#)], "rule 9, round 1, seat 2:");
    let ruin = [(r#"init="100""#, r#"init="0.9""#), (r#"price="0.5""#, r#"price="0.1""#)];
    forged(ARCHIVE, &ruin, "rule 9, round 2, seat 1:");
    forged(&with_a_refund(), &[(r#"rule="10""#, r#"rule="9""#)], "rule 9, round 2, seat 1:");
    let mut hall = Hall::new(2, "mode='async'");
    hall.turn(1, &[create("22", "0.5")]).remove(&[2], Timeout);
    let overspent = (r#"rule="10""#, r#"rule="9""#);
    forged(&hall.archive(), &[overspent], "rule 9, round 1, seat 2:");
}

#[test]
fn rule_10_time() {
    let out_of_turn = (r#"seat="1" rule="10""#, r#"seat="3" rule="10""#);
    forged(&with_a_refund(), &[out_of_turn], "rule 10, round 2, seat 3:");
}

#[test]
fn rule_11_removals() {
    let refund = with_a_refund();
    let (removal, next) = (line(&refund, "<removed"), r#"<turn round="2" seat="2">"#);
    forged(
        &refund,
        &[(next, &format!(r#"<turn round="2" seat="1"/>{next}"#))],
        "rule 11, round 2, seat 1:",
    );
    forged(&refund, &[(removal, &removal.repeat(2))], "rule 11, round 2, seat 1:");
    forged(&refund, &[(r#"rule="10""#, r#"rule="12""#)], "rule 11, round 2, seat 1:");
    let with_document =
        r#"<removed round="2" seat="1" rule="5">&lt;turn/><![CDATA[<x>]]></removed>"#;
    forged(&refund, &[(removal, with_document)], "passed");
}

#[test]
fn rule_12_refunds() {
    let refund = with_a_refund();
    let balances = [1, 2, 3].map(|seat| format!(r#"seat="{seat}" balance="100""#));
    let [seller, buyer, other] = balances.each_ref().map(String::as_str);
    let unpaid = (buyer, r#"seat="2" balance="99.5""#);
    forged(
        &refund,
        &[(seller, r#"seat="1" balance="100.5""#), unpaid],
        "rule 12, round 2, seat 1, id 1:",
    );
    forged(
        &refund,
        &[(other, r#"seat="3" balance="100.5""#), unpaid],
        "rule 12, round 2, seat 2, id 1:",
    );
}

#[test]
fn rule_13_the_wind_down() {
    let trade = r#"</deliverR><buy id="4" seller="2"/>"#;
    forged(ARCHIVE, &[("</deliverR>", trade)], "rule 13, round 2, seat 1, id 4:");
    forged(
        ARCHIVE,
        &[("<result>", "<turn round='3' seat='1'/><result>")],
        "rule 13, round 3, seat 1:",
    );
    forged(ARCHIVE, &[(line(ARCHIVE, "<deliverF"), "")], "rule 13, round 2, seat 2, id 1:");
    forged(&with_a_refund(), &[(r#"rule="10""#, r#"rule="13""#)], "rule 13, round 2, seat 1:");
}

#[test]
fn no_one_is_removed_once_the_game_is_over() {
    for round in [2, 3] {
        let removal = format!("<removed round='{round}' seat='2' rule='11'/><result>");
        forged(ARCHIVE, &[("<result>", &removal)], &format!("rule 13, round {round}, seat 2:"));
    }
}

#[test]
fn crashes_may_end_the_game_during_a_turn_that_is_then_never_archived() {
    let mut hall = Hall::new(3, "max_turns=1");
    hall.turn(1, &[create("22", "0.5")]).turn(2, &[buy(1), create("2", "0")]);
    hall.turn(3, &[create("6", "0")]).remove(&[2], Crash).remove(&[3], Crash);
    forged(&hall.archive(), &[], "passed");
}

/// The archive as written by an administrator that keeps only turns with a transaction.
fn without_empty_turns(archive: &str) -> String {
    let is_empty_turn = |line: &str| line.trim_start().starts_with("<turn") && line.ends_with("/>");
    let kept: Vec<_> = archive.lines().filter(|line| !is_empty_turn(line)).collect();
    assert!(kept.len() < archive.lines().count(), "no empty turn in\n{archive}");
    kept.join("\n")
}

#[test]
fn empty_asynchronous_turns_may_be_left_out_but_no_delivery_may() {
    let mut hall = Hall::new(2, "mode='async';max_turns=7");
    hall.turn(1, &[]).turn(2, &[]);
    hall.turn(1, &[create("22", "0.5")]).turn(2, &[]);
    hall.turn(1, &[]).turn(2, &[buy(1)]);
    hall.turn(1, &[supply_22(1)]).turn(2, &[]);
    hall.turn(1, &[]).turn(2, &[finish(1, "1 2 3")]);
    hall.turn(1, &[]).turn(2, &[]).turn(1, &[]).turn(2, &[]);
    let terse = without_empty_turns(&hall.archive());
    forged(&terse, &[], "passed");
    forged(&terse, &[(line(&terse, "<deliverR"), "")], "rule 5, round 4, seat 1, id 1:");
    forged(&terse, &[(line(&terse, "<deliverF"), "")], "rule 6, round 5, seat 2, id 1:");
    for late in [r#"round="6""#, r#"round="4294967295""#] {
        forged(&terse, &[(r#"round="5""#, late)], "rule 6, round 5, seat 2, id 1:");
    }
}

#[test]
fn a_turn_that_is_left_out_may_have_followed_the_removal_that_cancelled_its_delivery() {
    let mut hall = Hall::new(3, "mode='async';max_turns=2");
    hall.turn(1, &[create("22", "0.5")]).more(2, &[]).turn(2, &[buy(1)]).turn(3, &[]);
    hall.more(1, &[create("6", "1")]).remove(&[2], Timeout).turn(1, &[]).turn(3, &[]);
    forged(&without_empty_turns(&hall.archive()), &[], "passed");
}

#[test]
fn late_players_may_leave_one_by_one_unless_the_archive_says_otherwise() {
    let mut hall = Hall::new(4, "mode='async';max_turns=2");
    hall.turn(1, &[create("22", "0.5")]).more(2, &[]).turn(2, &[buy(1)]);
    hall.turn(3, &[]).turn(4, &[]).turn(3, &[]).turn(4, &[]);
    hall.remove(&[1], Timeout).remove(&[2], Timeout);
    let (archive, apart) = (hall.archive(), r#"together="false""#);
    forged(&archive, &[(apart, "")], "passed");
    forged(&archive, &[(apart, r#"together="true""#)], "rule 1, round 2, seat 1:");
}

#[test]
fn the_first_violation_is_the_one_named() {
    let changes = [("0.89", "0.9"), (r#"seller="1""#, r#"seller="2""#), ("99.5", "0")];
    forged(ARCHIVE, &changes, "rule 8,");
}

#[test]
fn what_is_no_archive_gets_its_line() {
    forged(
        ARCHIVE,
        &[(r#"version="1""#, r#"version="2""#)],
        "line 1: the archive has version \"2\"",
    );
    forged(ARCHIVE, &[("<archive", "<!DOCTYPE archive>\n<archive")], "line 1: a DTD");
    forged(ARCHIVE, &[(r#"mindec="0.01""#, r#"mindec="0""#)], "line 2: the setting `mindec`");
    forged(ARCHIVE, &[(r#"players="2""#, r#"players="17""#)], "line 2: a game has 2 to 16 players");
    forged(ARCHIVE, &[("<buy", "<sell")], "line 6: unknown name `sell`");
    forged(ARCHIVE, &[("<buy", &("<a>".repeat(100_000) + "<buy"))], "line 6: unknown name `a`");
    forged(ARCHIVE, &[(r#" seller="1""#, "")], "line 6: an element lacks its attribute `seller`");
    forged(ARCHIVE, &[("</deliverR>", "</deliverF>")], "line 11:");
    forged(ARCHIVE, &[("99.5", "lots")], "line 15: the value \"lots\"");
    forged(ARCHIVE, &[("0.89", "0.9"), ("</archive>", "")], "line 17:");
}
