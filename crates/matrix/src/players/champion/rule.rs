//! The ways in which a rival might choose: a rule that scores its strategies, and a regard for
//! what it is offered. The two catalogues say how likely each is before anything has been seen.

use std::cmp::Reverse;

use super::outlook::{Belief, Outlook};
use super::scores::{Scores, each, only};
use super::survey::Concern;
use crate::{Cell, MAX_STRATEGIES};

/// A score, in units, that no offer outweighs.
const DECISIVE: f64 = 1e4;
/// What a habit is worth to its owner, in units.
const HABIT: f64 = 8.0;
/// What a share of 1 is worth beside a payoff, in units.
const WHOLE_SHARE: f64 = 40.0;

/// How a rival scores its strategies, before it adds what it is offered for them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rule {
    /// It has no preference.
    Indifferent,
    Seeks(Measure),
    Avoids(Measure),
    /// It plays its part of an equilibrium or, if there is none, seeks the measure.
    Equilibrium(Selection, Measure),
    Follows(Habit),
}

/// A way to sum up a strategy in one number.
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
    Spread,
    Wins,
    Gains,
    /// The most that another strategy could have paid more.
    Regret,
}

/// Which of several equilibria a rival goes for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Selection {
    HighestTotal,
    BestForItself,
    First,
}

/// A choice that takes no notice of the payoffs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Habit {
    /// This strategy, or the last if it has fewer.
    Always(usize),
    Middle,
    /// The number of games played, plus this, counted round its strategies.
    Clock(usize),
    /// What a player played last, plus a step, counted round its strategies.
    After(usize, usize),
    /// What a player played last, or the last strategy if it has fewer.
    Copies(usize),
}

/// What a rival makes of the amounts that it is offered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Regard {
    Ignores,
    /// It adds so many times the amount to a strategy's score.
    Weighs(f64),
    /// It takes the highest offer if that reaches so many units, and otherwise ignores them.
    Takes(f64),
}

impl Rule {
    /// The rules of the built-in players, with their prior weights.
    pub(super) const FAMILIAR: [(Self, f64); 5] = [
        (Self::Indifferent, 12.0),
        (Self::Seeks(Measure::Mean(Concern::Own)), 22.0),
        (Self::Seeks(Measure::Worst(Concern::Own)), 10.0),
        (Self::Seeks(Measure::Reply(Concern::Own, Belief::Level1)), 10.0),
        (Self::Equilibrium(Selection::HighestTotal, Measure::Mean(Concern::Own)), 10.0),
    ];

    /// Every rule that is considered for `rival`, with its prior weight.
    pub(super) fn catalogue(rival: usize, players: usize) -> Vec<(Self, f64)> {
        use {Concern::*, Measure::*};
        let mut rules = Self::FAMILIAR.to_vec();
        let mut list = |rule: Self, weight: f64| {
            if rules.iter().all(|&(listed, _)| listed != rule) {
                rules.push((rule, weight));
            }
        };

        list(Self::Seeks(Best(Own)), 3.0);
        list(Self::Seeks(Best(Total)), 1.5);
        list(Self::Seeks(Mean(Total)), 1.5);
        list(Self::Avoids(Regret), 1.0);
        for concern in Concern::ALL {
            for measure in [Mean, Worst, Best, Midrange, |concern| Reply(concern, Belief::Level1)] {
                list(Self::Seeks(measure(concern)), 0.2);
                list(Self::Avoids(measure(concern)), 0.1);
            }
        }
        for measure in [Median, Spread, Wins, Gains] {
            list(Self::Seeks(measure), 0.2);
            list(Self::Avoids(measure), 0.1);
        }
        for belief in Belief::ALL {
            list(Self::Seeks(Reply(Own, belief)), 0.4);
        }
        for selection in [Selection::HighestTotal, Selection::BestForItself, Selection::First] {
            list(Self::Equilibrium(selection, Mean(Own)), 0.2);
            list(Self::Equilibrium(selection, Worst(Own)), 0.2);
        }

        let habits = (0..MAX_STRATEGIES).map(Habit::Always).chain([Habit::Middle]);
        let cycles = [Habit::Clock(0), Habit::Clock(1), Habit::After(rival, 1)];
        let copies = (0..players).flat_map(|who| [Habit::After(who, 0), Habit::Copies(who)]);
        list(Self::Follows(Habit::Always(0)), 1.5);
        habits.chain(cycles).chain(copies).for_each(|habit| list(Self::Follows(habit), 0.2));
        rules
    }

