//! Everything about a matrix that a rival might go by, and that no offer changes.
//!
//! This takes time in proportion to the matrix, so it is done as the matrix arrives, when the
//! rules allow extra time.

use std::sync::Arc;

use super::concern::{CONCERNS, Concern};
use super::scores::{Scores, each};
use crate::{Cell, MAX_PLAYERS, MAX_STRATEGIES, Table};

/// How many of the cells that are nearest to being an equilibrium are kept.
const CONTENDERS: usize = 640;

/// For each strategy, a number under each concern.
pub(super) type ByConcern = [[f64; CONCERNS]; MAX_STRATEGIES];

/// One player's strategies, as it might sum them up.
#[derive(Clone, Default)]
pub(super) struct Profile {
    pub(super) mean: ByConcern,
    pub(super) worst: ByConcern,
    pub(super) best: ByConcern,
    /// The standard deviation of its own payoffs.
    pub(super) spread: Scores,
    pub(super) median: Scores,
    /// The payoffs that a quarter, a half and three quarters of a strategy's payoffs are below.
    pub(super) quartiles: [Scores; 3],
    /// The mean of a strategy's payoffs, counting those above 0 as 0.
    pub(super) losses: Scores,
    /// The share of the others' choices to which a strategy is a best reply.
    pub(super) wins: Scores,
    /// The share of a strategy's payoffs that are above 0.
    pub(super) gains: Scores,
    /// For one strategy and another, the most that the other would have paid more.
    pub(super) regret: [Scores; MAX_STRATEGIES],
}

/// A cell that offers might turn into an equilibrium.
pub(super) struct Contender {
    pub(super) cell: Cell,
    /// What each player would gain by its best other strategy.
    pub(super) temptation: [f64; MAX_PLAYERS],
}

/// What has been played before this game, as far as the payoffs gave it away.
#[derive(Clone, Default)]
pub(super) struct Past {
    pub(super) games: usize,
    pub(super) previous: Cell,
    /// How often each player has played each strategy.
    pub(super) counts: [Scores; MAX_PLAYERS],
    /// The widest gap between two payoffs of one matrix.
    widest: f64,
    /// The most that the champion stood to win in one game, beyond what it could secure alone.
    pub(super) stake: f64,
}

impl Past {
    pub(super) fn record(&mut self, played: Cell) {
        self.previous = played;
        self.counts.iter_mut().zip(played).for_each(|(counts, strategy)| counts[strategy] += 1.0);
    }
}

pub(super) struct Survey {
    pub(super) table: Arc<Table>,
    pub(super) me: usize,
    pub(super) past: Past,
    pub(super) profiles: Vec<Profile>,
    /// In the order of their rows.
    pub(super) contenders: Vec<Contender>,
    /// A fortieth of the range of payoffs, which is 1 in a standard game. Every constant of the
    /// champion that is an amount is in this unit.
    pub(super) unit: f64,
}

impl Survey {
    pub(super) fn new(table: &Arc<Table>, me: usize, mut past: Past) -> Self {
        let mut profiles = vec![Profile::default(); table.players()];
        let mut unrest = vec![0.0; table.rows().len()];
        sum_up_concerns(table, me, &mut profiles);
        for (player, profile) in profiles.iter_mut().enumerate() {
            sum_up_own_payoffs(table, player, profile, &mut unrest);
        }

        let summaries = || (0..table.players()).flat_map(|player| table.summaries(player));
        let highest = summaries().map(|summary| summary.best).max().unwrap_or(0);
        let lowest = summaries().map(|summary| summary.worst).min().unwrap_or(0);
        past.widest = past.widest.max(highest.abs_diff(lowest).max(1).into());
        let own = || table.summaries(me).iter();
        let hoped = own().map(|summary| summary.best).max().unwrap_or(0);
        let secured = own().map(|summary| summary.worst).max().unwrap_or(0);
        past.stake = past.stake.max(hoped.abs_diff(secured).into());
        let (unit, contenders) = (past.widest / 40.0, contenders(table, &unrest));
        Self { table: Arc::clone(table), me, past, profiles, contenders, unit }
    }

    pub(super) fn strategies(&self, player: usize) -> usize {
        self.table.shape()[player]
    }

    /// Everyone but the champion.
    pub(super) fn rivals(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let me = self.me;
        (0..self.table.players()).filter(move |&player| player != me)
    }

    /// A number for each row that `player` can reach from `cell` by changing its own strategy.
    pub(super) fn along(&self, cell: &Cell, player: usize, of: impl Fn(&[i32]) -> f64) -> Scores {
        let stride = self.table.stride(player);
        let first = self.table.index(cell) - cell[player] * stride;
        let row = |strategy| self.table.row(first + strategy * stride);
        each(|strategy| if strategy < self.strategies(player) { of(row(strategy)) } else { 0.0 })
    }
}

