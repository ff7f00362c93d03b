//! Works out what each rival did between two states, and learns from it.

use std::collections::{BTreeMap, BTreeSet};

use gamehall_game::Seat;
use gamehall_maxcsp::FormulaType;

use super::appraisal::{Appraisal, FINISH_PRIOR, SUPPLY_PRIOR};
use super::demand::{Choice, Demand};
use super::skill::Skill;
use crate::{Finished, Id, Mode, Offer, State, Terms};

/// Gives a type's appraisal, if there is one.
pub(super) type Appraise<'a> = &'a dyn Fn(&FormulaType) -> Option<Appraisal>;

/// What is known of one other player.
pub(super) struct Rival {
    pub(super) seat: Seat,
    pub(super) demand: Demand,
    pub(super) supplies: Skill<7>,
    pub(super) finishes: Skill<4>,
    /// The share of its turns in which it took over offers, when it bought nothing and when it
    /// bought something. Recent turns count most.
    pub(super) takes_over: [f64; 2],
}

/// The other players, in the order in which they play after the champion.
pub(super) struct Rivals {
    seat: Seat,
    terms: Terms,
    pub(super) all: Vec<Rival>,
    /// The store as the champion last left it.
    left: Vec<Offer>,
    /// The contracts that have been learnt from.
    counted: BTreeSet<Id>,
}

impl Rivals {
    pub(super) fn new(seat: Seat, players: usize, terms: Terms) -> Self {
        let rival = |step| Rival {
            seat: Seat::at((seat.index() + step) % players),
            demand: Demand::new(),
            supplies: Skill::new(SUPPLY_PRIOR),
            finishes: Skill::new(FINISH_PRIOR),
            takes_over: [if terms.mode == Mode::Sync { 1.0 } else { 0.5 }, 0.1],
        };
        Self {
            seat,
            terms,
            all: (1..players).map(rival).collect(),
            left: Vec::new(),
            counted: BTreeSet::new(),
        }
    }

    /// Remembers the store that the rivals are about to choose from.
    pub(super) fn leave(&mut self, store: Vec<Offer>) {
        self.left = store;
    }

    /// Learns from the finished products in a state, and forgets the rivals who are out.
    pub(super) fn study_results(&mut self, state: &State, appraise: Appraise<'_>) {
        self.all
            .retain(|rival| state.accounts.iter().any(|it| it.seat == rival.seat && !it.removed));
        for Finished { offer, buyer, quality } in &state.finished {
            let (Some(appraisal), quality) = (appraise(&offer.kind), quality.to_f64()) else {
                continue;
            };
            for rival in &mut self.all {
                if rival.seat == offer.seller && *buyer == self.seat {
                    rival.supplies.observe(offer.kind, appraisal.supplies(), quality);
                } else if rival.seat == offer.seller {
                    rival.supplies.observe_at_least(appraisal.supplies(), quality);
                } else if rival.seat == *buyer && offer.seller == self.seat {
                    rival.finishes.observe(offer.kind, appraisal.finishes(), quality);
                }
            }
        }
    }

    /// Learns from the turn that each rival has had since the champion left the store.
    pub(super) fn study_trades(&mut self, state: &State, appraise: Appraise<'_>) {
        let mut bought: Vec<_> = state.contracts.iter().map(|it| (it.buyer, &it.offer)).collect();
        let open = bought.iter().map(|(_, offer)| offer.id).collect();
        bought.retain(|(_, offer)| !self.counted.contains(&offer.id));
        self.counted = open;

        let mut store = std::mem::take(&mut self.left);
        for rival in &mut self.all {
            // Before its first turn the champion has left no store, and some rivals have not played.
            if state.round == 1 && (self.terms.mode == Mode::Async || rival.seat > self.seat) {
                continue;
            }
            let purchases = bought.iter().filter(|(buyer, _)| *buyer == rival.seat);
            let purchases: Vec<&Offer> = purchases.map(|&(_, offer)| offer).collect();
            let same = |a: &Offer, b: &Offer| (a.kind, a.price) == (b.kind, b.price);
            store.retain(|offer| !purchases.iter().any(|it| same(it, offer)));
            let is_open = |offer: &&Offer| {
                // In a race, what another bought may have been this rival's choice too.
                self.terms.mode == Mode::Sync || !bought.iter().any(|(_, it)| same(it, offer))
            };
            let passed = store.iter().filter(|offer| offer.seller != rival.seat).filter(is_open);
            let seen =
                passed.map(|offer| (offer, false)).chain(purchases.iter().map(|&it| (it, true)));
            let choices = seen.filter_map(|(offer, bought)| {
                Some(Choice {
                    appraisal: appraise(&offer.kind)?,
                    price: offer.price.to_f64(),
                    bought,
                })
            });
            rival.demand.observe(&choices.collect::<Vec<_>>());

            let later = state.store.iter().chain(bought.iter().map(|&(_, offer)| offer));
            let is_forced = self.terms.mode == Mode::Sync && purchases.is_empty();
            let took_over = replay_offers(&mut store, rival.seat, later, is_forced, self.terms);
            if !is_forced {
                let share = &mut rival.takes_over[usize::from(!purchases.is_empty())];
                *share += 0.3 * (f64::from(took_over) - *share);
            }
        }
    }
}

/// Brings `store` to how the next rival saw it, as far as the offers that are known from `later`
/// show. Returns whether `seller` took over any of another's offers.
fn replay_offers<'a>(
    store: &mut Vec<Offer>,
    seller: Seat,
    later: impl Iterator<Item = &'a Offer> + Clone,
    is_forced: bool,
    terms: Terms,
) -> bool {
    let mut own: BTreeMap<FormulaType, Vec<&Offer>> = BTreeMap::new();
    for offer in later.clone().filter(|offer| offer.seller == seller) {
        own.entry(offer.kind).or_default().push(offer);
    }
    let untouched: BTreeSet<_> = later.map(|it| (it.seller, it.kind, it.price)).collect();
    let mut took_over = false;
    for offer in store.iter_mut() {
        let successors = own.entry(offer.kind).or_default();
        let is_untouched = untouched.contains(&(offer.seller, offer.kind, offer.price));
        let successor = successors.iter().position(|it| it.price <= offer.price);
        let successor = successor
            .filter(|_| offer.seller == seller || !is_untouched)
            .map(|at| successors.remove(at));
        let price = match successor {
            Some(successor) => Some(successor.price),
            None => terms.below(offer.price).filter(|_| is_forced && offer.seller != seller),
        };
        if let Some(price) = price {
            took_over |= offer.seller != seller;
            // In a race, every rival chooses from the store as the round found it.
            if terms.mode == Mode::Sync {
                (offer.seller, offer.price) = (seller, price);
            }
        }
    }
    if terms.mode == Mode::Sync {
        store.extend(own.into_values().flatten().cloned());
    }
    took_over
}
