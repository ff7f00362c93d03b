//! The types that the champion considers offering: those that rivals are likeliest to misjudge.

use gamehall_maxcsp::{ClausePair, ClauseType, FormulaType, Relation, RelationSet};

use super::appraisal::{Appraisal, PARITIES};
use super::workshop::Workshop;
use crate::market::Domain;
use crate::{Family, Formulas};

/// How many CNF types are considered for being short: all up to three literals.
const SHORT_PAIRS: usize = 45;
/// The longest opposed clauses that are considered besides.
const LONGEST_OPPOSED: u32 = 5;
/// How many relations a CSP type may be padded with.
const MOST_PADS: usize = 9;

/// The types to consider. Under a small budget each is also worth a search.
pub(super) fn catalogue(domain: Formulas, workshop: &mut Workshop) -> Vec<FormulaType> {
    let mut kinds: Vec<FormulaType> = match domain.family {
        Family::Csp => relations(workshop).into_iter().filter_map(|it| set([it])).collect(),
        Family::Cnf => {
            let lengths = 1..=domain.max_clause_length.min(LONGEST_OPPOSED);
            let both = lengths.clone().flat_map(|a| lengths.clone().map(move |b| (a, b)));
            let opposed = both.filter_map(|(a, b)| {
                let (negative, positive) =
                    (ClauseType { length: a, positive: 0 }, ClauseType { length: b, positive: b });
                ClausePair::new(negative, positive).ok().map(FormulaType::Cnf)
            });
            opposed.chain(domain.types().take(SHORT_PAIRS)).collect()
        }
    };
    kinds.retain(|kind| domain.can_supply(kind));
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}

fn relations(workshop: &mut Workshop) -> Vec<Relation> {
    // A relation that holds on all false or all true is worth 1, which leaves these.
    let appraised: Vec<(Relation, Appraisal)> = (2..128)
        .step_by(2)
        .map(Relation)
        .filter_map(|relation| Some((relation, workshop.appraise(&set([relation])?)?)))
        .collect();
    let widest = |gap: fn(&Appraisal) -> f64| {
        appraised
            .iter()
            .max_by(|a, b| gap(&a.1).total_cmp(&gap(&b.1)))
            .map(|(relation, _)| *relation)
    };
    let misjudged = [
        // Those who price by the full formula, or by a small one, pay too much for these,
        widest(|it| it.full - it.cost),
        widest(|it| it.small[0] - it.cost),
        // and those who price by the limit sell this too cheaply.
        widest(|it| it.cost - it.limit),
    ];
    // "Never" is worth nothing, "all three" defeats a fair coin, and parity a local search.
    [Relation(0), Relation(128), PARITIES[0]]
        .into_iter()
        .chain(misjudged.into_iter().flatten())
        .collect()
}

/// Types of the same worth as `kind`, so that an offer need not undercut an earlier one.
///
/// A relation that holds wherever another does never helps a sound seller. It does make a careless
/// seller's raw material easier, so the padded types come first.
pub(super) fn variants(kind: FormulaType) -> impl Iterator<Item = FormulaType> {
    let base = match kind {
        FormulaType::Csp(set) => set.iter().next(),
        FormulaType::Cnf(_) => None,
    };
    let weaker = |it: &Relation| base.is_some_and(|base| *it != base && base.0 & !it.0 == 0);
    let pads: Vec<Relation> =
        (0..=u8::MAX).rev().map(Relation).filter(weaker).take(MOST_PADS).collect();
    let padded = (1..1_u32 << pads.len()).filter_map(move |chosen| {
        let chosen = (0..pads.len()).filter(|at| chosen >> at & 1 == 1).map(|at| pads[at]);
        set(chosen.chain(base))
    });
    padded.chain([kind])
}

fn set(relations: impl IntoIterator<Item = Relation>) -> Option<FormulaType> {
    RelationSet::new(relations).map(FormulaType::Csp)
}
