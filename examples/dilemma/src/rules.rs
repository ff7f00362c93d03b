//! The rules: both choose in secret, and each is paid by the pair of choices.

use std::ops::RangeInclusive;

use gamehall_game::{
    Context, Fault, Game, Outbox, Score, Seat, Seats, SettingsError, Setup, Violation,
};
use serde::{Deserialize, Serialize};

const MOST_ROUNDS: u32 = 1_000_000;

/// The `[dilemma]` table of a tournament file.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// How many rounds a match has.
    pub rounds: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { rounds: 200 }
    }
}

/// A player's choice in one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// Pays 3 if the other cooperates too, else nothing.
    Cooperate,
    /// Pays 5 if the other cooperates, else 1.
    Defect,
}

/// What a player is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A round begins: choose.
    Go,
    /// The opponent made this move.
    Saw(Move),
    /// The match is over.
    End,
}

/// Every move is legal, so no violation can exist.
#[derive(Debug, thiserror::Error)]
pub enum Never {}

impl Violation for Never {}

/// A match in progress.
#[derive(Debug)]
pub struct Dilemma {
    rounds: u32,
    round: u32,
    chosen: [Option<Move>; 2],
    pub(crate) earned: [i64; 2],
    faulted: Seats,
    awaiting: Seats,
}

const BOTH: Seats = Seats::all(2);

impl Game for Dilemma {
    const NAME: &'static str = "dilemma";
    const SEATS: RangeInclusive<usize> = 2..=2;

    type Options = Settings;
    type Settings = Settings;
    type Action = Move;
    type Event = Event;
    type Violation = Never;

    fn configure(options: Settings, _: Context<'_>) -> Result<Settings, SettingsError> {
        match options.rounds {
            1..=MOST_ROUNDS => Ok(options),
            _ => Err(SettingsError::new("rounds", format!("must be from 1 to {MOST_ROUNDS}"))),
        }
    }

    fn start(setup: &Setup<Settings>, out: &mut Outbox<Event>) -> Self {
        out.send(BOTH, Event::Go);
        let (rounds, faulted) = (setup.settings.rounds, Seats::NONE);
        Self { rounds, round: 1, chosen: [None; 2], earned: [0; 2], faulted, awaiting: BOTH }
    }

    fn awaiting(&self) -> Seats {
        self.awaiting
    }

    fn act(&mut self, seat: Seat, choice: &Move, out: &mut Outbox<Event>) -> Result<(), Never> {
        self.chosen[seat.index()] = Some(*choice);
        self.settle(seat.into(), out);
        Ok(())
    }

    fn remove(&mut self, seats: Seats, _: &Fault, out: &mut Outbox<Event>) {
        self.faulted = self.faulted | seats;
        self.settle(seats, out);
    }

    fn score(&self, seat: Seat) -> Score {
        Score::whole(self.earned[seat.index()])
    }

    fn question(&self) -> u64 {
        self.round.into()
    }

    fn position(&self) -> String {
        format!("round {}", self.round)
    }

    fn expected(&self, _: Seat) -> String {
        "C or D".to_owned()
    }
}

impl Dilemma {
    /// Ends the round once both have answered or faulted, so that who was quicker never matters.
    fn settle(&mut self, done: Seats, out: &mut Outbox<Event>) {
        self.awaiting = self.awaiting - done;
        if !self.awaiting.is_empty() {
            return;
        }
        let ([Some(first), Some(second)], Seats::NONE) = (self.chosen, self.faulted) else {
            // Whoever is left is paid as if both had cooperated to the end.
            let unplayed = i64::from(self.rounds - self.round + 1);
            for seat in (BOTH - self.faulted).iter() {
                self.earned[seat.index()] += unplayed * payoff(Move::Cooperate, Move::Cooperate);
            }
            return out.send(BOTH, Event::End);
        };
        for (index, (own, other)) in [(first, second), (second, first)].into_iter().enumerate() {
            self.earned[index] += payoff(own, other);
            out.send(Seat::at(index), Event::Saw(other));
        }
        if self.round == self.rounds {
            return out.send(BOTH, Event::End);
        }
        (self.round, self.chosen, self.awaiting) = (self.round + 1, [None; 2], BOTH);
        out.send(BOTH, Event::Go);
    }
}

fn payoff(own: Move, other: Move) -> i64 {
    match (own, other) {
        (Move::Defect, Move::Cooperate) => 5,
        (Move::Cooperate, Move::Cooperate) => 3,
        (Move::Defect, Move::Defect) => 1,
        (Move::Cooperate, Move::Defect) => 0,
    }
}
