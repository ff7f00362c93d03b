//! A weighted formula of either kind.

use serde::{Deserialize, Serialize};

use crate::{Assignment, Clauses, Constraint, Tally, Unassigned, Variable};

/// Weighted constraints or weighted clauses. Repeats count.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Formula {
    /// Relations of rank 3.
    Csp(Vec<Constraint>),
    /// Clauses of any length.
    Cnf(Clauses),
}

impl Formula {
    /// The number of constraints or clauses.
    pub fn len(&self) -> usize {
        match self {
            Self::Csp(constraints) => constraints.len(),
            Self::Cnf(clauses) => clauses.len(),
        }
    }

    /// Whether it has no constraint or clause.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The sum of its weights.
    pub fn total_weight(&self) -> u128 {
        match self {
            Self::Csp(constraints) => constraints.iter().map(|it| u128::from(it.weight)).sum(),
            Self::Cnf(clauses) => clauses.iter().map(|it| u128::from(it.weight)).sum(),
        }
    }

    /// The variables that it uses, in ascending order, each once.
    pub fn variables(&self) -> Vec<Variable> {
        let mut variables: Vec<Variable> = match self {
            Self::Csp(constraints) => constraints.iter().flat_map(|it| it.vars).collect(),
            Self::Cnf(clauses) => clauses.literals().iter().map(|it| it.variable()).collect(),
        };
        variables.sort_unstable();
        variables.dedup();
        variables.shrink_to_fit();
        variables
    }

    /// The weight that `assignment` satisfies. It must give a value to every variable in use.
    pub fn tally(&self, assignment: &Assignment) -> Result<Tally, Unassigned> {
        let mut tally = Tally::default();
        match self {
            Self::Csp(constraints) => {
                for constraint in constraints {
                    tally.count(constraint.weight, constraint.holds(assignment)?);
                }
            }
            Self::Cnf(clauses) => {
                for clause in clauses.iter() {
                    tally.count(clause.weight, clause.holds(assignment)?);
                }
            }
        }
        Ok(tally)
    }
}
