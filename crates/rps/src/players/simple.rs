//! Strategies of one idea each, for a first bot to beat.

use gamehall_game::Chance;

use super::Strategy;
use crate::Item;

pub(super) struct Rock;

impl Strategy for Rock {
    fn choose(&mut self) -> Item {
        Item::Rock
    }
}

/// Holds its next item.
pub(super) struct Cycle(pub(super) Item);

impl Strategy for Cycle {
    fn choose(&mut self) -> Item {
        self.0
    }

    fn learn(&mut self, mine: Item, _: Item) {
        self.0 = mine.counter();
    }
}

pub(super) struct Random(pub(super) Chance);

impl Strategy for Random {
    fn choose(&mut self) -> Item {
        Item::ALL[self.0.index(3)]
    }
}

/// Holds its next item.
pub(super) struct BeatLast(pub(super) Item);

impl Strategy for BeatLast {
    fn choose(&mut self) -> Item {
        self.0
    }

    fn learn(&mut self, _: Item, theirs: Item) {
        self.0 = theirs.counter();
    }
}

#[derive(Default)]
pub(super) struct Frequency {
    counts: [u64; 3],
}

impl Strategy for Frequency {
    /// Of items that are equally common, it answers the earliest of rock, paper and scissors.
    fn choose(&mut self) -> Item {
        match self.counts {
            [0, 0, 0] => Item::Rock,
            [rock, paper, scissors] if rock >= paper.max(scissors) => Item::Paper,
            [_, paper, scissors] if paper >= scissors => Item::Scissors,
            _ => Item::Rock,
        }
    }

    fn learn(&mut self, _: Item, theirs: Item) {
        self.counts[theirs.index()] += 1;
    }
}
