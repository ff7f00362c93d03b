//! A child process, spoken to on its standard input and output.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use gamehall_sandbox::{Activity, Child, Pipes};
use rustix::event::{PollFd, PollFlags};

use super::{Arrival, Descriptors, Health, Link, read_stream, written};
use crate::Conduct;
use crate::clock::wait;

/// How much of the end of its standard error is kept.
const LOG_KEPT: usize = 64 * 1024;

/// A process closes its output a moment before its status can be had.
const EXIT_LAG: Duration = Duration::from_millis(200);

pub(crate) struct Process {
    child: Child,
    input: Option<OwnedFd>,
    output: OwnedFd,
    log: Log,
}

impl Process {
    pub(crate) fn new(child: Child, pipes: Pipes) -> Self {
        let log = Log { pipe: Some(pipes.errors), tail: Vec::new() };
        Self { child, input: Some(pipes.input), output: pipes.output, log }
    }
}

impl Link for Process {
    fn descriptors(&self) -> Option<Descriptors<'_>> {
        Some(Descriptors {
            from_player: self.output.as_fd(),
            to_player: self.input.as_ref().map(AsFd::as_fd),
            log: self.log.pipe.as_ref().map(AsFd::as_fd),
        })
    }

    fn read(&mut self, buffer: &mut Vec<u8>) -> io::Result<Arrival> {
        read_stream(self.output.as_fd(), buffer)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(input) = &self.input else { return Ok(bytes.len()) };
        written(rustix::io::write(input, bytes), bytes.len())
    }

    fn hang_up(&mut self) {
        self.input = None;
    }

    fn ending(&mut self) -> String {
        // Should the wait fail, the status is merely missing from the message.
        let _ = wait(&mut [PollFd::new(&self.child.exit_fd(), PollFlags::IN)], Some(EXIT_LAG));
        self.child.ending(self.log.so_far()).unwrap_or_else(|| "closed its output".to_owned())
    }

    fn drain_log(&mut self) {
        self.log.drain();
    }

    fn health(&mut self) -> Health {
        match self.child.breach() {
            Some(limit) => Health::Greedy(limit),
            None if self.child.exit().is_some() => Health::Exited,
            None => Health::Well,
        }
    }

    fn inspect(&mut self) -> Option<String> {
        self.child.inspect()
    }

    fn mishap(&mut self) -> Option<io::Error> {
        self.child.mishap()
    }

    fn activity(&mut self) -> Option<Activity> {
        Some(self.child.activity())
    }

    fn finish(self: Box<Self>, conduct: &mut Conduct) {
        let Self { child, mut log, .. } = *self;
        conduct.usage = Some(child.finish());
        conduct.log = log.so_far().to_vec();
    }
}

/// The end of a process's standard error.
struct Log {
    pipe: Option<OwnedFd>,
    tail: Vec<u8>,
}

impl Log {
    /// Reads once, so that a flood cannot hold up the match. Says whether there was anything.
    fn drain(&mut self) -> bool {
        if self.tail.len() > 2 * LOG_KEPT {
            self.trim();
        }
        let Some(pipe) = &self.pipe else { return false };
        self.tail.reserve(LOG_KEPT);
        let arrival = read_stream(pipe.as_fd(), &mut self.tail).unwrap_or(Arrival::Nothing);
        if arrival == Arrival::Closed {
            self.pipe = None;
        }
        arrival == Arrival::Bytes
    }

    fn trim(&mut self) {
        self.tail.drain(..self.tail.len().saturating_sub(LOG_KEPT));
    }

    fn so_far(&mut self) -> &[u8] {
        // Enough reads for the largest pipe that a user can make, 1 MiB.
        for _ in 0..16 {
            if !self.drain() {
                break;
            }
        }
        self.trim();
        &self.tail
    }
}
