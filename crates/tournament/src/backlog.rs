//! Which matches of a schedule are stored, and the ids of those that are not.
//!
//! When a schedule is first run, the matches that the file lacks are numbered in its order, from
//! just above the highest id so far. That first id is stored, so every later run of the same
//! schedule arrives at the same numbers, whichever matches happen to have finished.

use gamehall_game::Seed;
use serde::{Deserialize, Serialize};

use crate::schedule::Fixture;
use crate::{Plan, StoredMatch};

/// Enough of a match's seed to tell it from every other.
type Key = [u8; 16];

/// A match to be played, with the id that it will have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(crate) id: u64,
    pub(crate) fixture: Fixture,
}

pub(crate) struct Backlog {
    first_id: u64,
    /// The stored matches that count, with their ids, sorted.
    stored: Vec<(Key, u64)>,
}

impl Backlog {
    pub(crate) fn new(first_id: u64, mut stored: Vec<(Key, u64)>) -> Self {
        stored.sort_unstable();
        Self { first_id, stored }
    }

    /// What a backlog remembers of a stored match.
    pub(crate) fn entry(stored: &StoredMatch<'_>) -> (Key, u64) {
        (key(&stored.seed), stored.id)
    }

    pub(crate) fn first_id(&self) -> u64 {
        self.first_id
    }

    /// How many matches of `plan` are still to be played, and whether each entrant is in one.
    pub(crate) fn survey(&self, plan: &Plan) -> (u64, Vec<bool>) {
        if self.stored.is_empty() {
            return (plan.size(), vec![true; plan.entrants.len()]);
        }
        let (mut to_play, mut needed) = (0, vec![false; plan.entrants.len()]);
        for job in self.jobs(plan) {
            to_play += 1;
            job.fixture.seating.iter().for_each(|&position| needed[position] = true);
        }
        (to_play, needed)
    }

    /// The lowest id under which `fixture` is stored.
    pub(crate) fn id_of(&self, fixture: &Fixture) -> Option<u64> {
        let wanted = key(&fixture.seed);
        let (found, id) = self.stored.get(self.stored.partition_point(|(key, _)| *key < wanted))?;
        (*found == wanted).then_some(*id)
    }

    /// The matches of `plan` that are still to be played.
    pub(crate) fn jobs(&self, plan: &Plan) -> impl Iterator<Item = Job> + Send {
        let looked_up = plan.fixtures().map(|fixture| (self.id_of(&fixture), fixture));
        let numbered = looked_up.filter(|(stored, _)| stored.is_none_or(|id| id >= self.first_id));
        numbered
            .zip(self.first_id..)
            .filter_map(|((stored, fixture), id)| stored.is_none().then_some(Job { id, fixture }))
    }
}

fn key(seed: &Seed) -> Key {
    std::array::from_fn(|index| seed.0[index])
}
