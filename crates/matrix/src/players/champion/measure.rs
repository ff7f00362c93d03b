//! Ways to sum up a strategy in one number.

use super::concern::Concern;
use super::outlook::{Belief, Outlook};
use super::scores::{Scores, each};

/// What a share of 1 is worth beside a payoff, in units.
const WHOLE_SHARE: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    Mean(Concern),
    Worst(Concern),
    Best(Concern),
    /// Halfway between the worst and the best.
    Midrange(Concern),
    /// What it brings if the others play as believed.
    Reply(Concern, Belief),
    Median,
    /// The first, second or third.
    Quartile(usize),
    Losses,
    Spread,
    Wins,
    Gains,
    /// The most that another strategy could have paid more.
    Regret,
}

impl Measure {
    pub(super) fn of(self, outlook: &Outlook, rival: usize) -> Scores {
        let (survey, profile) = (outlook.survey, &outlook.survey.profiles[rival]);
        match self {
            Self::Mean(concern) => profile.mean.map(|worths| worths[concern as usize]),
            Self::Worst(concern) => profile.worst.map(|worths| worths[concern as usize]),
            Self::Best(concern) => profile.best.map(|worths| worths[concern as usize]),
            Self::Midrange(concern) => each(|at| {
                profile.worst[at][concern as usize].midpoint(profile.best[at][concern as usize])
            }),
            Self::Reply(Concern::Own, belief) => {
                survey.along(outlook.expected(belief), rival, |row| row[rival].into())
            }
            Self::Reply(concern, belief) => survey.along(outlook.expected(belief), rival, |row| {
                Concern::worths(row, rival, survey.me)[concern as usize]
            }),
            Self::Median => profile.median,
            Self::Quartile(which) => profile.quartiles[which - 1],
            Self::Losses => profile.losses,
            Self::Spread => profile.spread,
            Self::Wins => profile.wins.map(|share| share * WHOLE_SHARE * survey.unit),
            Self::Gains => profile.gains.map(|share| share * WHOLE_SHARE * survey.unit),
            Self::Regret => profile.regret.map(|regrets| {
                let paid = regrets.iter().zip(&outlook.bonuses[rival]).map(|(a, b)| a + b);
                paid.take(survey.strategies(rival)).fold(f64::MIN, f64::max)
            }),
        }
    }
}
