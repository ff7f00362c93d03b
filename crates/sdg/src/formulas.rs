//! The two domains that gamehall hosts: weighted constraints, and weighted clauses.

use std::fmt;

use gamehall_maxcsp::{
    Assignment, ClausePair, ClauseType, Formula, FormulaType, Relation, RelationSet, Variable,
};
use serde::{Deserialize, Serialize};

use crate::Money;
use crate::market::Domain;

/// What formulas are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    /// Boolean relations of rank 3.
    Csp,
    /// Clauses.
    Cnf,
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The domain of one match. It is a value, since a client learns it only from its welcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formulas {
    /// What formulas are made of.
    pub family: Family,
    /// The highest variable.
    pub max_vars: u32,
    /// The most constraints or clauses in one formula.
    pub max_constraints: u32,
    /// The highest weight.
    pub max_weight: u64,
    /// The most literals in a clause.
    pub max_clause_length: u32,
}

impl Formulas {
    /// Whether any raw material of a valid type fits the limits. None does if both of its clause
    /// types are longer than there are variables.
    pub fn can_supply(&self, kind: &FormulaType) -> bool {
        match kind {
            FormulaType::Csp(_) => true,
            FormulaType::Cnf(pair) => pair.members()[0].length <= self.max_vars,
        }
    }

    fn check_item(
        &self,
        weight: u64,
        variables: impl Iterator<Item = Variable> + Clone,
        foreign: Option<impl fmt::Display>,
    ) -> Result<(), String> {
        match foreign {
            Some(shape) => Err(format!("is a {shape}, which the type does not include")),
            None => check_item(weight, self.max_weight, variables, self.max_vars),
        }
    }
}

/// Checks the weight and the variables of one constraint or clause. An error follows its name.
pub(crate) fn check_item(
    weight: u64,
    max_weight: u64,
    variables: impl Iterator<Item = Variable> + Clone,
    max_vars: Variable,
) -> Result<(), String> {
    if !(1..=max_weight).contains(&weight) {
        return Err(format!("has weight {weight}, and weights are from 1 to {max_weight}"));
    }
    if let Some(stray) = variables.clone().find(|it| !(1..=max_vars).contains(it)) {
        return Err(format!("uses variable {stray}, and variables are from 1 to {max_vars}"));
    }
    match repeated(variables) {
        Some(twice) => Err(format!("uses variable {twice} twice")),
        None => Ok(()),
    }
}

fn repeated(variables: impl Iterator<Item = Variable> + Clone) -> Option<Variable> {
    // Variables that differ in their lowest bits are distinct, which nearly always spares the sort.
    let marks = variables.clone().fold(0_u128, |marks, variable| marks | 1 << (variable % 128));
    if marks.count_ones() as usize == variables.clone().count() {
        return None;
    }
    let mut sorted: Vec<Variable> = variables.collect();
    sorted.sort_unstable();
    sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
}

impl Domain for Formulas {
    type Type = FormulaType;
    type Material = Formula;
    type Outcome = Assignment;

    fn types(&self) -> impl Iterator<Item = FormulaType> {
        // 2^128 sets stand for all of them: no store holds that many offers.
        let sets = (1..=u128::MAX).filter_map(|members| {
            RelationSet::new(
                (0..128).filter(|bit| members >> bit & 1 == 1).map(|it| Relation(it + 1)),
            )
        });
        let shapes = (1..=self.max_clause_length)
            .flat_map(|length| (0..=length).map(move |positive| ClauseType { length, positive }));
        let pairs = shapes.clone().enumerate().flat_map(move |(index, longer)| {
            shapes.clone().take(index + 1).filter_map(move |it| ClausePair::new(it, longer).ok())
        });
        match self.family {
            Family::Csp => Box::new(sets.map(FormulaType::Csp)) as Box<dyn Iterator<Item = _>>,
            Family::Cnf => Box::new(pairs.map(FormulaType::Cnf)),
        }
    }

    fn check_type(&self, kind: &FormulaType) -> Result<(), String> {
        match (self.family, kind) {
            (Family::Csp, FormulaType::Csp(_)) => Ok(()),
            (Family::Cnf, FormulaType::Cnf(pair)) if pair.longest() <= self.max_clause_length => {
                Ok(())
            }
            (Family::Cnf, FormulaType::Cnf(_)) => {
                Err(format!("a clause has at most {} literals", self.max_clause_length))
            }
            (Family::Csp, _) => Err("a CSP type is a set of relations, as in \"6 22\"".into()),
            (Family::Cnf, _) => Err("a CNF type is two clause types, as in \"1:1 2:0\"".into()),
        }
    }

    fn check_material(&self, kind: &FormulaType, material: &Formula) -> Result<(), String> {
        let item = if self.family == Family::Csp { "constraint" } else { "clause" };
        let (count, most) = (material.len(), self.max_constraints as usize);
        if !(1..=most).contains(&count) {
            return Err(format!("it has {count} {item}s, and must have from 1 to {most}"));
        }
        let locate = |number: usize| move |why| format!("{item} {number} {why}");
        match (kind, material) {
            (FormulaType::Csp(set), Formula::Csp(constraints)) => {
                (1..).zip(constraints).try_for_each(|(number, it)| {
                    let foreign =
                        (!set.contains(it.relation)).then(|| format!("relation {}", it.relation));
                    self.check_item(it.weight, it.vars.into_iter(), foreign).map_err(locate(number))
                })
            }
            (FormulaType::Cnf(pair), Formula::Cnf(clauses)) => {
                (1..).zip(clauses.iter()).try_for_each(|(number, it)| {
                    let foreign = Some(it.clause_type()).filter(|&shape| !pair.contains(shape));
                    let variables = it.literals.iter().map(|literal| literal.variable());
                    self.check_item(it.weight, variables, foreign).map_err(locate(number))
                })
            }
            _ => Err(format!("in this game a formula is made of {item}s")),
        }
    }

    fn quality(&self, material: &Formula, outcome: &Assignment) -> Result<Money, String> {
        let tally = material.tally(outcome).map_err(|gap| format!("{gap} in the assignment"))?;
        Ok(Money::share(tally.satisfied, tally.total))
    }
}
