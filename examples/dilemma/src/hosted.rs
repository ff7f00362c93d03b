//! The built-in players, and how a match is told.

use gamehall_game::{Builtin, Hosted, Moment, Player};

use crate::{Dilemma, Event, Move};

impl Hosted for Dilemma {
    const TITLE: &'static str = "The Prisoner's Dilemma";

    const BUILTINS: &'static [Builtin<Self>] = &[
        Builtin {
            name: "tit-for-tat",
            summary: "cooperates first, and then repeats the opponent's last move",
            create: |_, _| Box::new(TitForTat(Move::Cooperate)),
        },
        Builtin { name: "defect", summary: "always defects", create: |_, _| Box::new(Defector) },
    ];

    fn narrate(moment: &Moment<'_, Self>, names: &[String], lines: &mut Vec<String>) {
        if let [(_, Event::Saw(second)), (_, Event::Saw(first)), ..] = moment.sent {
            let [one, two] = moment.game.earned;
            lines.push(format!(
                "{}: {first:?}, {}: {second:?} ({one} to {two})",
                names[0], names[1]
            ));
        }
    }
}

struct TitForTat(Move);

impl Player<Dilemma> for TitForTat {
    fn observe(&mut self, event: &Event) {
        if let Event::Saw(choice) = event {
            self.0 = *choice;
        }
    }

    fn choose(&mut self) -> Move {
        self.0
    }
}

struct Defector;

impl Player<Dilemma> for Defector {
    fn observe(&mut self, _: &Event) {}

    fn choose(&mut self) -> Move {
        Move::Defect
    }
}
