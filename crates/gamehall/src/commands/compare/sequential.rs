//! A sequential test of whether a mean of values in [0, 1] is above, below or near one half.
//!
//! Each claim about the mean is tested by betting against it. If the claim is true, no way of
//! betting makes the expected wealth grow, so by Ville's inequality the wealth *ever* reaches
//! 1 / risk with a chance of at most that risk. The test may therefore look after every value,
//! and assumes nothing about their distribution.

use serde::Serialize;

/// The chance that one true claim is ever rejected.
pub(super) const RISK: f64 = 0.025;

/// The shares of its wealth that each gambler stakes. Bold ones settle a clear case quickly, and
/// timid ones a narrow case at all.
const STAKES: [f64; 5] = [0.05, 0.12, 0.25, 0.5, 0.9];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Verdict {
    A,
    B,
    #[serde(rename = "close")]
    Close,
}

/// Bets against the claim that a mean is at most `bound`.
struct Gamblers {
    bound: f64,
    wealth: [f64; STAKES.len()],
    have_won: bool,
}

impl Gamblers {
    fn against(bound: f64) -> Self {
        Self { bound, wealth: [1.0; STAKES.len()], have_won: false }
    }

    /// Settles the bets on one value, and says whether the claim has been rejected by now.
    fn reject(&mut self, value: f64) -> bool {
        for (wealth, stake) in self.wealth.iter_mut().zip(STAKES) {
            *wealth *= 1.0 + stake * (value / self.bound - 1.0);
        }
        self.have_won |= self.wealth.iter().sum::<f64>() / STAKES.len() as f64 >= 1.0 / RISK;
        self.have_won
    }
}

pub(super) struct Test {
    /// For A and for B: against "it earns at most half".
    is_ahead: [Gamblers; 2],
    /// For A and for B: against "it earns at most half, less the margin".
    keeps_up: [Gamblers; 2],
}

impl Test {
    /// A test that calls two players close once neither earns more than a half plus `margin`.
    pub(super) fn new(margin: f64) -> Self {
        let both = |bound| [bound; 2].map(Gamblers::against);
        Self { is_ahead: both(0.5), keeps_up: both(0.5 - margin) }
    }

    /// Takes A's share of the points of one more trial, and gives the verdict once there is one.
    pub(super) fn observe(&mut self, share: f64) -> Option<Verdict> {
        let settle = |[a, b]: &mut [Gamblers; 2]| [a.reject(share), b.reject(1.0 - share)];
        match (settle(&mut self.is_ahead), settle(&mut self.keeps_up)) {
            ([true, _], _) => Some(Verdict::A),
            ([_, true], _) => Some(Verdict::B),
            (_, [true, true]) => Some(Verdict::Close),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use gamehall_game::Chance;

    use super::*;

    const RUNS: u64 = 2000;

    /// The shares of the verdicts A, B and close over many runs, where `trial` gives A's share.
    fn rates(trial: impl Fn(&mut Chance) -> f64) -> [f64; 3] {
        let mut rates = [0.0; 3];
        for seed in 0..RUNS {
            let (mut test, mut chance) = (Test::new(0.1), Chance::new(seed));
            let verdict = (0..100_000).find_map(|_| test.observe(trial(&mut chance))).unwrap();
            rates[verdict as usize] += 1.0 / RUNS as f64;
        }
        rates
    }

    fn coin(chance: &mut Chance, heads: f64) -> f64 {
        f64::from(chance.fraction() < heads)
    }

    #[test]
    fn equals_are_seldom_told_apart() {
        let independent = rates(|chance| (coin(chance, 0.5) + coin(chance, 0.5)) / 2.0);
        let alike = rates(|chance| coin(chance, 0.5));
        let skewed = rates(|chance| coin(chance, 0.8) * 0.625);
        for [a, b, _] in [independent, alike, skewed] {
            assert!(a <= RISK && b <= RISK, "{a} {b}");
        }
    }

    #[test]
    fn a_player_ahead_by_the_margin_is_seldom_missed() {
        let [a, ..] = rates(|chance| (coin(chance, 0.6) + coin(chance, 0.6)) / 2.0);
        let [_, b, _] = rates(|chance| coin(chance, 0.4));
        assert!(a >= 1.0 - RISK && b >= 1.0 - RISK, "{a} {b}");
    }

    #[test]
    fn clear_cases_end_quickly() {
        let trials = |share| {
            let mut test = Test::new(0.1);
            (1..).find_map(|count| Some((test.observe(share)?, count))).unwrap()
        };
        assert_eq!(
            [1.0, 0.0, 0.5].map(trials),
            [(Verdict::A, 8), (Verdict::B, 8), (Verdict::Close, 26)]
        );
    }
}
