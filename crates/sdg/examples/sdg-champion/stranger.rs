//! A family of bots such as students write. Each seed draws another, and they share no code with
//! the built-in players.

use std::collections::BTreeMap;
use std::sync::Arc;

use gamehall_game::{Chance, Player, Seat};
use gamehall_maxcsp::{
    Assignment, Budget, Finisher, Formula, FormulaType, Recipe, limit_price, price, random_formula,
};
use gamehall_sdg::market::Domain;
use gamehall_sdg::{Action, Event, Family, Money, Offer, Sdg, State, Table, Turn};

use crate::character::{Character, Finishing, Supplying, Valuing};

pub(crate) struct Stranger {
    character: Character,
    chance: Chance,
    joined: Option<(Seat, Table)>,
    state: Option<State>,
    /// The sum and number of the qualities that each type has paid.
    history: BTreeMap<FormulaType, (f64, f64)>,
    worths: BTreeMap<FormulaType, f64>,
}

impl Player<Sdg> for Stranger {
    fn observe(&mut self, event: &Event) {
        match event {
            Event::Welcome { seat, table } => self.joined = Some((*seat, table.clone())),
            Event::State(state) => {
                for finished in &state.finished {
                    let (sum, count) = self.history.entry(finished.offer.kind).or_default();
                    (*sum, *count) = (*sum + finished.quality.to_f64(), *count + 1.0);
                }
                self.state = Some(state.clone());
            }
            _ => {}
        }
    }

    fn choose(&mut self) -> Action {
        let (Some((seat, table)), Some(state)) = (self.joined.clone(), self.state.take()) else {
            return Action::Join("stranger".into());
        };
        let mut turn = Turn::default();
        for contract in &state.contracts {
            let Offer { id, seller, kind, .. } = contract.offer;
            if let Some(material) = &contract.material {
                turn.products.push((id, self.finish(material)));
            } else if seller == seat && !contract.delivered {
                turn.materials.push((id, Arc::new(self.supply(kind, &table))));
            }
        }
        if !state.wind_down {
            let store = self.trade(seat, &table, &state, &mut turn);
            self.offer(&table, store, &mut turn);
        }
        Action::Turn(turn)
    }
}

impl Stranger {
    pub(crate) fn new(seed: u64) -> Self {
        let mut chance = Chance::new(seed);
        let (joined, state, history, worths) = Default::default();
        Self { character: Character::draw(&mut chance), chance, joined, state, history, worths }
    }

    fn worth(&mut self, kind: FormulaType, table: &Table) -> f64 {
        let valuing = self.character.valuing;
        let theory = *self.worths.entry(kind).or_insert_with(|| match valuing {
            Valuing::Limit | Valuing::Experience => limit_price(kind).value,
            Valuing::Variables(most) => price(kind, most).map_or(1.0, |it| it.value),
            Valuing::Full => {
                Recipe::full(kind, budget(table, u32::MAX, u32::MAX)).map_or(1.0, |it| it.quality())
            }
            Valuing::Design => {
                Recipe::best(kind, budget(table, u32::MAX, u32::MAX)).map_or(1.0, |it| it.quality())
            }
            Valuing::FairCoin => kind.members().iter().map(|it| it.chance(0.5)).fold(1.0, f64::min),
            Valuing::Flat(worth) => worth,
        });
        match (valuing, self.history.get(&kind)) {
            (Valuing::Experience, Some((sum, count))) => (theory + sum) / (1.0 + count),
            _ => theory,
        }
    }

