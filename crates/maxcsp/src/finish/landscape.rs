//! An assignment that knows what flipping each variable would cost.

use super::clause_list::Lit;
use super::factor::EIGHTHS;
use super::jagged::Jagged;
use super::problem::{Problem, Solution};
use super::weight::Weight;

/// A factor of rank two, as one of its variables sees it.
#[derive(Clone, Copy, Default)]
struct Pair<W> {
    other: u32,
    coefficient: W,
}

/// A factor of rank three, as one of its variables sees it.
#[derive(Clone, Copy, Default)]
struct Triple<W> {
    pairs: [Pair<W>; 2],
    coefficient: W,
}

/// For each variable, whom a flip concerns. Threads share it.
pub(super) struct Landscape<'a, W> {
    pub(super) problem: &'a Problem<W>,
    pairs: Jagged<Pair<W>>,
    triples: Jagged<Triple<W>>,
    /// The long clauses that hold each literal.
    long: Jagged<u32>,
}

impl<'a, W: Weight> Landscape<'a, W> {
    pub(super) fn new(problem: &'a Problem<W>) -> Self {
        let of_rank = |rank| problem.factors.iter().filter(move |it| it.variables().len() == rank);
        let pairs = of_rank(2).flat_map(|factor| {
            let (variables, coefficient) = (factor.variables(), factor.coefficients()[0b11]);
            [0, 1].map(|own| {
                (variables[own] as usize, Pair { other: variables[1 - own], coefficient })
            })
        });
        let triples = of_rank(3).flat_map(|factor| {
            let (variables, terms) = (factor.variables(), factor.coefficients());
            let seen_from = |own: usize, a: usize, b: usize| {
                let pair = |it: usize| Pair {
                    other: variables[it],
                    coefficient: terms[1 << own | 1 << it],
                };
                (
                    variables[own] as usize,
                    Triple { pairs: [pair(a), pair(b)], coefficient: terms[0b111] },
                )
            };
            [seen_from(0, 1, 2), seen_from(1, 0, 2), seen_from(2, 0, 1)]
        });
        Self {
            problem,
            pairs: Jagged::group(problem.variables, pairs),
            triples: Jagged::group(problem.variables, triples),
            long: problem.long.occurrences(problem.variables),
        }
    }
}

/// A variable's state.
#[derive(Clone, Copy)]
struct Site<W> {
    /// 1 for true and -1 for false.
    spin: W,
    /// The cost, in eighths, is this times the spin, plus what does not depend on the variable.
    slope: W,
}

/// The true literals of a long clause.
#[derive(Clone, Copy, Default)]
struct Support {
    count: u32,
    /// The exclusive or of their variables, which names the last one.
    variables: u32,
}

/// A place in a [`Landscape`].
#[derive(Clone)]
pub(super) struct Walker<'a, W> {
    landscape: &'a Landscape<'a, W>,
    sites: Vec<Site<W>>,
    supports: Vec<Support>,
    cost: W,
}

impl<'a, W: Weight> Walker<'a, W> {
    pub(super) fn new(landscape: &'a Landscape<'a, W>, start: &Solution<W>) -> Self {
        let Landscape { problem, .. } = landscape;
        let values = &start.values;
        let mut sites: Vec<_> =
            values.iter().map(|&it| Site { spin: spin(it), slope: W::ZERO }).collect();
        for factor in &problem.factors {
            for own in factor.variables().iter().map(|&it| it as usize) {
                let fails_if =
                    |value| factor.fails(|it| if it == own { value } else { values[it] });
                let rise = i16::from(fails_if(true)) - i16::from(fails_if(false));
                sites[own].slope += factor.weight * W::from(rise * EIGHTHS / 2);
            }
        }
        let mut supports = Vec::with_capacity(problem.long.len());
        for (weight, literals) in problem.long.iter() {
            let mut support = Support::default();
            for literal in literals.iter().filter(|literal| literal.holds(values)) {
                support.count += 1;
                support.variables ^= literal.variable() as u32;
            }
            support.add_slopes(weight, literals, &mut sites);
            supports.push(support);
        }
        Self { landscape, sites, supports, cost: start.cost }
    }

