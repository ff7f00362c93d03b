//! A player that takes everyone for `level1`, and buys the cell that it likes best.

use super::plain::{level1, total};
use crate::{Offer, Promises, Table, Tactic, View};

pub(super) struct Briber;

impl Tactic for Briber {
    fn offer(&mut self, view: &View) -> Vec<Offer> {
        let (table, others) = (&*view.table, view.promises.without(view.me));
        let choices = |player: usize| {
            if player == view.me {
                return vec![(level1(table, &others, player), 0)];
            }
            let priced = |strategy| (strategy, price(table, &others, player, strategy));
            (0..table.shape()[player]).map(priced).collect()
        };
        let menus: Vec<_> = (0..table.players()).map(choices).collect();

        let mut search = Search { view, menus: &menus, best: (i64::MIN, 0) };
        search.extend(table.players(), 0, 0);
        let cell = table.cell(search.best.1);
        let offer = |(menu, strategy): (&Menu, usize)| {
            let chosen = menu.iter().find(|&&(listed, _)| listed == strategy);
            Offer::new(strategy, chosen.map_or(0, |&(_, price)| price))
        };
        menus.iter().zip(cell).map(offer).collect()
    }

    fn play(&mut self, view: &View) -> usize {
        level1(&view.table, &view.promises, view.me)
    }
}

/// The strategies that a player can be had for, each with its price.
type Menu = Vec<(usize, i64)>;

/// The least offer for which a `level1` player plays `wanted`.
fn price(table: &Table, promises: &Promises, player: usize, wanted: usize) -> i64 {
    let favourite = level1(table, promises, player);
    let total = |strategy| total(table, promises, player, strategy);
    // A tie goes to the lower strategy.
    let gap = (total(favourite) - total(wanted)) as u128 + u128::from(favourite < wanted);
    gap.div_ceil(table.rows_per_strategy(player) as u128).try_into().unwrap_or(i64::MAX)
}

/// A walk through the cells that the briber can afford, in the order of their rows.
struct Search<'a> {
    view: &'a View,
    menus: &'a [Menu],
    /// The highest gain so far, and its row.
    best: (i64, usize),
}

impl Search<'_> {
    /// Tries every choice for the first `open` players. Those of the rest lead to `row`, at `cost`.
    fn extend(&mut self, open: usize, row: usize, cost: i64) {
        let (View { table, me, .. }, player) = (self.view, open - 1);
        for &(strategy, price) in &self.menus[player] {
            if price > self.view.budget() - cost {
                continue;
            }
            let (row, cost) = (row + strategy * table.stride(player), cost + price);
            if player > 0 {
                self.extend(player, row, cost);
                continue;
            }
            let gain = i64::from(table.row(row)[*me]).saturating_sub(cost);
            if gain > self.best.0 {
                self.best = (gain, row);
            }
        }
    }
}
