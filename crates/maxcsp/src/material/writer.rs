//! Writes a formula of either kind from members and their arguments.

use gamehall_game::Chance;

use super::Budget;
use crate::{Clauses, Constraint, Formula, Literal, Member, Variable};

pub(super) struct Writer {
    weight_limit: u64,
    constraints: Vec<Constraint>,
    clauses: Clauses,
}

impl Writer {
    pub(super) fn new(weight_limit: u64) -> Self {
        Self { weight_limit, constraints: Vec::new(), clauses: Clauses::new() }
    }

    /// Adds `member`, as often as its weight takes. A clause's positive literals come first.
    pub(super) fn push(&mut self, member: Member, mut weight: u64, arguments: &[Variable]) {
        while weight > 0 {
            let part = weight.min(self.weight_limit);
            weight -= part;
            match member {
                Member::Relation(relation) => {
                    let vars = [0, 1, 2].map(|at| arguments[at]);
                    self.constraints.push(Constraint { weight: part, relation, vars });
                }
                Member::Clause(shape) => {
                    let literal = |(at, &variable)| Literal::new(variable, at < shape.positive);
                    self.clauses.push(part, (0..).zip(arguments).map(literal));
                }
            }
        }
    }

    pub(super) fn finish(self) -> Formula {
        if self.clauses.is_empty() {
            Formula::Csp(self.constraints)
        } else {
            Formula::Cnf(self.clauses)
        }
    }
}

/// `count` distinct variables of the first `variables`, in random order.
pub(super) fn draw(count: u32, variables: u32, chance: &mut Chance) -> Vec<Variable> {
    // Floyd's method takes time for the count alone, however many variables there are.
    let mut drawn = std::collections::BTreeSet::new();
    for top in variables - count + 1..=variables {
        if !drawn.insert(1 + chance.below(top.into()) as u32) {
            drawn.insert(top);
        }
    }
    let mut drawn = Vec::from_iter(drawn);
    chance.shuffle(&mut drawn);
    drawn
}

/// A formula that fills `budget` with members, variables and weights drawn uniformly.
///
/// # Panics
/// If there is no member, or one takes more variables than the budget has.
pub fn random_formula(members: &[Member], budget: Budget, chance: &mut Chance) -> Formula {
    let mut writer = Writer::new(budget.weight);
    for _ in 0..budget.constraints {
        let member = members[chance.index(members.len())];
        let arguments = draw(member.arity(), budget.variables, chance);
        writer.push(member, 1 + chance.below(budget.weight), &arguments);
    }
    writer.finish()
}

impl Formula {
    /// The same problem with its symmetry hidden: the variables get random names from 1 to
    /// `highest`, or to their count if that is more, and constraints and literals are shuffled.
    #[must_use]
    pub fn disguised(&self, highest: Variable, chance: &mut Chance) -> Self {
        let old = self.variables();
        let count = old.len() as u32;
        let new = draw(count, highest.min(Literal::MAX_VARIABLE).max(count), chance);
        let renamed = |variable: Variable| new[old.partition_point(|&it| it < variable)];
        let mut order = Vec::from_iter(0..self.len());
        chance.shuffle(&mut order);
        match self {
            Self::Csp(constraints) => {
                let shuffled = order.into_iter().map(|index| constraints[index]);
                Self::Csp(
                    shuffled.map(|it| Constraint { vars: it.vars.map(renamed), ..it }).collect(),
                )
            }
            Self::Cnf(clauses) => {
                let rewritten =
                    order.into_iter().map(|index| clauses.clause(index)).map(|clause| {
                        let rename =
                            |it: &Literal| Literal::new(renamed(it.variable()), it.is_positive());
                        let mut literals: Vec<Literal> =
                            clause.literals.iter().map(rename).collect();
                        chance.shuffle(&mut literals);
                        (clause.weight, literals)
                    });
                Self::Cnf(rewritten.collect())
            }
        }
    }
}
