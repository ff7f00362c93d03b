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
