//! Messages as bytes, on the wire and in a record.

use gamehall_game::{EventReader, Inbox, Input, Lines, MAX_LINE, Protocol, Record};
use gamehall_rps::Item::{Paper, Rock, Scissors};
use gamehall_rps::{Action, Reader, Rps};

use crate::table::FIRST;

#[test]
fn lines_may_end_and_be_spelt_in_many_ways() {
    let mut inbox = Inbox::<Lines>::default();
    inbox.push(b"Ready\0\n\r\n  rock \r\n1\nr\nPAPER\0 2\nP\n\tsCiSsOrS\n3\ns\0stop\n");
    let mut actions = Vec::new();
    while let Some(line) = inbox.take(MAX_LINE).unwrap() {
        actions.push(Rps::read_action(line).unwrap());
    }
    let choices = [Rock, Paper, Scissors].map(|item| [Action::Choose(item); 3]);
    assert_eq!(actions, [&[Action::Ready], choices.as_flattened(), &[Action::Stop]].concat());
}

#[test]
fn near_misses_are_malformed() {
    for line in ["", "0", "4", "11", "1OCK", "RO", "ROCKS", "ROCK PAPER", "SCISSOR", "GO", "ＲOCK"]
    {
        assert!(Rps::read_action(line.as_bytes()).is_err(), "{line}");
    }
}

#[test]
fn a_client_refuses_what_no_referee_sends() {
    let lines = [
        "HELLO",
        "GO 1",
        "PLAYER",
        "PLAYER 0",
        "PLAYER 3",
        "RESULT 1 ROCK PAPER",
        "RESULT 1 ROCK PAPER 1",
        "RESULT -1 ROCK PAPER 2",
        "RESULT 1 ROCK LIZARD 2",
        "SCORE 1 2",
        "SCORE 1 2 99999999999999999999",
    ];
    for line in lines {
        assert!(Reader::default().read(line.as_bytes()).is_err(), "{line}");
    }
}

#[test]
fn a_stored_action_is_one_pinned_byte() {
    let choices = [Rock, Paper, Scissors].map(Action::Choose);
    let mut record = Record::default();
    for action in choices.into_iter().chain([Action::Ready, Action::Stop]) {
        record.push(&Input::Act(FIRST, action));
    }
    assert_eq!(record.to_bytes(), [5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4]);
}
