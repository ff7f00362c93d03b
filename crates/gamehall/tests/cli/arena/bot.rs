//! `gamehall bot`: a built-in player as a program.

use std::fs::File;
use std::net::TcpListener;

use serde_json::Value;

use super::fixtures::*;
use crate::support::{Folder, GAMEHALL, Ran};

#[test]
fn it_speaks_the_protocol_on_its_standard_streams() {
    let folder = Folder::new();
    let answers = |said: &str| {
        let input = File::open(folder.write("said", said).path("said")).unwrap();
        Ran::from(folder.command(&["bot", "rps", "cycle"]).stdin(input).output().unwrap())
    };
    let ran = answers("PLAYER 1\nGO\nRESULT 1 ROCK ROCK 0\nSTOP\nSCORE 0 0 1\n").succeeds();
    assert_eq!(ran.stdout, "READY\nROCK\nPAPER\n");
    answers("PLAYER 1\n").exits(1).complains("the referee left");
}

#[test]
fn as_a_program_it_plays_exactly_as_it_does_built_in() {
    for (game, settings) in [
        ("rps", "rounds = 20"),
        ("matrix", "games = 5"),
        ("sdg", "max_turns = 2\nmax_constraints = 9"),
    ] {
        let command = format!("command = {}", Value::from([GAMEHALL, "bot", game, "random"]));
        let [inside, outside] = ["builtin = 'random'", &command].map(|keys| {
            let folder = Folder::new();
            let bots = bot("a", keys) + &bot("b", keys);
            play(
                &folder,
                format!("game = '{game}'\nseed = 2\n[{game}]\n{settings}\n{LENIENT}{bots}"),
            )
            .succeeds();
            matches(&folder)
        });
        assert_eq!(inside, outside);
    }
}

#[test]
fn a_wrong_call_says_what_would_be_right() {
    let folder = Folder::new();
    folder.run(&["bot", "chess", "random"]).exits(2).complains("rps, matrix, sdg");
    folder.run(&["bot", "rps", "rok"]).exits(2).complains("the nearest is `rock`");
    folder.run(&["bot", "matrix", "nash"]).exits(2).complains("give a SEAT from 1 to 9");
    folder.run(&["bot", "rps", "rock", "0"]).exits(2).complains("a seat is a number");
    folder
        .run(&["bot", "rps", "rock", "--connect", "4001"])
        .exits(2)
        .complains("a host and a port");
    folder.run(&["bot", "--help"]).succeeds().prints("beat-last").prints("maximin");
}

#[test]
fn a_referee_that_hangs_up_is_reported() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let folder = Folder::new();
    let bot = Background::start(folder.command(&["bot", "rps", "rock", "--connect", &address]));
    drop(listener.accept().unwrap());
    bot.wait().exits(1).complains("the referee left").complains("a missing --token");
}
