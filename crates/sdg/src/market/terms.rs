//! The settings of the market itself, and the order of play that follows from them.

use std::fmt;

use gamehall_game::{Seat, Seats};
use serde::{Deserialize, Serialize};

use super::{Domain, Ledger};
use crate::Money;

/// How many turns a player may take in one round of the asynchronous game.
pub const MOST_TURNS_IN_A_ROUND: u32 = 100;

/// Whether players wait for their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Turns go round in seat order.
    Sync,
    /// A round opens to all at once.
    Async,
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The settings that hold in every domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// Whether players wait for their turn.
    pub mode: Mode,
    /// Each account's opening balance.
    pub init: Money,
    /// The rounds before the wind-down.
    pub max_turns: u32,
    /// The least by which a price is lowered.
    pub mindec: Money,
    /// The most new derivatives from one player in one round.
    pub max_offers: u32,
}

impl Terms {
    /// Whether trading has ended by `round`.
    pub fn is_wind_down(&self, round: u32) -> bool {
        round > self.max_turns
    }

    /// The highest price that undercuts `price`, unless it is too low to be lowered.
    pub fn below(&self, price: Money) -> Option<Money> {
        (price >= self.mindec).then(|| price - self.mindec)
    }

    /// Who plays in `round`, as things stand. The game is over when that is no one.
    pub(crate) fn invited<D: Domain>(&self, round: u32, ledger: &Ledger<D>) -> Seats {
        match ledger.present() {
            present if present.len() < 2 => Seats::NONE,
            present if self.is_wind_down(round) => {
                present.iter().filter(|&seat| ledger.is_in_debt(seat)).collect()
            }
            present => present,
        }
    }

    /// The round and seat of the synchronous turn that follows that of `last` in `round`.
    pub(crate) fn turn_after<D: Domain>(
        &self,
        round: u32,
        last: Option<Seat>,
        ledger: &Ledger<D>,
    ) -> Option<(u32, Seat)> {
        let later = last.and_then(|last| self.invited(round, ledger).iter().find(|&it| it > last));
        match later {
            Some(seat) => Some((round, seat)),
            None => Some((round + 1, self.invited(round + 1, ledger).first()?)),
        }
    }
}
