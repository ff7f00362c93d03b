//! The exact minimum of a cubic polynomial, by a bound that skips a third of the variables.
//!
//! The variables are split into *inner*, *middle* and *outer* ones. Once the outer and middle ones
//! are fixed, the cost in the inner spins y is
//!
//! ```text
//! base + sum of slope[i] * y[i] + (terms that the outer ones decide) + (terms that the middle ones decide)
//! ```
//!
//! because a term with two inner variables has room for only one other. The least values of the
//! last two parts are found once for each outer and each middle assignment, not for each pair of
//! them, and the slopes can take away no more than their sizes. That bounds the cost from below in
//! a few vector instructions, and the inner assignments are tried only where the bound allows a
//! better solution.
//!
//! Most formulas care much about how many variables are true. So the least values are kept for each
//! count of true inner variables, and the mean slope, whose effect that count decides, is exact.

use super::polynomial::{self, Cubic, Quadratic, pairs, triples};
use super::tasks::{self, Searcher};
use super::vector::{self, Instructions, LANE_VARIABLES, LANES, Lanes};
use crate::finish::budget::Budget;
use crate::finish::factor::EIGHTHS;
use crate::finish::problem::{Problem, Solution};
use crate::finish::weight::Weight;

/// The numbers of variables that it takes.
pub(super) const VARIABLES: std::ops::RangeInclusive<usize> = 2 * LANE_VARIABLES + 1..=54;

const MOST_INNER: usize = 16;

/// The numbers of inner and middle variables.
fn sizes(variables: usize) -> (usize, usize) {
    let inner = (variables / 3).clamp(LANE_VARIABLES, MOST_INNER);
    (inner, (inner - 1).clamp(LANE_VARIABLES, 12))
}

/// About how much work a random formula takes.
pub(super) fn work(variables: usize) -> u64 {
    3 << (variables - sizes(variables).0)
}

/// Improves `best`, and says whether it is now proved optimal. `problem` must be cubic.
pub(super) fn solve<W: Weight>(
    problem: &Problem<W>,
    best: &mut Solution<W>,
    budget: &mut Budget,
    threads: usize,
    instructions: Instructions,
) -> bool {
    let split = instructions.run(
        #[inline(always)]
        || Split::new(problem),
    );
    // If flipping every variable changes nothing, the top one may as well be false.
    let outer = problem.variables - split.inner - split.middle - usize::from(split.cost.is_even());
    tasks::search_all(1 << outer, threads, budget, best, || Worker::new(&split, instructions))
}

/// What does not depend on the outer variables.
struct Split<W> {
    /// Each variable's place in `cost`: the inner ones come first, then the middle ones.
    places: Vec<u32>,
    cost: Cubic<W>,
    inner: usize,
    middle: usize,
    /// The terms on three inner variables, for each inner assignment.
    inner_triples: Vec<Lanes<W>>,
    /// The terms on three middle variables, for each middle assignment.
    middle_triples: Vec<Lanes<W>>,
    /// For each inner variable, what pairs of middle ones add to its slope, by middle assignment.
    slopes: Vec<Vec<Lanes<W>>>,
    /// For each count of true inner variables, the least sum of the terms on two inner variables
    /// and a middle one, by middle assignment.
    floors: Vec<Vec<Lanes<W>>>,
}

impl<W: Weight> Split<W> {
    #[inline(always)]
    fn new(problem: &Problem<W>) -> Self {
        let (inner, middle) = sizes(problem.variables);
        let places = lightest_first(problem);
        let cost = Cubic::new(problem, &places);
        let triple =
            |high: usize, next: usize| &cost.triples[triples(high) + pairs(next)..][..next];
        let middle_pairs = || {
            (inner..inner + middle)
                .flat_map(|high| (inner..high).map(move |next| triple(high, next)))
        };

        let mut inner_triples = polynomial::table(inner);
        polynomial::tabulate_cubic(&Quadratic::zero(inner), &cost.triples, &mut inner_triples);
        let mut middle_triples = polynomial::table(middle);
        let terms: Vec<W> = middle_pairs().flat_map(|terms| &terms[inner..]).copied().collect();
        polynomial::tabulate_cubic(&Quadratic::zero(middle), &terms, &mut middle_triples);

        let zeros = [W::ZERO; MOST_INNER];
        let mut slopes = vec![polynomial::table(middle); inner];
        for (variable, table) in slopes.iter_mut().enumerate() {
            let terms: Vec<W> = middle_pairs().map(|terms| terms[variable]).collect();
            polynomial::tabulate_quadratic(W::ZERO, &zeros, &terms, table);
        }

        let mut floors = vec![polynomial::table(middle); inner + 1];
        let (mut terms, mut table) = (vec![W::ZERO; pairs(inner)], polynomial::table(inner));
        // The opposite middle assignment negates these terms, so one table serves both.
        for bits in 0..1usize << (middle - 1) {
            terms.fill(W::ZERO);
            for variable in 0..middle {
                let own = &cost.triples[triples(inner + variable)..];
                polynomial::add_multiple(&mut terms, polynomial::spin(bits as u64, variable), own);
            }
            polynomial::tabulate_quadratic(W::ZERO, &zeros, &terms, &mut table);
            for bits in [bits, (1 << middle) - 1 - bits] {
                for (floors, least) in floors.iter_mut().zip(least_by_count(&table)) {
                    floors[bits / LANES].0[bits % LANES] = least;
                }
                table.iter_mut().for_each(|lanes| *lanes = Lanes::default() - *lanes);
            }
        }
        Self { places, cost, inner, middle, inner_triples, middle_triples, slopes, floors }
    }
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

/// The least value in `table` for each number of true variables.
#[inline(always)]
fn least_by_count<W: Weight>(table: &[Lanes<W>]) -> [W; MOST_INNER + 1] {
    let mut by_high_count = [Lanes::splat(W::MAX); MOST_INNER - LANE_VARIABLES + 1];
    for (high, &lanes) in table.iter().enumerate() {
        let least = &mut by_high_count[high.count_ones() as usize];
        *least = least.min(lanes);
    }
    let mut least = [W::MAX; MOST_INNER + 1];
    for (count, lanes) in by_high_count[..=table.len().ilog2() as usize].iter().enumerate() {
        for (lane, &value) in lanes.0.iter().enumerate() {
            let least = &mut least[count + lane.count_ones() as usize];
            *least = value.min(*least);
        }
    }
    least
}

/// One thread's tables. A task is an assignment of the outer variables.
struct Worker<'a, W> {
    split: &'a Split<W>,
    instructions: Instructions,
    /// The cost, less its cubic terms, once the outer variables are fixed.
    given_outer: Quadratic<W>,
    /// The same once the middle ones are fixed too.
    given_middle: Quadratic<W>,
    /// The pairs of middle variables in `given_outer`.
    middle_pairs: Vec<W>,
    /// For each inner variable, the part of its slope that `Split::slopes` lacks.
    slopes: Vec<Vec<Lanes<W>>>,
    /// By middle assignment.
    bounds: Vec<Lanes<W>>,
    /// By inner assignment.
    costs: Vec<Lanes<W>>,
}

