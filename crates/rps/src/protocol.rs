//! The messages as lines of text.

use gamehall_game::{EventReader, Lines, Malformed, Protocol, Seat};

use crate::{Action, Event, Item, Round, Rps, Tally};

impl Protocol for Rps {
    type Framing = Lines;
    type Reader = Reader;

    #[inline]
    fn write_event(event: &Event, bytes: &mut Vec<u8>) {
        let mut line = Line(bytes);
        match event {
            Event::Player(seat) => line.word("PLAYER").number(seat.number() as u64),
            Event::Go => line.word("GO"),
            Event::Result(round) => {
                let [first, second] = round.items.map(Item::word);
                line.word("RESULT").number(round.number).word(first).word(second);
                line.number(winner_number(round))
            }
            Event::Stop => line.word("STOP"),
            Event::Score(Tally { wins, draws }) => {
                line.word("SCORE").number(wins[0]).number(wins[1]).number(*draws)
            }
        }
        .end();
    }

    #[inline]
    fn read_action(message: &[u8]) -> Result<Action, Malformed> {
        match Item::parse(message) {
            Some(item) => Ok(Action::Choose(item)),
            None if is(message, "READY") => Ok(Action::Ready),
            None if is(message, "STOP") => Ok(Action::Stop),
            None => {
                Err(Malformed::new("a line holds one of READY, ROCK, PAPER, SCISSORS and STOP"))
            }
        }
    }

    #[inline]
    fn write_action(action: &Action, bytes: &mut Vec<u8>) {
        let word = match action {
            Action::Ready => "READY",
            Action::Choose(item) => item.word(),
            Action::Stop => "STOP",
        };
        Line(bytes).word(word).end();
    }

    #[inline]
    fn is_prompt(event: &Event, _: Seat) -> bool {
        matches!(event, Event::Player(_) | Event::Go | Event::Result(_))
    }

    #[inline]
    fn is_farewell(event: &Event) -> bool {
        matches!(event, Event::Score(_))
    }
}

fn winner_number(round: &Round) -> u64 {
    round.winner().map_or(0, |seat| seat.number() as u64)
}

fn is(word: &[u8], keyword: &str) -> bool {
    word.eq_ignore_ascii_case(keyword.as_bytes())
}

/// A line being written. `write!` would take several times as long, in every round.
struct Line<'a>(&'a mut Vec<u8>);

impl Line<'_> {
    fn word(&mut self, word: &str) -> &mut Self {
        self.0.extend_from_slice(word.as_bytes());
        self.0.push(b' ');
        self
    }

    fn number(&mut self, number: u64) -> &mut Self {
        self.word(itoa::Buffer::new().format(number))
    }

    fn end(&mut self) {
        self.0.pop();
        self.0.push(b'\n');
    }
}

/// Reads the referee's lines. Each is an event by itself.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Reader;

impl EventReader<Event> for Reader {
    fn read(&mut self, message: &[u8]) -> Result<Option<Event>, Malformed> {
        let mut words = message.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        match read_event(&mut words) {
            Some(event) if words.next().is_none() => Ok(Some(event)),
            _ => Err(Malformed::new("it is no line of a Rock, Paper, Scissors referee")),
        }
    }
}

fn read_event<'a>(words: &mut impl Iterator<Item = &'a [u8]>) -> Option<Event> {
    let number = |word: Option<&[u8]>| str::from_utf8(word?).ok()?.parse::<u64>().ok();
    match words.next()? {
        word if is(word, "RESULT") => {
            let round = Round {
                number: number(words.next())?,
                items: [Item::parse(words.next()?)?, Item::parse(words.next()?)?],
            };
            (number(words.next())? == winner_number(&round)).then_some(Event::Result(round))
        }
        word if is(word, "PLAYER") => match number(words.next())? {
            seat @ (1 | 2) => Some(Event::Player(Seat::at(seat as usize - 1))),
            _ => None,
        },
        word if is(word, "SCORE") => {
            let wins = [number(words.next())?, number(words.next())?];
            Some(Event::Score(Tally { wins, draws: number(words.next())? }))
        }
        word if is(word, "GO") => Some(Event::Go),
        word if is(word, "STOP") => Some(Event::Stop),
        _ => None,
    }
}
