//! When to stop trusting the forecast, and play at random, which no one can beat.
//!
//! An opponent who cannot see our random numbers gains nothing, on average, from a random round.
//! Advice is followed only on credit. So over `n` rounds the champion's expected loss is at most
//! `FIRST_CREDIT + n * ALLOWANCE`, even to an opponent who knows all of this code.

const FIRST_CREDIT: f32 = 30.0;
/// Credit for each round, so that advice is never given up for good.
const ALLOWANCE: f32 = 0.02;
/// Winnings beyond this are put by, and never gambled again.
const MOST_CREDIT: f32 = 45.0;
/// With this much credit, advice is followed when its form is above zero.
const EVEN_CREDIT: f32 = 15.0;
/// How much credit makes up for one point of form.
const CREDIT_PER_FORM: f32 = 3.0;
const FORM_DECAY: f32 = 0.95;

#[derive(Debug)]
pub(super) struct Caution {
    /// What the advice has gained lately, followed or not. It tells quickly when the opponent has
    /// seen through us, and when that is over.
    form: f32,
    /// What may still be lost by following advice. Form alone would not do: an opponent could let
    /// the advice win whenever it is not followed.
    credit: f32,
}

impl Default for Caution {
    fn default() -> Self {
        Self { form: 0.0, credit: FIRST_CREDIT }
    }
}

impl Caution {
    /// The less credit is left, the better the form must be.
    pub(super) fn trusts_advice(&self) -> bool {
        self.credit >= 1.0 && self.credit + CREDIT_PER_FORM * self.form > EVEN_CREDIT
    }

    pub(super) fn learn(&mut self, gain_of_advice: f32, was_followed: bool) {
        self.form = self.form * FORM_DECAY + gain_of_advice;
        let winnings = if was_followed { gain_of_advice } else { 0.0 };
        self.credit = (self.credit + winnings + ALLOWANCE).min(MOST_CREDIT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What following the advice earns in 1,000 rounds, given its gain when it is or is not followed.
    fn earnings(caution: &mut Caution, gain: impl Fn(bool) -> f32) -> f32 {
        let round = |_| {
            let followed = caution.trusts_advice();
            caution.learn(gain(followed), followed);
            if followed { gain(followed) } else { 0.0 }
        };
        (0..1000).map(round).sum()
    }

    #[test]
    fn bad_advice_is_soon_dropped_and_good_advice_soon_taken_up_again() {
        let mut caution = Caution::default();
        assert!(earnings(&mut caution, |_| -1.0) >= -5.0);
        assert!(earnings(&mut caution, |_| 1.0) >= 980.0);
        assert!(earnings(&mut caution, |_| -1.0) >= -25.0);
    }

    #[test]
    fn advice_that_wins_only_while_it_is_ignored_loses_no_more_than_the_credit() {
        let baited = |followed| if followed { -1.0 } else { 1.0 };
        assert!(earnings(&mut Caution::default(), baited) >= -50.0);
    }
}