impl<'a, W: Weight> Worker<'a, W> {
    fn new(split: &'a Split<W>, instructions: Instructions) -> Self {
        Self {
            split,
            instructions,
            given_outer: Quadratic::zero(split.inner + split.middle),
            given_middle: Quadratic::zero(split.inner),
            middle_pairs: Vec::new(),
            slopes: split.slopes.clone(),
            bounds: polynomial::table(split.middle),
            costs: polynomial::table(split.inner),
        }
    }

    /// Fills `bounds` for the outer assignment in `given_outer`.
    #[inline(always)]
    fn bound(&mut self) {
        let (split, given) = (self.split, &self.given_outer);
        let (inner, middle) = (split.inner, split.middle);
        let pairs_with = |high: usize| &given.pairs[pairs(inner + high)..][..inner + high];

        polynomial::tabulate_quadratic(
            W::ZERO,
            &[W::ZERO; MOST_INNER],
            &given.pairs,
            &mut self.costs,
        );
        vector::add(&mut self.costs, &split.inner_triples);
        let outer_floors = least_by_count(&self.costs);

        self.middle_pairs.clear();
        (0..middle).for_each(|high| self.middle_pairs.extend(&pairs_with(high)[inner..]));
        polynomial::tabulate_quadratic(
            given.constant,
            &given.linear[inner..],
            &self.middle_pairs,
            &mut self.bounds,
        );
        for (variable, table) in self.slopes.iter_mut().enumerate() {
            let mut terms = [W::ZERO; MOST_INNER];
            (0..middle).for_each(|high| terms[high] = pairs_with(high)[variable]);
            polynomial::tabulate_linear(given.linear[variable], &terms, table);
        }

        // Any number would be sound in place of the mean, so a product and a shift may divide.
        let reciprocal = Lanes::splat(W::from((256 + inner as i16 / 2) / inner as i16));
        for (at, bound) in self.bounds.iter_mut().enumerate() {
            let mut sum = Lanes::default();
            for (slope, rest) in self.slopes.iter_mut().zip(&split.slopes) {
                slope[at] = slope[at] + rest[at];
                sum = sum + slope[at];
            }
            let mean = (sum * reciprocal) >> 8;
            let mut base = *bound + split.middle_triples[at];
            for slope in &self.slopes {
                base = base - (slope[at] - mean).abs();
            }
            // From no true inner variable upwards, each more adds twice the mean slope.
            base = base - mean * Lanes::splat(W::from(inner as i16));
            let mut least = Lanes::splat(W::MAX);
            for (floors, &outer_floor) in split.floors.iter().zip(&outer_floors) {
                least = least.min(base + floors[at] + Lanes::splat(outer_floor));
                base = base + (mean + mean);
            }
            *bound = least;
        }
    }

    /// The least cost in eighths, up to `limit`, for an `outer` assignment; and all the variables' bits.
    #[inline(always)]
    fn least(&mut self, outer: u64, mut limit: W, budget: &mut Budget) -> Option<(W, u64)> {
        let split = self.split;
        self.given_outer.restrict(&split.cost.lower, &split.cost.triples, outer);
        self.bound();
        budget.spend(500 + (2 << split.middle));
        let mut best = None;
        for (at, bounds) in self.bounds.iter().enumerate() {
            if bounds.least() > limit {
                continue;
            }
            for (lane, &bound) in bounds.0.iter().enumerate() {
                if bound > limit {
                    continue;
                }
                let (middle, given) = ((at * LANES + lane) as u64, &mut self.given_middle);
                given.restrict(&self.given_outer, &split.cost.triples, middle);
                polynomial::tabulate_quadratic(
                    given.constant,
                    &given.linear,
                    &given.pairs,
                    &mut self.costs,
                );
                vector::add(&mut self.costs, &split.inner_triples);
                budget.spend(200 + (1 << split.inner) / 6);
                let least = vector::least(&self.costs);
                if least <= limit {
                    let inner = vector::position(&self.costs, least);
                    best = Some((least, (outer << split.middle | middle) << split.inner | inner));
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
        let values = self.split.places.iter().map(|place| bits >> place & 1 == 1).collect();
        Some(Solution { values, cost: eighths >> EIGHTHS.ilog2() })
    }
}
