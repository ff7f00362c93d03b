//! `referee`, with clients that are odd, rude or many.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::support::{Peer, REFEREE, Referee, Running, eventually, open_port, refuses, tool};

fn play_round([first, second]: &mut [Peer; 2], number: u32) {
    first.says("PAPER\n");
    second.says("ROCK\n");
    first.hears(&format!("RESULT {number} PAPER ROCK 1"));
    second.hears(&format!("RESULT {number} PAPER ROCK 1"));
}

/// A referee that has been started after `ulimit` with these arguments.
fn limited(ulimit: &str) -> Referee {
    let script = format!("ulimit {ulimit} && exec \"$0\" --bind 127.0.0.1");
    Referee::start(Command::new("sh").args(["-c", &script, REFEREE]))
}

#[test]
fn the_protocol_line_for_line() {
    let referee = Referee::new();
    let [mut first, mut second] = referee.game();
    first.says("ROCK\nPAPER\n");
    second.says("SCISSORS\nPAPER\n");
    let results = "RESULT 1 ROCK SCISSORS 1\nRESULT 2 PAPER PAPER 0";
    first.hears(results);
    second.hears(results);
    first.says("STOP\n");
    first.hears("STOP\nSCORE 1 0 1");
    second.hears("STOP\nSCORE 1 0 1");
    assert_eq!([first.line(), second.line()], ["", ""]);
}

#[test]
fn a_stop_or_a_hang_up_overtakes_messages_that_wait_their_turn() {
    let mut referee = Referee::new();
    let [mut hasty, mut slow] = referee.pair();
    hasty.says("READY\nROCK\nSTOP\n");
    slow.hears("STOP\nSCORE 0 0 0");
    referee.log.awaits("P1 choice: Exit\nGame has ended\n");

    for (last_words, logged) in [("STOP\n", "P1 choice: Exit"), ("", "P1 is out: disconnected")] {
        let [mut hasty, mut slow] = referee.game();
        hasty.says("ROCK\nPAPER\nSCISSORS\nREADY\nLIZARD\n");
        slow.says("ROCK\nROCK\n");
        for peer in [&mut hasty, &mut slow] {
            peer.hears("RESULT 1 ROCK ROCK 0\nRESULT 2 PAPER ROCK 1");
        }
        hasty.says(last_words);
        drop(hasty);
        slow.hears("STOP\nSCORE 1 0 1");
        referee.log.awaits(logged);
    }
}

#[test]
fn choices_sent_far_ahead_are_played_in_order() {
    let referee = Referee::new();
    let [mut hasty, mut slow] = referee.game();
    hasty.says(&"R\nP\nS\n".repeat(400));
    slow.says("READY\n");
    slow.hears("GO");
    slow.says(&"R\nP\nS\n".repeat(400));
    for (number, item) in (1..=1200).zip(["ROCK", "PAPER", "SCISSORS"].into_iter().cycle()) {
        for peer in [&mut hasty, &mut slow] {
            peer.hears(&format!("RESULT {number} {item} {item} 0"));
        }
    }
}

#[test]
fn a_students_c_client_plays_the_text_player() {
    let folder = TempDir::new().unwrap();
    let student = folder.path().join("student");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/student.c");
    tool(Command::new("cc").arg(source).arg("-o").arg(&student));

    let mut referee = Referee::new();
    let mut person = referee.player();
    person.types("1\n1\n1\n");
    let port = referee.port.to_string();
    let mut student = Running::start(Command::new(student).args([&port, "paper\r\n", "3", " R "]));
    assert_eq!(
        student.exits(0),
        "PLAYER 2\nGO\nRESULT 1 ROCK PAPER 2\nGO\nRESULT 2 ROCK SCISSORS 1\n\
         GO\nRESULT 3 ROCK ROCK 0\nSTOP\nSCORE 1 1 1\n"
    );
    assert!(person.exits(0).ends_with("Final Score\nPlayer 1: 1\nPlayer 2: 1\n"));
}

#[test]
fn a_choice_stays_out_of_the_log_until_both_have_chosen() {
    let mut referee = Referee::new();
    let [mut first, mut second] = referee.game();
    first.says("SCISSORS\n");
    // The answer shows that the referee has been through what was sent before.
    second.says("READY\n");
    second.hears("GO");
    let _marker = Peer::connect(referee.port);
    referee.log.awaits("Player 2 has connected\n");
    assert_eq!(referee.log.awaits("Player 1 has connected\n"), "");
    second.says("STOP\n");
    assert_eq!(referee.log.awaits("Game has ended\n"), "P1 choice: Scissors\nP2 choice: Exit\n");
}

#[test]
fn lines_have_their_games_number_only_while_several_run() {
    let mut referee = Referee::new();
    let mut dawdlers = referee.game();
    let mut others = referee.game();
    play_round(&mut others, 1);
    others[0].says("STOP\n");
    others[1].hears("STOP\nSCORE 1 0 0");
    play_round(&mut dawdlers, 1);
    dawdlers[1].says("STOP\n");
    assert_eq!(
        referee.log.awaits("Referee is waiting for players\n"),
        "Player 1 has connected\nPlayer 2 has connected\nPlayer 1 has connected\n\
         [game 2] Player 2 has connected\n\
         [game 2] P1 choice: Paper\n[game 2] P2 choice: Rock\n[game 2] P1 wins\n\
         [game 2] P1 choice: Exit\n[game 2] Game has ended\n\
         P1 choice: Paper\nP2 choice: Rock\nP1 wins\nP2 choice: Exit\nGame has ended\n"
    );
}

