//! A match on its way into the results file, and on its way out.

use std::time::Duration;

use gamehall_game::{Fault, Score, Seed};
use serde::{Deserialize, Serialize};

use crate::Entrant;
use crate::schedule::Fixture;

/// A match as the results file holds it. It serialises as a row of `gamehall matches --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StoredMatch<'a> {
    /// Its number, which never changes.
    pub id: u64,
    /// The repeat that it belongs to, from 1.
    pub repeat: u32,
    /// In seat order.
    pub seats: Vec<StoredSeat<'a>>,
    /// How often it was begun again because a bot was kept off the processor.
    #[serde(skip)]
    pub replays: u32,
    /// Whether the standings count it.
    #[serde(skip)]
    pub counts: bool,
    #[serde(skip)]
    pub(crate) seed: Seed,
}

/// One seat of a stored match.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StoredSeat<'a> {
    /// Who sat there.
    #[serde(rename = "name", serialize_with = "by_name")]
    pub entrant: &'a Entrant,
    /// Its place in [`Plan::entrants`](crate::Plan::entrants), unless it has been replaced or
    /// taken out. Every seat of a match that counts has one.
    #[serde(skip)]
    pub position: Option<usize>,
    /// Its match score.
    pub score: Score,
    /// Why it was taken out of the match, if it was.
    #[serde(serialize_with = "without_empty_rule")]
    pub fault: Option<Fault>,
    /// What it used.
    #[serde(skip)]
    pub measures: Measures,
}

/// What a seat used in one match, as far as that can be measured for its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measures {
    /// How long its first answer took, start-up included.
    pub first_answer: Option<Duration>,
    /// How long the slowest of its later answers took.
    pub slowest_answer: Option<Duration>,
    /// How far its deadlines were put off because it was kept off the processor.
    pub excused: Option<Duration>,
    /// Its processor time.
    pub cpu: Option<Duration>,
    /// The most bytes of memory that it held.
    pub peak_memory: Option<u64>,
}

impl StoredSeat<'_> {
    /// What places it in its match: the greater stands above.
    pub fn place(&self) -> impl Ord + Copy + use<> {
        (self.fault.is_none(), self.score)
    }
}

impl StoredMatch<'_> {
    /// The entrants' names, in seat order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.seats.iter().map(|seat| seat.entrant.name.as_str())
    }

    /// The share of its opponents that the seat at `index` is placed above, a tie counting half.
    pub fn points(&self, index: usize) -> f64 {
        self.half_points(index) as f64 / (2 * (self.seats.len() - 1)) as f64
    }

    /// Two for each opponent that is placed below the seat at `index`, and one for each tie.
    pub(crate) fn half_points(&self, index: usize) -> usize {
        let own = self.seats[index].place();
        let halves = |other| usize::from(own > other) + usize::from(own >= other);
        self.seats.iter().map(StoredSeat::place).map(halves).sum::<usize>() - halves(own)
    }
}

fn by_name<S: serde::Serializer>(entrant: &&Entrant, serializer: S) -> Result<S::Ok, S::Error> {
    entrant.name.serialize(serializer)
}

/// [`Fault`] always writes its `rule`, since records need every field.
fn without_empty_rule<S: serde::Serializer>(
    fault: &Option<Fault>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Shown<'a> {
        kind: gamehall_game::FaultKind,
        message: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        rule: Option<u8>,
    }
    let shown = fault.as_ref().map(|f| Shown { kind: f.kind, message: &f.message, rule: f.rule });
    shown.serialize(serializer)
}

/// A match that has been played, packed for storing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Finished {
    pub(crate) id: u64,
    pub(crate) fixture: Fixture,
    pub(crate) replays: u32,
    pub(crate) record: Vec<u8>,
    pub(crate) seats: Vec<FinishedSeat>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FinishedSeat {
    pub(crate) billionths: i128,
    pub(crate) fault: Option<Fault>,
    pub(crate) measures: Measures,
    pub(crate) log: Option<Vec<u8>>,
}
