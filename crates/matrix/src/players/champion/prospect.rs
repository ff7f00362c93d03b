//! What a set of offers is worth: play the rest of the game through, and take the expectation.

use std::cell::Cell;

use super::bidder::Style;
use super::concern::Concern;
use super::outlook::Outlook;
use super::rival::{Forecast, Rival};
use super::scores::{Odds, Scores, each, favourite};
use super::survey::Survey;
use crate::{MAX_PLAYERS, Offer, Promises};

/// The champion's offers, by payee.
pub(super) type Offers = [Offer; MAX_PLAYERS];

/// `offers`, but with `offer` for `rival`.
pub(super) fn with(mut offers: Offers, rival: usize, offer: Offer) -> Offers {
    offers[rival] = offer;
    offers
}

/// Offers, with what they are worth.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) offers: Offers,
    pub(super) worth: f64,
}

/// While offers are compared, combinations of choices less likely than this count as average.
const NEGLIGIBLE: f64 = 5e-4;
/// The fixed work of trying a set of offers, in rows of a matrix looked at.
const OVERHEAD: usize = 50;

/// The champion's picture of the rest of one game.
pub(super) struct Prospect<'a> {
    pub(super) survey: &'a Survey,
    /// By player; `None` in the champion's own place.
    pub(super) rivals: &'a [Option<Rival>],
    /// The game without any offers.
    pub(super) bare: &'a Outlook<'a>,
    pub(super) promises: Promises,
    /// The rivals who will change their offers after the champion's turn, in order.
    pub(super) later: &'a [(usize, Style)],
    /// The most that its offers may add up to.
    pub(super) budget: i64,
    /// What it would pay for a choice that settles all its doubt about a rival.
    pub(super) curiosity: f64,
    /// The work left, in rows of a matrix looked at.
    pub(super) work: &'a Cell<usize>,
}

impl<'a> Prospect<'a> {
    pub(super) fn has_work_left(&self) -> bool {
        self.work.get() > 0
    }

    pub(super) fn spend(&self, work: usize) {
        self.work.set(self.work.get().saturating_sub(work));
    }

    /// The promises that stand once the champion has made `offers` and `speakers` have answered.
    pub(super) fn answered(&self, offers: &Offers, speakers: &[(usize, Style)]) -> Promises {
        let (table, mut promises) = (&self.survey.table, self.promises.clone());
        promises.replace(self.survey.me, offers);
        for &(rival, style) in speakers {
            let (answer, work) = style.offers(table, &promises, rival);
            promises.replace(rival, &answer);
            self.spend(work);
        }
        promises
    }

    /// The game as it will stand at the choice, if the champion makes `offers`.
    pub(super) fn outlook(&self, offers: &Offers) -> Outlook<'a> {
        self.spend(OVERHEAD);
        Outlook::new(self.survey, &self.answered(offers, self.later))
    }

    pub(super) fn forecast(&self, outlook: &Outlook, player: usize) -> Forecast {
        let Some(Some(rival)) = self.rivals.get(player) else { return Forecast::default() };
        self.spend(rival.effort(self.survey.contenders.len()));
        rival.forecast(outlook, self.bare)
    }

    /// Whether an offer may do more than make one strategy more attractive to its payee.
    pub(super) fn has_interplay(&self) -> bool {
        self.later.iter().any(|&(_, style)| style == Style::Bribes)
            || self.rivals.iter().flatten().any(Rival::is_strategic)
    }

    /// What the champion expects from making `offers` and then playing its best strategy.
    pub(super) fn worth(&self, offers: &Offers) -> f64 {
        if offers.iter().map(|offer| i128::from(offer.amount)).sum::<i128>() > self.budget.into() {
            return f64::MIN;
        }
        let (outlook, mut odds, mut worth) = (self.outlook(offers), [Odds::default(); _], 0.0);
        for rival in self.survey.rivals() {
            let forecast = self.forecast(&outlook, rival);
            odds[rival] = forecast.odds;
            worth += self.curiosity * forecast.doubt - cost(offers[rival], &forecast.odds);
        }
        worth + self.best_strategy(&outlook, &odds, NEGLIGIBLE).1
    }

    /// The champion's best strategy against `odds`, and what it brings, with others' offers.
    pub(super) fn best_strategy(
        &self,
        outlook: &Outlook,
        odds: &[Odds; MAX_PLAYERS],
        negligible: f64,
    ) -> (usize, f64) {
        let (me, players) = (self.survey.me, self.survey.table.players());
        let (survey, sums) = (self.survey, Scores::default());
        let mut walk = Walk { survey, odds, negligible, sums, skipped: 0.0, steps: 0 };
        walk.visit(players, 0, 1.0);
        self.spend(walk.steps);
        let mean = |at: usize| self.survey.profiles[me].mean[at][Concern::Own as usize];
        let worths = each(|at| walk.sums[at] + walk.skipped * mean(at) + outlook.bonuses[me][at]);
        let best = favourite(&worths[..self.survey.strategies(me)]);
        (best, worths[best])
    }
}

/// What `offer` is expected to cost.
pub(super) fn cost(offer: Offer, odds: &Odds) -> f64 {
    odds.iter().enumerate().map(|(strategy, odds)| odds * offer.pays(strategy) as f64).sum()
}

/// A walk through the rivals' likely combinations of choices.
struct Walk<'a> {
    survey: &'a Survey,
    odds: &'a [Odds; MAX_PLAYERS],
    negligible: f64,
    /// The champion's payoffs under each of its strategies, weighted by probability.
    sums: Scores,
    /// The probability of the combinations left out.
    skipped: f64,
    steps: usize,
}

impl Walk<'_> {
    /// Goes through the choices of the first `open` players. Those of the rest lead to `row`.
    fn visit(&mut self, open: usize, row: usize, probability: f64) {
        let Survey { table, me, .. } = self.survey;
        self.steps += 2;
        match open.checked_sub(1) {
            _ if probability < self.negligible => self.skipped += probability,
            None => {
                let rows = (0..table.shape()[*me]).map(|mine| row + mine * table.stride(*me));
                for (sum, row) in self.sums.iter_mut().zip(rows) {
                    *sum += probability * f64::from(table.row(row)[*me]);
                }
            }
            Some(player) if player == *me => self.visit(player, row, probability),
            Some(player) => {
                for strategy in 0..table.shape()[player] {
                    let odds = self.odds[player][strategy];
                    self.visit(player, row + strategy * table.stride(player), probability * odds);
                }
            }
        }
    }
}
