//! What is measured of a running program.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use signal_hook::low_level::signal_name;

/// How a program's first process ended. Reads as a predicate: "exited with status 1".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    /// It exited with this status.
    Status(i32),
    /// This signal killed it.
    Signal(i32),
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Status(status) => write!(f, "exited with status {status}"),
            Self::Signal(signal) => match signal_name(signal) {
                Some(name) => write!(f, "was killed by {name}"),
                None => write!(f, "was killed by signal {signal}"),
            },
        }
    }
}

/// What a program is doing at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum State {
    /// No process of it is left.
    #[default]
    Gone,
    /// It sleeps, or waits for something other than its input.
    Asleep,
    /// It is blocked reading its standard input.
    AwaitingInput,
    /// A thread of it is on a processor, or in the queue for one.
    Runnable,
}

/// How a program has spent its time so far, summed over its threads. Subtract two readings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Activity {
    /// Time on a processor.
    pub running: Duration,
    /// Time ready to run, but kept off the processors.
    pub kept_waiting: Duration,
    /// What it is doing now.
    pub state: State,
}

/// What a program used in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// Processor time, over all its processes.
    pub cpu: Duration,
    /// The most memory that it held, in bytes.
    pub peak_memory: u64,
}
