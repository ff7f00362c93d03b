//! A game that brings no viewer: Rock-Paper-Scissors without its own.

use std::ops::RangeInclusive;

use gamehall_game::{
    Builtin, Context, Fault, Game, Hosted, Malformed, Moment, Outbox, Protocol, Score, Seat, Seats,
    SettingsError, Setup,
};
use gamehall_rps::{Action, Event, Options, Rps, Settings};

pub(super) struct Plain(Rps);

impl Game for Plain {
    const NAME: &'static str = Rps::NAME;
    const SEATS: RangeInclusive<usize> = Rps::SEATS;

    type Options = Options;
    type Settings = Settings;
    type Action = Action;
    type Event = Event;
    type Violation = <Rps as Game>::Violation;

    fn configure(options: Options, context: Context<'_>) -> Result<Settings, SettingsError> {
        Rps::configure(options, context)
    }

    fn start(setup: &Setup<Settings>, out: &mut Outbox<Event>) -> Self {
        Self(Rps::start(setup, out))
    }

    fn awaiting(&self) -> Seats {
        self.0.awaiting()
    }

    fn act(
        &mut self,
        seat: Seat,
        action: &Action,
        out: &mut Outbox<Event>,
    ) -> Result<(), Self::Violation> {
        self.0.act(seat, action, out)
    }

    fn remove(&mut self, seats: Seats, fault: &Fault, out: &mut Outbox<Event>) {
        self.0.remove(seats, fault, out);
    }

    fn score(&self, seat: Seat) -> Score {
        self.0.score(seat)
    }

    fn question(&self) -> u64 {
        self.0.question()
    }

    fn position(&self) -> String {
        self.0.position()
    }

    fn expected(&self, seat: Seat) -> String {
        self.0.expected(seat)
    }
}

impl Protocol for Plain {
    type Framing = <Rps as Protocol>::Framing;
    type Reader = <Rps as Protocol>::Reader;

    fn write_event(event: &Event, bytes: &mut Vec<u8>) {
        Rps::write_event(event, bytes);
    }

    fn read_action(message: &[u8]) -> Result<Action, Malformed> {
        Rps::read_action(message)
    }

    fn write_action(action: &Action, bytes: &mut Vec<u8>) {
        Rps::write_action(action, bytes);
    }

    fn is_prompt(event: &Event, seat: Seat) -> bool {
        Rps::is_prompt(event, seat)
    }

    fn is_farewell(event: &Event) -> bool {
        Rps::is_farewell(event)
    }
}

impl Hosted for Plain {
    const TITLE: &'static str = "Plain";
    const BUILTINS: &'static [Builtin<Self>] = &[];

    fn narrate(moment: &Moment<'_, Self>, names: &[String], lines: &mut Vec<String>) {
        let Moment { game: Self(game), input, sent, expelled } = *moment;
        Rps::narrate(&Moment { game, input, sent, expelled }, names, lines);
    }
}
