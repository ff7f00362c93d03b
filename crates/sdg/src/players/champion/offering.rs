//! Chooses the new derivatives, one at a time, each the best addition to the store so far.

use gamehall_maxcsp::FormulaType;

use super::appraisal::Appraisal;
use super::catalogue::variants;
use super::desk::{Desk, TEST_STAKE, best_price};
use super::forecast::{Party, Prospect};
use super::skill::Mood;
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
/// How many lifelines it keeps in the store while it is poor.
const LIFELINES: usize = 3;

/// A derivative that could be created.
struct Candidate {
    kind: FormulaType,
    price: Money,
    /// What creating it is worth, and what is expected of its type on a wary view.
    worth: f64,
    wary: Prospect,
}

impl Desk<'_> {
    pub(super) fn offer(
        &mut self,
        draft: &mut Draft<'_>,
        catalogue: &[FormulaType],
        workshop: &mut Workshop,
    ) {
        let mut store = Vec::new();
        for offer in draft.planned().take(MOST_WEIGHED) {
            if let Some(prospect) = self.prospect(offer, Mood::Wary) {
                self.list(&mut store, prospect, self.forecast.party(offer.seller), offer.price);
            }
        }
        let first = u32::from(self.throw_lifeline(draft, catalogue, workshop));
        for made in first..self.terms.max_offers.min(MOST_OFFERS) {
            let stakes = self.forecast.stakes(|forecast| {
                store
                    .iter()
                    .map(|(prospect, seller, price)| forecast.offer(prospect, *seller, *price))
                    .sum()
            });
            let mood = if self.may_test && made == 0 { Mood::Hopeful } else { Mood::Wary };
            let candidates = catalogue.iter().filter_map(|&kind| {
                let (kind, ceiling) = dearest_variant(kind, draft)?;
                self.candidate(kind, workshop.appraise(&kind)?, ceiling, mood, &stakes)
            });
            let is_due = made == 0 && self.terms.mode == Mode::Sync;
            match candidates.max_by(|a, b| a.worth.total_cmp(&b.worth)) {
                Some(best)
                    if (best.worth > 0.0 || is_due) && draft.create(best.kind, best.price) =>
                {
                    self.purse.commit(Purse::risk(best.wary.appraisal.cost, best.price));
                    self.list(&mut store, best.wary, None, best.price);
                }
                _ => break,
            }
        }
    }

    /// `kind` at the best price that the purse and the stake allow.
    fn candidate(
        &self,
        kind: FormulaType,
        appraisal: Appraisal,
        ceiling: Money,
        mood: Mood,
        stakes: &[f64],
    ) -> Option<Candidate> {
        let [expected, wary] =
            [mood, Mood::Wary].map(|mood| self.forecast.prospect(&kind, appraisal, mood));
        let stake = if mood == Mood::Hopeful { self.stake.min(TEST_STAKE) } else { self.stake };
        let worth = |price: Money| {
            let is_safe = self.purse.covers(Purse::risk(appraisal.cost, price));
            (is_safe && wary.exposure(price) <= stake).then(|| {
                let diversion = self.forecast.diversion(stakes, &appraisal, price.to_f64());
                self.forecast.offer(&expected, None, price.to_f64()) + diversion
            })
        };
        let (worth, price) = best_price(self.forecast.telling_prices(&appraisal), ceiling, worth)?;
        Some(Candidate { kind, price, worth, wary })
    }

    /// Adds an offer to the planned `store` and to the forecast.
    fn list(
        &mut self,
        store: &mut Vec<(Prospect, Party, f64)>,
        prospect: Prospect,
        seller: Party,
        price: Money,
    ) {
        if seller.is_none() {
            self.stake = (self.stake - prospect.exposure(price)).max(HAIRS);
        }
        self.forecast.list(&prospect.appraisal, seller, price.to_f64());
        store.push((prospect, seller, price.to_f64()));
    }

    /// A player who can afford no purchase must re-offer everything, however ruinous. So a poor
    /// champion offers a worthless type at `mindec`: once a rival has had to re-offer that, it can
    /// be bought for nothing. Returns whether it made such an offer.
    fn throw_lifeline(
        &self,
        draft: &mut Draft<'_>,
        catalogue: &[FormulaType],
        workshop: &mut Workshop,
    ) -> bool {
        let mindec = self.terms.mindec;
        let is_needed = self.terms.mode == Mode::Sync
            && !self.purse.covers(Money::ONE)
            && draft.planned().filter(|it| it.price == mindec || it.price == Money::ZERO).count()
                < LIFELINES;
        let mut worthless =
            catalogue.iter().filter(|it| workshop.appraise(it).is_some_and(|it| it.cost == 0.0));
        is_needed && worthless.any(|&kind| variants(kind).any(|kind| draft.create(kind, mindec)))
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
