//! A rival that weighs several things against each other, in proportions that no catalogue lists.
//!
//! Each blend is a conditional logit model over a few rules and the offers, fitted by Newton's
//! method to the rival's recent choices. Small blends learn fast; the large one catches the rest.

use std::collections::VecDeque;

use super::outlook::{Belief, Outlook};
use super::rule::{Habit, Measure, Rule};
use super::scores::{Scores, add, dot, each, softmax};
use super::survey::Concern;

/// How many games a fit looks back.
const MEMORY: usize = 256;
/// The temperature, in units, at which a blend's scores give its fitted odds.
const TEMPERATURE: f64 = 2.5;

pub(super) struct Blend {
    rules: Vec<Rule>,
    /// One for each rule, and last one for the offers.
    weights: Vec<f64>,
    /// How strongly the weights are drawn to 0: the precision of their prior.
    ridge: f64,
    lessons: VecDeque<Lesson>,
}

/// One choice that the rival made.
struct Lesson {
    /// For each strategy in turn, how its ingredients differ from those of the one chosen.
    differences: Vec<f64>,
}

impl Blend {
    /// The blends that are tried on `rival`.
    pub(super) fn catalogue(rival: usize) -> Vec<Self> {
        use {Belief::*, Concern::*, Measure::*};
        let seeking = |measures: &[Measure]| measures.iter().copied().map(Rule::Seeks).collect();
        let social: Vec<_> = seeking(&[Mean(Own), Mean(Others), Mean(Champion), Mean(Inequality)]);
        let risk = seeking(&[Mean(Own), Worst(Own), Best(Own), Spread]);
        let depth =
            seeking(&[Mean(Own), Reply(Own, Level1), Reply(Own, Level2), Reply(Own, Bought)]);
        let habits = [0, 1, 2, 4].map(Habit::Always).into_iter();
        let habits = habits.chain([Habit::Copies(rival), Habit::After(rival, 1)]);
        let habits: Vec<_> = habits.map(Rule::Follows).chain(seeking(&[Mean(Own)])).collect();

        let mut all = seeking(&[Median, Regret, Best(Total), Worst(Total), Best(Others)]);
        all.extend(seeking(&[Worst(Others), Mean(Poorest), Reply(Others, Level1)]));
        for rule in [&social, &risk, &depth].into_iter().flatten() {
            if !all.contains(rule) {
                all.push(*rule);
            }
        }
        let blend = |(rules, ridge): (Vec<Rule>, f64)| Self {
            weights: vec![0.0; rules.len() + 1],
            rules,
            ridge,
            lessons: VecDeque::new(),
        };
        [(social, 0.3), (risk, 0.3), (depth, 1.0), (habits, 3.0), (all, 8.0)].map(blend).into()
    }

    /// What it takes to score the rival's strategies, in rules.
    pub(super) fn size(&self) -> usize {
        self.rules.len()
    }

    fn ingredients(&self, outlook: &Outlook, rival: usize) -> impl Iterator<Item = Scores> {
        let scores = self.rules.iter().map(move |rule| rule.scores(outlook, rival));
        scores.chain([outlook.bonuses[rival]])
    }

    pub(super) fn scores(&self, outlook: &Outlook, rival: usize) -> Scores {
        let mut sum = Scores::default();
        for (scores, weight) in self.ingredients(outlook, rival).zip(&self.weights) {
            add(&mut sum, weight * TEMPERATURE, &scores);
        }
        sum
    }

    pub(super) fn learn(&mut self, outlook: &Outlook, rival: usize, chosen: usize) {
        let (survey, ingredients) = (outlook.survey, self.ingredients(outlook, rival));
        let ingredients: Vec<Scores> = ingredients.collect();
        let differences = (0..survey.strategies(rival)).flat_map(|strategy| {
            // One enormous offer must not outweigh every other lesson.
            let difference = move |of: &Scores| (of[strategy] - of[chosen]) / survey.unit;
            ingredients.iter().map(move |scores| difference(scores).clamp(-100.0, 100.0))
        });
        if self.lessons.len() == MEMORY {
            self.lessons.pop_front();
        }
        self.lessons.push_back(Lesson { differences: differences.collect() });
        // The more it knows, the less one game changes.
        if survey.past.games.is_multiple_of(1 + self.lessons.len() / 24) {
            self.refit();
        }
    }

    /// Takes one step of Newton's method, shortened if it would overshoot.
    fn refit(&mut self) {
        let size = self.weights.len();
        let mut slope: Vec<f64> = self.weights.iter().map(|weight| -self.ridge * weight).collect();
        let mut curvature = vec![vec![0.0; size]; size];
        (0..size).for_each(|at| curvature[at][at] = self.ridge);
        let (mut expected, mut centred) = (vec![0.0; size], vec![0.0; size]);
        for lesson in &self.lessons {
            let strategies = || lesson.differences.chunks_exact(size);
            let odds = lesson.odds(&self.weights);
            expected.fill(0.0);
            strategies().zip(odds).for_each(|(strategy, odds)| add(&mut expected, odds, strategy));
            add(&mut slope, -1.0, &expected);
            for (strategy, odds) in strategies().zip(odds).filter(|&(_, odds)| odds > 1e-4) {
                centred.copy_from_slice(strategy);
                add(&mut centred, -1.0, &expected);
                for (row, by) in curvature.iter_mut().zip(&centred) {
                    add(row, odds * by, &centred);
                }
            }
        }
        let step = solve(curvature, slope.clone());
        // The step's length in standard errors.
        let length = dot(&step, &slope).max(0.0).sqrt();
        add(&mut self.weights, (2.0 / length).min(1.0), &step);
    }
}

impl Lesson {
    fn odds(&self, weights: &[f64]) -> Scores {
        let mut strategies = self.differences.chunks_exact(weights.len());
        let count = strategies.len();
        let scores = each(|_| strategies.next().map_or(0.0, |strategy| dot(strategy, weights)));
        softmax(&scores[..count], 1.0)
    }
}

/// Solves a positive definite system by Gauss-Jordan elimination.
fn solve(mut matrix: Vec<Vec<f64>>, mut right: Vec<f64>) -> Vec<f64> {
    for pivot in 0..right.len() {
        let pivot_row = matrix[pivot].clone();
        for row in (0..right.len()).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            add(&mut matrix[row], -factor, &pivot_row);
            right[row] -= factor * right[pivot];
        }
    }
    right.iter().enumerate().map(|(at, value)| value / matrix[at][at]).collect()
}
