//! What has taken effect, secrets included: the stuff of archives and replays.

use std::sync::Arc;

use gamehall_game::{Seat, Seats};

use super::{Contract, Domain, Id, Offer, Refusal};
use crate::Money;

/// One step in the history of a market.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry<D: Domain> {
    /// A turn was accepted.
    Turn {
        /// Its round.
        round: u32,
        /// Whose it was.
        seat: Seat,
        /// What it did.
        effects: Effects<D>,
    },
    /// Players were removed together.
    Removal {
        /// The round; 0 before they had joined.
        round: u32,
        /// Who they were.
        seats: Seats,
        /// The rule that they broke.
        rule: u8,
        /// How they broke it.
        reason: String,
        /// What had been bought from them, and is now refunded.
        refunded: Vec<Contract<D>>,
    },
}

/// What a turn did.
#[derive(Clone, Debug, PartialEq)]
pub struct Effects<D: Domain> {
    /// The actions that took effect, in order.
    pub transactions: Vec<Transaction<D>>,
    /// Those that were skipped.
    pub refused: Vec<Refusal>,
}

impl<D: Domain> Default for Effects<D> {
    fn default() -> Self {
        Self { transactions: Vec::new(), refused: Vec::new() }
    }
}

/// An action that took effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Transaction<D: Domain> {
    /// The derivative concerned.
    pub offer: Offer<D>,
    /// What happened to it.
    pub change: Change<D>,
}

/// The four stages in the life of a derivative.
#[derive(Clone, Debug, PartialEq)]
pub enum Change<D: Domain> {
    /// It was put up for sale; as a re-offer, in place of this one.
    Created(Option<Id>),
    /// It was bought.
    Bought,
    /// This raw material was delivered.
    Supplied(Arc<D::Material>),
    /// This outcome was delivered, and this quality paid.
    Finished(D::Outcome, Money),
}
