//! The exact minimum of a cubic polynomial.
//!
//! For each assignment of the outer variables, [`Bound`] judges all those of the middle ones. The
//! inner assignments are tried only where it leaves room for a better solution.

use super::bound::{Bound, MOST_INNER, Scratch};
use super::polynomial::{Cubic, Quadratic};
use super::tasks::{self, Searcher};
use crate::finish::budget::Budget;
use crate::finish::factor::EIGHTHS;
use crate::finish::problem::{Problem, Solution};
use crate::finish::vector::{self, Instructions, LANE_VARIABLES, LANES};
use crate::finish::weight::Weight;

/// The numbers of variables that it takes.
pub(super) const VARIABLES: std::ops::RangeInclusive<usize> = 2 * LANE_VARIABLES + 1..=54;

/// The numbers of inner and middle variables. More inner ones leave fewer bounds to compute, but
/// looser ones.
fn sizes(variables: usize) -> (usize, usize) {
    let inner = (variables / 3 + 2).min(MOST_INNER).min(variables - LANE_VARIABLES - 1);
    (inner, (inner - 2).clamp(LANE_VARIABLES, 11))
}

/// About how much work a random formula takes.
pub(super) fn work(variables: usize) -> u64 {
    10 << (variables - sizes(variables).0)
}

/// Improves `best`, and says whether it is now proved optimal. `problem` must be cubic.
pub(super) fn solve<W: Weight>(
    problem: &Problem<W>,
    best: &mut Solution<W>,
    budget: &mut Budget,
    threads: usize,
    instructions: Instructions,
) -> bool {
    let (inner, middle) = sizes(problem.variables);
    let places = lightest_first(problem);
    let cost = Cubic::new(problem, &places);
    let bound = instructions.run(
        #[inline(always)]
        || Bound::new(&cost, inner, middle),
    );
    // If flipping every variable changes nothing, the top one may as well be false.
    let outer = problem.variables - inner - middle - usize::from(cost.is_even());
    tasks::search_all(1 << outer, threads, budget, best, || Worker {
        places: &places,
        cost: &cost,
        bound: &bound,
        instructions,
        given_outer: Quadratic::zero(inner + middle),
        given_middle: Quadratic::zero(inner),
        scratch: bound.scratch(),
    })
}

/// Places by the weight that each variable bears. Light inner variables make a tight bound.
fn lightest_first<W: Weight>(problem: &Problem<W>) -> Vec<u32> {
    let mut loads = vec![W::ZERO; problem.variables];
    for factor in &problem.factors {
        factor.variables().iter().for_each(|&variable| loads[variable as usize] += factor.weight);
    }
    let place = |own| (0..loads.len()).filter(|&it| (loads[it], it) < (loads[own], own)).count();
    (0..loads.len()).map(|variable| place(variable) as u32).collect()
}

/// One thread's state. A task is an assignment of the outer variables.
struct Worker<'a, W> {
    /// Each variable's place in `cost`.
    places: &'a [u32],
    cost: &'a Cubic<W>,
    bound: &'a Bound<W>,
    instructions: Instructions,
    /// The cost, less its cubic terms, once the outer variables are fixed.
    given_outer: Quadratic<W>,
    /// The same once the middle ones are fixed too.
    given_middle: Quadratic<W>,
    scratch: Scratch<W>,
}

impl<W: Weight> Worker<'_, W> {
    /// The least cost in eighths, up to `limit`, at an `outer` assignment; and all the variables' bits.
    #[inline(always)]
    fn least(&mut self, outer: u64, mut limit: W, budget: &mut Budget) -> Option<(W, u64)> {
        self.given_outer.restrict(&self.cost.lower, &self.cost.triples, outer);
        self.bound.tabulate(&self.given_outer, &mut self.scratch);
        let Scratch { bounds, costs, .. } = &mut self.scratch;
        let (middles, inners) = ((bounds.len() * LANES) as u64, (costs.len() * LANES) as u64);
        budget.spend(500 + 3 * middles);
        let mut best = None;
        for (at, bounds) in bounds.iter().enumerate() {
            if bounds.least() > limit {
                continue;
            }
            for (lane, &bound) in bounds.0.iter().enumerate() {
                if bound > limit || budget.is_spent() {
                    continue;
                }
                let (middle, given) = ((at * LANES + lane) as u64, &mut self.given_middle);
                given.restrict(&self.given_outer, &self.cost.triples, middle);
                self.bound.tabulate_inner(given.constant, &given.linear, &given.pairs, costs);
                budget.spend(300 + inners / 4);
                let least = vector::least(costs);
                if least <= limit {
                    best = Some((
                        least,
                        (outer * middles + middle) * inners + vector::position(costs, least),
                    ));
                    limit = least - W::from(EIGHTHS);
                }
            }
        }
        best
    }
}

impl<W: Weight> Searcher<W> for Worker<'_, W> {
    fn search(&mut self, task: u64, limit: W, budget: &mut Budget) -> Option<Solution<W>> {
        let (eighths, bits) = self.instructions.run(
            #[inline(always)]
            || self.least(task, limit * W::from(EIGHTHS), budget),
        )?;
        let values = self.places.iter().map(|place| bits >> place & 1 == 1).collect();
        Some(Solution { values, cost: eighths >> EIGHTHS.ilog2() })
    }
}
