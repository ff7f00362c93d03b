//! What the players and the referee say to each other.

use gamehall_game::Seat;
use serde::{Deserialize, Serialize};

use crate::{Item, Round, Tally};

/// What a player says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub enum Action {
    /// `READY`: the game may begin.
    Ready,
    /// `ROCK`, `PAPER` or `SCISSORS`.
    Choose(Item),
    /// `STOP`: the player leaves.
    Stop,
}

/// What the referee says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `PLAYER`: both players are there, and this is the recipient's seat.
    Player(Seat),
    /// `GO`: the recipient may choose.
    Go,
    /// `RESULT`: both have chosen, and may choose again.
    Result(Round),
    /// `STOP`: the game has ended.
    Stop,
    /// `SCORE`: the summary, and the last message.
    Score(Tally),
}

/// An action in a record: flat, so that it takes one byte. The order is a stored format.
#[derive(Serialize, Deserialize)]
enum Stored {
    Rock,
    Paper,
    Scissors,
    Ready,
    Stop,
}

impl From<Action> for Stored {
    #[inline]
    fn from(action: Action) -> Self {
        match action {
            Action::Choose(Item::Rock) => Self::Rock,
            Action::Choose(Item::Paper) => Self::Paper,
            Action::Choose(Item::Scissors) => Self::Scissors,
            Action::Ready => Self::Ready,
            Action::Stop => Self::Stop,
        }
    }
}

impl From<Stored> for Action {
    #[inline]
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Rock => Self::Choose(Item::Rock),
            Stored::Paper => Self::Choose(Item::Paper),
            Stored::Scissors => Self::Choose(Item::Scissors),
            Stored::Ready => Self::Ready,
            Stored::Stop => Self::Stop,
        }
    }
}
