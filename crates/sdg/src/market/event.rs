//! What a player is told.

use std::sync::Arc;
use std::time::Duration;

use gamehall_game::Seat;

use super::{Deed, Domain, Id, Terms};
use crate::Money;

/// A message from the administrator.
#[derive(Clone, Debug, PartialEq)]
pub enum Event<D: Domain> {
    /// The first, which asks the player to join.
    Welcome {
        /// The player's own seat.
        seat: Seat,
        /// What it is to play.
        table: Table<D>,
    },
    /// The market as the player may see it, which asks for a turn.
    State(State<D>),
    /// The last to a player who is out.
    Removed {
        /// The rule that it broke.
        rule: u8,
        /// How it broke it.
        reason: String,
    },
    /// The last to the others, in seat order.
    Result(Vec<Standing>),
}

/// Everything that is fixed before a match begins.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<D> {
    /// How many seats it has.
    pub players: usize,
    /// The time for a turn.
    pub timeslot: Duration,
    /// The market's settings.
    pub terms: Terms,
    /// What is traded, and within which limits.
    pub domain: D,
}

/// The market as one player may see it. Each list is in order of seat or id.
#[derive(Clone, Debug, PartialEq)]
pub struct State<D: Domain> {
    /// The round, from 1.
    pub round: u32,
    /// Whether trading has ended.
    pub wind_down: bool,
    /// Every account.
    pub accounts: Vec<Account>,
    /// What is for sale.
    pub store: Vec<Offer<D>>,
    /// What is bought and not yet finished.
    pub contracts: Vec<Contract<D>>,
    /// What was finished since this player's last state.
    pub finished: Vec<Finished<D>>,
    /// This player's actions since then that another's move had overtaken.
    pub refused: Vec<Refusal>,
}

/// A player's money.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Account {
    /// Whose it is.
    pub seat: Seat,
    /// What it holds.
    pub balance: Money,
    /// Whether its player is out.
    pub removed: bool,
}

/// An account at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The account.
    pub account: Account,
    /// Its rank, from 1.
    pub rank: usize,
}

/// A derivative, as it was put up for sale.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer<D: Domain> {
    /// Its number.
    pub id: Id,
    /// Who gets the price, and owes the raw material and the quality.
    pub seller: Seat,
    /// Its type.
    pub kind: D::Type,
    /// What it costs.
    pub price: Money,
}

/// A derivative that is bought and not yet finished.
#[derive(Clone, Debug, PartialEq)]
pub struct Contract<D: Domain> {
    /// What was bought.
    pub offer: Offer<D>,
    /// Who bought it.
    pub buyer: Seat,
    /// Whether the raw material has come.
    pub delivered: bool,
    /// The raw material, which only the buyer sees.
    pub material: Option<Arc<D::Material>>,
}

/// A derivative whose seller has paid.
#[derive(Clone, Debug, PartialEq)]
pub struct Finished<D: Domain> {
    /// What was bought.
    pub offer: Offer<D>,
    /// Who bought and finished it.
    pub buyer: Seat,
    /// What the seller paid.
    pub quality: Money,
}

/// An action of the asynchronous game that was skipped without penalty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The kind of action.
    pub deed: Deed,
    /// The id that it named. A new offer has none.
    pub id: Option<Id>,
    /// What overtook it.
    pub reason: String,
}
