//! Each rule of `docs/rps.md`.

use gamehall_game::{Context, FaultKind, Game, Match, Seats, Violation};
use gamehall_rps::{Action, Item, Options, Rps, Settings};

use crate::table::{FIRST, SECOND, Table, open_ended, tournament};

#[test]
fn the_protocols_example_is_played_line_for_line() {
    for setup in [open_ended(), tournament(1000, 0)] {
        let mut table = Table(Match::start(&setup));
        assert_eq!(table.heard(), ["PLAYER 1\n", "PLAYER 2\n"]);
        assert_eq!(table.say(FIRST, "READY").heard(), [""; 2]);
        assert_eq!(table.say(SECOND, "READY").heard(), ["GO\n"; 2]);
        assert_eq!(table.both("ROCK", "SCISSORS").heard(), ["RESULT 1 ROCK SCISSORS 1\n"; 2]);
        assert_eq!(table.both("PAPER", "PAPER").heard(), ["RESULT 2 PAPER PAPER 0\n"; 2]);
        table.say(SECOND, "ROCK").say(FIRST, "STOP");
        assert_eq!(table.heard(), ["STOP\nSCORE 1 0 1\n"; 2]);
        assert!(table.0.is_over());
    }
}

#[test]
fn paper_beats_rock_beats_scissors_beats_paper() {
    for (winner, loser) in [("PAPER", "ROCK"), ("ROCK", "SCISSORS"), ("SCISSORS", "PAPER")] {
        let mut table = Table::begun(&open_ended());
        assert_eq!(table.both(winner, loser).heard()[0], format!("RESULT 1 {winner} {loser} 1\n"));
        assert_eq!(table.both(loser, winner).heard()[0], format!("RESULT 2 {loser} {winner} 2\n"));
        assert_eq!(table.both(loser, loser).heard()[0], format!("RESULT 3 {loser} {loser} 0\n"));
    }
}

#[test]
fn the_last_result_is_followed_by_the_summary() {
    let mut table = Table::begun(&tournament(2, 0));
    table.both("R", "P").both("S", "R");
    assert_eq!(table.heard(), ["RESULT 2 SCISSORS ROCK 2\nSTOP\nSCORE 0 2 0\n"; 2]);
    assert_eq!(table.scores(), [-2.0, 2.0]);
}

#[test]
fn a_later_ready_gets_a_private_go_and_changes_nothing() {
    let [mut table, mut quiet] = [(); 2].map(|()| Table::begun(&tournament(2, 0)));
    let first_question = table.0.game().question();
    table.both("R", "P");
    let question = table.0.game().question();
    assert_ne!(question, first_question);
    assert_eq!(table.say(SECOND, "READY").heard(), ["", "GO\n"]);
    assert_eq!(table.0.game().question(), question);

    table.both("R", "P");
    quiet.both("R", "P").both("R", "P");
    assert_eq!(table.0.finish(), quiet.0.finish());
}

#[test]
fn a_choice_before_the_first_ready_is_illegal() {
    let mut played = Match::<Rps>::start(&tournament(5, 0));
    let refusal = played.act(FIRST, Action::Choose(Item::Rock)).unwrap_err();
    assert_eq!(refusal.kind(), FaultKind::Illegal);
    assert_eq!([played.game().expected(FIRST), played.game().position()], ["READY", "round 1"]);
}

#[test]
fn only_a_stop_in_an_open_ended_game_is_heard_out_of_turn() {
    for (setup, is_heard) in [(open_ended(), true), (tournament(5, 0), false)] {
        let mut table = Table::begun(&setup);
        table.say(FIRST, "ROCK");
        assert_eq!(table.0.hears(FIRST, &Action::Stop), is_heard);
        assert!(!table.0.hears(FIRST, &Action::Ready));
        assert!(!table.0.hears(FIRST, &Action::Choose(Item::Paper)));
    }
}