#[test]
fn one_who_leaves_before_being_paired_is_forgotten() {
    let mut referee = Referee::new();
    for last_words in ["", "READY\n", "GET / HTTP/1.0\r\n\r\n"] {
        let mut impatient = Peer::connect(referee.port);
        referee.log.awaits("Player 1 has connected\n");
        impatient.says(last_words);
        drop(impatient);
        referee.log.awaits("Player 1 has left\n");
    }
    play_round(&mut referee.game(), 1);
}

#[test]
fn a_rude_client_ends_only_its_own_game_and_leaves_nothing_behind() {
    let mut referee = Referee::new();
    let mut bystanders = referee.game();
    let holdings = referee.holdings();

    let endless = vec![b'x'; 1 << 20];
    let rubbish: [&[u8]; 4] = [b"ROCK\n", b"\xff\x1b[2J\n", b"READY\nLIZARD\n", &endless];
    for bytes in rubbish {
        let [rude, mut polite] = referee.pair();
        // The referee may hang up in the middle.
        let _ = rude.stream().write_all(bytes);
        if bytes.starts_with(b"READY") {
            polite.says("READY\n");
            polite.hears("GO");
        }
        polite.hears("STOP\nSCORE 0 0 0");
        referee.log.awaits("P1 is out: sent \"");
    }
    for said in ["", "REA", "READY\n", "READY\nRO", "READY\nROCK\n"] {
        let [mut vanishing, mut polite] = referee.pair();
        polite.says("READY\n");
        vanishing.says(said);
        if said.starts_with("READY") {
            polite.hears("GO");
        }
        drop(vanishing);
        polite.hears("STOP\nSCORE 0 0 0");
        referee.log.awaits("P1 is out: disconnected in round 1");
    }

    play_round(&mut bystanders, 1);
    assert!(!referee.log.output().contains('\x1b'));
    eventually(|| match referee.holdings() {
        now if now == holdings => Ok(()),
        now => Err(format!("descriptors and threads went from {holdings:?} to {now:?}")),
    });
}

#[test]
fn running_out_of_descriptors_delays_new_players_and_kills_no_game() {
    let referee = limited("-n 24");
    let room = (24 - referee.holdings()[0]) / 2;
    let mut games: Vec<_> = (0..room).map(|_| referee.game()).collect();
    let mut late = [(); 2].map(|()| Peer::connect(referee.port));
    eventually(|| match referee.log.errors().as_str() {
        "warning: too many open files; new players have to wait\n" => Ok(()),
        other => Err(other.into()),
    });

    games.iter_mut().for_each(|game| play_round(game, 1));
    games.pop();
    late[0].hears("PLAYER 1");
    late[1].hears("PLAYER 2");
    games.iter_mut().for_each(|game| play_round(game, 2));
}

#[test]
fn the_soft_limit_on_descriptors_does_not_hold_it_back() {
    let referee = limited("-S -n 24");
    let mut games: Vec<_> = (0..30).map(|_| referee.game()).collect();
    games.iter_mut().for_each(|game| play_round(game, 1));
}

#[test]
fn the_kernel_watches_for_peers_that_disappear() {
    let mut referee = Referee::new();
    let (_playing, _waiting) = (referee.game(), Peer::connect(referee.port));
    referee.log.awaits("Player 2 has connected\nPlayer 1 has connected\n");
    let local = format!("0100007F:{:04X}", referee.port);
    eventually(|| {
        let table = fs::read_to_string("/proc/net/tcp").unwrap();
        // State 01 is an open connection, and timer 02 is keepalive.
        let is_watched = |line: &&str| {
            let fields: Vec<_> = line.split_whitespace().collect();
            fields[1] == local && fields[3] == "01" && fields[5].starts_with("02:")
        };
        (table.lines().filter(is_watched).count() == 3).then_some(()).ok_or(table)
    });
}

#[test]
fn it_outlives_the_reader_of_its_log() {
    let mut command = Command::new(REFEREE);
    let mut child = command.args(["--bind", "127.0.0.1"]).stdout(Stdio::piped()).spawn().unwrap();
    let first_line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let port = first_line.rsplit(' ').next().unwrap().parse().unwrap();
    let played = std::panic::catch_unwind(|| {
        let mut pair = [(); 2].map(|()| Peer::connect(port));
        pair.iter_mut().for_each(|peer| peer.says("READY\n"));
        pair[0].hears("PLAYER 1\nGO");
        pair[1].hears("PLAYER 2\nGO");
        play_round(&mut pair, 1);
    });
    child.kill().unwrap();
    child.wait().unwrap();
    played.unwrap();
}

#[test]
fn it_fails_in_one_line() {
    let (_kept, port) = open_port();
    let in_use = format!("port {port} is in use");
    refuses(REFEREE, &["--port", &port], 1, &in_use);
    refuses(REFEREE, &["--port", &port, "--bind", "localhost"], 1, &in_use);
    refuses(REFEREE, &["--bind", "no..where"], 1, "cannot find a machine");
    refuses(REFEREE, &["2345"], 2, "Usage: referee");
}
