//! Raw material: the hardest formula of a type within a budget.

mod blend;
mod group;
mod ingredient;
mod layer;
mod orbit;
mod recipe;
mod rounding;
mod search;
mod steiner;
mod walk;
mod weighing;
mod writer;

pub use recipe::Recipe;
pub use search::Search;
pub use writer::random_formula;

use crate::{Formula, Literal};

/// What a formula may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    variables: u32,
    constraints: u64,
    weight: u64,
}

impl Budget {
    /// No formula is made larger than this, whatever the budget. It takes about 100 MB as text.
    pub const MOST_CONSTRAINTS: u64 = 2_000_000;

    /// Variables from 1 to `variables`, at most so many constraints or clauses, and weights from 1
    /// to `weight`.
    ///
    /// # Panics
    /// If `constraints` or `weight` is 0.
    pub fn new(variables: u32, constraints: u64, weight: u64) -> Self {
        assert!(constraints > 0 && weight > 0, "a formula needs a constraint with a weight");
        Self {
            variables: variables.min(Literal::MAX_VARIABLE),
            constraints: constraints.min(Self::MOST_CONSTRAINTS),
            weight,
        }
    }
}

/// A formula whose best quality is known.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// The formula, on variables numbered from 1.
    pub formula: Formula,
    /// The best quality that any assignment reaches. It is proved, by symmetry or by exact search.
    pub quality: f64,
}
