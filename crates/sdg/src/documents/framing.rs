//! Finding where an XML document ends, in bytes that arrive piece by piece.

use std::ops::Range;

use gamehall_game::{Framing, Malformed, excerpt};
use memchr::{memchr, memmem};

use super::xml::NO_DTD;

/// No document nests deeper than 5.
const MOST_DEPTH: usize = 16;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// Markup in which nothing counts but its end.
const OPAQUE: [(&[u8], &[u8]); 3] = [(b"<?", b"?>"), (b"<!--", b"-->"), (b"<![CDATA[", b"]]>")];

/// XML documents, each of which ends where its root element closes. What could never become a
/// document is refused at once, so that its sender is not told of a timeout instead.
#[derive(Debug, Default)]
pub struct Documents {
    /// How far the bytes have been searched.
    at: usize,
    place: Place,
    /// Where the names of the open elements stand.
    open: Vec<Range<usize>>,
}

#[derive(Clone, Copy, Debug, Default)]
enum Place {
    #[default]
    Text,
    /// At a `<` whose meaning is not yet known.
    Markup,
    /// In the tag that begins at `start`, perhaps within quotes.
    Tag {
        start: usize,
        quote: Option<u8>,
    },
    /// In something that only these bytes end.
    Until(&'static [u8]),
    End,
}

/// The next place, or `None` when more bytes are needed.
type Move = Result<Option<Place>, Malformed>;

impl Framing for Documents {
    fn scan(&mut self, bytes: &[u8]) -> Result<Option<usize>, Malformed> {
        loop {
            let next = match self.place {
                Place::Text => self.text(bytes)?,
                Place::Markup => self.markup(bytes)?,
                Place::Tag { start, quote } => self.tag(bytes, start, quote)?,
                Place::Until(end) => self.until(bytes, end),
                Place::End => return Ok(Some(std::mem::take(self).at)),
            };
            let Some(place) = next else { return Ok(None) };
            self.place = place;
        }
    }
}

impl Documents {
    fn text(&mut self, bytes: &[u8]) -> Move {
        if self.open.is_empty() {
            // A comment that followed the last document stands before this one's mark.
            self.at = bytes.len() - bytes[self.at..].trim_ascii_start().len();
            if bytes[self.at..].starts_with(BYTE_ORDER_MARK) {
                self.at += BYTE_ORDER_MARK.len();
                return Ok(Some(Place::Text));
            } else if BYTE_ORDER_MARK.starts_with(&bytes[self.at..]) {
                return Ok(None);
            }
        }
        let rest = &bytes[self.at..];
        let length = memchr(b'<', rest);
        let text = &rest[..length.unwrap_or(rest.len())];
        if self.open.is_empty() && !text.trim_ascii().is_empty() {
            return Err(Malformed::new(
                "an XML document in UTF-8 begins with `<`; anything else belongs on standard error",
            ));
        }
        self.at += text.len();
        Ok(length.map(|_| Place::Markup))
    }

    fn markup(&mut self, bytes: &[u8]) -> Move {
        let rest = &bytes[self.at..];
        if rest.get(1).is_some_and(|byte| !b"!?".contains(byte)) {
            self.at += 1;
            return Ok(Some(Place::Tag { start: self.at - 1, quote: None }));
        }
        for (opening, closing) in OPAQUE {
            if rest.starts_with(opening) {
                self.at += opening.len();
                return Ok(Some(Place::Until(closing)));
            } else if opening.starts_with(rest) {
                return Ok(None);
            }
        }
        Err(Malformed::new(NO_DTD))
    }

    fn until(&mut self, bytes: &[u8], end: &[u8]) -> Option<Place> {
        let Some(length) = memmem::find(&bytes[self.at..], end) else {
            self.at = self.at.max(bytes.len().saturating_sub(end.len() - 1));
            return None;
        };
        self.at += length + end.len();
        Some(Place::Text)
    }

    fn tag(&mut self, bytes: &[u8], start: usize, mut quote: Option<u8>) -> Move {
        for (at, &byte) in (self.at..).zip(&bytes[self.at..]) {
            match (byte, quote) {
                (b'<', _) => {
                    let tag = excerpt(&bytes[start..at]);
                    return Err(Malformed::new(format!("the tag {tag} lacks a quote or its `>`")));
                }
                (b'>', None) => {
                    self.at = at + 1;
                    return self.whole_tag(bytes, start + 1..at);
                }
                (b'"' | b'\'', None) => quote = Some(byte),
                _ if quote == Some(byte) => quote = None,
                _ => {}
            }
        }
        (self.at, self.place) = (bytes.len(), Place::Tag { start, quote });
        Ok(None)
    }

    /// Takes in the tag that has `inside` between its brackets.
    fn whole_tag(&mut self, bytes: &[u8], inside: Range<usize>) -> Move {
        match &bytes[inside.clone()] {
            [b'/', name @ ..] => match self.open.pop().map(|open| &bytes[open]) {
                Some(open) if open == name.trim_ascii_end() => {}
                open => {
                    let (name, open) = (excerpt(name), open.map_or("no element".into(), excerpt));
                    return Err(Malformed::new(format!("{name} is closed while {open} is open")));
                }
            },
            _ if self.open.len() == MOST_DEPTH => {
                return Err(Malformed::new(format!("elements nest more than {MOST_DEPTH} deep")));
            }
            [.., b'/'] => {}
            tag => {
                let length = tag.iter().position(u8::is_ascii_whitespace).unwrap_or(tag.len());
                self.open.push(inside.start..inside.start + length);
            }
        }
        Ok(Some(if self.open.is_empty() { Place::End } else { Place::Text }))
    }
}
