//! Break-even prices: the quality that a buyer can always reach and a seller can hold it to.
//!
//! Only the four basic operations and square roots are used, so every machine gets the same bits.

pub(crate) mod clauses;
pub(crate) mod curve;

use std::fmt;

use crate::{ClauseType, FormulaType, Relation, RelationSet};
use curve::Curve;

/// One of the things that a type allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Member {
    /// A member of a CSP type.
    Relation(Relation),
    /// A member of a CNF type.
    Clause(ClauseType),
}

impl Member {
    /// The chance that it holds when each variable is true with the chance `bias`.
    pub fn chance(self, bias: f64) -> f64 {
        match self {
            Self::Relation(relation) => Curve::of(relation).at(bias, None),
            Self::Clause(ClauseType { length, positive }) => {
                let negative = length.saturating_sub(positive);
                1.0 - clauses::power(1.0 - bias, positive) * clauses::power(bias, negative)
            }
        }
    }

    /// How many distinct variables it takes.
    pub fn arity(self) -> u32 {
        match self {
            Self::Relation(_) => 3,
            Self::Clause(clause_type) => clause_type.length,
        }
    }
}

impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Relation(relation) => relation.fmt(f),
            Self::Clause(clause_type) => clause_type.fmt(f),
        }
    }
}

impl FormulaType {
    /// What it allows, in ascending order, each once.
    pub fn members(&self) -> Vec<Member> {
        let mut members: Vec<Member> = match self {
            Self::Csp(set) => set.iter().map(Member::Relation).collect(),
            Self::Cnf(pair) => pair.members().map(Member::Clause).into(),
        };
        members.dedup();
        members
    }
}

/// A type's min-max value, and how a seller attains it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Price {
    /// The quality, from 0 to 1.
    pub value: f64,
    /// The members that the seller uses, in ascending order, with shares that sum to 1.
    pub weights: Vec<(Member, f64)>,
}

/// No formula of the type exists on so few variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a formula of this type needs at least {needed} variables")]
#[non_exhaustive]
pub struct TooFewVariables {
    /// The fewest that will do.
    pub needed: u32,
}

/// The break-even price as the number of variables grows without bound.
///
/// ```
/// let golden = gamehall_maxcsp::limit_price("1:1 2:0".parse()?);
/// assert!((golden.value - (5f64.sqrt() - 1.0) / 2.0).abs() < 1e-12);
/// # Ok::<(), gamehall_maxcsp::ParseTypeError>(())
/// ```
pub fn limit_price(formula_type: FormulaType) -> Price {
    match formula_type {
        FormulaType::Csp(set) => relations_price(set, None),
        FormulaType::Cnf(pair) => clauses::price(pair, None),
    }
}

/// The break-even price for formulas on at most this many variables.
pub fn price(formula_type: FormulaType, variables: u32) -> Result<Price, TooFewVariables> {
    match formula_type {
        FormulaType::Csp(_) if variables < 3 => Err(TooFewVariables { needed: 3 }),
        FormulaType::Csp(set) => Ok(relations_price(set, Some(variables))),
        FormulaType::Cnf(pair) => match pair.members()[0].length {
            needed if variables < needed => Err(TooFewVariables { needed }),
            _ => Ok(clauses::price(pair, Some(variables))),
        },
    }
}

fn relations_price(set: RelationSet, variables: Option<u32>) -> Price {
    let mut useful: Vec<(Relation, Curve)> = Vec::new();
    for (relation, curve) in set.iter().map(|relation| (relation, Curve::of(relation))) {
        if !useful.iter().any(|(_, other)| other.is_never_above(curve)) {
            useful.retain(|&(_, other)| !curve.is_never_above(other));
            useful.push((relation, curve));
        }
    }
    let (relations, curves): (Vec<_>, Vec<_>) = useful.into_iter().unzip();
    let (value, shares) = curve::min_max(&curves, variables);
    let weights = relations.into_iter().map(Member::Relation).zip(shares);
    Price { value, weights: weights.filter(|&(_, share)| share > 0.0).collect() }
}
