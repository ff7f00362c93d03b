//! Sixteen assignments that anneal side by side, one in each vector lane.
//!
//! Slopes are computed afresh, without a branch, which for all sixteen costs about what one flip
//! costs a single walker. The lanes never meet: letting better ones overwrite worse ones was
//! measured, and lost more in variety than it gained.

use std::ops::Range;

use super::Annealer;
use super::landscape::{Landscape, Triple, mask};
use super::noise::Thresholds;
use crate::finish::clause_list::Lit;
use crate::finish::problem::Solution;
use crate::finish::vector::{Instructions, Lanes};
use crate::finish::weight::Weight;

pub(super) struct Replicas<'a, W> {
    landscape: &'a Landscape<'a, W>,
    instructions: Instructions,
    values: Vec<Lanes<W>>,
    costs: Lanes<W>,
    sweep_work: u64,
}

/// About how much work a sweep over all the variables takes.
pub(super) fn sweep_work<W: Weight>(landscape: &Landscape<W>) -> u64 {
    let Landscape { problem, pairs, triples, .. } = landscape;
    let long: usize = problem.long.literals.iter().map(|it| it.len() * (it.len() + 2)).sum();
    let work = 12 * problem.variables + pairs.items().len() + 7 * triples.items().len() / 4 + long;
    (work * size_of::<W>() / 4) as u64
}

impl<'a, W: Weight> Replicas<'a, W> {
    pub(super) fn new(
        landscape: &'a Landscape<'a, W>,
        start: &Solution<W>,
        instructions: Instructions,
    ) -> Self {
        let values = start.values.iter().map(|&value| Lanes::splat(mask(value))).collect();
        Self {
            landscape,
            instructions,
            values,
            costs: Lanes::splat(start.cost),
            sweep_work: sweep_work(landscape),
        }
    }

    #[inline(always)]
    fn slopes(&self, variable: usize) -> Lanes<W> {
        let Landscape { problem, linear, pairs, triples, long } = self.landscape;
        let values = &self.values[..];
        let mut slopes = Lanes::splat(linear[variable]);
        for pair in &pairs[variable] {
            slopes = slopes + (Lanes::splat(pair.coefficient) & values[pair.other as usize]);
        }
        for &Triple { pairs: [a, b], coefficient } in &triples[variable] {
            let (values_a, values_b) = (values[a.other as usize], values[b.other as usize]);
            let of_b = Lanes::splat(b.coefficient) + (Lanes::splat(coefficient) & values_a);
            slopes = slopes + ((Lanes::splat(a.coefficient) & values_a) + (of_b & values_b));
        }
        if problem.is_cubic() {
            return slopes;
        }
        for own in [Lit::new(variable, false), Lit::new(variable, true)] {
            for clause in long[own.index()].iter().map(|&it| it as usize) {
                let weight = problem.long.weights[clause];
                let mut at_stake = Lanes::splat(if own.value() { -weight } else { weight });
                for other in problem.long.literals[clause].iter().filter(|&&it| it != own) {
                    let fails = values[other.variable()] ^ Lanes::splat(mask(other.value()));
                    at_stake = at_stake & fails;
                }
                slopes = slopes + at_stake;
            }
        }
        slopes
    }
}

impl<W: Weight> Annealer<W> for Replicas<'_, W> {
    fn sweep(&mut self, variables: Range<usize>, mut thresholds: Thresholds<W>) -> u64 {
        let work = self.sweep_work * variables.len() as u64 / self.values.len() as u64;
        self.instructions.run(
            #[inline(always)]
            || {
                for variable in variables {
                    let values = self.values[variable];
                    let rises = (self.slopes(variable) ^ values) - values;
                    let flips = rises.at_most(Lanes(*thresholds.draw()));
                    self.values[variable] = values ^ flips;
                    self.costs = self.costs + (rises & flips);
                }
            },
        );
        work
    }

    fn record(&self, best: &mut Solution<W>) {
        let cost = self.costs.least();
        if cost < best.cost {
            let lane = self.costs.0.iter().take_while(|&&other| other != cost).count();
            best.replace(cost, self.values.iter().map(|values| values.0[lane] != W::ZERO));
        }
    }
}
