//! A match's inputs in order, in the form in which they are stored.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Fault, Seat, Seats};

/// Marks a removal where a seat's index would stand.
const REMOVAL: u8 = u8::MAX;

/// Something that moved a match on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input<A> {
    /// A seat's action was accepted.
    Act(Seat, A),
    /// The referee took these seats out.
    Remove(Seats, Fault),
}

/// A match's inputs. Who acted and what they did are kept apart, since each column alone is
/// regular and compresses far better than the two interleaved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    actors: Vec<u8>,
    deeds: Vec<u8>,
}

impl Record {
    /// Appends an input.
    #[inline]
    pub fn push<A: Serialize>(&mut self, input: &Input<A>) {
        let deeds = Appender(&mut self.deeds);
        let (actor, written) = match input {
            Input::Act(seat, action) => (seat.index() as u8, postcard::to_extend(action, deeds)),
            Input::Remove(seats, fault) => (REMOVAL, postcard::to_extend(&(seats, fault), deeds)),
        };
        written.expect("an action's type can be written by postcard");
        self.actors.push(actor);
    }

    /// The inputs in order; `None` stands for one that cannot be read, and is the last.
    pub fn inputs<A: DeserializeOwned>(&self) -> impl Iterator<Item = Option<Input<A>>> {
        let (mut actors, mut deeds) = (self.actors.iter(), Some(&self.deeds[..]));
        std::iter::from_fn(move || {
            let unread = deeds.take()?;
            let Some(&actor) = actors.next() else { return (!unread.is_empty()).then_some(None) };
            let read = read_input(actor, unread);
            deeds = read.as_ref().map(|(_, rest)| *rest);
            Some(read.map(|(input, _)| input))
        })
    }

    /// The stored form: the number of inputs as four little-endian bytes, then the two columns.
    pub fn to_bytes(&self) -> Vec<u8> {
        let count = (self.actors.len() as u32).to_le_bytes();
        [&count[..], &self.actors, &self.deeds].concat()
    }

    /// Reads the stored form.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (count, columns) = bytes.split_first_chunk()?;
        let (actors, deeds) = columns.split_at_checked(u32::from_le_bytes(*count) as usize)?;
        Some(Self { actors: actors.to_vec(), deeds: deeds.to_vec() })
    }
}

fn read_input<A: DeserializeOwned>(actor: u8, deeds: &[u8]) -> Option<(Input<A>, &[u8])> {
    if actor == REMOVAL {
        let ((seats, fault), rest) = postcard::take_from_bytes(deeds).ok()?;
        return Some((Input::Remove(seats, fault), rest));
    }
    let (action, rest) = postcard::take_from_bytes(deeds).ok()?;
    Some((Input::Act(Seat::numbered(usize::from(actor) + 1)?, action), rest))
}

/// Lets postcard extend a vector that it does not own.
struct Appender<'a>(&'a mut Vec<u8>);

impl Extend<u8> for Appender<'_> {
    #[inline]
    fn extend<I: IntoIterator<Item = u8>>(&mut self, bytes: I) {
        // Byte by byte, since most actions are so short that a call to copy them would cost more.
        bytes.into_iter().for_each(|byte| self.0.push(byte));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::FaultKind;

    #[test]
    fn the_stored_form_is_pinned() {
        let fault = Fault { kind: FaultKind::Timeout, message: "late".into(), rule: Some(10) };
        let inputs = [Input::Act(Seat::at(1), 300u32), Input::Remove(Seats::all(2), fault)];
        let mut record = Record::default();
        inputs.iter().for_each(|input| record.push(input));

        let bytes = record.to_bytes();
        assert_eq!(bytes, b"\x02\0\0\0\x01\xff\xac\x02\x03\x02\x04late\x01\x0a");
        let read: Option<Vec<Input<u32>>> = Record::from_bytes(&bytes).unwrap().inputs().collect();
        assert_eq!(read.unwrap(), inputs);
    }

    #[test]
    fn missing_and_spare_bytes_are_noticed() {
        assert_eq!(Record::from_bytes(b"\x02\0\0\0\x01"), None);
        for bytes in [&b"\x01\0\0\0\x01"[..], b"\x01\0\0\0\x01\x07\x07", b"\x01\0\0\0\x10\x07"] {
            let record = Record::from_bytes(bytes).unwrap();
            assert_eq!(record.inputs::<u32>().last(), Some(None));
        }
    }
}
