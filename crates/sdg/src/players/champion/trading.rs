//! Chooses what to buy and what to re-offer.

use super::desk::{Desk, NOTHING, TEST_STAKE, best_price};
use super::skill::Mood;
use crate::players::Draft;
use crate::players::purse::Purse;
use crate::{Id, Mode, Money, Offer};

/// Only so many offers are tried at more than one new price, which bounds the time for a turn.
const MOST_REPRICED: usize = 100;

/// An offer in the store, and what each thing that can be done with it is worth.
struct Lot<'a> {
    offer: &'a Offer,
    /// To leave it.
    kept: f64,
    /// To buy it, unless it is the champion's own.
    bought: Option<f64>,
    /// To buy it, on a hopeful view.
    hoped: f64,
    /// To re-offer it at the best price, unless it cannot be lowered.
    lowered: Option<(f64, Money)>,
    /// What must be set aside for that, and what would be at the highest price allowed.
    risks: [Money; 2],
    /// What that exposes.
    exposure: f64,
}

impl Lot<'_> {
    /// What buying gains over the best that can safely be done without.
    fn advantage(&self) -> f64 {
        let safely = self.lowered.filter(|_| self.exposure == 0.0);
        let otherwise = safely.map_or(self.kept, |(worth, _)| worth.max(self.kept));
        self.bought.map_or(f64::NEG_INFINITY, |worth| worth - otherwise)
    }
}

impl Desk<'_> {
    /// Puts the offers that are likely to stay for sale in the forecast.
    pub(super) fn list_unwanted(&mut self, offers: &[Offer]) {
        for offer in offers {
            let Some(prospect) = self.prospect(offer, Mood::Wary) else { continue };
            let (seller, price) = (self.forecast.party(offer.seller), offer.price.to_f64());
            if seller.is_none() || self.forecast.sale(&prospect, seller, None, price) <= NOTHING {
                self.forecast.list(&prospect.appraisal, seller, price);
            }
        }
    }

    /// Buys at most `most` offers, and re-offers if it may.
    pub(super) fn trade(&mut self, draft: &mut Draft<'_>, most: usize, may_reoffer: bool) {
        let offers = draft.state().store.iter().enumerate();
        let mut lots: Vec<Lot<'_>> =
            offers.map(|(index, offer)| self.lot(offer, index < MOST_REPRICED)).collect();
        lots.sort_by(|a, b| b.advantage().total_cmp(&a.advantage()));

        let mut bought = Vec::new();
        for lot in lots.iter().take_while(|lot| lot.advantage() > NOTHING) {
            if bought.len() < most && self.buy(draft, lot.offer) {
                bought.push(lot.offer.id);
            }
        }
        if self.may_test {
            let cheap =
                lots.iter().filter(|lot| (-TEST_STAKE..=NOTHING).contains(&lot.advantage()));
            let hope = |lot: &Lot<'_>| lot.advantage() + lot.hoped - lot.bought.unwrap_or(0.0);
            let best = cheap.max_by(|a, b| hope(a).total_cmp(&hope(b)));
            if let Some(lot) = best.filter(|lot| hope(lot) > 0.0 && self.buy(draft, lot.offer)) {
                bought.push(lot.offer.id);
            }
        }
        if self.terms.mode == Mode::Sync && bought.is_empty() {
            bought.extend(self.buy_to_escape(draft, &lots));
        }
        for lot in lots.iter().filter(|lot| may_reoffer && !bought.contains(&lot.offer.id)) {
            let Some((worth, price)) = lot.lowered else { continue };
            let is_affordable = self.purse.covers(lot.risks[0]) && lot.exposure <= self.stake;
            if worth > lot.kept + NOTHING && is_affordable {
                draft.reoffer(lot.offer.id, price);
                self.purse.commit(lot.risks[0]);
                self.stake -= lot.exposure;
            }
        }
    }

    /// Buys at a loss if that is better than having to re-offer everything.
    fn buy_to_escape(&mut self, draft: &mut Draft<'_>, lots: &[Lot<'_>]) -> Option<Id> {
        let forced = lots.iter().filter(|lot| lot.bought.is_some());
        let loss =
            |lot: &Lot<'_>| lot.lowered.map_or(0.0, |(worth, _)| (lot.kept - worth).max(0.0));
        let (loss, risk) = forced
            .clone()
            .fold((0.0, Money::ZERO), |sums, lot| (sums.0 + loss(lot), sums.1 + lot.risks[1]));
        let is_ruinous = !self.purse.covers(risk);
        let mut escapes =
            forced.clone().filter(|lot| is_ruinous || lot.advantage() + loss > NOTHING);
        if let Some(lot) = escapes.find(|lot| self.buy(draft, lot.offer)) {
            return Some(lot.offer.id);
        }
        // Neither way is safe, so it takes the one that overdraws less.
        let cheapest = forced.map(|lot| lot.offer).min_by_key(|offer| offer.price)?;
        (is_ruinous && cheapest.price < risk && draft.buy(cheapest.id)).then_some(cheapest.id)
    }

    fn buy(&mut self, draft: &mut Draft<'_>, offer: &Offer) -> bool {
        let is_bought = self.purse.covers(offer.price) && draft.buy(offer.id);
        if is_bought {
            self.purse.commit(offer.price);
        }
        is_bought
    }

    fn lot<'o>(&self, offer: &'o Offer, reprice: bool) -> Lot<'o> {
        let (seller, price) = (self.forecast.party(offer.seller), offer.price.to_f64());
        let ceiling = self.terms.below(offer.price);
        let (Some(wary), Some(hopeful)) =
            (self.prospect(offer, Mood::Wary), self.prospect(offer, Mood::Hopeful))
        else {
            // Of a type without an appraisal, the worst is assumed either way.
            let risk = ceiling.map_or(Money::ZERO, |price| Purse::risk(1.0, price));
            let lowered = ceiling.map(|price| (-risk.to_f64(), price));
            let bought = seller.map(|_| -price);
            return Lot {
                offer,
                kept: 0.0,
                bought,
                hoped: -price,
                lowered,
                risks: [risk; 2],
                exposure: risk.to_f64(),
            };
        };
        let lowered = ceiling.and_then(|ceiling| {
            let prices =
                if reprice { self.forecast.telling_prices(&wary.appraisal) } else { Vec::new() };
            best_price(prices, ceiling, |price| {
                let is_allowed = price == ceiling || wary.exposure(price) <= self.stake;
                is_allowed.then(|| self.forecast.offer(&wary, None, price.to_f64()))
            })
        });
        let risk = |price| Purse::risk(wary.appraisal.cost, price);
        Lot {
            offer,
            kept: self.forecast.offer(&wary, seller, price),
            bought: seller.map(|_| self.forecast.sale(&wary, seller, None, price)),
            hoped: self.forecast.sale(&hopeful, seller, None, price),
            lowered,
            exposure: lowered.map_or(0.0, |(_, price)| wary.exposure(price)),
            risks: [lowered.map(|(_, price)| price), ceiling]
                .map(|it| it.map_or(Money::ZERO, risk)),
        }
    }
}
