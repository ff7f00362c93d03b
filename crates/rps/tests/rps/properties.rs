//! What holds for any match and any bytes.

use gamehall_game::{EventReader, Protocol, Seat};
use gamehall_rps::{Event, Item, Reader, Round, Rps, Tally};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::table::{FIRST, SECOND, Table, tournament};

/// Each round's two answers: 0 to 2 for the items, 3 for STOP and 4 for a fault.
fn scripts() -> impl Strategy<Value = Vec<[usize; 2]>> {
    let answer = || prop_oneof![12 => 0..3usize, 1 => 3..5usize];
    prop::collection::vec([answer(), answer()], 1..12)
}

/// The scores, and all that was heard, when the seats answer in this `order`.
fn play(script: &[[usize; 2]], order: [Seat; 2]) -> (Vec<f64>, Vec<[String; 2]>) {
    let (mut table, mut heard) = (Table::begun(&tournament(script.len() as i64, 0)), Vec::new());
    for answers in script {
        for seat in order {
            match ["R", "P", "S", "STOP"].get(answers[seat.index()]) {
                Some(line) => heard.push(table.say(seat, line).heard()),
                None => heard.push(table.fault(seat).heard()),
            }
        }
        if table.0.is_over() {
            break;
        }
    }
    (table.scores(), heard)
}

/// The scoring rules, written again without a state machine.
fn model(script: &[[usize; 2]], me: usize) -> f64 {
    let played = script.iter().take_while(|answers| answers[0] < 3 && answers[1] < 3).count();
    let gain = |answers: &[usize; 2]| [0.0, 1.0, -1.0][(3 + answers[me] - answers[1 - me]) % 3];
    let left = script.get(played).is_some_and(|answers| answers[me] >= 3);
    let unplayed = (script.len() - played) as f64;
    script[..played].iter().map(gain).sum::<f64>() + if left { -unplayed } else { unplayed }
}

fn events() -> impl Strategy<Value = Event> {
    let item = || select(&Item::ALL[..]);
    prop_oneof![
        (any::<u64>(), [item(), item()])
            .prop_map(|(number, items)| Event::Result(Round { number, items })),
        any::<([u64; 2], u64)>().prop_map(|(wins, draws)| Event::Score(Tally { wins, draws })),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn scores_agree_with_an_independent_model(script in scripts()) {
        prop_assert_eq!(play(&script, [FIRST, SECOND]).0, [model(&script, 0), model(&script, 1)]);
    }

    #[test]
    fn who_answers_first_changes_nothing(script in scripts()) {
        prop_assert_eq!(play(&script, [FIRST, SECOND]), play(&script, [SECOND, FIRST]));
    }

    #[test]
    fn nothing_is_sent_until_both_have_answered(script in scripts()) {
        let (_, heard) = play(&script, [FIRST, SECOND]);
        prop_assert!(heard.iter().step_by(2).flatten().all(String::is_empty));
    }

    #[test]
    fn numbers_of_any_size_survive_the_wire(event in events()) {
        let mut bytes = Vec::new();
        Rps::write_event(&event, &mut bytes);
        prop_assert_eq!(Reader::default().read(bytes.trim_ascii_end()), Ok(Some(event)));
    }

    #[test]
    fn only_the_listed_words_are_actions(line in "(?i)(ro|pa|re|st|[0-4rps]|x)(ck|per|ady|op|.)?") {
        let words = ["ROCK", "PAPER", "READY", "STOP", "1", "2", "3", "R", "P", "S"];
        let is_listed = words.contains(&line.to_ascii_uppercase().as_str());
        prop_assert_eq!(Rps::read_action(line.as_bytes()).is_ok(), is_listed);
    }
}
