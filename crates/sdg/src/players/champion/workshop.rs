//! The champion's raw material, and its appraisal of each type that it has met.

use std::collections::BTreeMap;

use gamehall_game::Chance;
use gamehall_maxcsp::{
    Budget, Formula, FormulaType, Member, Recipe, RelationSet, Search, price, random_formula,
};

use super::appraisal::{Appraisal, PARITIES};
use crate::Formulas;
use crate::players::dealer::{MOST_LITERALS, budget, impossible_material};

/// A type with more relations than this is cut down to those that its best weightings use.
const MOST_MEMBERS: usize = 4;
/// It forgets its appraisals when it has this many, so that a long match needs no more memory.
const MOST_REMEMBERED: usize = 20_000;
/// The size of the formula for a type worth 1. Six constraints for each variable hide the solution
/// from a local search; many more would point the way to it.
const HAYSTACK_VARIABLES: u32 = 100;
const HAYSTACK_DENSITY: u32 = 6;

/// How a type is supplied.
enum Source {
    Recipe(Recipe),
    /// The type is worth 1, so only a poor finisher can be held below that: a random formula of
    /// the member on which such a finisher does worst.
    Haystack(Member),
}

pub(super) struct Workshop {
    domain: Formulas,
    chance: Chance,
    known: BTreeMap<FormulaType, (Source, Appraisal)>,
    /// Formulas that a search has found, with the type that they need and their best quality.
    finds: Vec<(FormulaType, Formula, f64)>,
}

impl Workshop {
    pub(super) fn new(domain: Formulas, seed: u64) -> Self {
        Self { domain, chance: Chance::new(seed), known: BTreeMap::new(), finds: Vec::new() }
    }

    /// The work that appraising `kind` still takes: about one unit for each part of the type.
    pub(super) fn effort(&self, kind: &FormulaType) -> usize {
        if self.known.contains_key(kind) { 0 } else { 1 << kind.members().len().min(MOST_MEMBERS) }
    }

    /// The appraisal of a type, unless no formula of it fits the limits.
    pub(super) fn appraise(&mut self, kind: &FormulaType) -> Option<Appraisal> {
        if !self.known.contains_key(kind) {
            let is_small = kind.members().len() <= MOST_MEMBERS;
            let core = if is_small { *kind } else { self.core(*kind, &[5, 20]) };
            let budget = budget(self.domain, &core, MOST_LITERALS);
            let (full, best) = (Recipe::full(core, budget).ok()?, Recipe::best(core, budget).ok()?);
            let (cost, mut shares) = (best.quality(), best.shares());
            let source = if cost < 1.0 {
                Source::Recipe(best)
            } else {
                shares = vec![(self.trickiest(kind)?, 1.0)];
                Source::Haystack(shares[0].0)
            };
            if self.known.len() == MOST_REMEMBERED {
                self.known.clear();
            }
            self.known
                .insert(*kind, (source, Appraisal::new(*kind, self.domain, &full, &shares, cost)));
        }
        let (_, appraisal) = self.known[kind];
        let cost = self.find(kind, appraisal.cost).map_or(appraisal.cost, |(_, quality)| quality);
        Some(Appraisal { cost, ..appraisal })
    }

    /// Looks for a formula that beats the recipe for `kind`, and for every type that includes it.
    pub(super) fn research(&mut self, kind: FormulaType, work: u64) {
        let Some(appraisal) = self.appraise(&kind) else { return };
        let search = Search::for_work(work).seed(self.chance.bits());
        if let Ok(found) = search.hardest(kind, budget(self.domain, &kind, MOST_LITERALS))
            && found.quality < appraisal.cost - 1e-6
        {
            self.finds.push((kind, found.formula, found.quality));
        }
    }

    /// Disguised raw material. It is as hard as its type's appraisal says, unless a limit of
    /// `literals` below the usual one calls for a smaller formula.
    pub(super) fn supply(&mut self, kind: &FormulaType, literals: u32) -> Formula {
        let reduced = budget(self.domain, kind, literals);
        let has_room = reduced == budget(self.domain, kind, MOST_LITERALS);
        let formula = match self.known.get(kind).filter(|_| has_room) {
            Some((Source::Recipe(recipe), appraisal)) => self
                .find(kind, appraisal.cost)
                .map_or_else(|| recipe.formula(), |(found, _)| found.clone()),
            Some(&(Source::Haystack(member), _)) => match self.find(kind, 1.0) {
                Some((found, _)) => found.clone(),
                None => self.haystack(member),
            },
            // Only a very busy turn gets here, so only the best weighting is tried.
            None => match Recipe::best(self.core(*kind, &[20]), reduced) {
                Ok(recipe) => recipe.formula(),
                Err(_) => return impossible_material(),
            },
        };
        formula.disguised(self.domain.max_vars, &mut self.chance)
    }

    fn haystack(&mut self, member: Member) -> Formula {
        let variables = self.domain.max_vars.min(HAYSTACK_VARIABLES);
        let constraints = self.domain.max_constraints.min(HAYSTACK_DENSITY * variables);
        random_formula(&[member], Budget::new(variables, constraints.into(), 1), &mut self.chance)
    }

    /// The relations that the best weightings for these numbers of variables use. Cutting a type
    /// down to them means that no rival can make an appraisal slow.
    fn core(&self, kind: FormulaType, sizes: &[u32]) -> FormulaType {
        let prices =
            sizes.iter().filter_map(|&most| price(kind, self.domain.max_vars.min(most)).ok());
        let used = prices.flat_map(|price| price.weights).filter_map(|(member, _)| match member {
            Member::Relation(relation) => Some(relation),
            Member::Clause(_) => None,
        });
        RelationSet::new(used).map_or(kind, FormulaType::Csp)
    }

    /// The hardest find that suits `kind`, if its quality is below `limit`.
    fn find(&self, kind: &FormulaType, limit: f64) -> Option<(&Formula, f64)> {
        let suits = |needed: &FormulaType| match (needed, kind) {
            (FormulaType::Csp(needed), FormulaType::Csp(set)) => {
                needed.iter().all(|it| set.contains(it))
            }
            _ => needed == kind,
        };
        let suitable =
            self.finds.iter().filter(|(needed, _, quality)| *quality < limit && suits(needed));
        suitable.map(|(_, formula, quality)| (formula, *quality)).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn trickiest(&self, kind: &FormulaType) -> Option<Member> {
        let ease = |member: &Member| match member {
            Member::Relation(relation) if PARITIES.contains(relation) => 0.0,
            _ => member.chance(0.5),
        };
        let fitting = kind.members().into_iter().filter(|it| it.arity() <= self.domain.max_vars);
        fitting.min_by(|a, b| ease(a).total_cmp(&ease(b)))
    }
}
