//! Clauses over variables that are numbered from 0 without gaps.

use std::ops::{BitXor, Not};

use super::jagged::Jagged;
use super::weight::Weight;

/// A variable with the value that satisfies the literal, packed so that it can index a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lit(u32);

impl Lit {
    #[inline(always)]
    pub(super) fn new(variable: usize, value: bool) -> Self {
        Self((variable as u32) << 1 | u32::from(value))
    }

    #[inline(always)]
    pub(super) fn variable(self) -> usize {
        self.index() >> 1
    }

    #[inline(always)]
    pub(super) fn value(self) -> bool {
        self.0 & 1 == 1
    }

    /// Its place among the literals, of which there are two for each variable.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(super) fn holds(self, values: &[bool]) -> bool {
        values[self.variable()] == self.value()
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Lets one number stand for a set of literals, and name the last that is left in it.
impl BitXor for Lit {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

/// Weighted clauses. None is empty or names a variable twice.
#[derive(Clone, Debug, Default)]
pub(super) struct ClauseList<W> {
    pub(super) weights: Vec<W>,
    pub(super) literals: Jagged<Lit>,
}

impl<W: Weight> ClauseList<W> {
    pub(super) fn push(&mut self, weight: W, literals: impl IntoIterator<Item = Lit>) {
        self.weights.push(weight);
        self.literals.push(literals);
    }

    pub(super) fn len(&self) -> usize {
        self.weights.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (W, &[Lit])> + Clone {
        self.weights.iter().copied().zip(self.literals.iter())
    }

    /// For each literal, by its index, the clauses that hold it.
    pub(super) fn occurrences(&self, variables: usize) -> Jagged<u32> {
        let keyed = self.literals.iter().zip(0..).flat_map(|(literals, clause)| {
            literals.iter().map(move |literal| (literal.index(), clause))
        });
        Jagged::group(2 * variables, keyed)
    }
}
