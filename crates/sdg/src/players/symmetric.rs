//! `symmetric`: sells full formulas, and finishes by conditional expectation.

use std::collections::BTreeMap;

use gamehall_game::Chance;
use gamehall_maxcsp::{Assignment, Finisher, Formula, FormulaType, Recipe};

use super::dealer::{MOST_LITERALS, Method, budget};
use crate::Formulas;

pub(super) struct Symmetric {
    domain: Formulas,
    chance: Chance,
    recipes: BTreeMap<FormulaType, Recipe>,
}

impl Symmetric {
    fn recipe(&mut self, kind: &FormulaType) -> &Recipe {
        self.recipes.entry(*kind).or_insert_with(|| {
            let budget = budget(self.domain, kind, MOST_LITERALS);
            Recipe::full(*kind, budget).expect("the type can be supplied")
        })
    }
}

impl Method for Symmetric {
    fn new(domain: Formulas, seed: u64) -> Self {
        Self { domain, chance: Chance::new(seed), recipes: BTreeMap::new() }
    }

    fn worth(&mut self, kind: &FormulaType) -> f64 {
        self.recipe(kind).quality()
    }

    fn worst_case(&mut self, kind: &FormulaType) -> f64 {
        self.worth(kind)
    }

    fn supply(&mut self, kind: &FormulaType) -> Formula {
        self.recipe(kind).formula().disguised(self.domain.max_vars, &mut self.chance)
    }

    fn finish(&mut self, material: &Formula) -> Assignment {
        Finisher::expectation().finish(material).assignment
    }
}
