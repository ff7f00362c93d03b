//! `matrix-server` and `matrix-client`.

use std::net::TcpListener;
use std::sync::atomic::{AtomicU16, Ordering};

use crate::support::{MATRIX_CLIENT, MATRIX_SERVER, Peer, Running, open_port, refuses};

/// A base with nine free ports above it. They lie below those that the kernel hands out, and
/// differ between tests and between runs side by side.
fn free_base() -> u16 {
    static NEXT: AtomicU16 = AtomicU16::new(0);
    let start = 10_000 + (std::process::id() % 100) as u16 * 200;
    let is_free = |base: &u16| (1..=9).all(|k| TcpListener::bind(("127.0.0.1", base + k)).is_ok());
    (0..100).map(|_| start + 10 * NEXT.fetch_add(1, Ordering::Relaxed)).find(is_free).unwrap()
}

fn start(program: &str, base: u16, args: &[&str]) -> Running {
    Running::new(program, &[args, &["--port", &base.to_string()]].concat())
}

fn server(base: u16, args: &[&str]) -> Running {
    let mut server = start(MATRIX_SERVER, base, args);
    assert_eq!(server.awaits(&format!("Waiting for {} players\n", args[0])), "");
    server
}

/// The identifications and balances with which a server's `log` ends.
pub(crate) fn final_balances(log: &str) -> Vec<(String, i64)> {
    let (_, table) = log.split_once("Final balances\n").unwrap();
    let row = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["Player", _, id, balance] => (id.to_owned(), balance.parse().unwrap()),
        _ => panic!("{line:?} is no final balance"),
    };
    table.lines().map(row).collect()
}

/// Plays seat 1 of two, offering nothing and choosing strategy 1, and returns all that it hears.
fn play_by_hand(base: u16, id: &str) -> Vec<String> {
    let (mut peer, mut heard) = (Peer::connect(base + 1), Vec::new());
    loop {
        heard.push(peer.line().trim_end().to_owned());
        match heard.last().unwrap().as_str() {
            "W" => peer.says(&format!("n {id}\r\n")),
            "G1" => peer.says("C0 0  0 0\0"),
            "R2" => peer.says("s1\n"),
            "E" | "" => return heard,
            _ => {}
        }
    }
}

#[test]
fn clients_may_come_first_and_agree_with_the_server_on_their_balances() {
    let base = free_base();
    let mut clients = [
        start(MATRIX_CLIENT, base, &["1"]),
        start(MATRIX_CLIENT, base, &["2", "--strategy", "briber", "--id", "12345678"]),
        start(MATRIX_CLIENT, base, &["3", "--strategy", "nash", "--host", "localhost"]),
    ];
    let log = server(base, &["3", "5"]).exits(0);
    assert!(log.contains("\nGame 5: ") && !log.contains("is out"), "{log}");

    let (ids, balances): (Vec<_>, Vec<_>) = final_balances(&log).into_iter().unzip();
    assert_eq!(ids, ["champion", "12345678", "nash"]);
    for ((number, client), balance) in (1..).zip(&mut clients).zip(balances) {
        assert_eq!(client.exits(0), format!("Player {number} has {balance} after 5 games\n"));
    }
}

#[test]
fn the_messages_come_in_order_and_a_seed_repeats_them() {
    let run = |options: &[&str]| {
        let base = free_base();
        let mut server = server(base, &[&["2", "1"], options].concat());
        let _other = start(MATRIX_CLIENT, base, &["2", "--strategy", "level1"]);
        (play_by_hand(base, "me"), server.exits(0))
    };
    let (heard, log) = run(&[]);
    let kinds = heard.iter().filter(|line| line.starts_with(char::is_alphabetic));
    let kinds: Vec<_> = kinds.map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(kinds.join(" "), "W B1000 M R1 G1 G2 C G1 G2 C G1 G2 C R2 P E");
    let payoff: i64 = heard[heard.len() - 2].split(' ').nth(1).unwrap().parse().unwrap();
    assert_eq!(final_balances(&log)[0], ("me".into(), 1000 + payoff));

    let seed = log.split_once("--seed ").unwrap().1.split(' ').next().unwrap();
    let unrelayed: Vec<_> = heard.iter().filter(|line| !line.starts_with('C')).cloned().collect();
    assert_eq!(run(&["--seed", seed, "--no-relay"]).0, unrelayed);
    assert_ne!(run(&[]).0, heard);
}

