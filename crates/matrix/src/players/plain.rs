//! Players that never make an offer and never learn.
//!
//! What a player pays others does not depend on its own strategy, and side payments leave a row's
//! total as it is. So of all the offers, only the bonuses for a player's own strategies matter.

use std::cmp::Reverse;

use gamehall_game::Chance;

use crate::{Cell, MAX_PLAYERS, MAX_STRATEGIES, Promises, Table, Tactic, View};

pub(super) struct Random(pub(super) Chance);

impl Tactic for Random {
    fn play(&mut self, view: &View) -> usize {
        self.0.index(view.table.shape()[view.me])
    }
}

/// Plays what a function makes of the matrix, the offers and its own place.
pub(super) struct Rule(pub(super) fn(&Table, &Promises, usize) -> usize);

impl Tactic for Rule {
    fn play(&mut self, view: &View) -> usize {
        self.0(&view.table, &view.promises, view.me)
    }
}

pub(super) fn maximin(table: &Table, promises: &Promises, me: usize) -> usize {
    let worst = |strategy: usize| i64::from(table.summaries(me)[strategy].worst);
    best(table, me, |strategy| worst(strategy).saturating_add(promises.bonus(me, strategy)))
}

pub(super) fn level1(table: &Table, promises: &Promises, me: usize) -> usize {
    best(table, me, |strategy| total(table, promises, me, strategy))
}

/// The payoffs of `player` over all rows of `strategy`: its average, without the division.
pub(super) fn total(table: &Table, promises: &Promises, player: usize, strategy: usize) -> i128 {
    let rows = table.rows_per_strategy(player) as i128;
    i128::from(table.summaries(player)[strategy].sum)
        + i128::from(promises.bonus(player, strategy)) * rows
}

pub(super) fn level2(table: &Table, promises: &Promises, me: usize) -> usize {
    let mut cell = Cell::default();
    for (player, strategy) in cell.iter_mut().enumerate().take(table.players()) {
        *strategy = level1(table, promises, player);
    }
    best(table, me, |strategy| {
        cell[me] = strategy;
        i64::from(table.at(&cell)[me]).saturating_add(promises.bonus(me, strategy))
    })
}

pub(super) fn nash(table: &Table, promises: &Promises, me: usize) -> usize {
    let bonuses: [[i64; MAX_STRATEGIES]; MAX_PLAYERS] =
        std::array::from_fn(|player| std::array::from_fn(|played| promises.bonus(player, played)));
    let is_content = |row: usize, player: usize| {
        let (stride, strategies) = (table.stride(player), table.shape()[player]);
        let played = row / stride % strategies;
        let payoff = |strategy: usize| {
            let there = table.row(row - played * stride + strategy * stride);
            i64::from(there[player]).saturating_add(bonuses[player][strategy])
        };
        (0..strategies).all(|strategy| payoff(strategy) <= payoff(played))
    };

    let mut found: Option<(i64, Reverse<usize>)> = None;
    for (row, payoffs) in table.rows().enumerate() {
        let total: i64 = payoffs.iter().copied().map(i64::from).sum();
        if found.is_none_or(|(highest, _)| total >= highest)
            && (0..table.players()).all(|player| is_content(row, player))
        {
            found = found.max(Some((total, Reverse(table.cell(row)[me]))));
        }
    }
    found.map_or_else(|| level1(table, promises, me), |(_, Reverse(strategy))| strategy)
}

/// The lowest of the strategies of `player` with the highest `worth`.
fn best<W: Ord>(table: &Table, player: usize, mut worth: impl FnMut(usize) -> W) -> usize {
    (0..table.shape()[player]).min_by_key(|&strategy| Reverse(worth(strategy))).unwrap_or(0)
}