    pub(super) fn scores(self, outlook: &Outlook, rival: usize) -> Scores {
        let unit = outlook.survey.unit;
        match self {
            Self::Indifferent => Scores::default(),
            Self::Seeks(measure) => measure.of(outlook, rival),
            Self::Avoids(measure) => measure.of(outlook, rival).map(|score| -score),
            Self::Equilibrium(selection, otherwise) => match selection.of(outlook, rival) {
                Some(cell) => only(cell[rival], DECISIVE * unit),
                None => otherwise.of(outlook, rival),
            },
            Self::Follows(habit) => only(habit.of(outlook, rival), HABIT * unit),
        }
    }
}

impl Measure {
    fn of(self, outlook: &Outlook, rival: usize) -> Scores {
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

impl Selection {
    fn of<'a>(self, outlook: &'a Outlook, rival: usize) -> Option<&'a Cell> {
        let (table, mut cells) = (&outlook.survey.table, outlook.equilibria().iter());
        let total = |cell: &Cell| table.at(cell).iter().copied().map(i64::from).sum::<i64>();
        let own = |cell: &Cell| {
            let bonus = outlook.bonuses[rival][cell[rival]] as i64;
            bonus.saturating_add(table.at(cell)[rival].into())
        };
        match self {
            Self::HighestTotal => cells.max_by_key(|cell| (total(cell), Reverse(cell[rival]))),
            Self::BestForItself => cells.max_by_key(|cell| (own(cell), Reverse(cell[rival]))),
            Self::First => cells.next(),
        }
    }
}

impl Habit {
    fn of(self, outlook: &Outlook, rival: usize) -> usize {
        let (past, strategies) = (&outlook.survey.past, outlook.survey.strategies(rival));
        match self {
            Self::Always(strategy) => strategy.min(strategies - 1),
            Self::Middle => strategies / 2,
            Self::Clock(offset) => (past.games + offset) % strategies,
            Self::After(player, step) => (past.previous[player] + step) % strategies,
            Self::Copies(player) => past.previous[player].min(strategies - 1),
        }
    }
}

impl Regard {
    const CATALOGUE: [(Self, f64); 13] = [
        (Self::Ignores, 0.3),
        (Self::Weighs(1.0), 0.44),
        (Self::Weighs(0.25), 0.02),
        (Self::Weighs(0.5), 0.03),
        (Self::Weighs(1.5), 0.02),
        (Self::Weighs(2.0), 0.03),
        (Self::Weighs(4.0), 0.02),
        (Self::Weighs(-1.0), 0.01),
        (Self::Takes(0.0), 0.06),
        (Self::Takes(3.0), 0.02),
        (Self::Takes(5.0), 0.02),
        (Self::Takes(7.0), 0.01),
        (Self::Takes(10.0), 0.02),
    ];

    /// Every regard that is considered under `rule`, with its prior probability.
    pub(super) fn catalogue(rule: Rule) -> impl Iterator<Item = (Self, f64)> {
        // One who has a familiar rule most likely has the regard that goes with it.
        let usual = if rule == Rule::Indifferent { Self::Ignores } else { Self::Weighs(1.0) };
        let is_familiar = Rule::FAMILIAR.iter().any(|&(familiar, _)| familiar == rule);
        let pull = if is_familiar { 0.6 } else { 0.0 };
        Self::CATALOGUE.into_iter().map(move |(regard, prior)| {
            (regard, prior * (1.0 - pull) + if regard == usual { pull } else { 0.0 })
        })
    }

    /// Whether the rival reasons about the game with the offers in it, or without them.
    pub(super) fn sees_offers(self) -> bool {
        matches!(self, Self::Weighs(_))
    }

    pub(super) fn apply(self, scores: &Scores, bonus: &Scores, unit: f64) -> Scores {
        match self {
            Self::Ignores => *scores,
            Self::Weighs(weight) => each(|at| scores[at] + weight * bonus[at]),
            Self::Takes(least) => each(|at| {
                let tempts = bonus[at] >= (least * unit).round();
                scores[at] + if tempts { bonus[at] * DECISIVE * DECISIVE } else { 0.0 }
            }),
        }
    }
}
