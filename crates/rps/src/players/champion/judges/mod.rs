//! Ways to turn the predictors' guesses into chances of the opponent's items.

mod calibration;
mod tracker;
mod trust;
mod vote;

use self::calibration::{Calibration, Split};
use self::tracker::Tracker;
use self::vote::Vote;
use super::guess::Guess;
use super::lanes::Lanes;
use super::mod3::{Mod3, Trio};

/// Learns what the guesses are worth, under four tunings at once.
trait Judge {
    /// The chance of each item. `favourite` is that of the judges who were asked before.
    fn forecast(&mut self, guesses: &[Guess], favourite: Mod3) -> Trio<Lanes>;

    /// Learns the `item` that the latest forecast, from these `guesses`, was for.
    fn learn(&mut self, guesses: &[Guess], item: Mod3);
}

pub(super) struct Judges {
    judges: Vec<Box<dyn Judge>>,
    forecasts: Vec<Trio<f32>>,
}

impl Judges {
    /// For so many `predictors`.
    pub(super) fn new(predictors: usize) -> Self {
        let judges: Vec<Box<dyn Judge>> = vec![
            Box::new(Tracker::new(predictors)),
            Box::new(Vote::new(predictors)),
            Box::new(Calibration::new(predictors, Split::Never)),
            Box::new(Calibration::new(predictors, Split::ByGrounds)),
            Box::new(Calibration::new(predictors, Split::ByLastError)),
            Box::new(Calibration::new(predictors, Split::ByFavourite)),
        ];
        Self { judges, forecasts: Vec::new() }
    }

    pub(super) fn forecast_count(&self) -> usize {
        self.judges.len() * Lanes::COUNT
    }

    /// A forecast for each tuning of each judge.
    pub(super) fn forecast(&mut self, guesses: &[Guess]) -> &[Trio<f32>] {
        self.forecasts.clear();
        for judge in &mut self.judges {
            let total = self.forecasts.iter().fold(Trio::default(), |total, &each| total + each);
            self.forecasts.extend(judge.forecast(guesses, total.highest()).split());
        }
        &self.forecasts
    }

    pub(super) fn learn(&mut self, guesses: &[Guess], item: Mod3) {
        self.judges.iter_mut().for_each(|judge| judge.learn(guesses, item));
    }
}
