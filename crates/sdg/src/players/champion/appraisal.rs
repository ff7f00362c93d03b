//! What a type pays under each way of supplying and finishing it.

use gamehall_maxcsp::{FormulaType, Member, Recipe, Relation, limit_price, price};

use crate::Formulas;
use crate::players::limit::{best_coin, tossed};

/// "An odd number of three" and "an even number". All true or all false satisfies any formula of
/// one of them, but no single flip shows a local search the way there.
pub(super) const PARITIES: [Relation; 2] = [Relation(150), Relation(105)];
/// About what a local search that misses the solution reaches on such a formula.
const PARITY_BY_SEARCH: f64 = 0.8;
/// About how far a good finisher beats the best coin on a random formula, in standard deviations
/// of one constraint.
const RANDOM_SLACK: f64 = 0.12;

/// How likely each of [`Appraisal::supplies`] is to be a new rival's way.
pub(super) const SUPPLY_PRIOR: [f64; 7] = [0.15, 0.25, 0.15, 0.1, 0.15, 0.1, 0.1];
/// How likely each of [`Appraisal::finishes`] is to be a new rival's way.
pub(super) const FINISH_PRIOR: [f64; 4] = [0.55, 0.2, 0.15, 0.1];

/// Qualities for one type, within the match's limits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Appraisal {
    /// The best quality of the champion's own raw material.
    pub(super) cost: f64,
    /// That of the hardest full formula.
    pub(super) full: f64,
    /// The limit price.
    pub(super) limit: f64,
    /// What a fair coin reaches on the member that suits it least.
    pub(super) fair_coin: f64,
    /// The price for 10 variables, and for 5.
    pub(super) small: [f64; 2],
    /// The best quality of a large random formula, and of a single random constraint.
    pub(super) careless: [f64; 2],
    /// What a local search and a fair coin reach on the champion's raw material.
    pub(super) poorly_finished: [f64; 2],
}

impl Appraisal {
    /// `shares` are the members of the champion's raw material, whose best quality is `cost`.
    pub(super) fn new(
        kind: FormulaType,
        domain: Formulas,
        full: &Recipe,
        shares: &[(Member, f64)],
        cost: f64,
    ) -> Self {
        let full = full.quality();
        let on =
            |most: u32| price(kind, domain.max_vars.min(most)).map_or(1.0, |it| it.value.max(full));
        let members = kind.members();
        let evenly: Vec<_> = members.iter().map(|&it| (it, 1.0 / members.len() as f64)).collect();
        let (_, coin) = best_coin(&evenly);
        let random = coin + RANDOM_SLACK * (coin * (1.0 - coin)).max(0.0).sqrt();
        let satisfiable = evenly.iter().filter(|(member, _)| member.chance(0.5) > 0.0);
        let single: f64 = satisfiable.map(|(_, share)| share).sum();
        let is_parity = matches!(shares, [(Member::Relation(it), _)] if PARITIES.contains(it));
        Self {
            cost,
            full,
            limit: limit_price(kind).value,
            fair_coin: members.iter().map(|it| it.chance(0.5)).fold(1.0, f64::min),
            small: [on(10), on(5)],
            careless: [random.min(single).max(cost), single.max(cost)],
            poorly_finished: [if is_parity { PARITY_BY_SEARCH } else { cost }, tossed(shares, 0.5)],
        }
    }

    /// What the champion gets from each kind of seller, from the soundest to the most careless.
    pub(super) fn supplies(&self) -> [f64; 7] {
        let Self { cost, full, small: [ten, five], careless: [random, single], .. } = *self;
        [cost, full, ten, five, random, random.midpoint(single), single]
    }

    /// What the champion pays each kind of buyer: a perfect finisher, a local search, the best
    /// coin and a fair one.
    pub(super) fn finishes(&self) -> [f64; 4] {
        let [search, fair] = self.poorly_finished;
        [self.cost, search, self.limit.min(self.cost), fair]
    }
}
