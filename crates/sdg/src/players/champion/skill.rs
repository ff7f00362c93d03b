//! What a rival has shown of its skill as a seller, or as a finisher.

use std::collections::BTreeMap;

use gamehall_maxcsp::FormulaType;

/// The chance that is risked of a rival being better than it is taken for.
const CAUTION: f64 = 0.2;
/// After each observation this much of the prior returns, in case the rival changes its ways.
const DOUBT: f64 = 1e-3;

/// How a belief is turned into one number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mood {
    /// Nearly the worst that is still plausible.
    Wary,
    /// The average, which is worth a small stake to test.
    Hopeful,
}

/// A belief about which of `WAYS` known ways the rival works in. Each way predicts a quality for
/// every type, so what one type shows carries over to all. The first way is the soundest.
pub(super) struct Skill<const WAYS: usize> {
    prior: [f64; WAYS],
    belief: [f64; WAYS],
    /// The sum and the number of the qualities seen for each type.
    seen: BTreeMap<FormulaType, (f64, f64)>,
}

impl<const WAYS: usize> Skill<WAYS> {
    pub(super) fn new(prior: [f64; WAYS]) -> Self {
        Self { prior, belief: prior, seen: BTreeMap::new() }
    }

    /// Takes note of a quality that the rival's skill alone decided.
    pub(super) fn observe(&mut self, kind: FormulaType, predictions: [f64; WAYS], quality: f64) {
        let (sum, count) = self.seen.entry(kind).or_default();
        (*sum, *count) = (*sum + quality, *count + 1.0);
        self.update(predictions.map(|prediction| {
            // The further a way is from sound play, the rougher its prediction.
            let spread = 0.003 + 0.3 * (prediction - predictions[0]).abs();
            spread / (spread * spread + (quality - prediction) * (quality - prediction))
        }));
    }

    /// Takes note that the true quality was at least this.
    pub(super) fn observe_at_least(&mut self, predictions: [f64; WAYS], quality: f64) {
        self.update(
            predictions.map(|prediction| if quality > prediction + 0.002 { 0.2 } else { 1.0 }),
        );
    }

    fn update(&mut self, likelihoods: [f64; WAYS]) {
        let total: f64 = self.belief.iter().zip(likelihoods).map(|(belief, it)| belief * it).sum();
        self.belief = std::array::from_fn(|way| {
            (1.0 - DOUBT) * self.belief[way] * likelihoods[way] / total + DOUBT * self.prior[way]
        });
    }

    /// The quality to expect for a type with these predictions.
    pub(super) fn expect(&self, kind: &FormulaType, predictions: [f64; WAYS], mood: Mood) -> f64 {
        let mut ways: [(f64, f64); WAYS] =
            std::array::from_fn(|way| (predictions[way], self.belief[way]));
        let in_general = match mood {
            Mood::Hopeful => ways.iter().map(|(prediction, belief)| prediction * belief).sum(),
            Mood::Wary => {
                let lapse = |prediction: f64| (prediction - predictions[0]).abs();
                ways.sort_by(|a, b| lapse(a.0).total_cmp(&lapse(b.0)));
                let mut sounder = 0.0;
                let plausible = ways.iter().find(|(_, belief)| {
                    sounder += belief;
                    sounder >= CAUTION
                });
                plausible.map_or(predictions[0], |&(prediction, _)| prediction)
            }
        };
        // What the rival did with this very type soon outweighs what it does in general.
        let (sum, count) = self.seen.get(kind).copied().unwrap_or_default();
        (in_general + 3.0 * sum) / (1.0 + 3.0 * count)
    }
}
