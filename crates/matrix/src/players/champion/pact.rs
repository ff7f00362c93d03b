//! An open invitation to stop outguessing each other.
//!
//! In the first round the champion offers everyone 1 for its part of the fair cell. If everyone
//! does the same, and lets it stand, the champion plays its own part. Players who outguess each
//! other earn much less than that cell pays.

use std::cmp::Reverse;

use super::prospect::Offers;
use crate::{Cell, Offer, Table, View};

/// The most games by which a table's goodwill can run ahead or behind.
const GOODWILL: i32 = 5;

#[derive(Default)]
pub(super) struct Pact {
    cell: Cell,
    /// How many rivals have made the proposal in this game.
    seconded: usize,
    /// Games in which all made it, less those in which they did not. A match by chance is no pact.
    goodwill: i32,
    betrayed: bool,
}

impl Pact {
    pub(super) fn begin(&mut self, table: &Table) {
        (self.cell, self.seconded) = (fair_cell(table), 0);
    }

    /// The champion's offers in the first round.
    pub(super) fn propose(&self, view: &View) -> Offers {
        let affordable = view.budget() >= view.table.players() as i64 - 1;
        if affordable && !self.betrayed { self.proposal(view, view.me) } else { Offers::default() }
    }

    pub(super) fn hear(&mut self, view: &View) {
        self.seconded += usize::from(view.round() == 1 && self.is_proposed_by(view, view.speaker));
    }

    /// The champion's part, if the pact holds.
    pub(super) fn part(&self, view: &View) -> Option<usize> {
        let unanimous = (0..view.table.players()).all(|payer| self.is_proposed_by(view, payer));
        (unanimous && self.goodwill >= 0).then_some(self.cell[view.me])
    }

    pub(super) fn learn(&mut self, view: &View, payoffs: &[i64]) {
        // The tokens cancel out, so a pact that is kept pays exactly its row.
        let due = view.table.at(&self.cell).iter().copied().map(i64::from);
        self.betrayed |= self.part(view).is_some() && !due.eq(payoffs.iter().copied());
        let change = if self.seconded + 1 == view.table.players() { 1 } else { -1 };
        self.goodwill = (self.goodwill + change).clamp(-GOODWILL, GOODWILL);
    }

    fn is_proposed_by(&self, view: &View, payer: usize) -> bool {
        *view.promises.of(payer) == self.proposal(view, payer)
    }

    fn proposal(&self, view: &View, payer: usize) -> Offers {
        let is_payee = |player| player != payer && player < view.table.players();
        std::array::from_fn(|player| Offer::new(self.cell[player], is_payee(player).into()))
    }
}

/// The first cell with the highest total among those that give everyone its best worst case.
/// There is one: the cell in which everyone plays safe.
fn fair_cell(table: &Table) -> Cell {
    let safe = |player| table.summaries(player).iter().map(|summary| summary.worst).max();
    let floors: Vec<i32> = (0..table.players()).filter_map(safe).collect();
    let is_fair = |row: &[i32]| row.iter().zip(&floors).all(|(payoff, floor)| payoff >= floor);
    let total = |row: &[i32]| row.iter().copied().map(i64::from).sum::<i64>();
    let fair = table.rows().enumerate().filter(|(_, row)| is_fair(row));
    table.cell(fair.min_by_key(|(_, row)| Reverse(total(row))).map_or(0, |(index, _)| index))
}
