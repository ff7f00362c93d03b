//! `limit`: knows the theory for endless formulas, and nothing about finite ones.

use std::collections::BTreeMap;

use gamehall_game::Chance;
use gamehall_maxcsp::{
    Assignment, Budget, Formula, FormulaType, Member, limit_price, random_formula,
};

use super::dealer::Method;
use crate::Formulas;

/// The size of its raw material, where the limits allow.
const CONSTRAINTS: u32 = 200;
const VARIABLES: u32 = 20;
/// It tries the multiples of one over this for the coin's bias.
const BIASES: u32 = 60;

pub(super) struct Limit {
    domain: Formulas,
    chance: Chance,
}

impl Method for Limit {
    fn new(domain: Formulas, seed: u64) -> Self {
        Self { domain, chance: Chance::new(seed) }
    }

    fn worth(&mut self, kind: &FormulaType) -> f64 {
        limit_price(*kind).value
    }

    fn worst_case(&mut self, _: &FormulaType) -> f64 {
        1.0
    }

    fn supply(&mut self, kind: &FormulaType) -> Formula {
        let Formulas { max_vars, max_constraints, max_weight, .. } = self.domain;
        let mut members = kind.members();
        members.retain(|member| member.arity() <= max_vars);
        let variables = members.iter().map(|it| it.arity()).fold(VARIABLES.min(max_vars), u32::max);
        let budget = Budget::new(variables, CONSTRAINTS.min(max_constraints).into(), max_weight);
        random_formula(&members, budget, &mut self.chance)
    }

    /// Tosses the coin whose bias satisfies the most weight on average.
    fn finish(&mut self, material: &Formula) -> Assignment {
        let mut weights: BTreeMap<Member, f64> = BTreeMap::new();
        let mut count = |member, weight: u64| *weights.entry(member).or_default() += weight as f64;
        match material {
            Formula::Csp(all) => {
                all.iter().for_each(|it| count(Member::Relation(it.relation), it.weight))
            }
            Formula::Cnf(all) => {
                all.iter().for_each(|it| count(Member::Clause(it.clause_type()), it.weight))
            }
        }
        let (bias, _) = best_coin(&Vec::from_iter(weights));
        Assignment::from_fn(material.variables(), |_| self.chance.fraction() < bias)
    }
}

/// The weight that a coin with this bias satisfies on average.
pub(super) fn tossed(weights: &[(Member, f64)], bias: f64) -> f64 {
    weights.iter().map(|(member, weight)| weight * member.chance(bias)).sum()
}

/// The best bias, and the weight that it satisfies on average.
pub(super) fn best_coin(weights: &[(Member, f64)]) -> (f64, f64) {
    let biases = (0..=BIASES).map(|step| f64::from(step) / f64::from(BIASES));
    let coins = biases.map(|bias| (bias, tossed(weights, bias)));
    coins.max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are biases")
}
