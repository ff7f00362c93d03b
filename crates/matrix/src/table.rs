//! A payoff matrix. One copy serves the rules and every built-in player.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use gamehall_game::Chance;

/// The most players in a game.
pub const MAX_PLAYERS: usize = 9;
/// The most strategies that a player has.
pub const MAX_STRATEGIES: usize = 5;
pub(crate) const PLAYERS: RangeInclusive<usize> = 2..=MAX_PLAYERS;
pub(crate) const STRATEGIES: RangeInclusive<usize> = 2..=MAX_STRATEGIES;
/// The largest payoff, either way.
pub(crate) const MAX_PAYOFF: i64 = 1_000_000_000;

/// A strategy for each player. Places beyond the last player hold 0.
pub type Cell = [usize; MAX_PLAYERS];

/// A row of payoffs for every combination of strategies, the first player's changing fastest.
#[derive(Debug)]
pub struct Table {
    shape: Vec<usize>,
    /// How many rows apart two neighbouring strategies of each player are.
    strides: [usize; MAX_PLAYERS],
    payoffs: Vec<i32>,
    /// Nearly every player wants these, so the first to ask works them out for all.
    summaries: OnceLock<Vec<[Summary; MAX_STRATEGIES]>>,
}

/// One player's payoffs over all the rows of one of its strategies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    pub(crate) sum: i64,
    pub(crate) worst: i32,
    pub(crate) best: i32,
}

impl Table {
    /// `payoffs` holds a whole row for every cell of `shape`.
    pub(crate) fn new(shape: Vec<usize>, payoffs: Vec<i32>) -> Self {
        debug_assert_eq!(payoffs.len(), payoff_count(&shape));
        let strides = std::array::from_fn(|player| shape.iter().take(player).product());
        Self { shape, strides, payoffs, summaries: OnceLock::new() }
    }

    /// Draws the shape and then the payoffs, each uniformly between its bounds.
    pub(crate) fn draw(
        players: usize,
        strategies: [i64; 2],
        payoffs: [i64; 2],
        chance: &mut Chance,
    ) -> Self {
        let mut between = |[low, high]: [i64; 2]| low + chance.below(high.abs_diff(low) + 1) as i64;
        let shape: Vec<usize> = (0..players).map(|_| between(strategies) as usize).collect();
        let payoffs = (0..payoff_count(&shape)).map(|_| between(payoffs) as i32).collect();
        Self::new(shape, payoffs)
    }

    /// Each player's number of strategies.
    #[inline]
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The number of players.
    #[inline]
    pub fn players(&self) -> usize {
        self.shape.len()
    }

    /// The rows in order, each with a payoff for every player.
    #[inline]
    pub fn rows(&self) -> std::slice::ChunksExact<'_, i32> {
        self.payoffs.chunks_exact(self.players())
    }

    /// Every player's payoff in `cell`.
    #[inline]
    pub fn at(&self, cell: &Cell) -> &[i32] {
        self.row(self.index(cell))
    }

    /// The cells, in the order of their [rows](Self::rows).
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some([0; MAX_PLAYERS]), |&(mut cell): &Cell| {
            let player = (0..self.players()).find(|&at| cell[at] + 1 < self.shape[at])?;
            cell[..player].fill(0);
            cell[player] += 1;
            Some(cell)
        })
    }

    #[inline]
    pub(crate) fn row(&self, index: usize) -> &[i32] {
        &self.payoffs[index * self.players()..][..self.players()]
    }

    #[inline]
    pub(crate) fn stride(&self, player: usize) -> usize {
        self.strides[player]
    }

    /// The index of the row of `cell`.
    #[inline]
    pub(crate) fn index(&self, cell: &Cell) -> usize {
        cell.iter().zip(&self.strides).map(|(strategy, stride)| strategy * stride).sum()
    }

    /// The cell of the row at `index`.
    pub(crate) fn cell(&self, index: usize) -> Cell {
        let strategy = |at| self.shape.get(at).map_or(0, |count| index / self.strides[at] % count);
        std::array::from_fn(strategy)
    }

    /// How many payoffs it holds.
    pub(crate) fn size(&self) -> usize {
        self.payoffs.len()
    }

    /// How many rows each strategy of `player` has.
    pub(crate) fn rows_per_strategy(&self, player: usize) -> usize {
        self.rows().len() / self.shape[player]
    }

    /// A summary for each strategy of `player`.
    pub(crate) fn summaries(&self, player: usize) -> &[Summary] {
        let all = || (0..self.players()).map(|player| self.summarise(player)).collect();
        &self.summaries.get_or_init(all)[player][..self.shape[player]]
    }

    fn summarise(&self, player: usize) -> [Summary; MAX_STRATEGIES] {
        let mut summaries = [Summary { sum: 0, worst: i32::MAX, best: i32::MIN }; MAX_STRATEGIES];
        let runs = self.payoffs.chunks_exact(self.strides[player] * self.players());
        for (run, strategy) in runs.zip((0..self.shape[player]).cycle()) {
            let Summary { sum, worst, best } = &mut summaries[strategy];
            for &payoff in run[player..].iter().step_by(self.players()) {
                *sum += i64::from(payoff);
                *worst = payoff.min(*worst);
                *best = payoff.max(*best);
            }
        }
        summaries
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.payoffs == other.payoffs
    }
}

/// How many payoffs a table of this shape holds.
pub(crate) fn payoff_count(shape: &[usize]) -> usize {
    shape.iter().product::<usize>() * shape.len()
}
