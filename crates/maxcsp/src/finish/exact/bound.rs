//! A lower bound on a cubic polynomial, over all values of a third of its variables.
//!
//! The variables are split into *inner*, *middle* and *outer* ones. Once the outer and middle ones
//! are fixed, the cost in the inner spins y is
//!
//! ```text
//! base + sum of slope[i] * y[i] + (terms that the outer ones decide) + (terms that the middle ones decide)
//! ```
//!
//! because a term with two inner variables has room for only one other. The least values of the
//! last two parts, their *floors*, are found once for each outer and each middle assignment, not
//! for each pair of them. The slopes can take away no more than their sizes.
//!
//! Most formulas care much about how many variables are true. So a floor is kept for each count of
//! true inner variables, and the mean slope, whose effect that count decides, is treated exactly.

use super::polynomial::{self, Cubic, Quadratic, pairs, triples};
use crate::finish::vector::{self, LANE_VARIABLES, LANES, Lanes};
use crate::finish::weight::Weight;

/// The slopes of all the inner variables fit one vector.
pub(super) const MOST_INNER: usize = LANES;

/// What the bound needs that does not depend on the outer variables. The inner variables are the
/// lowest, and the middle ones come next.
pub(super) struct Bound<W> {
    inner: usize,
    middle: usize,
    /// The terms on three inner variables, by inner assignment.
    inner_triples: Vec<Lanes<W>>,
    /// The terms on three middle variables, by middle assignment.
    middle_triples: Vec<Lanes<W>>,
    /// For each vector of middle assignments, what pairs of middle variables add to each slope.
    slopes: Vec<Lanes<W>>,
    /// For each vector of middle assignments, the floor at each count.
    floors: Vec<Lanes<W>>,
}

/// One thread's room to compute in.
pub(super) struct Scratch<W> {
    /// By middle assignment.
    pub(super) bounds: Vec<Lanes<W>>,
    /// By inner assignment.
    pub(super) costs: Vec<Lanes<W>>,
    middle_pairs: Vec<W>,
    /// For each vector of middle assignments, the part of each slope that its lanes share.
    shared_slopes: Vec<Lanes<W>>,
}

impl<W: Weight> Bound<W> {
    #[inline(always)]
    pub(super) fn new(cost: &Cubic<W>, inner: usize, middle: usize) -> Self {
        // For each pair of middle variables, the terms on them and a lower variable.
        let middle_pairs = (inner..inner + middle).flat_map(|high| {
            (inner..high).map(move |next| &cost.triples[triples(high) + pairs(next)..][..next])
        });
        let zeros = [W::ZERO; MOST_INNER];
        let (mut by_inner, mut by_middle) = (polynomial::table(inner), polynomial::table(middle));

        let mut slopes = vec![Lanes::default(); by_middle.len() * inner];
        for variable in 0..inner {
            let terms: Vec<W> = middle_pairs.clone().map(|terms| terms[variable]).collect();
            polynomial::tabulate_quadratic(W::ZERO, &zeros, &terms, &mut by_middle);
            for (slopes, &lanes) in slopes.chunks_exact_mut(inner).zip(&by_middle) {
                slopes[variable] = lanes;
            }
        }

        let mut floors = vec![Lanes::default(); by_middle.len() * (inner + 1)];
        let mut terms = vec![W::ZERO; pairs(inner)];
        for bits in 0..1usize << (middle - 1) {
            terms.fill(W::ZERO);
            for variable in 0..middle {
                let own = &cost.triples[triples(inner + variable)..];
                polynomial::add_multiple(&mut terms, polynomial::spin(bits as u64, variable), own);
            }
            polynomial::tabulate_quadratic(W::ZERO, &zeros, &terms, &mut by_inner);
            // The opposite middle assignment negates these terms, so one table serves both.
            for bits in [bits, (1 << middle) - 1 - bits] {
                let floors = &mut floors[bits / LANES * (inner + 1)..][..=inner];
                for (floor, least) in floors.iter_mut().zip(least_by_count(&by_inner)) {
                    floor.0[bits % LANES] = least;
                }
                for lanes in &mut by_inner {
                    *lanes = Lanes::default() - *lanes;
                }
            }
        }

        let terms: Vec<W> = middle_pairs.flat_map(|terms| &terms[inner..]).copied().collect();
        polynomial::tabulate_cubic(&Quadratic::zero(middle), &terms, &mut by_middle);
        polynomial::tabulate_cubic(&Quadratic::zero(inner), &cost.triples, &mut by_inner);
        Self { inner, middle, inner_triples: by_inner, middle_triples: by_middle, slopes, floors }
    }

    pub(super) fn scratch(&self) -> Scratch<W> {
        Scratch {
            bounds: polynomial::table(self.middle),
            costs: polynomial::table(self.inner),
            middle_pairs: Vec::new(),
            shared_slopes: polynomial::table(self.middle),
        }
    }

