//! `random`: keeps every rule, and thinks about nothing.

use gamehall_game::{Chance, Seat};
use gamehall_maxcsp::{
    Assignment, ClausePair, ClauseType, Constraint, Formula, FormulaType, Literal, Relation,
    RelationSet, Variable,
};

use super::{Draft, Trader};
use crate::{Contract, Family, Formulas, Money, Table};

/// Its raw material is small, so that its matches are quick and easy to read.
const MOST_ITEMS: u32 = 8;
const MOST_VARIABLES: u32 = 8;
/// Its prices are whole hundredths.
const CENT: i64 = Money::ONE.units() / 100;

pub(super) struct Random {
    domain: Formulas,
    chance: Chance,
}

impl Trader for Random {
    fn join(_: Seat, table: &Table, seed: u64) -> Self {
        Self { domain: table.domain, chance: Chance::new(seed) }
    }

    fn finish(&mut self, _: &Contract, material: &Formula) -> Assignment {
        Assignment::from_fn(material.variables(), |_| self.chance.below(2) == 1)
    }

    fn supply(&mut self, contract: &Contract) -> Formula {
        let items = 0..self.up_to(MOST_ITEMS.min(self.domain.max_constraints));
        match contract.offer.kind {
            FormulaType::Csp(set) => Formula::Csp(items.map(|_| self.constraint(set)).collect()),
            FormulaType::Cnf(pair) => Formula::Cnf(items.map(|_| self.clause(pair)).collect()),
        }
    }

    fn trade(&mut self, draft: &mut Draft<'_>) {
        let mut offers: Vec<_> = draft.offers().collect();
        self.chance.shuffle(&mut offers);
        for offer in offers.iter().take(self.chance.index(3)) {
            draft.buy(offer.id);
        }
    }

    fn offer(&mut self, draft: &mut Draft<'_>) {
        for _ in 0..self.up_to(2) {
            if let Some(kind) = self.kind()
                && let Some(ceiling) = draft.ceiling(&kind)
            {
                let cents = self.chance.below((ceiling.units() / CENT) as u64 + 1);
                draft.create(kind, Money::from_units(cents as i64 * CENT));
            }
        }
    }
}

impl Random {
    /// A number from 1 to `most`.
    fn up_to(&mut self, most: u32) -> u32 {
        1 + self.chance.below(most.into()) as u32
    }

    /// A type that can be supplied.
    pub(super) fn kind(&mut self) -> Option<FormulaType> {
        match self.domain.family {
            Family::Csp => {
                let relations = (0..self.up_to(3)).map(|_| Relation(self.chance.below(256) as u8));
                RelationSet::new(relations).map(FormulaType::Csp)
            }
            Family::Cnf => ClausePair::new(self.shape(), self.shape()).ok().map(FormulaType::Cnf),
        }
    }

    fn shape(&mut self) -> ClauseType {
        let length = self.up_to(self.domain.max_clause_length.min(self.domain.max_vars));
        ClauseType { length, positive: self.up_to(length + 1) - 1 }
    }

    fn constraint(&mut self, set: RelationSet) -> Constraint {
        let relations: Vec<Relation> = set.iter().collect();
        let relation = relations[self.chance.index(relations.len())];
        let variables = self.variables(3);
        Constraint {
            weight: self.weight(),
            relation,
            vars: std::array::from_fn(|at| variables[at]),
        }
    }

    fn clause(&mut self, pair: ClausePair) -> (u64, Vec<Literal>) {
        let longer_fits = pair.longest() <= self.domain.max_vars;
        let shape = pair.members()[self.chance.index(1 + usize::from(longer_fits))];
        let literal = |(place, variable)| Literal::new(variable, place < shape.positive);
        let literals = (0..).zip(self.variables(shape.length)).map(literal).collect();
        (self.weight(), literals)
    }

    fn variables(&mut self, count: u32) -> Vec<Variable> {
        let highest = MOST_VARIABLES.min(self.domain.max_vars).max(count);
        let mut variables: Vec<Variable> = (1..=highest).collect();
        self.chance.shuffle(&mut variables);
        variables.truncate(count as usize);
        variables
    }

    fn weight(&mut self) -> u64 {
        1 + self.chance.below(self.domain.max_weight)
    }
}
