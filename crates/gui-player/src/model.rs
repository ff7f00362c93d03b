//! Everything that the window shows.

use gamehall_programs::{Phase, Session};
use gamehall_rps::{Event, Item, Round};

/// How things stand with the referee.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) enum Link {
    #[default]
    Closed,
    Connecting,
    Open,
    /// No connection came about, for this reason.
    Refused(String),
    /// The connection ended before the game did, for this reason.
    Lost(String),
}

/// One attempt at a game. Connect begins a new one.
#[derive(Debug, Default)]
pub(crate) struct Model {
    pub(crate) link: Link,
    pub(crate) session: Session,
    pub(crate) rounds: Vec<Round>,
    /// The item that Send would play.
    pub(crate) picked: Option<Item>,
    /// Whether Quit has been clicked, so that the next click leaves.
    pub(crate) quitting: bool,
}

impl Model {
    pub(crate) fn can_connect(&self) -> bool {
        self.quitting || !matches!(self.link, Link::Connecting | Link::Open)
    }

    pub(crate) fn can_pick(&self) -> bool {
        self.link == Link::Open && self.session.phase() == Phase::Choosing
    }

    pub(crate) fn can_send(&self) -> bool {
        self.can_pick() && self.picked.is_some()
    }

    /// Whether Quit has nothing more to show.
    pub(crate) fn can_leave(&self) -> bool {
        self.quitting || self.can_connect() && self.session.seat().is_none()
    }

    /// The item that has been sent and not yet answered.
    pub(crate) fn sent(&self) -> Option<Item> {
        match self.session.phase() {
            Phase::Chosen(item) if self.link == Link::Open => Some(item),
            _ => None,
        }
    }

    pub(crate) fn pick(&mut self, item: Item) {
        if self.can_pick() {
            self.picked = Some(item);
        }
    }

    pub(crate) fn send(&mut self) {
        if let Some(item) = self.picked.take() {
            self.session.choose(item);
        }
    }

    /// A game in progress stays connected for the referee's summary.
    pub(crate) fn quit(&mut self) {
        self.quitting = true;
        if self.link == Link::Open && self.session.seat().is_some() {
            self.session.stop();
        } else {
            self.link = Link::Closed;
        }
    }

    /// Takes in what the referee has sent; nothing means that it has hung up.
    pub(crate) fn receive(&mut self, bytes: &[u8]) {
        self.session.receive(bytes);
        while self.link == Link::Open {
            match self.session.next_event() {
                Ok(Some(Event::Result(round))) => self.rounds.push(round),
                Ok(Some(Event::Score(_))) => self.link = Link::Closed,
                Ok(Some(_)) => {}
                Ok(None) if bytes.is_empty() => {
                    self.link = Link::Lost(self.session.cut_short().into());
                }
                Ok(None) => break,
                Err(error) => self.link = Link::Lost(error.to_string()),
            }
        }
    }
}
