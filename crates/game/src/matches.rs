//! One match in progress: the rules, the faults so far and the record.

use crate::{Fault, Game, Input, Outbox, Record, Score, Seat, Seats, Setup};

/// What has just happened in a match.
pub struct Moment<'a, G: Game> {
    /// The game, after it happened.
    pub game: &'a G,
    /// What caused it; `None` at the start of the match.
    pub input: Option<&'a Input<G::Action>>,
    /// What the rules sent, and to whom.
    pub sent: &'a [(Seats, G::Event)],
    /// Whom the rules removed on their own account.
    pub expelled: &'a [(Seat, Fault)],
}

/// Someone who sees every moment of a match, secrets included.
pub trait Spectator<G: Game> {
    /// Whether the match that it watches keeps a [`Record`]. One that need never end must not.
    const WANTS_RECORD: bool = true;

    /// Sees one moment.
    fn watch(&mut self, moment: &Moment<'_, G>);
}

/// No one is watching.
impl<G: Game> Spectator<G> for () {
    fn watch(&mut self, _: &Moment<'_, G>) {}
}

impl<G: Game, F: FnMut(&Moment<'_, G>)> Spectator<G> for F {
    fn watch(&mut self, moment: &Moment<'_, G>) {
        self(moment);
    }
}

/// How a match ended for one seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Its match score.
    pub score: Score,
    /// Why it was taken out, if it was.
    pub fault: Option<Fault>,
}

/// A match in progress. After each input, [`Match::moment`] holds what is to be passed on.
pub struct Match<G: Game> {
    game: G,
    latest: Option<Input<G::Action>>,
    outbox: Outbox<G::Event>,
    faults: Vec<Option<Fault>>,
    record: Option<Record>,
}

impl<G: Game> Match<G> {
    /// Begins a match.
    pub fn start(setup: &Setup<G::Settings>) -> Self {
        let mut outbox = Outbox::default();
        let game = G::start(setup, &mut outbox);
        let faults = vec![None; setup.seats];
        Self { game, latest: None, outbox, faults, record: Some(Record::default()) }
    }

    /// Keeps the record only if it is `wanted`; otherwise [`finish`](Self::finish) gives an
    /// empty one.
    #[must_use]
    pub fn recording(self, wanted: bool) -> Self {
        Self { record: self.record.filter(|_| wanted), ..self }
    }

    /// The state of the game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Whether no one is awaited any more.
    pub fn is_over(&self) -> bool {
        self.game.awaiting().is_empty()
    }

    /// The seats that have not faulted.
    pub fn remaining(&self) -> Seats {
        Seats::all(self.faults.len()).iter().filter(|s| self.faults[s.index()].is_none()).collect()
    }

    /// Whether it is the moment for `seat` to say `action`, legal or not.
    pub fn hears(&self, seat: Seat, action: &G::Action) -> bool {
        self.game.awaiting().contains(seat)
            || self.game.listening().contains(seat) && self.game.interrupts(action)
    }

    /// Applies an action that the match [hears](Self::hears).
    #[inline]
    pub fn act(&mut self, seat: Seat, action: G::Action) -> Result<(), G::Violation> {
        self.outbox.clear();
        let idle = self.game.is_idle(seat, &action);
        self.game.act(seat, &action, &mut self.outbox)?;
        let input = Input::Act(seat, action);
        if !idle && let Some(record) = &mut self.record {
            record.push(&input);
        }
        self.note(input);
        Ok(())
    }

    /// Takes out `seats`, which are among those [remaining](Self::remaining).
    pub fn remove(&mut self, seats: Seats, fault: Fault) {
        self.outbox.clear();
        self.game.remove(seats, &fault, &mut self.outbox);
        for seat in seats.iter() {
            self.faults[seat.index()] = Some(fault.clone());
        }
        let input = Input::Remove(seats, fault);
        if let Some(record) = &mut self.record {
            record.push(&input);
        }
        self.note(input);
    }

    #[inline]
    fn note(&mut self, input: Input<G::Action>) {
        for (seat, fault) in &self.outbox.expelled {
            self.faults[seat.index()].get_or_insert_with(|| fault.clone());
        }
        self.latest = Some(input);
    }

    /// What the start, or the latest input, has brought about.
    #[inline]
    pub fn moment(&self) -> Moment<'_, G> {
        let Outbox { sent, expelled } = &self.outbox;
        Moment { game: &self.game, input: self.latest.as_ref(), sent, expelled }
    }

    /// Each seat's outcome, and the record that replays to them.
    pub fn finish(self) -> (Vec<Outcome>, Record) {
        let outcome = |(index, fault)| Outcome { score: self.game.score(Seat::at(index)), fault };
        let outcomes = self.faults.into_iter().enumerate().map(outcome).collect();
        (outcomes, self.record.unwrap_or_default())
    }
}

/// Why a record is not that of a whole match under the rules. Moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The bytes of this move are no input.
    #[error("move {0} of the record cannot be read")]
    Unreadable(usize),
    /// This move is by a seat that could not move, or comes after the end.
    #[error("move {0} of the record is out of turn")]
    OutOfTurn(usize),
    /// The rules refuse this move, for this reason.
    #[error("move {0} of the record breaks the rules: {1}")]
    Refused(usize, String),
    /// The record stops at this position.
    #[error("the record ends in {0}, before the match does")]
    Unfinished(String),
}

/// Plays `record` again under the rules, trusting nothing in it.
pub fn replay<G: Game>(
    setup: &Setup<G::Settings>,
    record: &Record,
    spectator: &mut impl Spectator<G>,
) -> Result<Vec<Outcome>, ReplayError> {
    let mut played = Match::<G>::start(setup);
    spectator.watch(&played.moment());
    for (number, input) in (1..).zip(record.inputs()) {
        match input.ok_or(ReplayError::Unreadable(number))? {
            _ if played.is_over() => return Err(ReplayError::OutOfTurn(number)),
            Input::Act(seat, action) if played.hears(seat, &action) => played
                .act(seat, action)
                .map_err(|violation| ReplayError::Refused(number, violation.to_string()))?,
            Input::Remove(seats, fault)
                if !seats.is_empty() && (seats - played.remaining()).is_empty() =>
            {
                played.remove(seats, fault);
            }
            _ => return Err(ReplayError::OutOfTurn(number)),
        }
        spectator.watch(&played.moment());
    }
    if !played.is_over() {
        return Err(ReplayError::Unfinished(played.game.position()));
    }
    Ok(played.finish().0)
}
