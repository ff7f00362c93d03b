//! `champion`: prices every offer by what can be delivered and by what each rival has shown.
//!
//! `docs/sdg-strategy.md` explains the policy. All its thinking is bounded by counts of work, so a
//! match repeats from its seed.

mod appraisal;
mod catalogue;
mod demand;
mod desk;
mod forecast;
mod offering;
mod rivals;
mod skill;
mod trading;
mod workshop;

use std::collections::BTreeMap;

use gamehall_game::{Chance, Seat, Seats};
use gamehall_maxcsp::{Assignment, Finisher, Formula, FormulaType};

use self::appraisal::Appraisal;
use self::desk::Desk;
use self::rivals::Rivals;
use self::workshop::Workshop;
use super::dealer::MOST_LITERALS;
use super::{Draft, Trader};
use crate::{Contract, Id, Mode, State, Table};

/// The work for finishing, in about nanoseconds: for one constraint, and for a whole round.
const FINISH_WORK: u64 = 2_000;
const ROUND_FINISH_WORK: u64 = 100_000_000;
/// The work for one search for harder raw material. There is one in each of the first rounds.
const RESEARCH_WORK: u64 = 30_000_000;
/// With more constraints than this, so short a search does not beat a recipe.
const RESEARCH_CONSTRAINTS: u32 = 400;
/// About the most literals that it delivers in a round, and that it orders.
const ROUND_LITERALS: u32 = 600_000;
/// The effort that it gives to new types in a round: enough for 400 single relations, or 50 of the
/// largest types.
const ROUND_APPRAISALS: usize = 800;
/// The most turns that it takes in an asynchronous round.
const ROUND_TURNS: u32 = 5;

pub(super) struct Champion {
    seat: Seat,
    table: Table,
    chance: Chance,
    workshop: Workshop,
    catalogue: Vec<FormulaType>,
    rivals: Rivals,
    /// The appraisals of the types in the latest state.
    appraisals: BTreeMap<FormulaType, Appraisal>,
    round: Round,
    /// The shares of the round's work and literals for each delivery that is due now.
    finish_work: u64,
    literals: u32,
}

/// What is left of one round's allowances.
#[derive(Default)]
struct Round {
    number: u32,
    /// The highest id at its opening. Whoever holds a higher one has had its turn.
    newest: Id,
    turns: u32,
    appraisals: usize,
    finish_work: u64,
    purchases: usize,
    /// Whether it has seen all that it waits for, so that this turn is its last.
    is_closing: bool,
}

impl Trader for Champion {
    fn join(seat: Seat, table: &Table, seed: u64) -> Self {
        let mut workshop = Workshop::new(table.domain, seed);
        Self {
            seat,
            table: table.clone(),
            chance: Chance::new(!seed),
            catalogue: catalogue::catalogue(table.domain, &mut workshop),
            workshop,
            rivals: Rivals::new(seat, table.players, table.terms),
            appraisals: BTreeMap::new(),
            round: Round::default(),
            finish_work: 0,
            literals: MOST_LITERALS,
        }
    }

    fn study(&mut self, state: &State) {
        let is_opening = state.round != self.round.number;
        if is_opening {
            self.open_round(state);
        }
        self.appraise(state);
        let appraise = |kind: &FormulaType| self.appraisals.get(kind).copied();
        self.rivals.study_results(state, &appraise);
        if is_opening && !state.wind_down {
            self.rivals.study_trades(state, &appraise);
            // In a race the rivals answer this state, and in turn they answer the champion's plan.
            self.rivals.leave(state.store.clone());
        }
        self.round.turns += 1;
        self.round.is_closing = self.table.terms.mode == Mode::Sync
            || state.wind_down
            || self.round.turns == ROUND_TURNS
            || self.have_all_played(state);
        self.share_out_deliveries(state);
    }

    fn finish(&mut self, _: &Contract, material: &Formula) -> Assignment {
        let work = self.finish_work.min(FINISH_WORK * (material.len() as u64 + 100));
        self.round.finish_work = self.round.finish_work.saturating_sub(work);
        Finisher::for_work(work).seed(self.chance.bits()).finish(material).assignment
    }

