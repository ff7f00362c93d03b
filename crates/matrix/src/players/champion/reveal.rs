//! Reading the rivals' choices from the payoffs.

use super::scores::Odds;
use crate::{Cell, MAX_PLAYERS, View};

/// How likely a given payoff is to be off by a given hidden side payment.
const HIDDEN_PAYMENT: f64 = 0.02;
/// No choice is so unexpected that the payoffs cannot prove it.
const SURPRISE: f64 = 1e-3;
/// If more cells than this fit the payoffs, they say next to nothing.
const MOST_CELLS: usize = 20_000;

/// What the payoffs say about the choices.
pub(super) struct Revelation {
    /// For each player, how well each of its strategies explains the payoffs. Each sums to 1.
    pub(super) evidence: [Odds; MAX_PLAYERS],
    pub(super) likeliest: Cell,
}

/// Finds the cells that fit `payoffs`, and weighs them by the `odds` of each player's choice.
///
/// Side payments leave a row's total as it is. So even when offers are not relayed, only cells
/// with the right total fit, and those that need the fewest hidden payments fit best.
pub(super) fn reveal(
    view: &View,
    played: usize,
    payoffs: &[i64],
    odds: &[Odds; MAX_PLAYERS],
) -> Option<Revelation> {
    let (table, players) = (&view.table, 0..view.table.players());
    let total: i128 = payoffs.iter().copied().map(i128::from).sum();
    let has_total = |row: &[i32]| total == row.iter().copied().map(i64::from).sum::<i64>().into();
    let rows = table.rows().enumerate().filter(|(_, row)| has_total(row));
    let cells = rows.map(|(index, row)| (table.cell(index), row));
    let unexplained = if view.relayed { 0.0 } else { HIDDEN_PAYMENT };

    let mut evidence = [Odds::default(); MAX_PLAYERS];
    let (mut likeliest, mut highest, mut fitting) = (None, 0.0, 0);
    for (cell, row) in cells.filter(|(cell, _)| cell[view.me] == played) {
        let expected = |player: usize| odds[player][cell[player]] + SURPRISE;
        let fit = |player: usize| {
            let due = view.promises.net(player, &cell).saturating_add(row[player].into());
            if due == payoffs[player] { 1.0 } else { unexplained }
        };
        let weight: f64 = players.clone().map(|player| fit(player) * expected(player)).product();
        for player in players.clone() {
            evidence[player][cell[player]] += weight / expected(player);
        }
        if weight > highest {
            (likeliest, highest) = (Some(cell), weight);
        }
        fitting += usize::from(weight > 0.0);
        if fitting > MOST_CELLS {
            return None;
        }
    }
    let likeliest = likeliest?;
    for weights in &mut evidence[players] {
        let sum: f64 = weights.iter().sum();
        *weights = weights.map(|weight| weight / sum);
    }
    Some(Revelation { evidence, likeliest })
}
