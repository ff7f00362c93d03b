//! `gamehall new`: every starter passes `check`, and all languages play alike.

use std::fs;

use crate::support::Folder;

/// Settings under which each game is checked, besides a timeslot that no load can exceed.
const CASES: [(&str, &[&str]); 6] = [
    ("rps", &["rounds=50"]),
    ("matrix", &["games=10"]),
    ("matrix", &["games=10", "relay=false"]),
    ("sdg", &["max_turns=6"]),
    ("sdg", &["max_turns=6", "domain=cnf"]),
    ("sdg", &["max_turns=6", "domain=cnf", "max_clause_length=1", "mindec=0.4"]),
];

/// The lines of `check` that give the starter's scores, over all the cases.
fn scores(language: &str) -> Vec<String> {
    let folder = Folder::new();
    let mut scores = Vec::new();
    for (game, settings) in CASES {
        if !folder.path(game).exists() {
            folder.run(&["new", game, game, "--lang", language]).succeeds();
        }
        let mut args = vec!["check", game, game, "--timeslot", "30s", "--startup", "60s"];
        args.extend(settings.iter().flat_map(|setting| ["--set", setting]));
        let ran = folder.run(&args).succeeds().prints("ok       plays in seat 2");
        assert!(!ran.stdout.contains("warning"), "{}", ran.stdout);
        scores.extend(ran.stdout.lines().filter(|line| line.contains("scores")).map(String::from));
    }
    scores
}

#[test]
fn the_c_starters_play_like_the_python_ones() {
    assert_eq!(scores("c"), scores("python"));
}

#[test]
fn the_rust_starters_play_like_the_python_ones() {
    assert_eq!(scores("rust"), scores("python"));
}

#[test]
#[ignore = "needs Java"]
fn the_java_starters_play_like_the_python_ones() {
    assert_eq!(scores("java"), scores("python"));
}

#[test]
fn the_sdg_starter_plays_the_asynchronous_game_unchanged() {
    let folder = Folder::new();
    folder.run(&["new", "sdg", "bot"]).succeeds();
    folder.run(&["check", "sdg", "bot", "--set", "mode=async", "--timeslot", "30s"]).succeeds();
}

#[test]
fn a_students_work_is_never_overwritten() {
    let folder = Folder::new();
    folder.write("mine/bot.py", "a night's work");
    folder.run(&["new", "rps", "mine", "--lang", "Python"]).exits(2).complains("bot.py exists");
    assert_eq!(fs::read_to_string(folder.path("mine/bot.py")).unwrap(), "a night's work");
    assert!(!folder.path("mine/protocol.py").exists());
}
