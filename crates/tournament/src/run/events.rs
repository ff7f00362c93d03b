//! What a run tells its caller.

use std::io;
use std::net::SocketAddr;

use gamehall_referee::Halt;

use crate::{FileError, Plan, StoreError};

/// News of a run, for whoever is watching it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// This many programs are about to be unpacked and built.
    Preparing(usize),
    /// The entrants are ready, and play is about to begin.
    Planned {
        /// The tournament, with what was found out about its entrants.
        plan: &'a Plan,
        /// The plan of the run before, if that stored any match.
        earlier: Option<&'a Plan>,
        /// How many matches the results file lacks.
        to_play: u64,
    },
    /// A `listen` seat has opened its port.
    Listening {
        /// The entrant's name.
        name: &'a str,
        /// Where to connect.
        address: SocketAddr,
    },
    /// This many matches were picked up from the Slurm tasks of a run that was killed.
    Salvaged(u64),
    /// A job array has been handed to Slurm.
    Submitted {
        /// Slurm's id for it.
        job: &'a str,
        /// How many matches it is to play.
        matches: u64,
        /// Among how many tasks they are shared.
        tasks: usize,
    },
    /// This many more matches are in the results file. It is also sent with 0, as a heartbeat.
    Stored(u64),
    /// Something that the user should know.
    Notice(&'a str),
}

/// Whoever is watching a run.
pub(crate) type Watcher<'a> = &'a mut dyn FnMut(Event<'_>);

/// Why a run did not see every match stored. What it has stored is kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The tournament file asks for something that cannot be done.
    #[error(transparent)]
    File(#[from] FileError),
    /// The options ask for something that cannot be done.
    #[error("{0}")]
    Options(&'static str),
    /// The results file cannot be used.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The stop flag was set.
    #[error("the run was interrupted")]
    Stopped,
    /// The machine or the cluster failed. No bot is to blame.
    #[error("{0}")]
    Failed(String),
}

impl From<Halt> for RunError {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped => Self::Stopped,
            Halt::Arena(_) => Self::Failed(halt.to_string()),
        }
    }
}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> Self {
        Halt::Arena(error).into()
    }
}
