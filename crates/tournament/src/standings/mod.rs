//! Points, ranks, and how far they can be trusted.

mod bootstrap;
mod mean;
mod sheet;
#[cfg(test)]
mod tests;

use serde::Serialize;

use self::bootstrap::Bootstrap;
use self::mean::Mean;
use crate::{Plan, RankBy, Results, StoreError, StoredMatch};

/// The table of a tournament, as far as it has been played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standings {
    /// In rank order, and by name within a rank. Entrants without a match come last.
    pub rows: Vec<Standing>,
    /// How many matches have been counted.
    pub matches: u64,
}

/// One entrant's row. It serialises as a row of `gamehall standings --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// One more than the number of entrants above it.
    pub rank: usize,
    /// The entrant's name.
    pub name: String,
    /// The mean share of its opponents that it was placed above.
    pub points: f64,
    /// Its mean match score.
    pub score: f64,
    /// How many matches it played.
    pub matches: u64,
    /// In how many of them it faulted.
    pub faults: u64,
    /// The lower bound, at 95%, of the figure that ranks.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
    /// The best rank that it may deserve, at 95%.
    pub best_rank: usize,
    /// The worst.
    pub worst_rank: usize,
    /// Whether it is shown to be better than the entrant in the next row.
    #[serde(skip)]
    pub clear_of_next: bool,
    /// Its place in [`Plan::entrants`].
    #[serde(skip)]
    pub position: usize,
}

impl Results {
    /// Ranks the entrants by the matches that count.
    pub fn standings(&self) -> Result<Standings, StoreError> {
        let mut tally = Tally::new(self.plan());
        for stored in self.matches() {
            tally.add(&stored?);
        }
        Ok(tally.finish())
    }
}

/// One entrant's exact sums.
#[derive(Clone, Copy, Default)]
struct Totals {
    half_points: i128,
    billionths: i128,
    matches: u64,
    faults: u64,
}

/// Standings in the making, in memory that does not grow with the matches.
struct Tally<'a> {
    plan: &'a Plan,
    totals: Vec<Totals>,
    bootstrap: Bootstrap,
    matches: u64,
}

impl<'a> Tally<'a> {
    fn new(plan: &'a Plan) -> Self {
        let totals = vec![Totals::default(); plan.entrants.len()];
        Self { plan, totals, bootstrap: Bootstrap::new(plan), matches: 0 }
    }

    fn add(&mut self, stored: &StoredMatch<'_>) {
        self.matches += 1;
        let mut figures = Vec::with_capacity(stored.seats.len());
        for (index, seat) in stored.seats.iter().enumerate() {
            let Some(position) = seat.position else { continue };
            let totals = &mut self.totals[position];
            totals.half_points += stored.half_points(index) as i128;
            totals.billionths += seat.score.billionths();
            totals.matches += 1;
            totals.faults += u64::from(seat.fault.is_some());
            figures.push(match self.plan.rank_by {
                RankBy::Points => (position, stored.points(index)),
                RankBy::Score => (position, seat.score.to_f64()),
            });
        }
        self.bootstrap.add(stored.repeat, &figures);
    }

    /// What ranks the entrant at `position`: higher is better.
    fn merit(&self, position: usize) -> Option<(Mean, Mean)> {
        let Totals { half_points, billionths, matches, .. } = self.totals[position];
        let (points, score) = (Mean::new(half_points, matches)?, Mean::new(billionths, matches)?);
        Some(match self.plan.rank_by {
            RankBy::Points => (points, score),
            RankBy::Score => (score, points),
        })
    }

    fn finish(self) -> Standings {
        let entrants = &self.plan.entrants;
        let merits: Vec<_> = (0..entrants.len()).map(|position| self.merit(position)).collect();
        let mut order: Vec<usize> = (0..entrants.len()).collect();
        order.sort_by_key(|&at| (std::cmp::Reverse(merits[at]), &entrants[at].name));

        let draws = self.bootstrap.draws();
        let row = |(index, &position): (usize, &usize)| {
            let Totals { half_points, billionths, matches, faults } = self.totals[position];
            let mean = |sum: i128, unit: usize| sum as f64 / (unit as f64 * matches.max(1) as f64);
            let points = mean(half_points, 2 * (self.plan.seats - 1));
            let score = mean(billionths, 1_000_000_000);
            let figure = if self.plan.rank_by == RankBy::Points { points } else { score };
            let rank = 1 + order.partition_point(|&other| merits[other] > merits[position]);
            let (low, high) = draws.interval(position);
            let (above, below) = draws.clearly_apart(position);
            Standing {
                rank,
                name: entrants[position].name.clone(),
                points,
                score,
                matches,
                faults,
                low: low.min(figure),
                high: high.max(figure),
                best_rank: rank.min(1 + above.len()),
                worst_rank: rank.max(entrants.len() - below.len()),
                clear_of_next: order.get(index + 1).is_some_and(|next| below.contains(next)),
                position,
            }
        };
        Standings { rows: order.iter().enumerate().map(row).collect(), matches: self.matches }
    }
}