#[test]
fn an_id_cannot_put_control_codes_in_the_log() {
    let base = free_base();
    let mut server = server(base, &["2", "1"]);
    let _other = start(MATRIX_CLIENT, base, &["2"]);
    play_by_hand(base, "a\x1b[2J\r\x07\u{9b}z");
    let log = server.exits(0);
    assert!(!log.contains(|c: char| c.is_control() && c != '\n'), "{log:?}");
    assert_eq!(final_balances(&log)[0].0, r"a\u{1b}[2J\r\u{7}\u{9b}z");
}

#[test]
fn a_seat_is_free_again_when_its_player_leaves_and_only_then() {
    let base = free_base();
    let mut server = server(base, &["2", "1"]);
    let impatient = Peer::connect(base + 1);
    server.awaits("Player 1 has connected\n");
    start(MATRIX_CLIENT, base, &["1"]).fails(1, "is player 1 there already?");
    drop(impatient);
    server.awaits("Player 1 has left\n");
    let _clients = ["1", "2"].map(|seat| start(MATRIX_CLIENT, base, &[seat]));
    assert!(!server.exits(0).contains("is out"));
}

#[test]
fn the_others_play_on_after_a_fault() {
    let base = free_base();
    let mut server = server(base, &["2", "3"]);
    let mut client = start(MATRIX_CLIENT, base, &["1"]);
    let mut rude = Peer::connect(base + 2);
    rude.hears("W");
    rude.says("hello\n");
    rude.hears("E");
    assert!(client.exits(0).ends_with("after 3 games\n"));
    let log = server.exits(0);
    assert!(log.contains("Player 2 is out: sent \"hello\""), "{log}");
    assert_eq!(final_balances(&log)[1].0, "(unidentified)");
}

#[test]
fn silent_players_are_out_after_the_timeslot() {
    let base = free_base();
    let mut server = server(base, &["2", "3", "--timeslot", "50ms"]);
    let mut silent = [1, 2].map(|seat| Peer::connect(base + seat));
    silent.iter_mut().for_each(|peer| peer.hears("W\nE"));
    let log = server.exits(0);
    assert_eq!(log.matches("is out: no answer within 50ms").count(), 2, "{log}");
    assert_eq!(final_balances(&log).len(), 2);
}

#[test]
fn both_fail_in_one_line() {
    let (_kept, port) = open_port();
    let base = (port.parse::<u16>().unwrap() - 1).to_string();
    refuses(MATRIX_SERVER, &["2", "1", "--port", &base], 1, &format!("port {port} is in use"));
    refuses(MATRIX_SERVER, &["2", "1", "--port", "65535"], 1, "choose a lower --port");
    refuses(MATRIX_SERVER, &["10", "1"], 2, "2..=9");
    refuses(MATRIX_SERVER, &["2", "0"], 2, "<GAMES>");
    refuses(MATRIX_SERVER, &["2", "1", "--timeslot", "5"], 2, "such as 30s");
    refuses(MATRIX_CLIENT, &[], 2, "Usage: matrix-client");
    refuses(MATRIX_CLIENT, &["0"], 2, "1..=9");
    refuses(MATRIX_CLIENT, &["1", "--strategy", "best"], 2, "maximin");
    refuses(MATRIX_CLIENT, &["1", "--port", &base, "--id", &"x".repeat(65)], 1, "64");
    refuses(MATRIX_CLIENT, &["1", "--host", "no..where"], 1, "cannot find a machine");
}
