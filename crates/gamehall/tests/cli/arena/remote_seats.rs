//! `listen` and `folder` seats in a tournament.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::thread;

use super::fixtures::*;
use crate::support::Folder;

const LISTEN: &str = "listen = '127.0.0.1:0'";

#[test]
fn remote_players_connect_for_each_match_and_play_one_at_a_time() {
    let folder = Folder::new();
    let remotes = [bot("far", &format!("{LISTEN}\ntoken = 's3cret'")), bot("near", LISTEN)];
    folder.write("t.toml", rps("repeats = 2", &[builtins(&["rock"]), remotes.into()].concat()));
    let run = Background::start(folder.command(&["run", "t.toml", "--json", "--jobs", "4"]));
    let (far, near) = (run.says("far: listening on "), run.says("near: listening on "));

    let call = |args: &[&str]| folder.run(&[&["bot", "rps"], args].concat());
    thread::scope(|scope| {
        scope.spawn(|| (0..8).for_each(|_| _ = call(&["rock", "--connect", &near]).succeeds()));
        call(&["rock", "--connect", &far, "--token", "guess"]).exits(1).complains("token");
        for _ in 0..8 {
            call(&["beat-last", "--connect", &far, "--token", "s3cret"]).succeeds();
        }
    });
    let rows = run.wait().succeeds().json();
    assert_eq!(column(&rows, "name"), "far near rock");
    assert_eq!(
        (column(&rows, "score"), column(&rows, "faults")),
        ("4.0 -2.0 -2.0".into(), "0 0 0".into())
    );
    assert!(!fs::read(folder.path("t.db")).unwrap().windows(6).any(|bytes| bytes == b"s3cret"));
}

#[test]
fn the_matrix_takes_a_remote_player_in_a_single_match() {
    let folder = Folder::new();
    let bots = randoms(1).concat() + &bot("far", LISTEN);
    folder.write("t.toml", format!("game = 'matrix'\nformat = 'single'\n{LENIENT}{bots}"));
    let run = Background::start(folder.command(&["run", "t.toml", "--json"]));
    let address = run.says("far: listening on ");
    folder.run(&["bot", "matrix", "level2", "2", "--connect", &address]).succeeds();
    assert_eq!(column(&run.wait().succeeds().json(), "faults"), "0 0");
}

#[test]
fn one_who_never_turns_up_gets_a_startup_fault() {
    let folder = Folder::new();
    let bots = bot("far", LISTEN) + &bot("slow", "folder = 'exchange'") + &randoms(1).concat();
    play(&folder, format!("game = 'sdg'\nformat = 'single'\nlimits.connect = '50ms'\n{bots}"))
        .succeeds();
    let seats = &matches(&folder)[0]["seats"];
    assert_eq!([0, 1].map(|seat| seats[seat]["fault"]["kind"].clone()), ["startup", "startup"]);
}

#[test]
fn a_port_in_use_stops_the_run_before_any_match() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let remote = bot("far", &format!("listen = '{}'", taken.local_addr().unwrap()));
    let file = rps("", &[remote, randoms(1).concat()]);
    play(&Folder::new(), file).exits(2).complains("cannot listen on 127.0.0.1:");
}

/// Carries one match's files to a built-in player and back, from document number `next` on.
fn play_by_files(folder: &Folder, next: &mut u32) {
    let mut command = folder.command(&["bot", "sdg", "random"]);
    let mut player = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(player.stdout.take().unwrap()).lines();
    loop {
        let number = std::mem::replace(next, *next + 1);
        let document =
            eventually(|| fs::read(folder.path(format!("exchange/to-player-{number}.xml"))).ok());
        player.stdin.as_ref().unwrap().write_all(&document).unwrap();
        let Some(answer) = answers.next() else { break };
        folder.write(&format!("exchange/from-player-{number}.xml"), answer.unwrap());
        folder.write(&format!("exchange/from-player-{number}.done"), "");
    }
    assert!(player.wait().unwrap().success());
}

#[test]
fn a_player_by_files_plays_match_after_match_past_the_files_that_were_there() {
    let folder = Folder::new();
    let bots = bot("by-file", "folder = 'exchange'") + &randoms(2).concat();
    let settings = "[sdg]\nmax_turns = 2\nmax_constraints = 9";
    folder.write("t.toml", format!("game = 'sdg'\n{settings}\n{LENIENT}{bots}"));
    folder.write("exchange/to-player-7.xml", "old");
    let run = Background::start(folder.command(&["run", "t.toml", "--json", "--jobs", "4"]));
    let mut next = 8;
    (0..4).for_each(|_| play_by_files(&folder, &mut next));
    assert_eq!(column(&run.wait().succeeds().json(), "faults"), "0 0 0");
    folder.run(&["audit", "t.db"]).succeeds();
}
