//! The derivatives that are for sale.

use std::collections::{BTreeMap, BTreeSet};

use gamehall_game::Seat;

use super::{Domain, Id, Offer, Terms};
use crate::Money;

/// The offers, indexed so that no rule has to search them: an audit stays linear however many
/// pile up.
#[derive(Clone, Debug)]
pub(crate) struct Store<D: Domain> {
    terms: Terms,
    by_id: BTreeMap<Id, Offer<D>>,
    by_price: BTreeSet<(D::Type, Money, Id)>,
    /// Those that are dear enough to be re-offered.
    lowerable: BTreeSet<(Seat, Id)>,
}

impl<D: Domain> Store<D> {
    pub(crate) fn new(terms: Terms) -> Self {
        let (by_id, by_price, lowerable) = Default::default();
        Self { terms, by_id, by_price, lowerable }
    }

    pub(crate) fn insert(&mut self, offer: Offer<D>) {
        self.by_price.insert((offer.kind.clone(), offer.price, offer.id));
        if self.terms.below(offer.price).is_some() {
            self.lowerable.insert((offer.seller, offer.id));
        }
        self.by_id.insert(offer.id, offer);
    }

    pub(crate) fn remove(&mut self, id: Id) {
        if let Some(Offer { seller, kind, price, .. }) = self.by_id.remove(&id) {
            self.by_price.remove(&(kind, price, id));
            self.lowerable.remove(&(seller, id));
        }
    }

    pub(crate) fn get(&self, id: Id) -> Option<&Offer<D>> {
        self.by_id.get(&id)
    }

    /// The offers, in order of id.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Offer<D>> {
        self.by_id.values()
    }

    pub(crate) fn cheapest(&self, kind: &D::Type) -> Option<&Offer<D>> {
        let (found, _, id) = self.by_price.range((kind.clone(), Money::ZERO, 0)..).next()?;
        self.get(*id).filter(|_| found == kind)
    }

    /// The highest price at which `kind` may be newly offered, if it may at all.
    pub(crate) fn ceiling(&self, kind: &D::Type) -> Option<Money> {
        self.cheapest(kind).map_or(Some(Money::ONE), |offer| self.terms.below(offer.price))
    }

    /// The oldest offer of `seller` that is dear enough to be re-offered.
    pub(crate) fn first_lowerable(&self, seller: Seat) -> Option<Id> {
        self.lowerable.range((seller, 0)..=(seller, Id::MAX)).next().map(|&(_, id)| id)
    }
}
