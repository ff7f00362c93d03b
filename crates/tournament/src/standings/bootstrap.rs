//! Uncertainty, by a Bayesian bootstrap over tables.
//!
//! Each draw gives every table of every repeat a random exponential weight, which all its matches
//! and seats share, and takes each entrant's weighted mean. A plain bootstrap is far too sure of
//! itself when there are few tables, or when all were won. So each entrant also gets half a table
//! at the lowest figure and half a table at the highest, as in Jeffreys' interval for a proportion.
//! Since the spread is itself estimated from those tables, it is widened as Student's t widens it.

use std::sync::LazyLock;

use gamehall_game::{Chance, Seed};

use crate::{Plan, RankBy};

const DRAWS: usize = 1000;
/// How many draws fall outside a bound at 95%, on both sides together.
const OUTSIDE: usize = DRAWS / 20;

/// A table's weights are a window of this pool, which is far cheaper than drawing them afresh.
/// Two tables share a window once in 32,768, and that biases nothing.
static POOL: LazyLock<Vec<f64>> = LazyLock::new(|| {
    let mut chance = Chance::new(0);
    (0..(1 << WINDOW_BITS) + DRAWS).map(|_| -(1.0 - chance.fraction()).ln()).collect()
});
const WINDOW_BITS: u32 = 15;

/// The weight of the table with this `key` in each draw.
fn weights(key: u64) -> &'static [f64] {
    // The finaliser of SplitMix64, so that related keys get unrelated windows.
    let key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    &POOL[(key >> (64 - WINDOW_BITS)) as usize..][..DRAWS]
}

/// One entrant's weighted sum of figures, and sum of weights, in each draw.
#[derive(Clone)]
struct Sums {
    key: u64,
    matches: f64,
    figures: Vec<f64>,
    weights: Vec<f64>,
}

impl Sums {
    fn add(&mut self, figure: f64, matches: f64, weights: &[f64]) {
        self.matches += matches;
        for ((sum, total), weight) in self.figures.iter_mut().zip(&mut self.weights).zip(weights) {
            *sum += weight * matches * figure;
            *total += weight * matches;
        }
    }
}

pub(super) struct Bootstrap {
    entrants: Vec<Sums>,
    /// The lowest and the highest figure that is possible (points) or was seen (scores).
    range: Option<(f64, f64)>,
    /// How many matches make a table.
    rotations: f64,
}

impl Bootstrap {
    pub(super) fn new(plan: &Plan) -> Self {
        let sums = |name| Sums {
            key: Seed([0; 32]).derive("bootstrap", name).short(),
            matches: 0.0,
            figures: vec![0.0; DRAWS],
            weights: vec![0.0; DRAWS],
        };
        Self {
            entrants: plan.entrants.iter().map(|entrant| sums(&entrant.name)).collect(),
            range: (plan.rank_by == RankBy::Points).then_some((0.0, 1.0)),
            rotations: plan.rotations() as f64,
        }
    }

    /// Counts one match, from each seat's position among the entrants and its figure.
    pub(super) fn add(&mut self, repeat: u32, figures: &[(usize, f64)]) {
        // A sum is the same in any order, so the rotations of a table get the same weights.
        let keys = figures.iter().map(|&(position, _)| self.entrants[position].key);
        let weights = weights(keys.fold(repeat.into(), u64::wrapping_add));
        for &(position, figure) in figures {
            self.entrants[position].add(figure, 1.0, weights);
            let (lowest, highest) = self.range.unwrap_or((figure, figure));
            self.range = Some((lowest.min(figure), highest.max(figure)));
        }
    }

    pub(super) fn draws(&self) -> Draws {
        let (lowest, highest) = self.range.unwrap_or_default();
        let means = |sums: &Sums| {
            let mut sums = sums.clone();
            sums.add(lowest, self.rotations / 2.0, weights(sums.key));
            sums.add(highest, self.rotations / 2.0, weights(!sums.key));
            let means = sums.figures.iter().zip(sums.weights).map(|(sum, of)| sum / of);
            Spread::new(means.collect(), sums.matches / self.rotations)
        };
        Draws { spreads: self.entrants.iter().map(means).collect(), lowest, highest }
    }
}

/// One entrant's mean in each draw, as a centre and the deviations from it.
struct Spread {
    centre: f64,
    deviations: Vec<f64>,
}

impl Spread {
    fn new(means: Vec<f64>, tables: f64) -> Self {
        // The ratio of t's 97.5% point to the normal one, to the first order.
        let widening = 1.0 + 1.21 / tables;
        let centre = means.iter().sum::<f64>() / DRAWS as f64;
        let deviations = means.into_iter().map(|mean| (mean - centre) * widening).collect();
        Self { centre, deviations }
    }
}

/// Every entrant's mean in each draw.
pub(super) struct Draws {
    spreads: Vec<Spread>,
    lowest: f64,
    highest: f64,
}

impl Draws {
    /// The middle 95% of an entrant's means, to six decimals. Adding zero turns -0 into 0.
    pub(super) fn interval(&self, position: usize) -> (f64, f64) {
        let Spread { centre, deviations } = &self.spreads[position];
        let mut sorted = deviations.clone();
        sorted.sort_by(f64::total_cmp);
        let bound = |deviation: f64| (centre + deviation).clamp(self.lowest, self.highest);
        let rounded = |deviation| (bound(deviation) * 1e6).round() / 1e6 + 0.0;
        (rounded(sorted[OUTSIDE / 2 - 1]), rounded(sorted[DRAWS - OUTSIDE / 2]))
    }

    /// The entrants that are shown to be better than this one, and those shown to be worse.
    ///
    /// All these comparisons hold together at 95%: a gap must be larger, in standard errors, than
    /// the largest that chance makes with any other entrant in 95% of the draws.
    pub(super) fn clearly_apart(&self, position: usize) -> (Vec<usize>, Vec<usize>) {
        let own = &self.spreads[position];
        let mut largest = vec![0.0f64; DRAWS];
        let mut gaps = Vec::with_capacity(self.spreads.len());
        for other in &self.spreads {
            let noise = || other.deviations.iter().zip(&own.deviations).map(|(a, b)| a - b);
            let error = (noise().map(|noise| noise * noise).sum::<f64>() / DRAWS as f64).sqrt();
            // With itself, or where all figures are equal, only rounding is left to compare.
            let scale = if error > 1e-12 * own.centre.abs().max(1.0) { error.recip() } else { 0.0 };
            for (largest, noise) in largest.iter_mut().zip(noise()) {
                *largest = largest.max(noise.abs() * scale);
            }
            gaps.push((other.centre - own.centre) * scale);
        }
        let critical = *largest.select_nth_unstable_by(DRAWS - OUTSIDE, f64::total_cmp).1;
        let beyond = |sign: f64| (0..gaps.len()).filter(|&at| gaps[at] * sign > critical).collect();
        (beyond(1.0), beyond(-1.0))
    }
}
