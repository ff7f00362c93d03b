//! What a rival has shown that it will pay.
//!
//! The rival is taken to have one of a list of tastes, each a limit on the price for every type,
//! and one of three habits. Bayes' rule weighs them by what it bought and what it passed over.

use super::appraisal::Appraisal;

/// The chance that a rival buys what it should not want.
const SLIP: f64 = 0.002;
/// Two offers whose surpluses differ by less may be ranked either way.
const NEAR_TIE: f64 = 0.02;
/// After each turn this much of the prior returns, in case the rival changes its ways.
const DOUBT: f64 = 1e-4;
/// A taste that is less likely than this is left out of a forecast.
const NEGLIGIBLE: f64 = 2e-4;

type Valuation = fn(&Appraisal) -> f64;

/// How a rival may value a type, with how common that is.
const VALUATIONS: [(Valuation, f64); 7] = [
    (|it| it.limit, 0.26),
    (|it| it.full, 0.24),
    (|it| it.cost, 0.1),
    (|it| it.small[0], 0.07),
    (|it| it.small[1], 0.03),
    (|it| it.careless[0], 0.03),
    (|it| it.fair_coin, 0.05),
];
/// The profit that it may insist on, as an amount or as a share, with how common that is.
const MARGINS: [(f64, f64); 12] = [
    (-0.1, 0.02),
    (-0.05, 0.03),
    (-0.02, 0.04),
    (0.0, 0.4),
    (0.005, 0.08),
    (0.01, 0.1),
    (0.02, 0.1),
    (0.03, 0.04),
    (0.05, 0.08),
    (0.1, 0.06),
    (0.15, 0.02),
    (0.2, 0.03),
];
/// How common it is to ignore the type and never buy, to buy anything, and to have each of the
/// limits between those.
const NEVER_BUYS: f64 = 0.03;
const BUYS_ANYTHING: f64 = 0.09;
const FLAT_LIMIT: f64 = 0.005;
const FLAT_LIMITS: u32 = 20;

/// A rival wants an offer that costs less than a share of its valuation, minus a margin.
#[derive(Clone, Copy)]
pub(super) struct Taste {
    valuation: Valuation,
    share: f64,
    margin: f64,
}

impl Taste {
    pub(super) fn limit(&self, appraisal: &Appraisal) -> f64 {
        (self.valuation)(appraisal) * self.share - self.margin
    }

    /// How far `price` is below the limit, if it is.
    pub(super) fn surplus(&self, appraisal: &Appraisal, price: f64) -> Option<f64> {
        // A price is a whole number of units, and one that equals the limit is not below it.
        Some(self.limit(appraisal) - price).filter(|&surplus| surplus > 2e-9)
    }
}

/// How much a rival buys of what it wants.
#[derive(Clone, Copy)]
enum Habit {
    /// All of it.
    Greedy,
    /// The best one or few.
    Picky,
    /// Any one or two, or quite often none.
    Fickle,
}

const HABITS: [(Habit, f64); 3] =
    [(Habit::Greedy, 0.55), (Habit::Picky, 0.33), (Habit::Fickle, 0.12)];

impl Habit {
    /// The chance that it buys nothing although it wants something.
    fn idleness(self) -> f64 {
        match self {
            Self::Greedy | Self::Picky => 0.02,
            Self::Fickle => 0.4,
        }
    }

    /// The chance that it buys a given one of so many offers that it wants, if it buys at all.
    fn rate(self, wanted: f64, is_best: bool) -> f64 {
        match self {
            Self::Greedy => 0.97,
            Self::Picky if is_best => 0.95,
            Self::Picky | Self::Fickle => (1.4 / wanted).min(0.9),
        }
    }

    /// The chance of a turn in which it took so many of the offers that it wanted, and passed over
    /// so many that were better than one that it took.
    fn likelihood(self, wanted: usize, taken: usize, overlooked: usize) -> f64 {
        let rate = self.rate(wanted as f64, false);
        let if_buying = match self {
            Self::Picky => repeated(0.6, taken) * repeated(0.2, overlooked),
            Self::Greedy | Self::Fickle => {
                repeated(rate, taken) * repeated(1.0 - rate, wanted - taken)
            }
        };
        match (wanted, taken) {
            (0, _) => 1.0,
            (_, 0) => self.idleness(),
            _ => (1.0 - self.idleness()) * if_buying,
        }
    }
}

