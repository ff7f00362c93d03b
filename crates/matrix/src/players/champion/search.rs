//! Choosing the offers that will bind.
//!
//! The [drafts](super::draft) are best for rivals who each heed only their own offers. But one who
//! reasons about the others can be moved by an offer to a third player, and that offer is free if
//! its payee declines it. Such schemes have no common shape, so they are found by annealing.

use gamehall_game::Chance;

use super::draft::{CEILING, drafts, ladder};
use super::prospect::{Offers, Plan, Prospect, with};
use crate::Offer;

/// How many drafts are played through.
const DRAFTS: usize = 6;
/// Annealing starts from the best plan so many times, and takes so many steps for each rival.
const RUNS: usize = 2;
const STEPS: usize = 150;
/// At the start of a run, a step that loses up to so many units may be taken.
const HEAT: f64 = 6.0;
/// The most by which a step changes an amount, in units.
const NUDGE: f64 = 6.0;

/// The best offers, if no rival is led astray on purpose.
pub(super) fn plain_plan(prospect: &Prospect, count: usize) -> Plan {
    let mut best = Plan::new(prospect, Offers::default());
    for offers in drafts(prospect, count) {
        best.keep_better(Plan::new(prospect, offers));
    }
    best
}

/// The best offers that can be found within the budget of work.
pub(super) fn best_plan(prospect: &Prospect, chance: &mut Chance) -> Plan {
    let (survey, mut best) = (prospect.survey, plain_plan(prospect, DRAFTS));
    let interplay = prospect.has_interplay();
    if interplay && survey.table.players() > 2 {
        for _ in 0..RUNS {
            anneal(prospect, &mut best, chance);
        }
    }
    survey.rivals().for_each(|rival| polish(prospect, &mut best, rival, interplay));
    best
}

/// Tries every change to the offer to `rival` that could matter.
fn polish(prospect: &Prospect, plan: &mut Plan, rival: usize, interplay: bool) {
    let survey = prospect.survey;
    plan.improve(prospect, rival, [Offer::NONE]);
    for strategy in 0..survey.strategies(rival) {
        let rungs = ladder(prospect, &plan.offers, rival, strategy);
        plan.improve(prospect, rival, rungs.iter().map(|rung| rung.offer));
        if interplay {
            let amount = |units: u32| (f64::from(units) * survey.unit).round() as i64;
            let offers = (1..=CEILING as u32).map(|units| Offer::new(strategy, amount(units)));
            plan.improve(prospect, rival, offers);
        }
    }
}

fn anneal(prospect: &Prospect, best: &mut Plan, chance: &mut Chance) {
    let rivals: Vec<usize> = prospect.survey.rivals().collect();
    let (steps, mut plan) = (STEPS * rivals.len(), *best);
    for left in (0..steps).rev().take_while(|_| prospect.has_work_left()) {
        let mut offers = plan.offers;
        for _ in 0..=chance.below(2) {
            let rival = rivals[chance.index(rivals.len())];
            offers[rival] = vary(prospect, rival, offers[rival], chance);
        }
        if offers == plan.offers {
            continue;
        }
        let heat = HEAT * prospect.survey.unit * left as f64 / steps as f64;
        let next = Plan::new(prospect, offers);
        if next.worth >= plan.worth - heat * chance.fraction() {
            plan = next;
            best.keep_better(next);
        }
    }
}

/// No offer, nearly the same offer, or a new one, more often small than large.
fn vary(prospect: &Prospect, rival: usize, offer: Offer, chance: &mut Chance) -> Offer {
    let survey = prospect.survey;
    let mut amount =
        |most: f64| (chance.fraction() * chance.fraction() * most * survey.unit) as i64 + 1;
    let (nudge, fresh) = (amount(NUDGE), amount(CEILING));
    match (chance.below(8), usize::try_from(offer.number - 1)) {
        (0, Ok(_)) => Offer::NONE,
        (1..=3, Ok(strategy)) => Offer::new(strategy, (offer.amount - nudge).max(0)),
        (4, Ok(strategy)) => Offer::new(strategy, offer.amount + nudge),
        _ => Offer::new(chance.index(survey.strategies(rival)), fresh),
    }
}

impl Plan {
    fn new(prospect: &Prospect, offers: Offers) -> Self {
        Self { offers, worth: prospect.worth(&offers) }
    }

    /// Changes its offer to `rival` to the best of `offers`, if any is an improvement.
    fn improve(
        &mut self,
        prospect: &Prospect,
        rival: usize,
        offers: impl IntoIterator<Item = Offer>,
    ) {
        for offer in offers {
            if offer != self.offers[rival] && prospect.has_work_left() {
                self.keep_better(Self::new(prospect, with(self.offers, rival, offer)));
            }
        }
    }

    fn keep_better(&mut self, other: Self) {
        if other.worth > self.worth {
            *self = other;
        }
    }
}
