//! What the reading and writing of all documents share.

use std::borrow::Cow;
use std::error::Error;
use std::fmt::{self, Display};
use std::str::FromStr;

use gamehall_game::{Malformed, Seat, excerpt, printable};
use memchr::{memchr_iter, memmem};
use quick_xml::DeError;
use quick_xml::de::EntityResolver;
use quick_xml::events::BytesText;
use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize, Serializer};

pub(super) const NO_DTD: &str = "a DTD (<!DOCTYPE ...>) is not allowed";
/// The most characters of a parser's complaint that are passed on, since it may quote its input.
const LONGEST_REASON: usize = 300;

/// Why some bytes are not the document that they should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
#[non_exhaustive]
pub struct ReadError {
    /// Where the reader stopped, from 1.
    pub line: usize,
    /// What it found there.
    pub reason: String,
}

impl ReadError {
    /// Blames the last line with anything in it before `stop`. The reader looks ahead, usually at
    /// the blanks after the culprit.
    pub(super) fn at(text: &str, stop: usize, reason: String) -> Self {
        let before = text.as_bytes()[..text.len().min(stop)].trim_ascii_end();
        Self { line: 1 + memchr_iter(b'\n', before).count(), reason }
    }
}

impl From<ReadError> for Malformed {
    fn from(error: ReadError) -> Self {
        Self::new(if error.line == 1 { error.reason } else { error.to_string() })
    }
}

/// The text of a document, ready for [`read`].
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    const PREFIXED: &str = ":type";
    let mut text = encoding_rs::UTF_8.decode(bytes).0;
    // quick-xml drops prefixes, and would take the `xsi:type` of Java and .NET for our `type`.
    let is_attribute = |at: &usize| text[at + PREFIXED.len()..].trim_ascii_start().starts_with('=');
    for at in Vec::from_iter(memmem::find_iter(text.as_bytes(), PREFIXED).filter(is_attribute)) {
        text.to_mut().replace_range(at..at + PREFIXED.len(), ":kind");
    }
    // It would also take a byte-order mark for text, after a comment that followed the last document.
    if memmem::find(text.as_bytes(), "\u{feff}<".as_bytes()).is_some() {
        text = text.replace("\u{feff}<", "<").into();
    }
    text
}

/// Reads the one document in `text`. `T` is an enum, so that the name of the root is checked.
pub(super) fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, ReadError> {
    #[derive(Deserialize)]
    enum Afterwards {}

    let mut source = quick_xml::de::Deserializer::from_str_with_resolver(text, NoDtd);
    let error = match T::deserialize(&mut source) {
        Ok(document) => match Afterwards::deserialize(&mut source) {
            Err(DeError::UnexpectedEof) => return Ok(document),
            _ => DeError::Custom("something follows the end of the document".into()),
        },
        Err(error) => error,
    };
    let reader = source.get_ref().get_ref();
    let stop = match reader.error_position() {
        0 => reader.buffer_position(),
        position => position + 1,
    };
    Err(ReadError::at(text, stop as usize, explain(&error)))
}

/// Puts serde's words into XML's.
fn explain(error: &DeError) -> String {
    let reason = match error {
        DeError::UnexpectedEof => "the document is empty or cut short".into(),
        DeError::InvalidXml(error) => match error.source() {
            Some(cause) => format!("{error}: {cause}"),
            None => error.to_string(),
        },
        DeError::MissingField(name) => match name.strip_prefix('@') {
            Some(name) => format!("an element lacks its attribute `{name}`"),
            None => format!("an element lacks its <{name}>"),
        },
        error => (error.to_string())
            .replace("cannot parse DTD: ", "")
            .replace("unknown variant `$text`", "stray text")
            .replace("unknown variant", "unknown name"),
    };
    printable(&reason.chars().take(LONGEST_REASON).collect::<String>()).into_owned()
}

struct NoDtd;

impl EntityResolver for NoDtd {
    type Error = Malformed;

    fn capture(&mut self, _: BytesText<'_>) -> Result<(), Malformed> {
        Err(Malformed::new(NO_DTD))
    }

    fn resolve(&self, entity: &str) -> Option<&str> {
        quick_xml::escape::resolve_xml_entity(entity)
    }
}

/// Appends `document` as one line.
pub(super) fn write(document: &impl Serialize, bytes: &mut Vec<u8>) {
    quick_xml::se::to_utf8_io_writer(&mut *bytes, document).expect("documents have valid names");
    bytes.push(b'\n');
}

/// A stranger's text, without the characters that XML cannot hold or a line would break at.
pub(super) fn fit(text: &str) -> String {
    printable(text).replace('\t', " ").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// The content of an element that has none. Unknown attributes are ignored, but not unknown content.
#[derive(Default)]
pub(super) struct Empty;

impl<'de> Deserialize<'de> for Empty {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(de::Error::custom("an element that has only attributes holds text or another element"))
    }
}

/// An attribute that is written by `Display` and read by `FromStr`.
#[derive(Clone, Copy)]
pub(super) struct Text<T>(pub(super) T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse("the value", &String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

/// Reads the `text` of the attribute called `name`.
pub(super) fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T, String> {
    let read = text.trim_ascii().parse();
    read.map_err(|why| format!("{name} {} cannot be read: {why}", excerpt(text.as_bytes())))
}

/// A seat, by its number.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "Text<usize>", into = "usize")]
pub(super) struct SeatNumber(pub(super) Seat);

impl TryFrom<Text<usize>> for SeatNumber {
    type Error = String;

    fn try_from(Text(number): Text<usize>) -> Result<Self, String> {
        Seat::numbered(number).map(Self).ok_or_else(|| format!("no table has a seat {number}"))
    }
}

impl From<SeatNumber> for usize {
    fn from(seat: SeatNumber) -> Self {
        seat.0.number()
    }
}

/// Numbers with spaces between them.
pub(super) struct Spaced<'a, T>(pub(super) &'a [T]);

impl<T: Display> Display for Spaced<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.0.split_first() else { return Ok(()) };
        first.fmt(f)?;
        rest.iter().try_for_each(|item| write!(f, " {item}"))
    }
}
