//! The rules by which a rival might score its strategies, and how likely each is at first.

use std::cmp::Reverse;

use super::concern::Concern;
use super::measure::Measure;
use super::outlook::{Belief, Outlook};
use super::scores::{Scores, each, favourite, only};
use crate::{Cell, MAX_STRATEGIES};

/// A score, in units, that no offer outweighs.
const DECISIVE: f64 = 1e4;
/// What a habit is worth to its owner, in units.
const HABIT: f64 = 8.0;

/// How a rival scores its strategies, before it adds what it is offered for them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rule {
    /// It has no preference.
    Indifferent,
    Seeks(Measure),
    Avoids(Measure),
    /// It plays its part of an equilibrium or, if there is none, seeks the measure.
    Equilibrium(Selection, Measure),
    /// It plays the second best.
    Shuns(Measure),
    /// It plays the first strategy that reaches so many units or, if none does, the best.
    Settles(Measure, f64),
    Follows(Habit),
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

impl Rule {
    /// The rules of the built-in players, with their prior weights.
    pub(super) const FAMILIAR: [(Self, f64); 5] = [
        (Self::Indifferent, 24.0),
        (Self::Seeks(Measure::Mean(Concern::Own)), 44.0),
        (Self::Seeks(Measure::Worst(Concern::Own)), 20.0),
        (Self::Seeks(Measure::Reply(Concern::Own, Belief::Level1)), 20.0),
        (Self::Equilibrium(Selection::HighestTotal, Measure::Mean(Concern::Own)), 20.0),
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
        for measure in [Median, Quartile(1), Quartile(2), Quartile(3), Losses, Spread, Wins, Gains]
        {
            list(Self::Seeks(measure), 0.2);
            list(Self::Avoids(measure), 0.1);
        }
        for measure in [Mean(Own), Worst(Own), Best(Own)] {
            list(Self::Shuns(measure), 0.1);
        }
        for (measure, enough) in
            [(Mean(Own), 0.0), (Mean(Own), 2.0), (Mean(Own), 5.0), (Worst(Own), 0.0)]
        {
            list(Self::Settles(measure, enough), 0.1);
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

    /// Whether it depends on what the other players are expected to do.
    pub(super) fn is_strategic(self) -> bool {
        use Measure::Reply;
        matches!(self, Self::Equilibrium(..) | Self::Seeks(Reply(..)) | Self::Avoids(Reply(..)))
    }

    pub(super) fn scores(self, outlook: &Outlook, rival: usize) -> Scores {
        let (unit, strategies) = (outlook.survey.unit, outlook.survey.strategies(rival));
        let paid = |measure: Measure| {
            let scores = measure.of(outlook, rival);
            each(|at| scores[at] + outlook.bonuses[rival][at])
        };
        match self {
            Self::Indifferent => Scores::default(),
            Self::Seeks(measure) => measure.of(outlook, rival),
            Self::Avoids(measure) => measure.of(outlook, rival).map(|score| -score),
            Self::Equilibrium(selection, otherwise) => match selection.of(outlook, rival) {
                Some(cell) => only(cell[rival], DECISIVE * unit),
                None => otherwise.of(outlook, rival),
            },
            Self::Shuns(measure) => {
                let mut scores = paid(measure);
                scores[favourite(&scores[..strategies])] = f64::MIN;
                only(favourite(&scores[..strategies]), DECISIVE * unit)
            }
            Self::Settles(measure, enough) => {
                let scores = paid(measure).map(|score| score.min((enough * unit).round()));
                only(favourite(&scores[..strategies]), DECISIVE * unit)
            }
            Self::Follows(habit) => only(habit.of(outlook, rival), HABIT * unit),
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
