//! What the players and the referee say to each other.

use gamehall_game::Seat;
use serde::{Deserialize, Serialize};

use crate::{Item, Round, Tally};

/// What a player says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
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

/// An action in a record: one byte, whose values are a stored format. An enum would be written
/// with a branch for each item, which is as hard to foresee as the player.
#[derive(Serialize, Deserialize)]
struct Stored(u8);

impl From<Action> for Stored {
    #[inline]
    fn from(action: Action) -> Self {
        Self(match action {
            Action::Choose(item) => item.index() as u8,
            Action::Ready => 3,
            Action::Stop => 4,
        })
    }
}

impl TryFrom<Stored> for Action {
    type Error = &'static str;

    #[inline]
    fn try_from(Stored(code): Stored) -> Result<Self, Self::Error> {
        match code {
            0..=2 => Ok(Self::Choose(Item::ALL[usize::from(code)])),
            3 => Ok(Self::Ready),
            4 => Ok(Self::Stop),
            _ => Err("no action has this code"),
        }
    }
}

#[cfg(test)]
mod tests {
    use gamehall_game::{Input, Record};

    use super::*;

    #[test]
    fn the_stored_codes_are_pinned() {
        let record = Record::from_bytes(&[6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5]).unwrap();
        let [rock, paper, scissors] = Item::ALL.map(Action::Choose);
        let inputs = [rock, paper, scissors, Action::Ready, Action::Stop]
            .map(|action| Some(Input::Act(Seat::at(0), action)));
        assert_eq!(Vec::from_iter(record.inputs()), [&inputs[..], &[None]].concat());
    }
}
