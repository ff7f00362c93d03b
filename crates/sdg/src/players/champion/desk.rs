//! What one turn's trading and offering are planned with.

use std::collections::BTreeMap;

use gamehall_game::Seat;
use gamehall_maxcsp::FormulaType;

use super::appraisal::Appraisal;
use super::forecast::{Forecast, Prospect};
use super::rivals::Rivals;
use super::skill::Mood;
use crate::players::Draft;
use crate::players::purse::Purse;
use crate::{Contract, Money, Offer, Terms};

/// What may be exposed in a turn, and the share of a lead that may be besides.
const STAKE: f64 = 0.2;
const STAKED_LEAD: f64 = 0.15;
/// The most that one trade may lose, on a wary view, for the sake of testing a rival.
pub(super) const TEST_STAKE: f64 = 0.08;
/// Gains below this are rounding noise.
pub(super) const NOTHING: f64 = 1e-8;

pub(super) struct Desk<'a> {
    pub(super) terms: Terms,
    appraisals: &'a BTreeMap<FormulaType, Appraisal>,
    pub(super) forecast: Forecast<'a>,
    pub(super) purse: Purse,
    /// Whether one trade may be made in hope, to learn what a rival can do.
    pub(super) may_test: bool,
    /// What may still be exposed by offering for less than a rival can make of it. A forecast that
    /// no such rival will buy can be wrong in ways that no theory foresees.
    pub(super) stake: f64,
}

impl<'a> Desk<'a> {
    /// For the turn as drafted so far, with an empty forecast.
    pub(super) fn new(
        seat: Seat,
        terms: Terms,
        rivals: &'a Rivals,
        appraisals: &'a BTreeMap<FormulaType, Appraisal>,
        draft: &Draft<'_>,
    ) -> Self {
        let state = draft.state();
        let cost = |kind: &FormulaType| appraisals.get(kind).map_or(1.0, |it| it.cost);
        let standing = |seat: Seat| {
            let accounts = state.accounts.iter().filter(|account| account.seat == seat);
            let due = |Contract { offer, buyer, .. }: &Contract| {
                (f64::from(*buyer == seat) - f64::from(offer.seller == seat)) * cost(&offer.kind)
            };
            accounts
                .map(|it| it.balance.to_f64())
                .chain(state.contracts.iter().map(due))
                .sum::<f64>()
        };
        let standings: Vec<f64> = rivals.all.iter().map(|rival| standing(rival.seat)).collect();
        let lead = standing(seat) - standings.iter().copied().fold(0.0, f64::max);
        Self {
            terms,
            appraisals,
            forecast: Forecast::new(seat, &rivals.all, &standings, state.round, terms),
            purse: draft.purse(cost),
            // A test takes two rounds to show its result, and must leave time to use it.
            may_test: state.round % 2 == 1 && state.round + 4 <= terms.max_turns,
            stake: STAKE + STAKED_LEAD * lead.max(0.0),
        }
    }

    /// What is expected of an offer's type, if that has been appraised.
    pub(super) fn prospect(&self, offer: &Offer, mood: Mood) -> Option<Prospect> {
        Some(self.forecast.prospect(&offer.kind, *self.appraisals.get(&offer.kind)?, mood))
    }
}

/// Of `ceiling` and the lower of the descending `prices`, the one worth most, with its worth. A
/// price that has no worth is ruled out, and a tie goes to the higher price.
pub(super) fn best_price(
    prices: Vec<f64>,
    ceiling: Money,
    worth: impl Fn(Money) -> Option<f64>,
) -> Option<(f64, Money)> {
    let lower = prices.into_iter().map(Money::nearest).filter(|&price| price < ceiling);
    let valued =
        [ceiling].into_iter().chain(lower).filter_map(|price| Some((worth(price)?, price)));
    valued.reduce(|best, next| if next.0 > best.0 + NOTHING { next } else { best })
}
