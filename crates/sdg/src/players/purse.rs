//! What a player can risk without any chance of going bankrupt.

use crate::Money;

/// The money that would be left if all of a player's offers were bought and finished perfectly,
/// less the one unit that keeps its account positive. It is negative if the player is overdrawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Purse(Money);

impl Purse {
    /// For a `balance` and its owner's sales and offers. Each is given as the best quality of its
    /// raw material, and the price that is still to be received.
    pub(super) fn new(balance: Money, promises: impl Iterator<Item = (f64, Money)>) -> Self {
        let risks = promises.map(|(cost, price)| Self::risk(cost, price));
        Self(risks.fold(balance - Money::from_units(1), |free, risk| free - risk))
    }

    /// The most that an offer at `price` can lose.
    pub(super) fn risk(cost: f64, price: Money) -> Money {
        // A quality is rounded down, so the nearest unit covers it despite a float's error.
        (Money::nearest(cost) - price).max(Money::ZERO)
    }

    /// Whether `amount` can be spared.
    pub(super) fn covers(self, amount: Money) -> bool {
        amount <= self.0.max(Money::ZERO)
    }

    /// Sets `amount` aside, whether it can be spared or not.
    pub(super) fn commit(&mut self, amount: Money) {
        self.0 -= amount;
    }
}