#[test]
fn an_open_ended_game_ends_at_once_and_its_round_does_not_count() {
    let [mut stopped, mut dropped] = [(); 2].map(|()| Table::begun(&open_ended()));
    stopped.both("R", "S").say(FIRST, "PAPER").say(FIRST, "STOP");
    dropped.both("R", "S").say(FIRST, "PAPER").fault(FIRST);
    assert_eq!(stopped.0.game().stopped(), FIRST.into());
    assert_eq!(dropped.0.game().stopped(), Seats::NONE);
    for table in [stopped, dropped] {
        let game = table.0.game();
        assert_eq!([game.choice(FIRST), game.choice(SECOND)], [Some(Item::Paper), None]);
        assert_eq!((game.left(), game.listening()), (FIRST.into(), Seats::NONE));
        assert_eq!(table.heard(), ["STOP\nSCORE 1 0 0\n"; 2]);
        assert_eq!(table.scores(), [1.0, -1.0]);
    }
}

#[test]
fn in_a_tournament_a_leaver_concedes_the_rest_once_the_other_has_answered() {
    let [mut stopped, mut faulted] = [(); 2].map(|()| Table::begun(&tournament(10, 0)));
    stopped.both("R", "S").say(FIRST, "STOP");
    faulted.both("R", "S").fault(FIRST);
    for mut table in [stopped, faulted] {
        assert_eq!(table.heard(), [""; 2]);
        assert_eq!(table.say(SECOND, "ROCK").heard(), ["STOP\nSCORE 1 0 0\n"; 2]);
        assert_eq!(table.scores(), [-8.0, 8.0]);
    }
}

#[test]
fn two_who_leave_in_one_round_both_lose_the_rest() {
    let mut tables = [(); 3].map(|()| Table::begun(&tournament(10, 0)));
    tables[0].both("R", "S").both("STOP", "STOP");
    tables[1].both("R", "S").say(SECOND, "STOP").fault(FIRST);
    tables[2].both("R", "S").fault(Seats::all(2));
    assert_eq!(tables.map(Table::scores), [[-8.0, -10.0]; 3]);
}

#[test]
fn a_bot_that_never_starts_loses_every_round() {
    let mut table = Table(Match::start(&tournament(1000, 0)));
    assert_eq!(table.fault(SECOND).say(FIRST, "READY").heard(), ["STOP\nSCORE 0 0 0\n"; 2]);
    assert_eq!(table.scores(), [1000.0, -1000.0]);
}

#[test]
fn a_choice_stands_if_its_sender_is_removed_while_it_waits() {
    let [mut sooner, mut later] = [(); 2].map(|()| Table::begun(&tournament(10, 0)));
    sooner.say(FIRST, "R").fault(FIRST).say(SECOND, "S").say(SECOND, "S");
    later.say(FIRST, "R").say(SECOND, "S").fault(FIRST).say(SECOND, "S");
    assert_eq!([sooner.scores(), later.scores()], [[-8.0, 8.0]; 2]);
}

#[test]
fn rounds_default_to_a_thousand_and_are_bounded() {
    let configure = |json: &str| {
        let options: Options = serde_json::from_str(json).map_err(|error| error.to_string())?;
        Rps::configure(options, Context::without_files(2)).map_err(|error| error.to_string())
    };
    assert_eq!(serde_json::to_string(&configure("{}").unwrap()).unwrap(), r#"{"rounds":1000}"#);
    assert!(Settings::tournament(1).is_ok() && Settings::tournament(10_000_000).is_ok());
    for rounds in [0, -1, 10_000_001, (1 << 32) + 1, i64::MIN] {
        let message = format!("`rounds`: a match has 1 to 10000000 rounds, not {rounds}");
        assert_eq!(configure(&format!(r#"{{"rounds":{rounds}}}"#)), Err(message));
    }
    assert!(configure(r#"{"round":5}"#).unwrap_err().contains("unknown field `round`"));
}
