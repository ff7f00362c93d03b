//! What holds for every command.

use crate::support::Folder;

#[test]
fn the_version_is_printed() {
    let ran = Folder::new().run(&["--version"]).succeeds();
    assert_eq!(ran.stdout, format!("gamehall {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_wrong_call_exits_2_and_says_why() {
    let ran = Folder::new().run(&["frobnicate"]).exits(2).complains("frobnicate");
    assert_eq!(ran.stdout, "");
}

#[test]
fn completions_and_manual_pages_cover_the_commands() {
    let folder = Folder::new();
    folder.run(&["completions", "bash"]).succeeds().prints("--no-sandbox");
    folder.run(&["man"]).succeeds().prints(".TH gamehall 1").prints("gamehall\\-standings");
    folder.run(&["man", "--out", "man1"]).succeeds();
    assert!(std::fs::read_to_string(folder.path("man1/gamehall-run.1")).unwrap().contains("jobs"));
}
