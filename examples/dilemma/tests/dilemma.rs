//! The game passes the generic suite, and plays a tournament on the unchanged arena.

use std::process::Command;

use dilemma::{Dilemma, Move, Settings};
use gamehall_game::{Setup, testing};

#[test]
fn it_passes_the_suite_that_every_game_must() {
    for seed in 0..50u64 {
        let setup = Setup::new(Settings { rounds: 30 }, 2, seed);
        let refused = testing::check::<Dilemma>(&setup, &["tit-for-tat", "defect"], |_, chance| {
            [Move::Cooperate, Move::Defect][chance.index(2)]
        });
        assert_eq!(refused, 0);
    }
}

#[test]
fn a_python_bot_plays_a_tournament_against_the_built_ins() {
    let folder = tempfile::tempdir().unwrap();
    let mut program = Command::new(env!("CARGO_BIN_EXE_dilemma"));
    let output = program.arg("tournament.toml").arg(folder.path().join("t.db")).output().unwrap();
    // Two nice players earn 300 from each other; against `defect` they earn 99, and it 104.
    let expected = "1 grudger      199.5\n1 tit-for-tat  199.5\n3 defect       104.0\n";
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{output:?}");
}