    /// Buys or re-offers, and returns the store that is left.
    fn trade(&mut self, seat: Seat, table: &Table, state: &State, turn: &mut Turn) -> Vec<Offer> {
        let Character { discount, purchases, jitter, grabs, .. } = self.character;
        let mut store: Vec<(f64, Offer)> = Vec::new();
        for offer in &state.store {
            let worth = self.worth(offer.kind, table) + jitter * (self.chance.fraction() - 0.5);
            store.push((worth * (1.0 - discount) - offer.price.to_f64(), offer.clone()));
        }
        store.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut balance = state.accounts[seat.index()].balance;
        store.retain(|(profit, offer)| {
            let is_wanted = offer.seller != seat && *profit > 1e-9 && turn.buys.len() < purchases;
            let buys = is_wanted && offer.price < balance;
            if buys {
                balance -= offer.price;
                turn.buys.push(offer.id);
            }
            !buys
        });
        for (profit, offer) in store.iter_mut().filter(|(_, offer)| offer.seller != seat) {
            let lower = table.terms.below(offer.price);
            if let Some(price) = lower.filter(|_| turn.buys.is_empty() || grabs && *profit < -0.1) {
                turn.reoffers.push((offer.id, price));
                offer.price = price;
            }
        }
        store.into_iter().map(|(_, offer)| offer).collect()
    }

    fn offer(&mut self, table: &Table, mut store: Vec<Offer>, turn: &mut Turn) {
        let drawn: Vec<FormulaType> = (0..20).map(|_| self.kind(table)).collect();
        for (tried, kind) in drawn.into_iter().chain(table.domain.types()).enumerate() {
            let wanted = if tried < 20 {
                self.character.offers.min(table.terms.max_offers as usize)
            } else {
                1
            };
            if turn.creates.len() >= wanted {
                break;
            }
            let cheapest = store.iter().filter(|it| it.kind == kind).map(|it| it.price).min();
            let Some(ceiling) = cheapest.map_or(Some(Money::ONE), |it| table.terms.below(it))
            else {
                continue;
            };
            let asked = Money::nearest((self.worth(kind, table) + self.character.markup).min(1.0));
            if asked <= ceiling || tried >= 20 {
                turn.creates.push((kind, asked.min(ceiling)));
                store.push(Offer { id: 0, seller: Seat::at(0), kind, price: asked.min(ceiling) });
            }
        }
    }

    fn kind(&mut self, table: &Table) -> FormulaType {
        if table.domain.family == Family::Cnf {
            let types: Vec<FormulaType> = table.domain.types().take(45).collect();
            return types[self.chance.index(types.len())];
        }
        let count = 1 + self.chance.below(2);
        let relations: Vec<String> =
            (0..count).map(|_| (self.chance.below(127) * 2 + 2).to_string()).collect();
        relations.join(" ").parse().expect("these are relations")
    }

    fn supply(&mut self, kind: FormulaType, table: &Table) -> Formula {
        let recipe = match self.character.supplying {
            Supplying::Random { variables, constraints } => {
                return random_formula(
                    &kind.members(),
                    budget(table, variables, constraints),
                    &mut self.chance,
                );
            }
            Supplying::Full(variables) => Recipe::full(kind, budget(table, variables, u32::MAX)),
            Supplying::Design => Recipe::best(kind, budget(table, u32::MAX, u32::MAX)),
        };
        recipe.expect("the limits allow every type").formula()
    }

    fn finish(&mut self, material: &Formula) -> Assignment {
        let variables = material.variables();
        let satisfied = |it: &Assignment| material.tally(it).map_or(0, |tally| tally.satisfied);
        let mut toss =
            |bias: f64| Assignment::from_fn(variables.clone(), |_| self.chance.fraction() < bias);
        match self.character.finishing {
            Finishing::BestToss { biases } => {
                let tosses =
                    (0..=biases).map(|step| toss((f64::from(step) + 0.5) / f64::from(biases + 1)));
                tosses.max_by_key(satisfied).expect("there is a toss")
            }
            Finishing::Climb => {
                let mut best = toss(0.5);
                for &flipped in &variables {
                    let value = |it| best.value(it) == Some(it != flipped);
                    let next = Assignment::from_fn(variables.clone(), value);
                    best = std::cmp::max_by_key(best, next, satisfied);
                }
                best
            }
            Finishing::Expectation => Finisher::expectation().finish(material).assignment,
            Finishing::Search => Finisher::for_work(500_000).finish(material).assignment,
        }
    }
}

fn budget(table: &Table, variables: u32, constraints: u32) -> Budget {
    let domain = table.domain;
    Budget::new(
        domain.max_vars.min(variables),
        domain.max_constraints.min(constraints).into(),
        domain.max_weight,
    )
}
