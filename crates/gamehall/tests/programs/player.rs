//! `player`, against the real referee and against ones that misbehave.

use crate::support::{PLAYER, PROMPT, Peer, Referee, Running, closed_port, open_port, refuses};

const PLAYER_1: &str = "\
You are player 1.
0: Exit
1: Rock
2: Paper
3: Scissors
Enter Choice: 1
Round 1:
Player 1: Rock
Player 2: Scissors
You win!
0: Exit
1: Rock
2: Paper
3: Scissors
Enter Choice: 1
Game has ended
Final Score
Player 1: 1
Player 2: 0
";

const LOG: &str = "\
Referee is waiting for players
Player 1 has connected
Player 2 has connected
P1 choice: Rock
P2 choice: Scissors
P1 wins
P1 choice: Rock
P2 choice: Exit
Game has ended
Referee is waiting for players
";

#[test]
fn the_transcripts_of_the_assignment() {
    let mut referee = Referee::new();
    let (mut first, mut second) = (referee.player(), referee.player());
    first.types("1\n1\n");
    second.types("3\n").awaits("Sorry, you lose\n");
    first.awaits("You win!\n");
    first.awaits("Enter Choice: 1\n");
    second.types("0\n");

    assert_eq!(first.exits(0), PLAYER_1);
    let final_score = "Enter Choice: 0\nGame has ended\nFinal Score\nPlayer 1: 1\nPlayer 2: 0\n";
    assert!(second.exits(0).ends_with(final_score));
    referee.log.awaits("Referee is waiting for players\n");
    assert_eq!(referee.log.output(), format!("Referee is using port {}\n{LOG}", referee.port));
}

#[test]
fn a_mistyped_choice_asks_again_and_the_end_of_input_is_exit() {
    let mut referee = Referee::new();
    let (mut first, mut second) = (referee.player(), referee.player());
    first.types("7\n\nrok\x1b[2J\n Paper \r\n3").ends_input();
    second.types("\u{feff}2\r\nr\r\n");

    let output = first.exits(0);
    assert_eq!(output.matches("Please enter 0, 1, 2 or 3.\n0: Exit\n").count(), 3);
    assert!(output.contains("Round 1:\nPlayer 1: Paper\nPlayer 2: Paper\nIt's a draw\n"));
    assert!(output.ends_with("0\nGame has ended\nFinal Score\nPlayer 1: 0\nPlayer 2: 1\n"));
    assert!(!output.contains('\x1b'));
    assert!(referee.log.awaits("P1 choice: Exit\n").contains("Draw\n"));
}

#[test]
fn it_tells_at_the_prompt_that_the_other_has_left() {
    let mut referee = Referee::new();
    let (mut first, second) = (referee.player(), referee.player());
    // Half a line must not blind it to the referee.
    first.types("pap").awaits(PROMPT);
    drop(second);
    assert!(
        first.exits(0).ends_with(": \nGame has ended\nFinal Score\nPlayer 1: 0\nPlayer 2: 0\n")
    );
}

#[test]
fn it_fails_in_one_line_without_a_referee() {
    let (_kept, port) = closed_port();
    refuses(PLAYER, &["127.0.0.1", &port], 1, "connection refused");
    // No name has an empty label, so no name server is asked.
    refuses(PLAYER, &["no..where", &port], 1, "cannot find a machine called \"no..where\"");
    refuses(PLAYER, &["localhost"], 2, "Usage: player");
    refuses(PLAYER, &["localhost", "65536"], 2, "65536");
}

#[test]
fn it_fails_in_one_line_when_the_referee_does() {
    for (said, complaint) in [
        ("", "hung up before the game began"),
        ("PLAYER 1\nGO\n", "the connection to the referee was lost"),
        ("SSH-2.0-server\r\n", "no Rock, Paper, Scissors referee: it says \"SSH-2.0-server\""),
    ] {
        let (listener, port) = open_port();
        let mut player = Running::new(PLAYER, &["127.0.0.1", &port, "--token", "-s3cret"]);
        let mut referee = Peer::accept(&listener);
        referee.hears("-s3cret");
        referee.says(said);
        referee.stream().shutdown(std::net::Shutdown::Write).unwrap();
        player.fails(1, complaint);
    }
}
