//! Standard input, read without losing sight of the referee.

use std::io::{self, IsTerminal};
use std::net::TcpStream;

use gamehall_game::printable;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{read, retry_on_intr};

/// A longer line is cut into pieces, each of them a mistyped choice.
const LONGEST_LINE: usize = 4096;

#[derive(Default)]
pub(crate) struct Keyboard {
    unread: Vec<u8>,
    ended: bool,
    /// Whether the latest line was ended by the end of the input, and not by Enter.
    unfinished: bool,
}

impl Keyboard {
    /// The next line, if it has been read whole. After the end of the input it is always Exit.
    pub(crate) fn line(&mut self) -> Option<String> {
        let end = self.unread.iter().position(|&byte| byte == b'\n');
        self.unfinished = end.is_none();
        let length = match end {
            Some(end) => end + 1,
            None if self.ended && self.unread.is_empty() => return Some("0".into()),
            None if self.ended || self.unread.len() >= LONGEST_LINE => self.unread.len(),
            None => return None,
        };
        let line: Vec<u8> = self.unread.drain(..length).collect();
        Some(encoding_rs::UTF_8.decode(&line).0.trim().to_owned())
    }

    /// What must be printed for the output to read as if `line` had been typed at a terminal.
    pub(crate) fn echo(&self, line: &str) -> String {
        let shown = io::stdin().is_terminal() && !self.unfinished;
        if shown { String::new() } else { format!("{}\n", printable(line)) }
    }

    /// Waits for the person or for the `referee`, and says whether the person came first.
    pub(crate) fn read_before(&mut self, referee: &TcpStream) -> io::Result<bool> {
        let stdin = io::stdin();
        let mut both = [PollFd::new(&stdin, PollFlags::IN), PollFd::new(referee, PollFlags::IN)];
        retry_on_intr(|| poll(&mut both, None))?;
        if both[0].revents().is_empty() {
            return Ok(false);
        }
        // Not through `Stdin`, whose buffer `poll` cannot see.
        let mut bytes = [0; LONGEST_LINE];
        let count = retry_on_intr(|| read(&stdin, &mut bytes)).unwrap_or(0);
        self.unread.extend_from_slice(&bytes[..count]);
        self.ended = count == 0;
        Ok(true)
    }
}