/// An offer that a rival saw.
pub(super) struct Choice {
    pub(super) appraisal: Appraisal,
    pub(super) price: f64,
    pub(super) bought: bool,
}

/// One taste, and the belief in it under each habit.
#[derive(Clone, Copy)]
pub(super) struct Theory {
    pub(super) taste: Taste,
    prior: f64,
    beliefs: [f64; 3],
}

impl Theory {
    pub(super) fn belief(&self) -> f64 {
        self.beliefs.iter().sum()
    }

    /// The chance that this is the taste, and that a given one of so many wanted offers is bought.
    pub(super) fn buys(&self, wanted: f64, is_best: bool) -> f64 {
        let chance = |(habit, _): (Habit, f64)| {
            (1.0 - habit.idleness()) * habit.rate(wanted.max(1.0), is_best)
        };
        HABITS.into_iter().zip(self.beliefs).map(|(habit, belief)| belief * chance(habit)).sum()
    }

    /// The chance that this is the taste, and that anything is bought if anything is wanted.
    pub(super) fn buys_any(&self) -> f64 {
        let active = HABITS.into_iter().map(|(habit, _)| 1.0 - habit.idleness());
        active.zip(self.beliefs).map(|(active, belief)| active * belief).sum()
    }
}

/// A belief about one rival's taste and habit.
pub(super) struct Demand(Vec<Theory>);

impl Demand {
    pub(super) fn new() -> Self {
        let valuing = VALUATIONS.into_iter().flat_map(|(valuation, common)| {
            MARGINS.into_iter().flat_map(move |(margin, usual)| {
                let ways = if margin > 0.0 {
                    &[(1.0, margin), (1.0 - margin, 0.0)][..]
                } else {
                    &[(1.0, margin)]
                };
                let prior = common * usual / ways.len() as f64;
                Vec::from_iter(
                    ways.iter().map(|&(share, margin)| (Taste { valuation, share, margin }, prior)),
                )
            })
        });
        let limits =
            (1..FLAT_LIMITS).map(|step| (f64::from(step) / f64::from(FLAT_LIMITS), FLAT_LIMIT));
        let limits = limits.chain([(0.0, NEVER_BUYS), (2.0, BUYS_ANYTHING)]);
        let flat =
            limits.map(|(share, prior)| (Taste { valuation: |_| 1.0, share, margin: 0.0 }, prior));
        let theory = |(taste, prior): (Taste, f64)| Theory {
            taste,
            prior,
            beliefs: HABITS.map(|(_, it)| prior * it),
        };
        Self(valuing.chain(flat).map(theory).collect())
    }

    /// Takes note of one turn.
    pub(super) fn observe(&mut self, choices: &[Choice]) {
        let bought = choices.iter().filter(|choice| choice.bought).count();
        for theory in &mut self.0 {
            let surpluses = |bought: bool| {
                let alike = choices.iter().filter(move |choice| choice.bought == bought);
                alike.filter_map(|choice| theory.taste.surplus(&choice.appraisal, choice.price))
            };
            let (taken, passed) = (surpluses(true).count(), surpluses(false).count());
            let worst_taken = surpluses(true).fold(f64::INFINITY, f64::min);
            let overlooked = surpluses(false).filter(|&it| it > worst_taken + NEAR_TIE).count();
            for (belief, (habit, _)) in theory.beliefs.iter_mut().zip(HABITS) {
                let as_wanted = habit.likelihood(taken + passed, taken, overlooked);
                // The floor keeps one strange turn from ruling everything out.
                *belief *= (as_wanted * repeated(SLIP, bought - taken)).max(1e-200);
            }
        }
        let total: f64 = self.0.iter().map(Theory::belief).sum();
        for Theory { prior, beliefs, .. } in &mut self.0 {
            for (belief, (_, common)) in beliefs.iter_mut().zip(HABITS) {
                *belief = (1.0 - DOUBT) * *belief / total + DOUBT * *prior * common;
            }
        }
    }

    /// The theories that matter, likeliest first.
    pub(super) fn theories(&self) -> Vec<Theory> {
        let mut likely: Vec<Theory> =
            self.0.iter().copied().filter(|it| it.belief() > NEGLIGIBLE).collect();
        likely.sort_by(|a, b| b.belief().total_cmp(&a.belief()));
        likely
    }
}

/// The chance of so many independent events. `powi` may differ between machines.
fn repeated(chance: f64, times: usize) -> f64 {
    std::iter::repeat_n(chance, times).product()
}
