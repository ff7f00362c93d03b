//! A person's side of one game of Rock, Paper, Scissors, without I/O.

use anyhow::{Result, anyhow, bail};
use gamehall_game::{EventReader, Inbox, Lines, MAX_LINE, Protocol, Seat, excerpt};
use gamehall_rps::{Action, Event, Item, Reader, Round, Rps, Tally};

/// What a session is waiting for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// For an opponent to connect.
    #[default]
    Unpaired,
    /// For the opponent's READY.
    Greeting,
    /// For the person to choose.
    Choosing,
    /// For the opponent to answer this item.
    Chosen(Item),
    /// For the referee's summary, after either side's STOP.
    Stopping,
    /// For nothing: the score is final.
    Over,
}

/// The game as one player knows it. Bytes from the referee go in through [`receive`], and those
/// for the referee come out through [`outgoing`].
///
/// [`receive`]: Session::receive
/// [`outgoing`]: Session::outgoing
#[derive(Debug, Default)]
pub struct Session {
    phase: Phase,
    seat: Option<Seat>,
    tally: Tally,
    /// Whether the referee owes a result. A STOP may cross it on the way.
    chosen: bool,
    inbox: Inbox<Lines>,
    outgoing: Vec<u8>,
}

impl Session {
    /// A game on a new connection. A tournament's seat may ask for a `token` first.
    pub fn new(token: Option<&str>) -> Self {
        let outgoing = token.map(|token| format!("{token}\n").into_bytes()).unwrap_or_default();
        Self { outgoing, ..Self::default() }
    }

    /// What it is waiting for.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The person's seat, once the referee has told it.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// The score so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The seat that the person has, or is taken to have until the referee tells it.
    pub fn side(&self) -> Seat {
        self.seat.unwrap_or(Seat::at(0))
    }

    /// Whether the person won `round`; `None` for a draw.
    pub fn won(&self, round: &Round) -> Option<bool> {
        round.winner().map(|winner| winner == self.side())
    }

    /// How `round` went, in the words of the assignment.
    pub fn verdict(&self, round: &Round) -> &'static str {
        match self.won(round) {
            Some(true) => "You win!",
            Some(false) => "Sorry, you lose",
            None => "It's a draw",
        }
    }

    /// Plays `item`, if it is the moment to choose.
    pub fn choose(&mut self, item: Item) {
        if self.phase == Phase::Choosing {
            (self.phase, self.chosen) = (Phase::Chosen(item), true);
            Rps::write_action(&Action::Choose(item), &mut self.outgoing);
        }
    }

    /// Asks the referee to end the game, unless it is ending already.
    pub fn stop(&mut self) {
        if !matches!(self.phase, Phase::Stopping | Phase::Over) {
            self.phase = Phase::Stopping;
            Rps::write_action(&Action::Stop, &mut self.outgoing);
        }
    }

    /// Takes what is to be sent to the referee.
    pub fn outgoing(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.outgoing)
    }

    /// Adds what the referee has sent.
    pub fn receive(&mut self, bytes: &[u8]) {
        self.inbox.push(bytes);
    }

    /// Acts on the next whole message that was received, and returns it.
    pub fn next_event(&mut self) -> Result<Option<Event>> {
        const STRANGER: &str = "that is no Rock, Paper, Scissors referee";
        let line =
            self.inbox.take(MAX_LINE).map_err(|_| anyhow!("{STRANGER}: its line has no end"));
        let Some(line) = line? else { return Ok(None) };
        let Ok(Some(event)) = Reader::default().read(line) else {
            bail!("{STRANGER}: it says {}", excerpt(line));
        };
        self.phase = match (event, self.phase) {
            (Event::Player(seat), Phase::Unpaired) => {
                self.seat = Some(seat);
                Rps::write_action(&Action::Ready, &mut self.outgoing);
                Phase::Greeting
            }
            (Event::Go, Phase::Greeting) => Phase::Choosing,
            (Event::Go, Phase::Stopping) | (Event::Stop, _) => Phase::Stopping,
            (Event::Result(round), phase) if self.chosen => {
                self.chosen = false;
                self.tally.add(&round);
                if matches!(phase, Phase::Chosen(_)) { Phase::Choosing } else { phase }
            }
            (Event::Score(tally), _) => {
                self.tally = tally;
                Phase::Over
            }
            _ => bail!("the referee says {} out of turn", excerpt(line)),
        };
        Ok(Some(event))
    }

    /// What to tell the person when the connection ends before the game does.
    pub fn cut_short(&self) -> &'static str {
        match self.seat {
            Some(_) => "the connection to the referee was lost",
            None => "the referee hung up before the game began (in a tournament, check --token)",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hear(session: &mut Session, lines: &str) -> Result<()> {
        session.receive(lines.as_bytes());
        while session.next_event()?.is_some() {}
        Ok(())
    }

    #[test]
    fn a_result_that_crosses_a_stop_still_counts() {
        let mut session = Session::new(Some("s3cret"));
        hear(&mut session, "PLAYER 2\nGO\n").unwrap();
        session.choose(Item::Paper);
        session.choose(Item::Rock);
        session.stop();
        hear(&mut session, "RESULT 1 ROCK PAPER 2\n").unwrap();
        assert_eq!((session.phase(), session.tally().wins), (Phase::Stopping, [0, 1]));
        assert_eq!(session.outgoing(), b"s3cret\nREADY\nPAPER\nSTOP\n");
    }

    #[test]
    fn other_servers_and_results_of_no_round_are_refused() {
        let complaint = |lines| hear(&mut Session::default(), lines).unwrap_err().to_string();
        assert_eq!(
            complaint("220 \x1b[2Jmail\r\n"),
            "that is no Rock, Paper, Scissors referee: it says \"220 \\u{1b}[2Jmail\""
        );
        assert_eq!(
            complaint("PLAYER 1\nGO\nRESULT 1 ROCK ROCK 0\n"),
            "the referee says \"RESULT 1 ROCK ROCK 0\" out of turn"
        );
    }
}
