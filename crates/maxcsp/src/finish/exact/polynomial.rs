//! A problem's cost as a cubic polynomial in spins, and its table of values.

use crate::finish::problem::Problem;
use crate::finish::vector::{LANE_VARIABLES, Lanes};
use crate::finish::weight::Weight;

/// How many pairs there are among so many variables.
#[inline(always)]
pub(super) const fn pairs(variables: usize) -> usize {
    variables * variables.saturating_sub(1) / 2
}

/// How many triples there are among so many variables.
#[inline(always)]
pub(super) const fn triples(variables: usize) -> usize {
    pairs(variables) * variables.saturating_sub(2) / 3
}

/// The terms of degree two at most. Those of each degree are ordered by their highest variable,
/// then their next. So the terms without the top variable come first, and those with it follow
/// in the order of one degree less: fixing that variable adds one slice to another.
#[derive(Clone, Debug)]
pub(super) struct Quadratic<W> {
    pub(super) constant: W,
    pub(super) linear: Vec<W>,
    pub(super) pairs: Vec<W>,
}

/// A cost in eighths, in spins that are 1 for true and -1 for false.
#[derive(Clone, Debug)]
pub(super) struct Cubic<W> {
    pub(super) lower: Quadratic<W>,
    pub(super) triples: Vec<W>,
}

impl<W: Weight> Quadratic<W> {
    pub(super) fn zero(variables: usize) -> Self {
        let zeros = |count| vec![W::ZERO; count];
        Self { constant: W::ZERO, linear: zeros(variables), pairs: zeros(pairs(variables)) }
    }

    /// Becomes what is left of `source`, with `all_triples` as its cubic terms, when the variables
    /// above its own take the values in `bits`. The cubic terms that are left do not change.
    #[inline(always)]
    pub(super) fn restrict(&mut self, source: &Self, all_triples: &[W], bits: u64) {
        let kept = self.linear.len();
        self.constant = source.constant;
        self.linear.clone_from(&source.linear);
        self.pairs.clone_from(&source.pairs);
        for top in (kept..source.linear.len()).rev() {
            let spin: W = spin(bits, top - kept);
            let (other_pairs, own_pairs) = self.pairs.split_at_mut(pairs(top));
            self.constant += spin * self.linear[top];
            add_multiple(&mut self.linear[..top], spin, own_pairs);
            add_multiple(other_pairs, spin, &all_triples[triples(top)..]);
        }
        self.linear.truncate(kept);
        self.pairs.truncate(pairs(kept));
    }
}

/// The spin of `variable` in the assignment `bits`.
#[inline(always)]
pub(super) fn spin<W: Weight>(bits: u64, variable: usize) -> W {
    W::from(2 * (bits >> variable & 1) as i16 - 1)
}

/// Adds `factor` times the first of `terms` to `sums`.
#[inline(always)]
pub(super) fn add_multiple<W: Weight>(sums: &mut [W], factor: W, terms: &[W]) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

impl<W: Weight> Cubic<W> {
    /// The cost of the factors of `problem`, with each variable at the place that `places` gives.
    pub(super) fn new(problem: &Problem<W>, places: &[u32]) -> Self {
        let variables = problem.variables.max(LANE_VARIABLES);
        let mut lower = Quadratic::zero(variables);
        let mut cubic = vec![W::ZERO; triples(variables)];
        let pair = |a: usize, b: usize| pairs(a.max(b)) + a.min(b);
        for factor in &problem.factors {
            let terms = factor.in_spins();
            let place = |argument: usize| places[factor.variables()[argument] as usize] as usize;
            lower.constant += terms[0b000];
            lower.linear[place(0)] += terms[0b001];
            if factor.variables().len() > 1 {
                lower.linear[place(1)] += terms[0b010];
                lower.pairs[pair(place(0), place(1))] += terms[0b011];
            }
            if factor.variables().len() > 2 {
                let (a, b, c) = (place(0), place(1), place(2));
                let (low, high) = (a.min(b).min(c), a.max(b).max(c));
                lower.linear[c] += terms[0b100];
                lower.pairs[pair(a, c)] += terms[0b101];
                lower.pairs[pair(b, c)] += terms[0b110];
                cubic[triples(high) + pairs(a + b + c - low - high) + low] += terms[0b111];
            }
        }
        Self { lower, triples: cubic }
    }

