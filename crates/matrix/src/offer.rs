//! Side payments.

use serde::{Deserialize, Serialize};

use crate::{Cell, MAX_PLAYERS};

/// One pair of a `C` line: a promise to pay a player for playing a strategy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// The strategy's number as it is written, counted from 1.
    pub number: i64,
    /// What is promised.
    pub amount: i64,
}

impl Offer {
    /// No offer, written `0 0`.
    pub const NONE: Self = Self { number: 0, amount: 0 };

    /// An offer of `amount` for `strategy`, counted from 0.
    pub fn new(strategy: usize, amount: i64) -> Self {
        if amount == 0 { Self::NONE } else { Self { number: strategy as i64 + 1, amount } }
    }

    /// What it pays to one who plays `strategy`, counted from 0.
    #[inline]
    pub fn pays(self, strategy: usize) -> i64 {
        if self.number == strategy as i64 + 1 { self.amount } else { 0 }
    }
}

/// The offers that stand, from every payer to every payee.
///
/// Under the rules no sum of them comes near overflow. A client cannot be sure that its server
/// keeps the rules, so sums saturate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Promises([[Offer; MAX_PLAYERS]; MAX_PLAYERS]);

impl Promises {
    /// The offers of `payer`, by payee.
    #[inline]
    pub fn of(&self, payer: usize) -> &[Offer; MAX_PLAYERS] {
        &self.0[payer]
    }

    /// Replaces the offers of `payer`. Its pair for itself, and pairs without money, become `0 0`.
    pub fn replace(&mut self, payer: usize, offers: &[Offer]) {
        self.0[payer] = std::array::from_fn(|payee| match offers.get(payee) {
            Some(&offer) if payee != payer && offer.amount > 0 => offer,
            _ => Offer::NONE,
        });
    }

    /// The same promises without those of `payer`.
    #[must_use]
    pub fn without(&self, payer: usize) -> Self {
        let mut rest = self.clone();
        rest.replace(payer, &[]);
        rest
    }

    /// What `payee` gets from all payers for playing `strategy`.
    #[inline]
    pub fn bonus(&self, payee: usize, strategy: usize) -> i64 {
        self.0.iter().map(|offers| offers[payee].pays(strategy)).fold(0, i64::saturating_add)
    }

    /// What `player` gets in `cell`, less what it pays.
    pub fn net(&self, player: usize, cell: &Cell) -> i64 {
        let owed = self.0[player].iter().zip(cell).map(|(offer, &played)| offer.pays(played));
        owed.fold(self.bonus(player, cell[player]), i64::saturating_sub)
    }
}
