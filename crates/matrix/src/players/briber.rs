//! A player that takes everyone for `level1`, and buys the cell that it likes best.

use super::plain::{level1, total};
use crate::{MAX_PLAYERS, MAX_STRATEGIES, Offer, Promises, Table, Tactic, View};

pub(super) struct Briber;

impl Tactic for Briber {
    fn offer(&mut self, view: &View) -> Vec<Offer> {
        bribes(&view.table, &view.promises, view.me, view.budget())[..view.table.players()].to_vec()
    }

    fn play(&mut self, view: &View) -> usize {
        level1(&view.table, &view.promises, view.me)
    }
}

/// The offers of a briber in the place `me`, by payee.
pub(super) fn bribes(
    table: &Table,
    promises: &Promises,
    me: usize,
    budget: i64,
) -> [Offer; MAX_PLAYERS] {
    let others = promises.without(me);
    let mut menus = [Menu::default(); MAX_PLAYERS];
    for player in (0..table.players()).filter(|&player| player != me) {
        menus[player] = prices(table, &others, player);
    }
    menus[me][level1(table, &others, me)] = Some(0);

    let mut search = Search { table, me, budget, menus, best: (i64::MIN, 0) };
    search.extend(table.players(), 0, 0);
    let cell = table.cell(search.best.1);
    std::array::from_fn(|payee| Offer::new(cell[payee], menus[payee][cell[payee]].unwrap_or(0)))
}

/// The price of each strategy that a player can be had for.
type Menu = [Option<i64>; MAX_STRATEGIES];

/// The least offer for which a `level1` player plays each of its strategies.
pub(super) fn prices(table: &Table, promises: &Promises, player: usize) -> Menu {
    let total = |strategy| total(table, promises, player, strategy);
    let favourite = level1(table, promises, player);
    let (highest, rows) = (total(favourite), table.rows_per_strategy(player) as u128);
    let price = |wanted: usize| {
        // A tie goes to the lower strategy.
        let gap = highest.abs_diff(total(wanted)) + u128::from(favourite < wanted);
        gap.div_ceil(rows).try_into().ok()
    };
    std::array::from_fn(|wanted| if wanted < table.shape()[player] { price(wanted) } else { None })
}

/// A walk through the cells that the briber can afford, in the order of their rows.
struct Search<'a> {
    table: &'a Table,
    me: usize,
    budget: i64,
    menus: [Menu; MAX_PLAYERS],
    /// The highest gain so far, and its row.
    best: (i64, usize),
}

impl Search<'_> {
    /// Tries every choice for the first `open` players. Those of the rest lead to `row`, at `cost`.
    fn extend(&mut self, open: usize, row: usize, cost: i64) {
        let player = open - 1;
        for (strategy, price) in self.menus[player].into_iter().enumerate() {
            let Some(price) = price.filter(|&price| price <= self.budget - cost) else { continue };
            let (row, cost) = (row + strategy * self.table.stride(player), cost + price);
            if player > 0 {
                self.extend(player, row, cost);
                continue;
            }
            let gain = i64::from(self.table.row(row)[self.me]).saturating_sub(cost);
            if gain > self.best.0 {
                self.best = (gain, row);
            }
        }
    }
}
