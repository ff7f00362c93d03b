//! What is said at the table.

use std::sync::Arc;

use gamehall_game::Seat;
use serde::{Deserialize, Serialize};

use crate::{Offer, Table};

/// The most characters in an identification.
pub const MAX_ID: usize = 64;

/// What a player says. Records store the variant's position: add only at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// `N`: its identification.
    Identify(String),
    /// `C`: its offers, one for each player.
    Offer(Vec<Offer>),
    /// `S`: the number of the strategy that it plays, counted from 1.
    Play(i64),
}

/// What the server says.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// `W`: who are you?
    Who,
    /// `B`: the starting balance.
    Balance(i64),
    /// `M`: the matrix of a new game.
    Matrix(Arc<Table>),
    /// `R1`: negotiation begins.
    Negotiate,
    /// `G`: this player is next to make offers.
    Turn(Seat),
    /// `C`: the offers of the player last announced, as they now stand.
    Offers(Vec<Offer>),
    /// `R2`: everyone chooses a strategy.
    Choose,
    /// `P`: every player's payoff for the game, side payments included.
    Payoffs(Vec<i64>),
    /// `E`: the end, for its recipient.
    End,
}
