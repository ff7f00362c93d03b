//! Strangers' text, made fit to show.

use std::borrow::Cow;

/// How many bytes of a message an excerpt shows.
const EXCERPT: usize = 80;

/// `text` with every character that could steer a terminal or reorder a line written as an
/// escape. Line breaks are escaped too, so split a log into lines first.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if steers(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    Cow::Owned(safe)
}

fn steers(character: char) -> bool {
    let reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders || character.is_control() && character != '\t'
}

/// The start of `message`, printable and in quotes.
pub fn excerpt(message: &[u8]) -> String {
    let shown = String::from_utf8_lossy(&message[..message.len().min(EXCERPT)]);
    let more = if message.len() > EXCERPT { "..." } else { "" };
    format!("\"{}{more}\"", printable(&shown))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_become_text() {
        assert_eq!(printable("Zoë\t\x1b[2J\r\u{9b}\u{202e}"), "Zoë\t\\u{1b}[2J\\r\\u{9b}\\u{202e}");
    }

    #[test]
    fn excerpts_are_short_and_take_any_bytes() {
        assert_eq!(excerpt(b"a\xff\n"), "\"a\u{fffd}\\n\"");
        assert_eq!(excerpt(&[b'x'; 1000]), format!("\"{}...\"", "x".repeat(EXCERPT)));
    }
}