    pub(super) fn cost(&self) -> W {
        self.cost
    }

    /// Writes its place into `solution`.
    pub(super) fn save(&self, solution: &mut Solution<W>) {
        solution.cost = self.cost;
        for (value, site) in solution.values.iter_mut().zip(&self.sites) {
            *value = site.spin > W::ZERO;
        }
    }

    /// What flipping `variable` would add to the cost.
    #[inline(always)]
    pub(super) fn rise(&self, variable: usize) -> W {
        let Site { spin, slope } = self.sites[variable];
        -(spin * slope) >> (EIGHTHS / 2).ilog2()
    }

    /// Flips `variable`, and returns the work that this took.
    #[inline(always)]
    pub(super) fn flip(&mut self, variable: usize) -> u64 {
        self.cost += self.rise(variable);
        let sites = &mut self.sites[..];
        let spin = -sites[variable].spin;
        let step = spin + spin;
        let (pairs, triples) = (&self.landscape.pairs[variable], &self.landscape.triples[variable]);
        for pair in pairs {
            sites[pair.other as usize].slope += step * pair.coefficient;
        }
        for &Triple { pairs: [a, b], coefficient } in triples {
            let (spin_a, spin_b) = (sites[a.other as usize].spin, sites[b.other as usize].spin);
            sites[a.other as usize].slope += step * (a.coefficient + coefficient * spin_b);
            sites[b.other as usize].slope += step * (b.coefficient + coefficient * spin_a);
        }
        let work = (15 + pairs.len() + 2 * triples.len()) as u64;
        if self.supports.is_empty() {
            sites[variable].spin = spin;
            return work;
        }
        work + self.flip_in_long_clauses(Lit::new(variable, spin > W::ZERO))
    }

    /// Makes `literal` true.
    fn flip_in_long_clauses(&mut self, literal: Lit) -> u64 {
        let Landscape { problem, long, .. } = self.landscape;
        let variable = literal.variable();
        let mut work = 0;
        for (literal, change) in [(literal, 1), (!literal, -1)] {
            for clause in long[literal.index()].iter().map(|&it| it as usize) {
                let before = self.supports[clause];
                let count = before.count.wrapping_add_signed(change);
                let after = Support { count, variables: before.variables ^ variable as u32 };
                self.supports[clause] = after;
                work += 3;
                if before.count.min(after.count) < 2 {
                    let (weight, literals) =
                        (problem.long.weights[clause], &problem.long.literals[clause]);
                    work += 8 + if before.count.min(after.count) == 0 {
                        literals.len() as u64
                    } else {
                        0
                    };
                    before.add_slopes(-weight, literals, &mut self.sites);
                    self.sites[variable].spin = -self.sites[variable].spin;
                    after.add_slopes(weight, literals, &mut self.sites);
                    self.sites[variable].spin = -self.sites[variable].spin;
                }
            }
        }
        self.sites[variable].spin = spin(literal.value());
        work
    }
}

impl Support {
    /// Adds a clause's part to the slopes of the variables that could change whether it holds.
    #[inline(always)]
    fn add_slopes<W: Weight>(self, weight: W, literals: &[Lit], sites: &mut [Site<W>]) {
        let part = weight * W::from(EIGHTHS / 2);
        match self.count {
            0 => {
                literals.iter().for_each(|it| sites[it.variable()].slope -= part * spin(it.value()))
            }
            1 => {
                let site = &mut sites[self.variables as usize];
                site.slope -= part * site.spin;
            }
            _ => {}
        }
    }
}

#[inline(always)]
fn spin<W: Weight>(value: bool) -> W {
    W::from(2 * i16::from(value) - 1)
}
