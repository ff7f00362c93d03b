//! Accounts, offers and contracts, and what a single action may do to them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gamehall_game::{Seat, Seats};

use super::{
    Account, Breach, Change, Contract, Deed, Domain, Id, Offer, Standing, Store, Table, Terms,
    Transaction, rule,
};
use crate::Money;

/// What an action did, or why it may not. After an error nothing has changed.
pub(crate) type Step<D> = Result<Transaction<D>, Breach>;

/// The books of a market. They know the prohibitions, but not whose turn it is.
#[derive(Clone, Debug)]
pub(crate) struct Ledger<D: Domain> {
    terms: Terms,
    domain: D,
    balances: Vec<Money>,
    present: Seats,
    store: Store<D>,
    last_id: Id,
    /// Each with the round since which its next delivery is owed.
    contracts: BTreeMap<Id, (Contract<D>, u32)>,
    /// The same, by who owes what and since when.
    debts: BTreeSet<(Seat, Deed, u32, Id)>,
}

impl<D: Domain> Ledger<D> {
    pub(crate) fn open(table: &Table<D>) -> Self {
        Self {
            terms: table.terms,
            domain: table.domain.clone(),
            balances: vec![table.terms.init; table.players],
            present: Seats::all(table.players),
            store: Store::new(table.terms),
            last_id: 0,
            contracts: BTreeMap::new(),
            debts: BTreeSet::new(),
        }
    }

    /// The seats that are still in the game.
    pub(crate) fn present(&self) -> Seats {
        self.present
    }

    pub(crate) fn balance(&self, seat: Seat) -> Money {
        self.balances[seat.index()]
    }

    pub(crate) fn store(&self) -> &Store<D> {
        &self.store
    }

    pub(crate) fn contract(&self, id: Id) -> Option<&Contract<D>> {
        self.contracts.get(&id).map(|(contract, _)| contract)
    }

    pub(crate) fn contracts(&self) -> impl Iterator<Item = &Contract<D>> {
        self.contracts.values().map(|(contract, _)| contract)
    }

    pub(crate) fn accounts(&self) -> impl Iterator<Item = Account> {
        Seats::all(self.balances.len()).iter().map(|seat| Account {
            seat,
            balance: self.balance(seat),
            removed: !self.present.contains(seat),
        })
    }

    pub(crate) fn standings(&self) -> Vec<Standing> {
        let standing = |account: Account| {
            let is_above = |&other: &Seat| account.removed || self.balance(other) > account.balance;
            Standing { account, rank: 1 + self.present.iter().filter(is_above).count() }
        };
        self.accounts().map(standing).collect()
    }

    /// The deliveries of one kind that `seat` owes, oldest first, each with its round.
    pub(crate) fn debts(&self, seat: Seat, deed: Deed) -> impl Iterator<Item = (u32, Id)> {
        let debts = self.debts.range((seat, deed, 0, 0)..=(seat, deed, u32::MAX, Id::MAX));
        debts.map(|&(_, _, since, id)| (since, id))
    }

    pub(crate) fn is_in_debt(&self, seat: Seat) -> bool {
        self.debts(seat, Deed::DeliverF).chain(self.debts(seat, Deed::DeliverR)).next().is_some()
    }

    pub(crate) fn bankrupt(&self) -> Seats {
        self.present.iter().filter(|&seat| self.balance(seat) <= Money::ZERO).collect()
    }

    pub(crate) fn finish(&mut self, seat: Seat, id: Id, outcome: &D::Outcome) -> Step<D> {
        let breach = |why: String| {
            let reason = format!("derivative {id} cannot be finished: {why}");
            Breach::new(rule::FINISHED_PRODUCT, id, reason)
        };
        let contract = self.contract(id).ok_or_else(|| breach(NO_CONTRACT.into()))?;
        if contract.buyer != seat {
            return Err(breach(format!("only its buyer may, which is seat {}", contract.buyer)));
        }
        let material = contract.material.as_ref();
        let material = material.ok_or_else(|| breach("its raw material has not come".into()))?;
        let quality = self.domain.quality(material, outcome).map_err(breach)?;
        let offer = self.close(id).offer;
        self.pay(offer.seller, seat, quality);
        Ok(Transaction { offer, change: Change::Finished(outcome.clone(), quality) })
    }

    pub(crate) fn supply(
        &mut self,
        seat: Seat,
        round: u32,
        id: Id,
        material: &Arc<D::Material>,
    ) -> Step<D> {
        let breach = |why: String| {
            let reason = format!("the raw material for derivative {id} is refused: {why}");
            Breach::new(rule::RAW_MATERIAL, id, reason)
        };
        let contract = self.contract(id).ok_or_else(|| breach(NO_CONTRACT.into()))?;
        let offer = contract.offer.clone();
        if offer.seller != seat {
            return Err(breach(format!(
                "only its seller delivers, which is seat {}",
                offer.seller
            )));
        }
        if contract.delivered {
            return Err(breach("it has been delivered already".into()));
        }
        self.domain.check_material(&offer.kind, material).map_err(breach)?;
        let contract = self.close(id);
        self.enter(
            Contract { delivered: true, material: Some(material.clone()), ..contract },
            round,
        );
        Ok(Transaction { offer, change: Change::Supplied(material.clone()) })
    }

