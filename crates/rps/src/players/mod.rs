//! The built-in players.

mod champion;
mod simple;

use gamehall_game::{Builtin, Chance, Player, Seat};

use self::champion::Champion;
use self::simple::{BeatLast, Cycle, Frequency, Random, Rock};
use crate::{Action, Event, Item, Rps, opponent};

pub(crate) const BUILTINS: &[Builtin<Rps>] = &[
    Builtin { name: "rock", summary: "always rock", create: |_, _| seated(Rock) },
    Builtin {
        name: "cycle",
        summary: "rock, paper, scissors, and round again",
        create: |_, _| seated(Cycle(Item::Rock)),
    },
    Builtin {
        name: "random",
        summary: "each item with equal chance",
        create: |_, seed| seated(Random(Chance::new(seed))),
    },
    Builtin {
        name: "beat-last",
        summary: "beats the opponent's last item",
        create: |_, _| seated(BeatLast(Item::Rock)),
    },
    Builtin {
        name: "frequency",
        summary: "beats the opponent's commonest item",
        create: |_, _| seated(Frequency::default()),
    },
    Builtin {
        name: "champion",
        summary: "learns how the opponent plays, and falls back on chance",
        create: |_, seed| seated(Champion::new(seed)),
    },
];

/// A way to choose items, which knows nothing of seats or messages.
trait Strategy {
    /// The item for the coming round.
    fn choose(&mut self) -> Item;

    /// Takes note of a finished round.
    fn learn(&mut self, _mine: Item, _theirs: Item) {}
}

/// A strategy that follows the protocol.
struct Seated<S> {
    strategy: S,
    seat: Seat,
    has_begun: bool,
}

fn seated(strategy: impl Strategy + 'static) -> Box<dyn Player<Rps>> {
    Box::new(Seated { strategy, seat: Seat::at(0), has_begun: false })
}

impl<S: Strategy> Player<Rps> for Seated<S> {
    fn observe(&mut self, event: &Event) {
        match event {
            Event::Player(seat) => self.seat = *seat,
            Event::Go => self.has_begun = true,
            Event::Result(round) => {
                self.strategy.learn(round.item(self.seat), round.item(opponent(self.seat)));
            }
            Event::Stop | Event::Score(_) => {}
        }
    }

    fn choose(&mut self) -> Action {
        if self.has_begun { Action::Choose(self.strategy.choose()) } else { Action::Ready }
    }
}
