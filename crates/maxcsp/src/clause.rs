//! Clauses of any length, stored flat.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Assignment, Literal, Unassigned};

/// The shape of a clause, written `length:positive`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ClauseType {
    /// How many literals it has.
    pub length: u32,
    /// How many of those are positive.
    pub positive: u32,
}

impl fmt::Display for ClauseType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.length, self.positive)
    }
}

/// One of a list of [`Clauses`]. It holds when any of its literals does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clause<'a> {
    /// What satisfying it is worth.
    pub weight: u64,
    /// Its literals, as they were given.
    pub literals: &'a [Literal],
}

impl Clause<'_> {
    /// Its shape.
    pub fn clause_type(&self) -> ClauseType {
        let saturated = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let positive = self.literals.iter().filter(|literal| literal.is_positive()).count();
        ClauseType { length: saturated(self.literals.len()), positive: saturated(positive) }
    }

    /// Whether it holds under `assignment`, which must give all its variables a value.
    #[inline]
    pub fn holds(&self, assignment: &Assignment) -> Result<bool, Unassigned> {
        self.literals.iter().try_fold(false, |holds, literal| {
            let variable = literal.variable();
            let value = assignment.value(variable).ok_or(Unassigned(variable))?;
            Ok(holds | (value == literal.is_positive()))
        })
    }
}

/// A list of weighted clauses, at 16 bytes for a clause and 4 for a literal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Clauses {
    weights: Vec<u64>,
    /// Where each clause's literals end.
    ends: Vec<usize>,
    literals: Vec<Literal>,
}

impl Clauses {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a clause at the end.
    pub fn push(&mut self, weight: u64, literals: impl IntoIterator<Item = Literal>) {
        self.weights.push(weight);
        self.literals.extend(literals);
        self.ends.push(self.literals.len());
    }

    /// The number of clauses.
    pub fn len(&self) -> usize {
        self.weights.len()
    }

    /// Whether there is no clause.
    pub fn is_empty(&self) -> bool {
        self.weights.is_empty()
    }

    /// The clause at `index`.
    ///
    /// # Panics
    /// If there are not that many.
    #[inline]
    pub fn clause(&self, index: usize) -> Clause<'_> {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        Clause { weight: self.weights[index], literals: &self.literals[start..self.ends[index]] }
    }

    /// The clauses, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Clause<'_>> + Clone {
        (0..self.len()).map(|index| self.clause(index))
    }

    /// The literals of all the clauses, one clause after another.
    pub fn literals(&self) -> &[Literal] {
        &self.literals
    }
}

impl<L: IntoIterator<Item = Literal>> FromIterator<(u64, L)> for Clauses {
    fn from_iter<I: IntoIterator<Item = (u64, L)>>(weighted: I) -> Self {
        let mut clauses = Self::new();
        weighted.into_iter().for_each(|(weight, literals)| clauses.push(weight, literals));
        clauses
    }
}

/// Stored as a list of weights with their literals, so that no stored bytes can break the layout.
impl Serialize for Clauses {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|clause| (clause.weight, clause.literals)))
    }
}

impl<'de> Deserialize<'de> for Clauses {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<(u64, Vec<Literal>)>::deserialize(deserializer).map(Self::from_iter)
    }
}
