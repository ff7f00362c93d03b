//! The messages: `GO`, answered by `C` or `D`; then `SAW C` or `SAW D`; and last `END`.

use gamehall_game::{EventReader, Lines, Malformed, Protocol, Seat};

use crate::{Dilemma, Event, Move};

impl Protocol for Dilemma {
    type Framing = Lines;
    type Reader = Reader;

    fn write_event(event: &Event, bytes: &mut Vec<u8>) {
        match event {
            Event::Go => bytes.extend(b"GO\n"),
            Event::Saw(choice) => {
                bytes.extend(b"SAW ");
                Self::write_action(choice, bytes);
            }
            Event::End => bytes.extend(b"END\n"),
        }
    }

    fn read_action(message: &[u8]) -> Result<Move, Malformed> {
        match message {
            b"C" | b"c" => Ok(Move::Cooperate),
            b"D" | b"d" => Ok(Move::Defect),
            _ => Err(Malformed::new("a move is one letter")),
        }
    }

    fn write_action(choice: &Move, bytes: &mut Vec<u8>) {
        bytes.extend(if *choice == Move::Cooperate { b"C\n" } else { b"D\n" });
    }

    fn is_prompt(event: &Event, _: Seat) -> bool {
        *event == Event::Go
    }

    fn is_farewell(event: &Event) -> bool {
        *event == Event::End
    }
}

/// Reads the referee's lines, for a built-in that plays as a client.
#[derive(Debug, Default)]
pub struct Reader;

impl EventReader<Event> for Reader {
    fn read(&mut self, message: &[u8]) -> Result<Option<Event>, Malformed> {
        Ok(Some(match message {
            b"GO" => Event::Go,
            b"END" => Event::End,
            [b'S', b'A', b'W', b' ', choice @ ..] => Event::Saw(Dilemma::read_action(choice)?),
            _ => return Err(Malformed::new("it is none of GO, SAW and END")),
        }))
    }
}
