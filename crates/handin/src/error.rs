//! Why a hand-in gave no program.

use std::io;

use gamehall_sandbox::{SpawnError, is_shortage};

/// A hand-in that cannot play, by whose fault that is.
#[derive(Debug, thiserror::Error)]
pub enum PrepareError {
    /// It is empty, ambiguous, unsafe to unpack or does not build. The reason may run to many
    /// lines, and quotes a stranger's text.
    #[error("{0}")]
    Broken(String),
    /// Its path, or a program that it needs, does not exist.
    #[error("{0}")]
    Missing(String),
    /// The machine ran short of something. No one is to blame.
    #[error("cannot prepare a bot: {0}")]
    Arena(io::Error),
}

pub(crate) type Result<T> = std::result::Result<T, PrepareError>;

pub(crate) fn broken<T>(reason: impl Into<String>) -> Result<T> {
    Err(PrepareError::Broken(reason.into()))
}

/// Short of a shortage, a hand-in's names and contents are what makes reading or copying it fail.
impl From<io::Error> for PrepareError {
    fn from(error: io::Error) -> Self {
        if is_shortage(&error) {
            Self::Arena(error)
        } else {
            Self::Broken(format!("it cannot be unpacked: {error}"))
        }
    }
}

impl From<walkdir::Error> for PrepareError {
    fn from(error: walkdir::Error) -> Self {
        error.into_io_error().unwrap_or_else(|| io::ErrorKind::InvalidData.into()).into()
    }
}

impl From<SpawnError> for PrepareError {
    fn from(error: SpawnError) -> Self {
        match error {
            SpawnError::Program(reason) => Self::Broken(reason),
            SpawnError::Arena(error) => Self::Arena(error),
        }
    }
}
