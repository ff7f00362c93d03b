//! The recent rounds.

use std::ops::{Index, IndexMut};

use super::mod3::Mod3;

/// How many rounds are kept. A bound keeps the cost of a round from growing.
pub(super) const MEMORY: usize = 1024;

/// One of the two players. Our own items matter as much as theirs: an opponent that predicts us
/// can be predicted by predicting ourselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Theirs,
    Mine,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Theirs, Self::Mine];
}

/// A value for each side.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pair<T>([T; 2]);

impl<T> Pair<T> {
    pub(super) fn new(theirs: T, mine: T) -> Self {
        Self([theirs, mine])
    }
}

impl<T> Index<Side> for Pair<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for Pair<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

/// Both sides' items, the latest first.
pub(super) struct History {
    items: Pair<[Mod3; MEMORY]>,
    rounds: u64,
}

impl Default for History {
    fn default() -> Self {
        Self { items: Pair([[Mod3::Zero; MEMORY]; 2]), rounds: 0 }
    }
}

impl History {
    /// How many rounds have been played.
    pub(super) fn rounds(&self) -> u64 {
        self.rounds
    }

    /// What `side` played `lag` rounds ago, from 1. Before the first round, that is rock.
    pub(super) fn ago(&self, side: Side, lag: usize) -> Mod3 {
        self.items[side][lag - 1]
    }

    /// All that is kept of what `side` played.
    pub(super) fn of(&self, side: Side) -> &[Mod3] {
        &self.items[side][..self.rounds.min(MEMORY as u64) as usize]
    }

    pub(super) fn push(&mut self, round: Pair<Mod3>) {
        for side in Side::BOTH {
            self.items[side].copy_within(..MEMORY - 1, 1);
            self.items[side][0] = round[side];
        }
        self.rounds += 1;
    }
}
