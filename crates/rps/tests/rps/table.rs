//! Matches for the tests to play: by lines of text, or against a function.

use gamehall_game::testing::builtins;
use gamehall_game::{Fault, FaultKind, Match, Protocol, Seat, Seats, Setup};
use gamehall_rps::{Action, Event, Item, Round, Rps, Settings};

pub(crate) const FIRST: Seat = Seat::at(0);
pub(crate) const SECOND: Seat = Seat::at(1);

pub(crate) fn tournament(rounds: i64, seed: u64) -> Setup<Settings> {
    Setup::new(Settings::tournament(rounds).unwrap(), 2, seed)
}

pub(crate) fn open_ended() -> Setup<Settings> {
    Setup::new(Settings::open_ended(), 2, 0)
}

pub(crate) fn timeout() -> Fault {
    Fault { kind: FaultKind::Timeout, message: "late".into(), rule: None }
}

/// A match that is spoken to in lines.
pub(crate) struct Table(pub(crate) Match<Rps>);

impl Table {
    /// A match in which both have said READY.
    pub(crate) fn begun(setup: &Setup<Settings>) -> Self {
        let mut table = Self(Match::start(setup));
        table.both("READY", "READY");
        table
    }

    pub(crate) fn say(&mut self, seat: Seat, line: &str) -> &mut Self {
        let action = Rps::read_action(line.as_bytes()).unwrap();
        assert!(self.0.hears(seat, &action), "{line} from seat {seat} must wait its turn");
        self.0.act(seat, action).unwrap();
        self
    }

    pub(crate) fn both(&mut self, first: &str, second: &str) -> &mut Self {
        self.say(FIRST, first).say(SECOND, second)
    }

    pub(crate) fn fault(&mut self, seats: impl Into<Seats>) -> &mut Self {
        self.0.remove(seats.into(), timeout());
        self
    }

    /// What the latest input made the referee send to each seat.
    pub(crate) fn heard(&self) -> [String; 2] {
        [FIRST, SECOND].map(|seat| {
            let mut bytes = Vec::new();
            for (_, event) in self.0.moment().sent.iter().filter(|(to, _)| to.contains(seat)) {
                Rps::write_event(event, &mut bytes);
            }
            String::from_utf8(bytes).unwrap()
        })
    }

    pub(crate) fn scores(self) -> Vec<f64> {
        assert!(self.0.is_over());
        self.0.finish().0.iter().map(|outcome| outcome.score.to_f64()).collect()
    }
}

/// A built-in player on its own, told of each round as the referee would tell it.
pub(crate) struct Lone {
    player: Box<dyn gamehall_game::Player<Rps>>,
    seat: Seat,
    rounds: u64,
}

impl Lone {
    /// It is always made for the first seat, and learns its real one from the announcement.
    pub(crate) fn new(name: &str, seat: Seat, seed: u64) -> Self {
        let mut player = builtins::<Rps>(&tournament(1, seed), &[name]).remove(0);
        player.observe(&Event::Player(seat));
        assert_eq!(player.choose(), Action::Ready);
        player.observe(&Event::Go);
        Self { player, seat, rounds: 0 }
    }

    pub(crate) fn choose(&mut self) -> Item {
        let Action::Choose(item) = self.player.choose() else { panic!("it did not choose") };
        item
    }

    pub(crate) fn learn(&mut self, mine: Item, theirs: Item) {
        self.rounds += 1;
        let items = if self.seat == FIRST { [mine, theirs] } else { [theirs, mine] };
        self.player.observe(&Event::Result(Round { number: self.rounds, items }));
    }

    /// Its items against the `script`, both written as initials.
    pub(crate) fn answers(&mut self, script: &str) -> String {
        let answer = |theirs: u8| {
            let mine = self.choose();
            self.learn(mine, Item::parse(&[theirs]).unwrap());
            ['R', 'P', 'S'][mine.index()]
        };
        script.bytes().map(answer).collect()
    }
}