    /// Whether the value depends only on how many variables are true.
    pub(super) fn is_symmetric(&self) -> bool {
        let degrees = [&self.lower.linear, &self.lower.pairs, &self.triples];
        degrees.iter().all(|terms| terms.iter().all(|&term| term == terms[0]))
    }

    /// Whether the value stays the same when every variable is flipped.
    pub(super) fn is_even(&self) -> bool {
        self.lower.linear.iter().chain(&self.triples).all(|&term| term == W::ZERO)
    }
}

/// A table for the values of a polynomial at every assignment of so many variables, at least four.
pub(super) fn table<W: Weight>(variables: usize) -> Vec<Lanes<W>> {
    vec![Lanes::default(); 1 << (variables - LANE_VARIABLES)]
}

// The three functions below fill such a table, whose length says how many variables count. Each
// variable doubles the filled part, with the help of its slope, a polynomial of one degree less.

#[inline(always)]
pub(super) fn tabulate_linear<W: Weight>(constant: W, linear: &[W], table: &mut [Lanes<W>]) {
    let slopes = &linear[LANE_VARIABLES..][..table.len().ilog2() as usize];
    let all_false = slopes.iter().fold(constant, |sum, &slope| sum - slope);
    table[0] = Lanes::splat(all_false) + in_lanes(linear, [0b0001, 0b0010, 0b0100, 0b1000]);
    for (doubling, &slope) in slopes.iter().enumerate() {
        let (filled, rest) = table.split_at_mut(1 << doubling);
        for (if_true, &if_false) in rest.iter_mut().zip(&*filled) {
            *if_true = if_false + Lanes::splat(slope + slope);
        }
    }
}

#[inline(always)]
pub(super) fn tabulate_quadratic<W: Weight>(
    constant: W,
    linear: &[W],
    quadratic: &[W],
    table: &mut [Lanes<W>],
) {
    tabulate_linear(constant, linear, &mut table[..1]);
    table[0] = table[0] + in_lanes(quadratic, [0b0011, 0b0101, 0b0110, 0b1001, 0b1010, 0b1100]);
    for doubling in 0..table.len().ilog2() as usize {
        let top = LANE_VARIABLES + doubling;
        let (filled, slope) = table[..2 << doubling].split_at_mut(1 << doubling);
        tabulate_linear(linear[top], &quadratic[pairs(top)..], slope);
        branch_out(filled, slope);
    }
}

#[inline(always)]
pub(super) fn tabulate_cubic<W: Weight>(lower: &Quadratic<W>, cubic: &[W], table: &mut [Lanes<W>]) {
    tabulate_quadratic(lower.constant, &lower.linear, &lower.pairs, &mut table[..1]);
    table[0] = table[0] + in_lanes(cubic, [0b0111, 0b1011, 0b1101, 0b1110]);
    for doubling in 0..table.len().ilog2() as usize {
        let top = LANE_VARIABLES + doubling;
        let (filled, slope) = table[..2 << doubling].split_at_mut(1 << doubling);
        tabulate_quadratic(
            lower.linear[top],
            &lower.pairs[pairs(top)..],
            &cubic[triples(top)..],
            slope,
        );
        branch_out(filled, slope);
    }
}

/// Turns values and a new variable's slopes into the values where it is false, and where true.
#[inline(always)]
fn branch_out<W: Weight>(values: &mut [Lanes<W>], slopes: &mut [Lanes<W>]) {
    for (value, slope) in values.iter_mut().zip(slopes) {
        (*value, *slope) = (*value - *slope, *value + *slope);
    }
}

/// The sum of the first terms, each on the lane variables whose bits are set in its `products`.
#[inline(always)]
fn in_lanes<W: Weight, const N: usize>(terms: &[W], products: [usize; N]) -> Lanes<W> {
    let mut sum = Lanes::splat(W::ZERO);
    for (&term, product) in terms[..N].iter().zip(products) {
        let signs = Lanes::from_fn(|lane| W::from(SIGNS[product][lane]));
        sum = sum + Lanes::splat(term) * signs;
    }
    sum
}

/// For each set of lane variables, the product of their spins in each lane.
const SIGNS: [[i16; 16]; 16] = {
    let mut signs = [[1; 16]; 16];
    let mut index = 0usize;
    while index < 16 * 16 {
        let (product, lane) = (index / 16, index % 16);
        signs[product][lane] -= 2 * ((product & !lane).count_ones() & 1) as i16;
        index += 1;
    }
    signs
};
