//! The chance that a relation holds, as a cubic in the share of true variables.

use crate::Relation;
use crate::zero_sum::ZeroSum;

/// The search ends when the seller's and the buyer's bounds are this close.
const GAP: f64 = 2e-13;
/// The gap shrinks about fourfold with each reply, so this is far more than any type needs.
const MOST_REPLIES: usize = 120;

/// How many rows with 0, 1, 2 and 3 true arguments hold, in a relation or a mixture of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Curve([f64; 4]);

impl Curve {
    pub(crate) fn of(Relation(rows): Relation) -> Self {
        Self([0b1, 0b1_0110, 0b110_1000, 0b1000_0000].map(|mask| (rows & mask).count_ones().into()))
    }

    /// The average of the curves under these weights.
    pub(crate) fn mixture(weighted: impl IntoIterator<Item = (Self, f64)>) -> Self {
        let (mut sums, mut total) = ([0.0; 4], 0.0);
        for (Self(counts), weight) in weighted {
            sums = std::array::from_fn(|trues| sums[trues] + weight * counts[trues]);
            total += weight;
        }
        Self(sums.map(|sum| sum / total))
    }

    /// Whether a seller always does as well with this curve as with `other`.
    pub(crate) fn is_never_above(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(&own, other)| own <= other)
    }

    /// The coefficient of `abc` when the relation is written as a polynomial.
    pub(crate) fn cubic_term(self) -> f64 {
        let [none, one, two, all] = self.0;
        all - two + one - none
    }

    /// The chance on three distinct variables of `variables`, of which the share `x` are true.
    pub(crate) fn at(self, x: f64, variables: Option<u32>) -> f64 {
        let ([none, one, two, all], step, y) = (self.0, step(variables), 1.0 - x);
        let mostly_false = y * (y - step) * (none * (y - 2.0 * step) + one * x);
        let mostly_true = x * (x - step) * (all * (x - 2.0 * step) + two * y);
        ((mostly_false + mostly_true) / ((1.0 - step) * (1.0 - 2.0 * step))).clamp(0.0, 1.0)
    }

    /// The buyer's best share of true variables, and the chance there.
    pub(crate) fn peak(self, variables: Option<u32>) -> (f64, f64) {
        let mut best = (0.0, self.0[0]);
        let mut consider = |x: f64| {
            let chance = self.at(x, variables);
            if chance > best.1 {
                best = (x, chance);
            }
        };
        consider(1.0);
        // A root that does not exist is NaN or infinite, and so is out of range.
        for x in self.turning_points(step(variables)).into_iter().filter(|&x| 0.0 < x && x < 1.0) {
            match variables.map(f64::from) {
                None => consider(x),
                Some(n) => {
                    [(x * n).floor() / n, (x * n).ceil() / n].into_iter().for_each(&mut consider)
                }
            }
        }
        best
    }

    /// The roots of the derivative, by the form of the quadratic formula that does not cancel.
    fn turning_points(self, step: f64) -> [f64; 2] {
        let [none, one, two, _] = self.0;
        let linear = one - 3.0 * none;
        let square = (two - 2.0 * one + 3.0 * none) / (1.0 - step);
        let cube = self.cubic_term() / ((1.0 - step) * (1.0 - 2.0 * step));
        // The curve is none + linear x + square x (x - step) + cube x (x - step) (x - 2 step).
        let a = 3.0 * cube;
        let b = 2.0 * square - 6.0 * step * cube;
        let c = linear - step * square + 2.0 * step * step * cube;
        let q = -0.5 * (b + (b * b - 4.0 * a * c).sqrt().copysign(b));
        [q / a, c / q]
    }
}

/// One variable's share of all.
fn step(variables: Option<u32>) -> f64 {
    variables.map_or(0.0, |count| 1.0 / f64::from(count))
}

/// The lowest peak of any mixture of `curves`, and that mixture's weights.
///
/// Cutting planes: the seller mixes against the replies known so far, and the peak of that mixture
/// is the buyer's next reply.
pub(crate) fn min_max(curves: &[Curve], variables: Option<u32>) -> (f64, Vec<f64>) {
    // Starting from the best single curve keeps the answer simple where nothing beats it.
    let peaks = curves.iter().map(|curve| curve.peak(variables)).enumerate();
    let (single, (mut reply, mut value)) =
        peaks.min_by(|a, b| a.1.1.total_cmp(&b.1.1)).expect("a type has a member");
    let mut best: Vec<f64> = (0..curves.len()).map(|index| (index == single).into()).collect();
    let mut game = ZeroSum::new(curves.len());
    for _ in 0..MOST_REPLIES {
        game.add_reply(|option| curves[option].at(reply, variables));
        if value - game.value() < GAP {
            break;
        }
        let weights = game.weights();
        let mixture = Curve::mixture(curves.iter().copied().zip(weights.iter().copied()));
        let (next, peak) = mixture.peak(variables);
        if peak < value {
            (value, best) = (peak, weights);
        }
        if std::mem::replace(&mut reply, next) == next {
            break;
        }
    }
    (value, best)
}
