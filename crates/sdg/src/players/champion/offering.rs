//! Chooses the new derivatives, one at a time, each the best addition to the store so far.

use gamehall_maxcsp::FormulaType;

use super::catalogue::variants;
use super::forecast::Forecast;
use super::skill::Mood;
use super::trading::{Desk, TEST_STAKE, best_price};
use super::workshop::Workshop;
use crate::players::Draft;
use crate::players::purse::Purse;
use crate::{Mode, Money};

/// The most new derivatives in a turn, however many the rules allow.
const MOST_OFFERS: u32 = 12;
/// The stake that always remains, for prices a hair below a type's worth.
const HAIRS: f64 = 1e-5;
/// Only so many offers are weighed for what a rival's re-offering would do to them.
const MOST_WEIGHED: usize = 300;

impl Desk<'_> {
    pub(super) fn offer(
        &mut self,
        draft: &mut Draft<'_>,
        catalogue: &[FormulaType],
        workshop: &mut Workshop,
    ) {
        let mut store = Vec::new();
        for offer in draft.planned().take(MOST_WEIGHED) {
            let Some(prospect) = self.prospect(offer, Mood::Wary) else { continue };
            let (seller, price) = (self.forecast.party(offer.seller), offer.price.to_f64());
            self.forecast.list(&prospect.appraisal, seller, price);
            if seller.is_none() {
                self.stake = (self.stake - prospect.exposure(offer.price)).max(HAIRS);
            }
            store.push((prospect, seller, price));
        }
        let count = self.terms.max_offers.min(MOST_OFFERS);
        for made in 0..count {
            let stakes = self.forecast.stakes(|forecast: &Forecast<'_>| {
                store
                    .iter()
                    .map(|(prospect, seller, price)| forecast.offer(prospect, *seller, *price))
                    .sum()
            });
            let is_test = self.may_test && made == 0;
            let (mood, test_stake) =
                if is_test { (Mood::Hopeful, TEST_STAKE) } else { (Mood::Wary, 0.0) };
            let options = catalogue.iter().filter_map(|&kind| {
                let (kind, ceiling) = dearest_variant(kind, draft)?;
                let appraisal = workshop.appraise(&kind)?;
                let prospect = self.forecast.prospect(&kind, appraisal, mood);
                let wary = self.forecast.prospect(&kind, appraisal, Mood::Wary);
                let worth = |price: Money| {
                    let is_safe = self.purse.covers(Purse::risk(appraisal.cost, price));
                    let is_modest = wary.exposure(price) <= self.stake + test_stake;
                    let price = price.to_f64();
                    let diversion = self.forecast.diversion(&stakes, &appraisal, price);
                    (is_safe && is_modest)
                        .then(|| self.forecast.offer(&prospect, None, price) + diversion)
                };
                let (worth, price) =
                    best_price(self.forecast.telling_prices(&appraisal), ceiling, worth)?;
                Some((worth, kind, price, wary))
            });
            let Some((worth, kind, price, prospect)) = options.max_by(|a, b| a.0.total_cmp(&b.0))
            else {
                break;
            };
            let is_due = made == 0 && self.terms.mode == Mode::Sync;
            if worth <= 0.0 && !is_due || !draft.create(kind, price) {
                break;
            }
            self.purse.commit(Purse::risk(prospect.appraisal.cost, price));
            self.stake = (self.stake - prospect.exposure(price)).max(HAIRS);
            self.forecast.list(&prospect.appraisal, None, price.to_f64());
            store.push((prospect, None, price.to_f64()));
        }
    }
}

/// The first variant that is not for sale, or else the one that may be offered most dearly.
fn dearest_variant(kind: FormulaType, draft: &Draft<'_>) -> Option<(FormulaType, Money)> {
    let mut best = None;
    for (variant, ceiling) in variants(kind).filter_map(|it| Some((it, draft.ceiling(&it)?))) {
        if ceiling == Money::ONE {
            return Some((variant, ceiling));
        }
        best = best.filter(|&(_, highest)| highest >= ceiling).or(Some((variant, ceiling)));
    }
    best
}
