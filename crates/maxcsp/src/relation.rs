//! Boolean relations of rank 3, and constraints made of them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Assignment, Unassigned, Variable};

/// A truth table: it holds on (a, b, c) when bit a + 2b + 4c is set. 22 is "exactly one of three".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Relation(pub u8);

impl Relation {
    /// Whether it holds on these values.
    #[inline]
    pub fn holds(self, [a, b, c]: [bool; 3]) -> bool {
        self.0 >> (u8::from(a) + 2 * u8::from(b) + 4 * u8::from(c)) & 1 == 1
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A relation on three variables, with a weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Constraint {
    /// What satisfying it is worth.
    pub weight: u64,
    /// What must hold.
    pub relation: Relation,
    /// The relation's arguments, in order.
    pub vars: [Variable; 3],
}

impl Constraint {
    /// Whether it holds under `assignment`, which must give all three variables a value.
    #[inline]
    pub fn holds(&self, assignment: &Assignment) -> Result<bool, Unassigned> {
        let [a, b, c] = self.vars.map(|it| assignment.value(it).ok_or(Unassigned(it)));
        Ok(self.relation.holds([a?, b?, c?]))
    }
}
