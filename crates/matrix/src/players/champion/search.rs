//! Choosing the offers that will bind.
//!
//! First each rival is priced on its own, and the best combinations of those prices are found over
//! the whole matrix. But rivals react to each other's offers too, so the best few are priced again
//! together, and the winner is improved one offer at a time.

use super::prospect::{Offers, Prospect, cost};
use super::scores::{Odds, add, only};
use crate::Offer;
use crate::players::briber::prices;

/// An amount is worth trying if it makes a strategy this much more likely than a smaller one does.
const NOTABLE: f64 = 0.025;
/// About what it is worth to get one's way with a rival, in units.
const STAKE: f64 = 16.0;

/// How hard to search.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    /// How many combinations are priced again.
    pub(super) drafts: usize,
    /// How many times every single change to the best is tried.
    pub(super) sweeps: usize,
}

/// Offers, with what they are worth.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) offers: Offers,
    pub(super) worth: f64,
}

impl Plan {
    fn new(prospect: &Prospect, offers: Offers) -> Self {
        Self { offers, worth: prospect.worth(&offers) }
    }

    /// Changes its offer to `rival` to the best of `offers`, if any is an improvement.
    fn improve(&mut self, prospect: &Prospect, rival: usize, offers: impl Iterator<Item = Offer>) {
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

pub(super) fn best_plan(prospect: &Prospect, depth: Depth) -> Plan {
    let (survey, mut best) = (prospect.survey, Plan::new(prospect, Offers::default()));
    for offers in drafts(prospect, depth.drafts) {
        let mut plan = Plan::new(prospect, offers);
        for rival in survey.rivals().filter(|_| survey.table.players() > 2) {
            let Some(wanted) = (offers[rival].number as usize).checked_sub(1) else { continue };
            let rungs = ladder(prospect, &plan.offers, rival, wanted);
            plan.improve(prospect, rival, rungs.iter().map(|rung| rung.offer).chain([Offer::NONE]));
        }
        best.keep_better(plan);
    }
    for _ in 0..depth.sweeps {
        let before = best.worth;
        survey.rivals().for_each(|rival| sweep(prospect, &mut best, rival));
        if best.worth == before {
            break;
        }
    }
    best
}

/// Tries every offer to `rival` that moves it, or that others would expect to move it.
fn sweep(prospect: &Prospect, plan: &mut Plan, rival: usize) {
    let (survey, others) = (prospect.survey, with(plan.offers, rival, Offer::NONE));
    let decoys = prices(&survey.table, &prospect.answered(&others, &[]), rival);
    plan.improve(prospect, rival, [Offer::NONE].into_iter());
    for (strategy, decoy) in decoys.into_iter().enumerate().take(survey.strategies(rival)) {
        let rungs = ladder(prospect, &others, rival, strategy);
        let decoy = decoy.map(|amount| Offer::new(strategy, amount));
        plan.improve(prospect, rival, rungs.iter().map(|rung| rung.offer).chain(decoy));
    }
}

fn with(mut offers: Offers, rival: usize, offer: Offer) -> Offers {
    offers[rival] = offer;
    offers
}

/// An offer to one rival, and how that rival is then expected to play.
#[derive(Clone, Copy)]
struct Rung {
    offer: Offer,
    odds: Odds,
}

/// The amounts at which `rival` gets notably more likely to play `wanted`, found by bisection.
fn ladder(prospect: &Prospect, offers: &Offers, rival: usize, wanted: usize) -> Vec<Rung> {
    if !prospect.has_work_left() {
        return Vec::new();
    }
    let rung = |amount: i64| {
        let offer = Offer::new(wanted, amount);
        let outlook = prospect.outlook(&with(*offers, rival, offer));
        Rung { offer, odds: prospect.forecast(&outlook, rival).odds }
    };
    let unit = prospect.survey.unit;
    let ceiling = prospect.budget.min((2.0 * STAKE * unit).ceil() as i64);
    let (mut rungs, mut spans) = (Vec::new(), vec![(rung(0), rung(ceiling))]);
    while let Some((low, high)) = spans.pop() {
        let (rise, width) =
            (high.odds[wanted] - low.odds[wanted], high.offer.amount - low.offer.amount);
        // A gentle slope needs no exact price; a step does.
        let fine_enough = width <= 1 || rise < 0.2 && width as f64 <= 2.0 * unit;
        if rise < NOTABLE {
            continue;
        } else if fine_enough {
            rungs.push(high);
        } else {
            let middle = rung(low.offer.amount + width / 2);
            spans.extend([(middle, high), (low, middle)]);
        }
    }
    rungs
}

/// The best `count` combinations of offers, supposing that each rival heeds only its own.
fn drafts(prospect: &Prospect, count: usize) -> Vec<Offers> {
    let (survey, none) = (prospect.survey, Offers::default());
    let (me, outlook) = (survey.me, prospect.outlook(&none));
    let menu = |player: usize| -> Vec<(Rung, f64)> {
        let strategies = 0..survey.strategies(player);
        if player == me {
            let own =
                |at| (Rung { offer: Offer::NONE, odds: only(at, 1.0) }, -outlook.bonuses[me][at]);
            return strategies.map(own).collect();
        }
        let left_alone =
            Rung { offer: Offer::NONE, odds: prospect.forecast(&outlook, player).odds };
        let bargain = |wanted: usize| {
            let gain = |rung: &Rung| {
                (rung.odds[wanted] - left_alone.odds[wanted]) * 2.0 * STAKE * survey.unit
                    - cost(rung.offer, &rung.odds)
            };
            let rungs = ladder(prospect, &none, player, wanted).into_iter();
            rungs.filter(|rung| gain(rung) > 0.0).max_by(|a, b| gain(a).total_cmp(&gain(b)))
        };
        let rungs = [left_alone].into_iter().chain(strategies.filter_map(bargain));
        rungs.map(|rung| (rung, cost(rung.offer, &rung.odds))).collect()
    };
    let menus: Vec<_> = (0..survey.table.players()).map(menu).collect();

    let payoffs: Vec<f64> = survey.table.rows().map(|row| row[me].into()).collect();
    let bonus = outlook.bonuses[me].into_iter().fold(0.0, f64::max);
    let mut drafting = Drafting { prospect, menus: &menus, bonus, count, best: Vec::new() };
    drafting.extend(&payoffs, menus.len(), none, 0.0);
    drafting.best.into_iter().map(|plan| plan.offers).collect()
}

/// A branch-and-bound search that averages the matrix over one player's choice at a time.
struct Drafting<'a> {
    prospect: &'a Prospect<'a>,
    /// For each player, the ways in which it can be made to play, each with its cost.
    menus: &'a [Vec<(Rung, f64)>],
    /// The most that the champion is offered.
    bonus: f64,
    count: usize,
    /// Best first.
    best: Vec<Plan>,
}

impl Drafting<'_> {
    /// `payoffs` are the champion's, by the choices of the first `open` players.
    fn extend(&mut self, payoffs: &[f64], open: usize, offers: Offers, spent: f64) {
        let survey = self.prospect.survey;
        let highest = payoffs.iter().copied().fold(f64::MIN, f64::max);
        let bound = highest - spent + if open > survey.me { self.bonus } else { 0.0 };
        if self.best.get(self.count - 1).is_some_and(|last| bound <= last.worth) {
            return;
        }
        let Some(player) = open.checked_sub(1) else {
            return self.enter(Plan { offers, worth: bound });
        };
        let mut averaged = vec![0.0; survey.table.stride(player)];
        for (rung, cost) in &self.menus[player] {
            averaged.fill(0.0);
            for (slice, odds) in payoffs.chunks_exact(averaged.len()).zip(rung.odds) {
                add(&mut averaged, odds, slice);
            }
            self.extend(&averaged, player, with(offers, player, rung.offer), spent + cost);
        }
    }

    fn enter(&mut self, plan: Plan) {
        self.best.retain(|other| other.offers != plan.offers || other.worth >= plan.worth);
        if self.best.iter().all(|other| other.offers != plan.offers) {
            self.best.insert(self.best.partition_point(|other| other.worth >= plan.worth), plan);
            self.best.truncate(self.count);
        }
    }
}
