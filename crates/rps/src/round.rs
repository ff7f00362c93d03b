//! A finished round, and the count of them.

use gamehall_game::Seat;

use crate::Item;

/// The other seat at a table of two.
#[inline]
pub const fn opponent(seat: Seat) -> Seat {
    Seat::at(seat.index() ^ 1)
}

/// A round in which both have chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    /// Its number, from 1.
    pub number: u64,
    /// The choices, in seat order.
    pub items: [Item; 2],
}

impl Round {
    /// What `seat` chose.
    #[inline]
    pub const fn item(&self, seat: Seat) -> Item {
        self.items[seat.index()]
    }

    /// Who won; `None` for a draw.
    #[inline]
    pub fn winner(&self) -> Option<Seat> {
        let [first, second] = self.items;
        (first != second).then(|| Seat::at(usize::from(second.beats(first))))
    }
}

/// How the played rounds went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Rounds won, in seat order.
    pub wins: [u64; 2],
    /// Rounds drawn.
    pub draws: u64,
}

impl Tally {
    /// Counts `round`.
    #[inline]
    pub fn add(&mut self, round: &Round) {
        // Without a branch, since the winner is often as hard to foresee as a coin.
        let [first, second] = round.items;
        self.wins[0] += u64::from(first.beats(second));
        self.wins[1] += u64::from(second.beats(first));
        self.draws += u64::from(first == second);
    }

    /// How many rounds were played.
    #[inline]
    pub(crate) const fn rounds(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// The rounds that `seat` won, minus those that it lost.
    pub(crate) const fn margin(&self, seat: Seat) -> i64 {
        self.wins[seat.index()] as i64 - self.wins[opponent(seat).index()] as i64
    }
}