    /// Fills `costs` with the values of these terms plus those on three inner variables.
    #[inline(always)]
    pub(super) fn tabulate_inner(
        &self,
        constant: W,
        linear: &[W],
        pairs: &[W],
        costs: &mut [Lanes<W>],
    ) {
        polynomial::tabulate_quadratic(constant, linear, pairs, costs);
        vector::add(costs, &self.inner_triples);
    }

    /// Fills `scratch.bounds`. `given` is the cost, less its cubic terms, at an outer assignment.
    #[inline(always)]
    pub(super) fn tabulate(&self, given: &Quadratic<W>, scratch: &mut Scratch<W>) {
        let Scratch { bounds, costs, middle_pairs, shared_slopes } = scratch;
        let inner = self.inner;
        let pairs_with = |middle: usize| &given.pairs[pairs(inner + middle)..][..inner + middle];

        self.tabulate_inner(W::ZERO, &[W::ZERO; MOST_INNER], &given.pairs, costs);
        let outer_floors = least_by_count(costs);

        middle_pairs.clear();
        (0..self.middle).for_each(|high| middle_pairs.extend(&pairs_with(high)[inner..]));
        polynomial::tabulate_quadratic(
            given.constant,
            &given.linear[inner..],
            middle_pairs,
            bounds,
        );

        // The rest of a slope is linear in the middle spins: in those of the lanes, and the others.
        let mut lane_slopes = [Lanes::default(); MOST_INNER];
        for (variable, slopes) in lane_slopes[..inner].iter_mut().enumerate() {
            let terms: [W; LANE_VARIABLES] = std::array::from_fn(|it| pairs_with(it)[variable]);
            polynomial::tabulate_linear(
                given.linear[variable],
                &terms,
                std::slice::from_mut(slopes),
            );
        }
        shared_slopes[0] = Lanes::default();
        for doubling in 0..self.middle - LANE_VARIABLES {
            let mut terms = Lanes::default();
            terms.0[..inner].copy_from_slice(&pairs_with(LANE_VARIABLES + doubling)[..inner]);
            let (if_false, if_true) = shared_slopes.split_at_mut(1 << doubling);
            for (if_false, if_true) in if_false.iter_mut().zip(if_true) {
                (*if_false, *if_true) = (*if_false - terms, *if_false + terms);
            }
        }

        // Any number would be sound in place of the mean, so a product and a shift may divide.
        let reciprocal = Lanes::splat(W::from((256 + inner as i16 / 2) / inner as i16));
        let mut slopes = [Lanes::default(); MOST_INNER];
        let slopes = &mut slopes[..inner];
        for (at, (bound, shared)) in bounds.iter_mut().zip(&*shared_slopes).enumerate() {
            let mut sum = Lanes::default();
            let parts = self.slopes[at * inner..].iter().zip(&lane_slopes).zip(&shared.0);
            for (slope, ((&of_pairs, &of_lanes), &shared)) in slopes.iter_mut().zip(parts) {
                *slope = of_pairs + of_lanes + Lanes::splat(shared);
                sum = sum + *slope;
            }
            let mean = (sum * reciprocal) >> 8;
            let mut base = *bound + self.middle_triples[at];
            for &slope in &*slopes {
                base = base - ((slope - mean).abs() + mean);
            }
            // That is for no true inner variable. Each one more adds twice the mean slope.
            let mut least = Lanes::splat(W::MAX);
            let floors = &self.floors[at * (inner + 1)..][..=inner];
            for (&floor, &outer_floor) in floors.iter().zip(&outer_floors) {
                least = least.min(base + floor + Lanes::splat(outer_floor));
                base = base + (mean + mean);
            }
            *bound = least;
        }
    }
}

/// The least value in `table` for each number of true variables.
#[inline(always)]
fn least_by_count<W: Weight>(table: &[Lanes<W>]) -> [W; MOST_INNER + 1] {
    const LANES_BY_COUNT: [&[usize]; LANE_VARIABLES + 1] =
        [&[0], &[1, 2, 4, 8], &[3, 5, 6, 9, 10, 12], &[7, 11, 13, 14], &[15]];

    let mut by_high_count = [Lanes::splat(W::MAX); MOST_INNER - LANE_VARIABLES + 1];
    for (high, &lanes) in table.iter().enumerate() {
        let least = &mut by_high_count[high.count_ones() as usize];
        *least = least.min(lanes);
    }
    let mut least = [W::MAX; MOST_INNER + 1];
    for (count, values) in by_high_count[..=table.len().ilog2() as usize].iter().enumerate() {
        for (least, lanes) in least[count..][..=LANE_VARIABLES].iter_mut().zip(LANES_BY_COUNT) {
            *least = lanes.iter().fold(*least, |least, &lane| least.min(values.0[lane]));
        }
    }
    least
}
