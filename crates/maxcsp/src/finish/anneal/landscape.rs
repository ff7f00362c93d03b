//! For each variable, the terms of the cost that it is in.
//!
//! Here a variable counts as 1 or 0. Its *slope* is what the cost gains when it turns from false to
//! true. The annealers keep a value as a mask of all ones or none, so that a product is an `&`.

use crate::finish::jagged::Jagged;
use crate::finish::problem::Problem;
use crate::finish::weight::Weight;

/// A term on two variables, as one of them sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair<W> {
    pub(super) other: u32,
    pub(super) coefficient: W,
}

/// A factor on three variables, as one of them sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Triple<W> {
    pub(super) pairs: [Pair<W>; 2],
    /// That of the term on all three.
    pub(super) coefficient: W,
}

/// What the annealers share.
pub(super) struct Landscape<'a, W> {
    pub(super) problem: &'a Problem<W>,
    /// The coefficient of each variable alone.
    pub(super) linear: Vec<W>,
    pub(super) pairs: Jagged<Pair<W>>,
    pub(super) triples: Jagged<Triple<W>>,
    /// The long clauses that hold each literal.
    pub(super) long: Jagged<u32>,
}

impl<'a, W: Weight> Landscape<'a, W> {
    pub(super) fn new(problem: &'a Problem<W>) -> Self {
        let mut linear = vec![W::ZERO; problem.variables];
        for factor in &problem.factors {
            let terms = factor.in_bits();
            for (argument, &variable) in factor.variables().iter().enumerate() {
                linear[variable as usize] += terms[1 << argument];
            }
        }
        let of_rank = |rank| problem.factors.iter().filter(move |it| it.variables().len() == rank);
        let pairs = of_rank(2).flat_map(|factor| {
            let (variables, coefficient) = (factor.variables(), factor.in_bits()[0b11]);
            let seen_from = |own: usize| {
                (variables[own] as usize, Pair { other: variables[1 - own], coefficient })
            };
            [seen_from(0), seen_from(1)]
        });
        let triples = of_rank(3).flat_map(|factor| {
            let (variables, terms) = (factor.variables(), factor.in_bits());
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
            linear,
            pairs: Jagged::group(problem.variables, pairs),
            triples: Jagged::group(problem.variables, triples),
            long: problem.long.occurrences(problem.variables),
        }
    }
}

/// The mask for `value`.
#[inline(always)]
pub(super) fn mask<W: Weight>(value: bool) -> W {
    -W::from(value.into())
}
