//! A match as people see it: in words, and as frames for a report.

use gamehall_game::{Builtin, Hosted, Input, Moment, Seat};
use serde_json::{Value, json};

use crate::{Action, Event, Round, Rps, players};

impl Hosted for Rps {
    const TITLE: &'static str = "Rock, Paper, Scissors";
    const SPARRING: &'static [&'static str] = &["cycle"];
    const BUILTINS: &'static [Builtin<Self>] = players::BUILTINS;

    fn narrate(moment: &Moment<'_, Self>, names: &[String], lines: &mut Vec<String>) {
        let game = moment.game;
        if let Some(Input::Act(seat, Action::Stop)) = moment.input {
            let round = game.tally().rounds() + 1;
            lines.push(format!("round {round}: {} stops", names[seat.index()]));
        }
        for (_, event) in moment.sent {
            match event {
                Event::Result(round) => lines.push(tell_round(game, round, names)),
                Event::Stop if game.unplayed() > 0 => {
                    lines.extend(game.left().iter().map(|seat| tell_loss(game, seat, names)));
                }
                _ => {}
            }
        }
    }

    /// For each round, `[first, second, margin]`: the two items (0 rock, 1 paper, 2 scissors),
    /// and player 1's wins minus player 2's so far.
    fn frame(moment: &Moment<'_, Self>) -> Option<Value> {
        let (_, Event::Result(Round { items: [first, second], .. })) = moment.sent.first()? else {
            return None;
        };
        Some(json!([first.index(), second.index(), moment.game.tally().margin(Seat::at(0))]))
    }
}

fn tell_round(game: &Rps, round: &Round, names: &[String]) -> String {
    let Round { number, items: [first, second] } = round;
    let verdict = match round.winner() {
        Some(seat) => format!("{} wins", names[seat.index()]),
        None => "draw".into(),
    };
    let [won, lost] = game.tally().wins;
    format!("round {number}: {} {first}, {} {second}: {verdict} ({won}-{lost})", names[0], names[1])
}

fn tell_loss(game: &Rps, seat: Seat, names: &[String]) -> String {
    match (&names[seat.index()], game.unplayed()) {
        (name, 1) => format!("{name} loses the unplayed round"),
        (name, rounds) => format!("{name} loses the {rounds} unplayed rounds"),
    }
}