    /// How many offers there have ever been.
    pub(crate) fn offers_made(&self) -> u64 {
        self.last_id
    }

    pub(crate) fn buy(&mut self, seat: Seat, round: u32, id: Id) -> Step<D> {
        let offer = self.for_sale(id)?.clone();
        if offer.seller == seat {
            let reason =
                format!("no one buys from itself, and derivative {id} is seat {seat}'s own");
            return Err(Breach::new(rule::BUY_OR_REOFFER, id, reason));
        }
        self.store.remove(id);
        self.pay(seat, offer.seller, offer.price);
        let contract =
            Contract { offer: offer.clone(), buyer: seat, delivered: false, material: None };
        self.enter(contract, round);
        Ok(Transaction { offer, change: Change::Bought })
    }

    pub(crate) fn reoffer(&mut self, seat: Seat, id: Id, price: Money) -> Step<D> {
        let Offer { kind, price: old, .. } = self.for_sale(id)?.clone();
        let allowed = match self.terms.below(old) {
            Some(highest) if (Money::ZERO..=highest).contains(&price) => {
                self.store.remove(id);
                return Ok(self.list(seat, kind, price, Some(id)));
            }
            Some(highest) => format!("its new price must be from 0 to {highest}"),
            None => format!("it cannot be lowered by {}", self.terms.mindec),
        };
        let reason = format!("derivative {id} costs {old} and is re-offered at {price}: {allowed}");
        Err(Breach::new(rule::LOWERING, id, reason))
    }

    pub(crate) fn create(&mut self, seat: Seat, kind: &D::Type, price: Money) -> Step<D> {
        let breach = |why: String| {
            let reason = format!("type \"{kind}\" cannot be offered at {price}: {why}");
            Breach::new(rule::OFFER, None, reason)
        };
        self.domain.check_type(kind).map_err(breach)?;
        if !(Money::ZERO..=Money::ONE).contains(&price) {
            return Err(breach("a price is from 0 to 1".into()));
        }
        if let Some(rival) = self.store.cheapest(kind)
            && self.terms.below(rival.price).is_none_or(|highest| price > highest)
        {
            return Err(breach(format!(
                "derivative {} of that type costs {}, and a new one must be at least {} cheaper",
                rival.id, rival.price, self.terms.mindec
            )));
        }
        Ok(self.list(seat, kind.clone(), price, None))
    }

    /// Takes `seats` out together, and returns the contracts that they refund.
    pub(crate) fn remove(&mut self, seats: Seats) -> Vec<Contract<D>> {
        self.present = self.present - seats;
        let theirs = self.store.iter().filter(|offer| seats.contains(offer.seller));
        for id in theirs.map(|offer| offer.id).collect::<Vec<_>>() {
            self.store.remove(id);
        }
        let is_void =
            |it: &&Contract<D>| seats.contains(it.buyer) || seats.contains(it.offer.seller);
        let mut void: Vec<_> = self.contracts().filter(is_void).cloned().collect();
        void.iter().for_each(|contract| drop(self.close(contract.offer.id)));
        void.retain(|contract| self.present.contains(contract.buyer));
        void.iter().for_each(|it| self.pay(it.offer.seller, it.buyer, it.offer.price));
        void
    }

    pub(crate) fn for_sale(&self, id: Id) -> Result<&Offer<D>, Breach> {
        self.store.get(id).ok_or_else(|| {
            let why = match self.contract(id) {
                Some(contract) => format!("seat {} has bought it", contract.buyer),
                None if (1..=self.last_id).contains(&id) => {
                    "it has been sold, re-offered under a new id, or withdrawn".into()
                }
                None => "no offer has had that id".into(),
            };
            Breach::new(rule::BOUGHT_ONCE, id, format!("derivative {id} is not for sale: {why}"))
        })
    }

    fn list(
        &mut self,
        seller: Seat,
        kind: D::Type,
        price: Money,
        old: Option<Id>,
    ) -> Transaction<D> {
        self.last_id += 1;
        let offer = Offer { id: self.last_id, seller, kind, price };
        self.store.insert(offer.clone());
        Transaction { offer, change: Change::Created(old) }
    }

    /// The only way in which a balance changes, so their sum never does.
    fn pay(&mut self, from: Seat, to: Seat, amount: Money) {
        self.balances[from.index()] -= amount;
        self.balances[to.index()] += amount;
    }

    fn enter(&mut self, contract: Contract<D>, round: u32) {
        self.debts.insert(debt(&contract, round));
        self.contracts.insert(contract.offer.id, (contract, round));
    }

    fn close(&mut self, id: Id) -> Contract<D> {
        let (contract, since) = self.contracts.remove(&id).expect("the contract was just found");
        self.debts.remove(&debt(&contract, since));
        contract
    }
}

const NO_CONTRACT: &str = "it was never bought, or is finished or cancelled";

fn debt<D: Domain>(contract: &Contract<D>, since: u32) -> (Seat, Deed, u32, Id) {
    if contract.delivered {
        (contract.buyer, Deed::DeliverF, since, contract.offer.id)
    } else {
        (contract.offer.seller, Deed::DeliverR, since, contract.offer.id)
    }
}
