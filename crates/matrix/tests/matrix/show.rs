//! Narration and frames.

use gamehall_game::testing::{builtins, play};
use gamehall_game::{Hosted, Moment};
use gamehall_matrix::Matrix;

use crate::support::{Session, setup};

#[test]
fn a_match_is_told_in_lines_and_in_frames() {
    let mut session = Session::start(&setup("games = 2\nfile = 'example'", 2, 0));
    let (names, mut told) = (["ada".to_owned(), "bob".to_owned()], Vec::new());
    let script =
        [(1, "N\x1b[2J"), (2, "N42"), (1, "C 9 9 3 5"), (2, "C 1 2 0 0"), (1, "C 0 0 3 5")];
    let rest = [(2, "C 1 0 0 0"), (1, "C 0 0 3 6"), (2, "C 0 0 0 0"), (1, "S 2"), (2, "")];
    for (player, line) in script.into_iter().chain(rest) {
        if line.is_empty() {
            session.remove(player)
        } else {
            session.say(player, line)
        }
        let moment = session.played.moment();
        Matrix::narrate(&moment, &names, &mut told);
        told.extend(Matrix::frame(&moment).map(|frame| frame.to_string()));
    }
    insta::assert_snapshot!(told.join("\n"));
}

#[test]
fn a_large_matrix_is_left_out() {
    let setup = setup("games = 1\nstrategies = [4, 4]", 4, 0);
    let (names, mut lines, mut frames) = (["a", "b", "c", "d"].map(String::from), vec![], vec![]);
    play(&setup, &mut builtins(&setup, &["level1"; 4]), &mut |moment: &Moment<Matrix>| {
        Matrix::narrate(moment, &names, &mut lines);
        frames.extend(Matrix::frame(moment));
    });
    assert_eq!(
        lines[5..7],
        ["Game 1: 4 x 4 x 4 x 4 strategies, a opens", "    (256 rows, not shown)"]
    );
    assert_eq!(frames[0]["deal"]["strategies"], serde_json::json!([4, 4, 4, 4]));
    assert_eq!(frames[0]["deal"].get("rows"), None);
}
