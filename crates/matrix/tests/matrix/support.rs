//! A match that is spoken to in lines of text.

use gamehall_game::{
    Context, EventReader, Fault, FaultKind, Game, Inbox, Lines, MAX_LINE, Match, Protocol, Seat,
    SettingsError, Setup, Violation,
};
use gamehall_matrix::{Event, Matrix, Reader, Settings};

/// The matrix of the protocol's description.
pub(crate) const EXAMPLE: &str = "M 2 2 3\n1 -3\n2 4\n-10 -3\n1 18\n-13 8\n0 6\n";
pub(crate) const PLAIN: [&str; 6] = ["random", "maximin", "level1", "level2", "nash", "briber"];

/// The settings of a `[matrix]` table, where any file holds `file`.
pub(crate) fn configure(table: &str, seats: usize, file: &str) -> Result<Settings, SettingsError> {
    let context = Context { seats, read_file: &|_| Ok(file.into()) };
    Matrix::configure(toml::from_str(table).unwrap(), context)
}

pub(crate) fn setup(table: &str, seats: usize, seed: u64) -> Setup<Settings> {
    Setup::new(configure(table, seats, EXAMPLE).unwrap(), seats, seed)
}

/// What a client makes of `text`.
pub(crate) fn events(text: &str) -> Vec<Event> {
    let (mut inbox, mut reader) = (Inbox::<Lines>::default(), Reader::default());
    inbox.push(text.as_bytes());
    let mut events = Vec::new();
    while let Some(line) = inbox.take(MAX_LINE).unwrap() {
        events.extend(reader.read(line).unwrap());
    }
    events
}

pub(crate) struct Session {
    pub(crate) played: Match<Matrix>,
    unread: Vec<Vec<u8>>,
}

impl Session {
    pub(crate) fn start(setup: &Setup<Settings>) -> Self {
        let mut session = Self { played: Match::start(setup), unread: vec![vec![]; setup.seats] };
        session.deliver();
        session
    }

    /// A match in which all have identified themselves and read everything.
    pub(crate) fn greeted(setup: &Setup<Settings>) -> Self {
        let mut session = Self::start(setup);
        (1..=setup.seats).for_each(|player| session.say(player, "N"));
        session.unread.fill(Vec::new());
        session
    }

    pub(crate) fn game(&self) -> &Matrix {
        self.played.game()
    }

    pub(crate) fn attempt(&mut self, player: usize, line: &str) -> Result<(), FaultKind> {
        let seat = Seat::at(player - 1);
        assert!(self.game().awaiting().contains(seat), "player {player} is not awaited");
        let action = Matrix::read_action(line.as_bytes()).map_err(|_| FaultKind::Malformed)?;
        self.played.act(seat, action).map_err(|violation| violation.kind())?;
        self.deliver();
        Ok(())
    }

    pub(crate) fn say(&mut self, player: usize, line: &str) {
        assert_eq!(self.attempt(player, line), Ok(()), "{line}");
    }

    /// Plays out the negotiation, with each player saying its line at every turn.
    pub(crate) fn negotiate(&mut self, lines: &[&str]) {
        while self.game().position().contains("negotiation") {
            let seat = self.game().awaiting().first().unwrap();
            self.say(seat.number(), lines[seat.index()]);
        }
    }

    pub(crate) fn remove(&mut self, player: usize) {
        let fault = Fault { kind: FaultKind::Crash, message: "gone".into(), rule: None };
        self.played.remove(Seat::at(player - 1).into(), fault);
        self.deliver();
    }

    /// What `player` has been sent since it last looked.
    pub(crate) fn read(&mut self, player: usize) -> String {
        String::from_utf8(std::mem::take(&mut self.unread[player - 1])).unwrap()
    }

    pub(crate) fn scores(&self) -> Vec<i64> {
        let score = |index| self.game().score(Seat::at(index)).to_f64() as i64;
        (0..self.unread.len()).map(score).collect()
    }

    fn deliver(&mut self) {
        for (to, event) in self.played.moment().sent {
            to.iter().for_each(|seat| Matrix::write_event(event, &mut self.unread[seat.index()]));
        }
    }
}