    fn supply(&mut self, contract: &Contract) -> Formula {
        self.workshop.supply(&contract.offer.kind, self.literals)
    }

    fn trade(&mut self, draft: &mut Draft<'_>) {
        let state = draft.state();
        let mut desk =
            Desk::new(self.seat, self.table.terms, &self.rivals, &self.appraisals, draft);
        desk.may_test &= self.round.is_closing;
        desk.list_unwanted(&state.store);
        // A re-offer in mid-race would only spoil a rival's purchase of the old offer.
        desk.trade(draft, self.round.purchases, self.round.is_closing);
        self.round.purchases = self.round.purchases.saturating_sub(draft.purchases());
    }

    fn offer(&mut self, draft: &mut Draft<'_>) {
        if !self.round.is_closing {
            return draft.ask_for_more();
        }
        let mut desk =
            Desk::new(self.seat, self.table.terms, &self.rivals, &self.appraisals, draft);
        desk.offer(draft, &self.catalogue, &mut self.workshop);
        if self.table.terms.mode == Mode::Sync {
            self.rivals.leave(draft.planned().cloned().collect());
        }
    }
}

impl Champion {
    fn open_round(&mut self, state: &State) {
        let domain = self.table.domain;
        let offers = state.store.iter().chain(state.contracts.iter().map(|it| &it.offer));
        let largest =
            u64::from(domain.max_constraints) * u64::from(domain.max_clause_length.max(3));
        self.round = Round {
            number: state.round,
            newest: offers.map(|offer| offer.id).fold(self.round.newest, Id::max),
            appraisals: ROUND_APPRAISALS,
            finish_work: ROUND_FINISH_WORK,
            purchases: (u64::from(ROUND_LITERALS) / largest.min(MOST_LITERALS.into())) as usize,
            ..Round::default()
        };
        if domain.max_constraints <= RESEARCH_CONSTRAINTS && !state.wind_down {
            let mut gaps: Vec<(f64, FormulaType)> = Vec::new();
            for kind in &self.catalogue {
                gaps.extend(self.workshop.appraise(kind).map(|it| (it.full - it.limit, *kind)));
            }
            gaps.sort_by(|a, b| b.0.total_cmp(&a.0));
            if let Some(&(_, kind)) =
                gaps.get(state.round as usize - 1).filter(|(gap, _)| *gap > 0.0)
            {
                self.workshop.research(kind, RESEARCH_WORK);
            }
        }
    }

    /// Appraises the types in `state`, as far as the allowance goes.
    fn appraise(&mut self, state: &State) {
        self.appraisals.clear();
        let contracts = state.contracts.iter().map(|it| &it.offer);
        let finished = state.finished.iter().map(|it| &it.offer);
        for offer in contracts.chain(&state.store).chain(finished) {
            let effort = self.workshop.effort(&offer.kind);
            let Some(left) = self.round.appraisals.checked_sub(effort) else { continue };
            self.round.appraisals = left;
            self.appraisals.extend(self.workshop.appraise(&offer.kind).map(|it| (offer.kind, it)));
        }
    }

    fn have_all_played(&self, state: &State) -> bool {
        let fresh = state.store.iter().filter(|offer| offer.id > self.round.newest);
        let played: Seats = fresh.map(|offer| offer.seller).collect();
        self.rivals.all.iter().all(|rival| played.contains(rival.seat))
    }

    fn share_out_deliveries(&mut self, state: &State) {
        let products = state.contracts.iter().filter(|it| it.material.is_some()).count();
        self.finish_work = self.round.finish_work / products.max(1) as u64;
        let sales = state.contracts.iter().filter(|it| it.offer.seller == self.seat);
        let owed = sales.filter(|it| !it.delivered).count().max(1) as u32;
        // Smaller raw material is easier, which only an account that can pay anything may risk.
        let promises = state.contracts.len() + state.store.len();
        let can_pay_anything = state.accounts[self.seat.index()].balance.to_f64() > promises as f64;
        self.literals = if can_pay_anything {
            (ROUND_LITERALS / owed).min(MOST_LITERALS)
        } else {
            MOST_LITERALS
        };
    }
}
