//! Formulas whose best quality is known without building or solving them.

use super::layer::{Layer, Layout};
use super::writer::Writer;
use super::{Budget, Material, blend};
use crate::{Formula, FormulaType, Member, TooFewVariables, price};

/// The plan of a formula in which an assignment's quality depends only on how many variables it
/// makes true. It is found in microseconds, so a player can afford one for every offer.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(super) variables: u32,
    /// Each layer, with the weight of each of its constraints.
    pub(super) layers: Vec<(Layer, u64)>,
    pub(super) weight_limit: u64,
    pub(super) quality: f64,
}

impl Recipe {
    /// The hardest full formula within `budget`, on any part of the type. Where none fits, or none
    /// is worth less than 1, it is a single constraint.
    ///
    /// ```
    /// use gamehall_maxcsp::{Budget, Recipe};
    ///
    /// let recipe = Recipe::full("22".parse()?, Budget::new(100, 2000, 1000))?;
    /// assert_eq!(recipe.variables(), 23);
    /// assert!((recipe.quality() - 120.0 / 253.0).abs() < 1e-12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn full(formula_type: FormulaType, budget: Budget) -> Result<Self, TooFewVariables> {
        Self::hardest_of(formula_type, budget, false)
    }

    /// Like [`Recipe::full`], but it may use a triple system, which is far smaller than all triples.
    pub fn best(formula_type: FormulaType, budget: Budget) -> Result<Self, TooFewVariables> {
        Self::hardest_of(formula_type, budget, true)
    }

    fn hardest_of(
        formula_type: FormulaType,
        budget: Budget,
        designs: bool,
    ) -> Result<Self, TooFewVariables> {
        let bound = price(formula_type, budget.variables)?;
        let member = formula_type.members()[0];
        let mut best = Self {
            variables: member.arity(),
            layers: vec![(Layer::new(member, Layout::Once), 1)],
            weight_limit: budget.weight,
            quality: if member.chance(0.5) == 0.0 { 0.0 } else { 1.0 },
        };
        if bound.value < best.quality {
            blend::improve(&mut best, formula_type, budget, designs);
        }
        Ok(best)
    }

    /// The best quality that any assignment reaches.
    pub fn quality(&self) -> f64 {
        self.quality
    }

    /// The number of variables.
    pub fn variables(&self) -> u32 {
        self.variables
    }

    /// The members that it uses, each with its share of the total weight.
    pub fn shares(&self) -> Vec<(Member, f64)> {
        let mass = |(layer, weight): &(Layer, u64)| {
            layer.size(self.variables).unwrap_or(0) as f64 * *weight as f64
        };
        let total: f64 = self.layers.iter().map(mass).sum();
        self.layers.iter().map(|layer| (layer.0.member, mass(layer) / total)).collect()
    }

    /// Writes the formula out.
    pub fn formula(&self) -> Formula {
        let mut writer = Writer::new(self.weight_limit);
        for (layer, weight) in &self.layers {
            layer.for_each(self.variables, |arguments| {
                writer.push(layer.member, *weight, arguments)
            });
        }
        writer.finish()
    }

    pub(super) fn material(&self) -> Material {
        Material { formula: self.formula(), quality: self.quality }
    }
}