fn sum_up_concerns(table: &Table, me: usize, profiles: &mut [Profile]) {
    for (profile, &strategies) in profiles.iter_mut().zip(table.shape()) {
        profile.worst[..strategies].fill([f64::MAX; CONCERNS]);
        profile.best[..strategies].fill([f64::MIN; CONCERNS]);
    }
    for (cell, row) in table.cells().zip(table.rows()) {
        for (player, Profile { mean, worst, best, .. }) in profiles.iter_mut().enumerate() {
            let played = cell[player];
            let (sum, worst, best) = (&mut mean[played], &mut worst[played], &mut best[played]);
            for (concern, worth) in Concern::worths(row, player, me).into_iter().enumerate() {
                sum[concern] += worth;
                worst[concern] = if worth < worst[concern] { worth } else { worst[concern] };
                best[concern] = if worth > best[concern] { worth } else { best[concern] };
            }
        }
    }
    for (player, profile) in profiles.iter_mut().enumerate() {
        let rows = table.rows_per_strategy(player) as f64;
        profile.mean.as_flattened_mut().iter_mut().for_each(|sum| *sum /= rows);
    }
}

/// Also adds, to the `unrest` of each row, what `player` would gain by leaving it.
fn sum_up_own_payoffs(table: &Table, player: usize, profile: &mut Profile, unrest: &mut [f32]) {
    let (stride, strategies) = (table.stride(player), table.shape()[player]);
    let rows_of = |strategy: usize| {
        let runs = (strategy * stride..table.rows().len()).step_by(stride * strategies);
        runs.flat_map(move |start| start..start + stride)
    };
    let column = |strategy| rows_of(strategy).map(|row| table.row(row)[player]).collect();
    let columns: Vec<Vec<i32>> = (0..strategies).map(column).collect();
    let mut tops = columns[0].clone();
    for column in &columns {
        tops.iter_mut().zip(column).for_each(|(top, &payoff)| *top = payoff.max(*top));
    }

    for (strategy, column) in columns.iter().enumerate() {
        let share = |count: usize| count as f64 / column.len() as f64;
        let mean = profile.mean[strategy][Concern::Own as usize];
        let deviations = column.iter().map(|&payoff| f64::from(payoff) - mean);
        profile.spread[strategy] = (deviations.map(|by| by * by).sum::<f64>() * share(1)).sqrt();
        profile.wins[strategy] = share(column.iter().zip(&tops).filter(|(a, b)| a == b).count());
        profile.gains[strategy] = share(column.iter().filter(|&&payoff| payoff > 0).count());
        let losses = column.iter().map(|&payoff| i64::from(payoff.min(0)));
        profile.losses[strategy] = losses.sum::<i64>() as f64 * share(1);

        let (mut ranked, count) = (column.clone(), column.len());
        let mut ranking = |rank: usize| f64::from(*ranked.select_nth_unstable(rank).1);
        profile.median[strategy] = ranking(count / 2).midpoint(ranking((count - 1) / 2));
        for (quarters, quartile) in (1..).zip(&mut profile.quartiles) {
            quartile[strategy] = ranking(count * quarters / 4);
        }
        for (regret, other) in profile.regret[strategy].iter_mut().zip(&columns) {
            *regret = other.iter().zip(column).map(|(a, b)| a - b).max().unwrap_or(0).into();
        }
        for (row, (top, payoff)) in rows_of(strategy).zip(tops.iter().zip(column)) {
            unrest[row] += (top - payoff) as f32;
        }
    }
}

fn contenders(table: &Table, unrest: &[f32]) -> Vec<Contender> {
    let mut rows: Vec<usize> = (0..unrest.len()).collect();
    if rows.len() > CONTENDERS {
        let calmer = |&a: &usize, &b: &usize| unrest[a].total_cmp(&unrest[b]).then(a.cmp(&b));
        rows.select_nth_unstable_by(CONTENDERS, calmer);
        rows.truncate(CONTENDERS);
        rows.sort_unstable();
    }
    let contender = |row: usize| {
        let (cell, mut temptation) = (table.cell(row), [0.0; MAX_PLAYERS]);
        for (player, &strategies) in table.shape().iter().enumerate() {
            let first = row - cell[player] * table.stride(player);
            let payoff = |strategy| table.row(first + strategy * table.stride(player))[player];
            let top = (0..strategies).map(payoff).max().unwrap_or(0);
            temptation[player] = (top - payoff(cell[player])).into();
        }
        Contender { cell, temptation }
    };
    rows.into_iter().map(contender).collect()
}
