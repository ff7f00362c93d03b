//! A zero-sum game whose replies are found one at a time, solved by the dual simplex method.
//!
//! The seller mixes its options so that the best of the buyer's replies pays least. With 1 added
//! to every payoff and `y = weights / value`, that is: maximise the sum of `y`, where each reply
//! pays at most 1. A new reply is one more row, and a few pivots repair the last optimum. General
//! solvers stop near 1e-9 and cost more to set up than these small dense games take to solve.

/// A row is broken when it is over its limit by more than this.
const TOLERANCE: f64 = 1e-13;
/// Smaller entries are rounding noise, and never pivots.
const SMALLEST_PIVOT: f64 = 1e-9;

/// What a row or column of the tableau stands for.
#[derive(Clone, Copy)]
enum Label {
    /// The weight of one of the seller's options.
    Option(usize),
    /// The slack of one of the buyer's replies.
    Reply(usize),
}

/// The game so far, kept solved.
pub(crate) struct ZeroSum {
    columns: Vec<Label>,
    rows: Vec<Label>,
    /// Row by row: a coefficient for each column, then the row's value.
    cells: Vec<f64>,
    /// Laid out like a row: the reduced costs, then the sum of `y`.
    objective: Vec<f64>,
    /// Cells updated so far.
    work: u64,
}

impl ZeroSum {
    /// A game in which the seller has this many options, and the buyer no reply yet.
    pub(crate) fn new(options: usize) -> Self {
        let mut objective = vec![-1.0; options + 1];
        objective[options] = 0.0;
        let columns = (0..options).map(Label::Option).collect();
        Self { columns, rows: Vec::new(), cells: Vec::new(), objective, work: 0 }
    }

    /// Gives the buyer a reply that pays `payoff(option)`, from 0 to 1, and solves the game again.
    pub(crate) fn add_reply(&mut self, payoff: impl Fn(usize) -> f64) {
        let coefficient = |label: &Label| match *label {
            Label::Option(option) => 1.0 + payoff(option),
            Label::Reply(_) => 0.0,
        };
        let mut row: Vec<f64> = self.columns.iter().map(coefficient).chain([1.0]).collect();
        for (label, basic) in self.rows.iter().zip(self.cells.chunks_exact(row.len())) {
            subtract(&mut row, coefficient(label), basic);
        }
        self.work += self.cells.len() as u64;
        self.cells.extend_from_slice(&row);
        self.rows.push(Label::Reply(self.rows.len()));
        if self.rows.len() == 1 {
            let cheapest = (0..self.columns.len()).min_by(|&a, &b| row[a].total_cmp(&row[b]));
            self.pivot(0, cheapest.expect("the seller has an option"));
        }
        // The cap ends a cycle among tied pivots. Callers judge the weights by their true worth.
        for _ in 0..50 + 4 * self.columns.len() {
            let Some(row) = self.most_broken_row() else { break };
            let Some(column) = self.entering_column(row) else { break };
            self.pivot(row, column);
        }
    }

    /// What the replies so far guarantee the buyer: a lower bound on the whole game's value.
    pub(crate) fn value(&self) -> f64 {
        1.0 / self.objective[self.columns.len()] - 1.0
    }

    /// The seller's best mixture against the replies so far. It sums to 1.
    pub(crate) fn weights(&self) -> Vec<f64> {
        let mut weights = vec![0.0; self.columns.len()];
        for (label, value) in self.rows.iter().zip(self.row_values()) {
            if let Label::Option(option) = *label {
                weights[option] = if value > TOLERANCE { value } else { 0.0 };
            }
        }
        let sum: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= sum);
        weights
    }

    /// The buyer's best mixture: replies, numbered in the order given, with their shares.
    pub(crate) fn replies(&self) -> impl Iterator<Item = (usize, f64)> {
        let sum = self.objective[self.columns.len()];
        self.columns.iter().zip(&self.objective).filter_map(move |(label, cost)| match *label {
            Label::Reply(reply) => Some((reply, cost / sum)),
            Label::Option(_) => None,
        })
    }

    /// How many cells have been updated, as a measure of the time spent.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    fn row_values(&self) -> impl Iterator<Item = f64> {
        self.cells.chunks_exact(self.objective.len()).map(|row| row[self.columns.len()])
    }

    fn most_broken_row(&self) -> Option<usize> {
        let broken = self.row_values().enumerate().filter(|&(_, value)| value < -TOLERANCE);
        broken.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(row, _)| row)
    }

    /// Harris's ratio test: of the columns that nearly tie, the largest pivot is the most stable.
    fn entering_column(&self, row: usize) -> Option<usize> {
        let entries = &self.cells[row * self.objective.len()..][..self.columns.len()];
        let eligible = (0..entries.len()).filter(|&column| entries[column] < -SMALLEST_PIVOT);
        let ratio = |column: usize, slack: f64| {
            (self.objective[column].max(0.0) + slack) / -entries[column]
        };
        let limit = eligible.clone().map(|column| ratio(column, TOLERANCE)).reduce(f64::min)?;
        eligible
            .filter(|&column| ratio(column, 0.0) <= limit)
            .min_by(|&a, &b| entries[a].total_cmp(&entries[b]))
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let width = self.objective.len();
        let (above, rest) = self.cells.split_at_mut(row * width);
        let (leading, below) = rest.split_at_mut(width);
        let inverse = 1.0 / std::mem::replace(&mut leading[column], 1.0);
        leading.iter_mut().for_each(|cell| *cell *= inverse);
        let others = above.chunks_exact_mut(width).chain(below.chunks_exact_mut(width));
        for other in others.chain([&mut self.objective[..]]) {
            let factor = std::mem::take(&mut other[column]);
            subtract(other, factor, leading);
        }
        std::mem::swap(&mut self.rows[row], &mut self.columns[column]);
        self.work += self.cells.len() as u64;
    }
}

fn subtract(row: &mut [f64], factor: f64, other: &[f64]) {
    if factor != 0.0 {
        row.iter_mut().zip(other).for_each(|(cell, other)| *cell -= factor * other);
    }
}
