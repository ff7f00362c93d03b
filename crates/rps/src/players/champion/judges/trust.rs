//! Belief in one of many explanations, of an opponent that may switch between them.

use crate::players::champion::lanes::Lanes;

/// How quickly a reputation follows belief.
const REPUTATION_RATE: Lanes = Lanes::all(0.01);
/// The share of all reputation that is spread evenly, so that a newcomer has a chance.
const OPENNESS: Lanes = Lanes::all(0.2);

/// The weight of one explanation. Those of all explanations sum to 1.
#[derive(Clone, Copy)]
pub(super) struct Trust {
    /// The chance that it holds now.
    pub(super) belief: Lanes,
    /// Its belief over the last hundred rounds or so. An opponent that switches mostly goes back
    /// to something that it has done before.
    reputation: Lanes,
}

impl Trust {
    pub(super) fn new(prior: Lanes) -> Self {
        Self { belief: prior, reputation: prior }
    }

    /// Takes on the belief that Bayes' rule gives, and allows for the chance of a `switch`.
    #[inline]
    pub(super) fn update(&mut self, posterior: Lanes, prior: Lanes, switch: Lanes) {
        let deserved = posterior.towards(prior, OPENNESS);
        self.reputation = self.reputation.towards(deserved, REPUTATION_RATE);
        self.belief = posterior.towards(self.reputation, switch);
    }
}
