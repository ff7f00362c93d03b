//! How long a game lasts.

use gamehall_game::SettingsError;
use serde::{Deserialize, Serialize};

/// The `[rps]` table of a tournament file.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Signed, so that a negative number is refused in our words rather than the parser's.
    pub(crate) rounds: i64,
}

impl Default for Options {
    fn default() -> Self {
        Self { rounds: 1000 }
    }
}

/// Which of the two forms of the game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    rounds: Option<u32>,
}

impl Settings {
    /// The most rounds in a tournament's match. Its record, at four bytes a round, is held in
    /// memory.
    pub const MAX_ROUNDS: u32 = 10_000_000;

    /// A tournament's match of so many `rounds`. Whoever leaves early concedes the rest, once the
    /// other has answered too.
    pub fn tournament(rounds: i64) -> Result<Self, SettingsError> {
        match u32::try_from(rounds) {
            Ok(rounds @ 1..=Self::MAX_ROUNDS) => Ok(Self { rounds: Some(rounds) }),
            _ => {
                let reason = format!("a match has 1 to {} rounds, not {rounds}", Self::MAX_ROUNDS);
                Err(SettingsError::new("rounds", reason))
            }
        }
    }

    /// The stand-alone referee's game. It lasts until a player leaves, and then ends at once.
    pub const fn open_ended() -> Self {
        Self { rounds: None }
    }

    /// How many rounds a match has, unless it is open-ended.
    #[inline]
    pub fn rounds(&self) -> Option<u64> {
        self.rounds.map(u64::from)
    }
}
