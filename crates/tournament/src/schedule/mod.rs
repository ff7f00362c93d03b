//! Who meets whom, in which seats and with what chance.
//!
//! A match's seating and seed follow from the tournament's seed, the repeat and the names at its
//! table, and from nothing else. So an entrant that comes or goes touches only its own matches.

mod tables;
#[cfg(test)]
mod tests;

use gamehall_game::{Chance, Seed};
use serde::{Deserialize, Serialize};

use crate::{Format, Plan};

/// The most matches that a tournament may have.
pub(crate) const MAX_MATCHES: u64 = 100_000_000;

/// A match that is to be played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fixture {
    /// Counted from 1.
    pub(crate) repeat: u32,
    /// For each seat, a position in [`Plan::entrants`].
    pub(crate) seating: Vec<usize>,
    /// No two matches of a schedule share it, so it also identifies the match.
    pub(crate) seed: Seed,
}

/// How many matches such a tournament has. A float holds any size that a file can ask for, and
/// is exact for those that can be played.
pub(crate) fn size(format: Format, entrants: usize, seats: usize, repeats: u64) -> f64 {
    let tables = match format {
        Format::RoundRobin => tables::count(entrants, seats),
        Format::Gauntlet => tables::count(entrants - 1, seats - 1),
        Format::Sampled => entrants.div_ceil(seats) as f64,
        Format::Single => return 1.0,
    };
    tables * seats as f64 * repeats as f64
}

impl Plan {
    /// How many matches the finished tournament has.
    pub fn size(&self) -> u64 {
        size(self.format, self.entrants.len(), self.seats, self.repeats.into()) as u64
    }

    /// How many matches a table plays in one repeat.
    pub(crate) fn rotations(&self) -> usize {
        if self.format == Format::Single { 1 } else { self.seats }
    }

    /// Every match, in order, worked out as it is asked for.
    pub(crate) fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send {
        (1..=self.repeats).flat_map(move |repeat| {
            tables::of(self, repeat).flat_map(move |table| self.rotate(repeat, table))
        })
    }

    fn rotate(&self, repeat: u32, mut table: Vec<usize>) -> impl Iterator<Item = Fixture> {
        if self.format != Format::Single {
            table.sort_by_key(|&position| &self.entrants[position].name);
            let seed = self.seed_for("table", repeat, self.names(&table));
            Chance::new(seed).shuffle(&mut table);
        }
        (0..self.rotations()).map(move |_| {
            let seating = table.clone();
            table.rotate_left(1);
            Fixture { repeat, seed: self.match_seed(repeat, self.names(&seating)), seating }
        })
    }

    /// The seed of the match between `names`, in seat order.
    pub(crate) fn match_seed<'a>(&self, repeat: u32, names: impl Iterator<Item = &'a str>) -> Seed {
        self.seed_for("match", repeat, names)
    }

    /// Whether a stored match between present entrants counts. That it was really scheduled is
    /// for an audit to check.
    pub(crate) fn counts(&self, repeat: u32, seating: &[usize]) -> bool {
        repeat <= self.repeats
            && match self.format {
                Format::RoundRobin | Format::Sampled => true,
                Format::Gauntlet => seating.contains(&0),
                Format::Single => seating.iter().copied().eq(0..self.seats),
            }
    }

    pub(crate) fn names(&self, table: &[usize]) -> impl Iterator<Item = &str> {
        table.iter().map(|&position| self.entrants[position].name.as_str())
    }

    fn seed_for<'a>(
        &self,
        purpose: &str,
        repeat: u32,
        names: impl Iterator<Item = &'a str>,
    ) -> Seed {
        let mut detail = repeat.to_le_bytes().to_vec();
        for name in names {
            detail.extend(name.as_bytes());
            // No UTF-8 text holds this byte, so two lists of names never run together alike.
            detail.push(0xff);
        }
        self.seed.derive(purpose, detail)
    }
}
