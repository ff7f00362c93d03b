//! Prices of pairs of clause types, in closed form.
//!
//! Making every variable true satisfies each clause with a positive literal, and making every one
//! false each clause with a negative literal. So a pair is worth 1 unless one type is all negative
//! and the other all positive. Then the first fails more often as more variables are true and the
//! second less often, both convexly, and the price is where the two chances cross.

use super::{Member, Price};
use crate::{ClausePair, ClauseType};

/// The lengths of an all-negative and an all-positive clause type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opposed {
    pub(crate) negative: u32,
    pub(crate) positive: u32,
}

impl Opposed {
    /// The pair as such, if it is one.
    pub(crate) fn of(pair: ClausePair) -> Option<Self> {
        let negative = pair.members().into_iter().find(|it| it.positive == 0)?.length;
        let positive = pair.members().into_iter().find(|it| it.positive == it.length)?.length;
        Some(Self { negative, positive })
    }

    /// The negative type, then the positive one.
    pub(crate) fn members(self) -> [ClauseType; 2] {
        [
            ClauseType { length: self.negative, positive: 0 },
            ClauseType { length: self.positive, positive: self.positive },
        ]
    }

    /// The chances that each fails when `trues` of `variables` are true.
    fn failures(self, trues: u32, variables: u32) -> [f64; 2] {
        [
            all_among(self.negative, trues, variables),
            all_among(self.positive, variables - trues, variables),
        ]
    }

    /// The buyer's best quality when the two types have these weights on all their tuples.
    pub(crate) fn peak(self, [negative, positive]: [f64; 2], variables: u32) -> f64 {
        let loss = |trues| {
            let failures = self.failures(trues, variables);
            (negative * failures[0] + positive * failures[1]) / (negative + positive)
        };
        1.0 - loss(first_where(variables, |trues| loss(trues + 1) >= loss(trues)))
    }

    /// The price, and the weights of the negative and the positive type.
    pub(crate) fn min_max(self, variables: u32) -> (f64, [f64; 2]) {
        let crossed = first_where(variables, |trues| {
            let [negative, positive] = self.failures(trues, variables);
            negative > positive
        });
        let [before, after] = [crossed - 1, crossed].map(|it| self.failures(it, variables));
        // These weights make the buyer indifferent between the two counts.
        let weights = shares([before[1] - after[1], after[0] - before[0]]);
        (1.0 - weights[0] * before[0] - weights[1] * before[1], weights)
    }

    fn limit(self) -> (f64, [f64; 2]) {
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..f64::MANTISSA_DIGITS {
            let bias = f64::midpoint(low, high);
            let crossed = power(bias, self.negative) > power(1.0 - bias, self.positive);
            *(if crossed { &mut high } else { &mut low }) = bias;
        }
        // These weights cancel the two slopes.
        let slopes = [f64::from(self.positive) * low, f64::from(self.negative) * (1.0 - low)];
        (1.0 - power(low, self.negative), shares(slopes))
    }
}

/// The price of a pair whose shorter type fits in `variables`.
pub(super) fn price(pair: ClausePair, variables: Option<u32>) -> Price {
    let both_fit = variables.is_none_or(|count| pair.longest() <= count);
    let Some(opposed) = Opposed::of(pair).filter(|_| both_fit) else {
        return Price { value: 1.0, weights: vec![(Member::Clause(pair.members()[0]), 1.0)] };
    };
    let (value, shares) = variables.map_or_else(|| opposed.limit(), |it| opposed.min_max(it));
    let weighted = opposed.members().map(Member::Clause).into_iter().zip(shares);
    let mut weights: Vec<_> = weighted.filter(|&(_, share)| share > 0.0).collect();
    weights.sort_by_key(|&(member, _)| member);
    Price { value, weights }
}

fn shares(weights: [f64; 2]) -> [f64; 2] {
    let sum = weights[0] + weights[1];
    if sum > 0.0 { weights.map(|weight| weight / sum) } else { [0.5; 2] }
}

/// The first number below `end` for which `holds`, which stays true from there on; else `end`.
pub(crate) fn first_where(end: u32, holds: impl Fn(u32) -> bool) -> u32 {
    let (mut low, mut high) = (0, end);
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    low
}

/// The chance that `drawn` distinct variables of `all` are all among `some` of them.
fn all_among(drawn: u32, some: u32, all: u32) -> f64 {
    if drawn > some {
        return 0.0;
    }
    // The drawn must miss the rest, or equally the rest the drawn: take the shorter product.
    let (few, many) = (drawn.min(all - some), drawn.max(all - some));
    let mut chance = 1.0;
    for taken in 0..few {
        chance *= f64::from(all - many - taken) / f64::from(all - taken);
        if chance < f64::MIN_POSITIVE {
            return 0.0;
        }
    }
    chance
}

/// Like `f64::powi`, whose last bits may differ between machines.
pub(super) fn power(base: f64, exponent: u32) -> f64 {
    (0..u32::BITS - exponent.leading_zeros())
        .rev()
        .fold(1.0, |power, bit| power * power * if exponent >> bit & 1 == 1 { base } else { 1.0 })
}
