//! Everything that is fixed before a match begins.

use std::io;
use std::time::Duration;

use crate::{Seat, Seed};

/// A match before its first move. With the inputs in order, it decides the whole match.
#[derive(Clone, Debug)]
pub struct Setup<S> {
    /// The game's validated settings.
    pub settings: S,
    /// How many seats the table has.
    pub seats: usize,
    /// The time for one answer. The rules may announce it, but never measure it.
    pub timeslot: Duration,
    /// Chance that all matches of one repeat share, so that luck cancels.
    pub deal: Seed,
    /// Chance that belongs to this match alone.
    pub seed: Seed,
}

impl<S> Setup<S> {
    /// A match that stands alone, with all its chance from `seed` and a timeslot of one second.
    pub fn new(settings: S, seats: usize, seed: impl Into<Seed>) -> Self {
        let seed = seed.into();
        Self { settings, seats, timeslot: Duration::from_secs(1), deal: seed.nth("deal", 0), seed }
    }

    /// The same table with other settings.
    pub fn with<T>(&self, settings: T) -> Setup<T> {
        let Self { seats, timeslot, deal, seed, .. } = *self;
        Setup { settings, seats, timeslot, deal, seed }
    }

    /// The seed of the player in `seat`, whether it is built in or a program.
    pub fn player_seed(&self, seat: Seat) -> u64 {
        self.seed.nth("player", seat.index() as u64).short()
    }
}

/// What a game may consult while it validates its settings.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// How many seats each table has.
    pub seats: usize,
    /// Gives the text of a file that the settings name.
    pub read_file: &'a dyn Fn(&str) -> io::Result<String>,
}

impl Context<'_> {
    /// Tables of `seats`, with no file to be read.
    pub fn without_files(seats: usize) -> Self {
        Self { seats, read_file: &|_| Err(io::ErrorKind::NotFound.into()) }
    }
}

/// A setting under which the game cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{key}`: {reason}")]
pub struct SettingsError {
    /// The key at fault, by which its line is found.
    pub key: &'static str,
    /// What is wrong with it, and what would be right.
    pub reason: String,
}

impl SettingsError {
    /// Blames `key` for `reason`.
    pub fn new(key: &'static str, reason: impl Into<String>) -> Self {
        Self { key, reason: reason.into() }
    }
}
