//! Every message of the protocol's description, and the ways in which clients spell them.

use gamehall_game::{EventReader, Hosted, Protocol, Seat};
use gamehall_matrix::{Action, Event, Matrix, Offer, Reader, Violation, with_id};
use proptest::prelude::*;

use crate::support::{EXAMPLE, events};

fn example_offers() -> Vec<Offer> {
    vec![Offer { number: 2, amount: 3 }, Offer::NONE, Offer { number: 1, amount: 4 }]
}

fn written(event: &Event) -> String {
    let mut bytes = Vec::new();
    Matrix::write_event(event, &mut bytes);
    String::from_utf8(bytes).unwrap()
}

#[test]
fn the_server_writes_exactly_the_documented_forms() {
    for (line, event) in [
        ("W\n", Event::Who),
        ("B1000\n", Event::Balance(1000)),
        ("R1\n", Event::Negotiate),
        ("G2\n", Event::Turn(Seat::at(1))),
        ("C 2 3 0 0 1 4\n", Event::Offers(example_offers())),
        ("R2\n", Event::Choose),
        ("P -2 14 -2 -2\n", Event::Payoffs(vec![-2, 14, -2, -2])),
        ("E\n", Event::End),
    ] {
        assert_eq!(written(&event), line);
        assert_eq!(events(line), [event]);
    }
    assert_eq!(events("S1000\n"), [Event::Balance(1000)]);
}

#[test]
fn a_client_writes_exactly_the_documented_forms() {
    for (line, action) in [
        ("N12345678\n", Action::Identify("12345678".into())),
        ("C 2 3 0 0 1 4\n", Action::Offer(example_offers())),
        ("S 4\n", Action::Play(4)),
    ] {
        let mut bytes = Vec::new();
        Matrix::write_action(&action, &mut bytes);
        assert_eq!(bytes, line.as_bytes());
        assert_eq!(Matrix::read_action(line.trim().as_bytes()), Ok(action));
    }
}

#[test]
fn the_first_players_strategy_changes_fastest() {
    let [event @ Event::Matrix(table)] = &events(EXAMPLE)[..] else { panic!("not one matrix") };
    let cells: Vec<_> = table.cells().map(|cell| (cell[0] + 1, cell[1] + 1)).collect();
    assert_eq!(cells, [(1, 1), (2, 1), (1, 2), (2, 2), (1, 3), (2, 3)]);
    assert_eq!(table.at(&[0, 2, 0, 0, 0, 0, 0, 0, 0]), [-13, 8]);
    assert_eq!(written(event), EXAMPLE);
}

#[test]
fn case_and_blanks_do_not_matter() {
    for (line, action) in [
        ("s4", Action::Play(4)),
        ("S \t +04", Action::Play(4)),
        ("c2  3\t0 0 1 4", Action::Offer(example_offers())),
        ("n Ada  Byron", Action::Identify("Ada  Byron".into())),
        ("N", Action::Identify(String::new())),
    ] {
        assert_eq!(Matrix::read_action(line.as_bytes()), Ok(action));
    }
    assert_eq!(events(&EXAMPLE.to_lowercase().replace('\n', " \r\n\0")), events(EXAMPLE));
}

#[test]
fn nonsense_is_malformed() {
    for line in ["", "S", "S 1 2", "S one", "S 1.0", "S -", "S 1-1", "C 1", "C 1,2 0,0", "4", "W"] {
        assert!(Matrix::read_action(line.as_bytes()).is_err(), "{line}");
    }
    for line in ["G0", "G10", "R3", "Who", "M 1 2", "M 2 2", "M 2 2 6", "M 2 -2 2", "P x", "N1"] {
        assert!(Reader::default().read(line.as_bytes()).is_err(), "{line}");
    }
}

#[test]
fn a_player_can_be_given_an_identification() {
    let player = || (Matrix::builtin("level1").unwrap().create)(Seat::at(0), 0);
    let mut renamed = with_id(player(), &"é".repeat(64)).unwrap();
    renamed.observe(&Event::Who);
    assert_eq!(renamed.choose(), Action::Identify("é".repeat(64)));
    events(&format!("{EXAMPLE}R2\n")).iter().for_each(|event| renamed.observe(event));
    assert_eq!(renamed.choose(), Action::Play(2));
    for id in ["é".repeat(65), "two\nlines".into()] {
        assert_eq!(with_id(player(), &id).err(), Some(Violation::Identification));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    /// A client cannot choose its server.
    #[test]
    fn no_run_of_well_formed_lines_makes_a_player_panic(
        lines in prop::collection::vec(prop::sample::select(vec![
            "W\n", "B9223372036854775807\n", "B-9223372036854775808\n", "B5\n", EXAMPLE, EXAMPLE,
            "M 3 2 2 2\n1 2 3\n1 2 3\n1 2 3\n1 2 3\n0 0 0\n0 0 0\n0 0 0\n0 0 9\n",
            "G1\n", "G2\n", "G3\n", "G9\n", "G1\nG2\nC 1 1 0 0\nG1\nG2\nC 0 0 0 0\nG1\n",
            "C\n", "C 9 5 -9 5 1 -5\n", "C 1 99999999999999999999 2 99999999999999999999\n",
            "R2\n", "R2\n", "P 1\n", "P 2 4\n", "P 1 2 3\n", "P 99999999999999999999 1\n",
        ]), 0..40),
        seat in 0..3usize,
    ) {
        for builtin in Matrix::BUILTINS {
            let mut player = (builtin.create)(Seat::at(seat), 0);
            for event in events(&lines.concat()) {
                player.observe(&event);
                if Matrix::is_prompt(&event, Seat::at(seat)) {
                    player.choose();
                }
            }
        }
    }
}
