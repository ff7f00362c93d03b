//! The predictor that has done best of late, for opponents that pick among predictors themselves.

use std::iter::zip;

use super::counts::{Context, Counts};
use super::matches::Matches;
use crate::players::champion::guess::Guess;
use crate::players::champion::history::{History, Pair, Side};
use crate::players::champion::lanes::{Lanes, TRACE};
use crate::players::champion::mod3::{Mod3, Trio};

const DECAYS: Lanes = Lanes([1.0, 0.98, 0.9, 0.7]);

/// Four fields of predictors, of the kinds that an opponent might keep.
#[derive(Default)]
pub(super) struct Leaders {
    reflexes: Race,
    matches: Race,
    matches_and_counts: Race,
    everything: Race,
}

impl Leaders {
    /// Adds to the `guesses` of all other predictors.
    pub(super) fn guess(
        &mut self,
        history: &History,
        counts: &Counts,
        matches: &Matches,
        guesses: &mut Vec<Guess>,
    ) {
        let totals = counts.present(Context::Latest(0, 0), 1.0);
        let commonest = Side::BOTH.map(|side| totals[side].highest());
        let latest = Side::BOTH.map(|side| history.ago(side, 1));
        self.reflexes.enter([Mod3::Zero].into_iter().chain(latest).chain(commonest));
        self.matches.enter(matches.sequels());
        self.matches_and_counts.enter(matches.sequels().chain(commonest));
        self.everything.enter(guesses.iter().map(|guess| guess.item));
        self.races().into_iter().for_each(|race| race.guess(guesses));
    }

    pub(super) fn learn(&mut self, round: Pair<Mod3>) {
        self.races().into_iter().for_each(|race| race.learn(round));
    }

    fn races(&mut self) -> [&mut Race; 4] {
        [&mut self.reflexes, &mut self.matches, &mut self.matches_and_counts, &mut self.everything]
    }
}

/// Scores each of some predictors, in each of its three rotations, against each side.
#[derive(Default)]
struct Race {
    entries: Vec<Mod3>,
    /// What answering the rotated guess would have gained.
    scores: Vec<Pair<Trio<Lanes>>>,
}

impl Race {
    fn enter(&mut self, entries: impl Iterator<Item = Mod3>) {
        self.entries.clear();
        self.entries.extend(entries);
        self.scores.resize(self.entries.len(), Pair::default());
    }

    fn guess(&self, guesses: &mut Vec<Guess>) {
        for side in Side::BOTH {
            let mut best = Trio::all(Lanes::all(f32::MIN));
            for (&entry, scores) in zip(&self.entries, &self.scores) {
                best = Trio::from_fn(|item| best[item].max(scores[side][item - entry]));
            }
            guesses.extend(best.split().map(Guess::highest));
        }
    }

    fn learn(&mut self, round: Pair<Mod3>) {
        for side in Side::BOTH {
            let gains_by_entry = Trio::from_fn(|entry| {
                let gain = |turn| (entry + turn + Mod3::One).gain_against(round[side]);
                Trio::from_fn(|turn| Lanes::all(gain(turn) + TRACE))
            });
            for (&entry, scores) in zip(&self.entries, &mut self.scores) {
                scores[side] = scores[side].map(|score| score * DECAYS) + gains_by_entry[entry];
            }
        }
    }
}
