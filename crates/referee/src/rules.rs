//! A game with its settings, ready to play and to replay.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use gamehall_game::{
    Hosted, Input, Moment, Outcome, Record, ReplayError, Seat, Setup, printable, replay,
};

use crate::entrant::seat_all;
use crate::{Clocks, Conditions, Entrant, Halt, Played, Rulebook, drive};

/// A game and its validated settings, with the type erased. It is cheap to clone.
///
/// Its methods take a `Setup<()>`: all of a match's setup but the settings.
#[derive(Clone)]
pub struct Rules {
    rulebook: Rulebook,
    game: Arc<dyn AnyRules>,
}

impl Rules {
    /// The game `G` under `settings`.
    pub fn new<G: Hosted>(settings: G::Settings) -> Self {
        Self { rulebook: Rulebook::of::<G>(), game: Arc::new(Erased::<G>(settings)) }
    }

    /// The game.
    pub fn rulebook(&self) -> Rulebook {
        self.rulebook
    }

    /// The settings as a JSON object, which [`Rulebook::restore`] reads.
    pub fn settings(&self) -> serde_json::Value {
        self.game.settings()
    }

    /// The settings, if the game is `G`.
    pub fn settings_of<G: Hosted>(&self) -> Option<&G::Settings> {
        (&*self.game as &dyn Any).downcast_ref().map(|Erased::<G>(settings)| settings)
    }

    /// Plays one match between `entrants`, given in seat order. Nothing of a program outlives it.
    pub fn play(
        &self,
        setup: &Setup<()>,
        entrants: &[Entrant],
        conditions: &Conditions<'_>,
    ) -> Result<Played, Halt> {
        self.game.play(setup, entrants, conditions)
    }

    /// The outcomes that the rules give to `record`.
    pub fn replay(&self, setup: &Setup<()>, record: &Record) -> Result<Vec<Outcome>, ReplayError> {
        self.game.replay(setup, record, Lens::Blind)
    }

    /// Replays `record`, giving `line` each printable line of its story, faults included.
    /// `names` are the players', in seat order.
    pub fn narrate(
        &self,
        setup: &Setup<()>,
        record: &Record,
        names: &[String],
        mut line: impl FnMut(&str),
    ) -> Result<Vec<Outcome>, ReplayError> {
        self.game.replay(setup, record, Lens::Narration(names, &mut line))
    }

    /// Replays `record`, giving `frame` each step that the game's viewer draws.
    pub fn frames(
        &self,
        setup: &Setup<()>,
        record: &Record,
        mut frame: impl FnMut(serde_json::Value),
    ) -> Result<Vec<Outcome>, ReplayError> {
        self.game.replay(setup, record, Lens::Frames(&mut frame))
    }

    /// Replays `record`, giving `line` what `seat` was told (after `<`) and what it said (after
    /// `>`), in the protocol's own spelling, up to its fault if it has one.
    pub fn exchange(
        &self,
        setup: &Setup<()>,
        record: &Record,
        seat: Seat,
        mut line: impl FnMut(&str),
    ) -> Result<Vec<Outcome>, ReplayError> {
        self.game.replay(setup, record, Lens::Exchange(Some(seat), &mut line))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.rulebook.name()).field(&self.settings()).finish()
    }
}

/// What a replay is watched for.
enum Lens<'a> {
    Blind,
    Narration(&'a [String], &'a mut dyn FnMut(&str)),
    Frames(&'a mut dyn FnMut(serde_json::Value)),
    /// The seat, until it faults.
    Exchange(Option<Seat>, &'a mut dyn FnMut(&str)),
}

impl Lens<'_> {
    fn watch<G: Hosted>(&mut self, moment: &Moment<'_, G>) {
        match self {
            Self::Blind => {}
            Self::Narration(names, line) => {
                story(moment, names).iter().for_each(|text| line(&printable(text)));
            }
            Self::Frames(frame) => G::frame(moment).into_iter().for_each(frame),
            Self::Exchange(seat, line) => {
                if let Some(Input::Remove(removed, _)) = moment.input {
                    seat.take_if(|seat| removed.contains(*seat));
                }
                seat.iter().for_each(|&seat| exchange(moment, seat, line));
            }
        }
    }
}

fn story<G: Hosted>(moment: &Moment<'_, G>, names: &[String]) -> Vec<String> {
    let is_out = |seat: Seat, fault| format!("{} is out, {fault}", names[seat.index()]);
    let mut lines = Vec::new();
    if let Some(Input::Remove(seats, fault)) = moment.input {
        lines.extend(seats.iter().map(|seat| is_out(seat, fault)));
    }
    G::narrate(moment, names, &mut lines);
    lines.extend(moment.expelled.iter().map(|(seat, fault)| is_out(*seat, fault)));
    lines
}

fn exchange<G: Hosted>(moment: &Moment<'_, G>, seat: Seat, line: &mut dyn FnMut(&str)) {
    let (mut said, mut told) = (Vec::new(), Vec::new());
    if let Some(Input::Act(actor, action)) = moment.input
        && *actor == seat
    {
        G::write_action(action, &mut said);
    }
    for (_, event) in moment.sent.iter().filter(|(to, _)| to.contains(seat)) {
        G::write_event(event, &mut told);
    }
    for (arrow, bytes) in [('>', said), ('<', told)] {
        for text in String::from_utf8_lossy(&bytes).lines() {
            line(&format!("{arrow} {}", printable(text)));
        }
    }
}

trait AnyRules: Any + Send + Sync {
    fn settings(&self) -> serde_json::Value;

    fn play(
        &self,
        setup: &Setup<()>,
        entrants: &[Entrant],
        conditions: &Conditions<'_>,
    ) -> Result<Played, Halt>;

    fn replay(
        &self,
        setup: &Setup<()>,
        record: &Record,
        lens: Lens<'_>,
    ) -> Result<Vec<Outcome>, ReplayError>;
}

struct Erased<G: Hosted>(G::Settings);

impl<G: Hosted> AnyRules for Erased<G> {
    fn settings(&self) -> serde_json::Value {
        serde_json::to_value(&self.0).expect("a game's settings can be written as JSON")
    }

    fn play(
        &self,
        setup: &Setup<()>,
        entrants: &[Entrant],
        conditions: &Conditions<'_>,
    ) -> Result<Played, Halt> {
        let setup = setup.with(self.0.clone());
        let limits = conditions.limits;
        let clocks = Clocks::new(limits.startup, limits.timeslot).stopped_by(conditions.stop);
        let occupants = seat_all::<G>(&setup, entrants, conditions, &clocks)?;
        drive(&setup, occupants, clocks, &mut ())
    }

    fn replay(
        &self,
        setup: &Setup<()>,
        record: &Record,
        mut lens: Lens<'_>,
    ) -> Result<Vec<Outcome>, ReplayError> {
        replay(&setup.with(self.0.clone()), record, &mut |moment: &Moment<G>| lens.watch(moment))
    }
}
