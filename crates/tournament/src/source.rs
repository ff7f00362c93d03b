//! Where an entrant comes from, and how it is made ready to take a seat.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gamehall_handin::{Handin, PrepareError};
use gamehall_referee::{Entrant, Folder, Listener, Rulebook};
use gamehall_sandbox::Sandbox;

use crate::{Kind, find_builtin};

/// Where an entrant comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// The game's built-in player of this name.
    Builtin(&'static str),
    /// Files, a command, or both.
    Program(Handin),
    /// A player that connects to an address.
    Listen {
        /// A host and a port.
        address: String,
        /// What a connection's first line must be.
        token: Option<String>,
    },
    /// A player that exchanges files in this folder.
    Folder(PathBuf),
}

/// An entrant that can be seated, for one match after another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ready {
    /// What the referee seats.
    pub entrant: Entrant,
    /// The language in which a program is written.
    pub language: Option<String>,
}

impl Source {
    /// Reads a command-line argument: `builtin:NAME`, or the path of a bot.
    pub fn from_argument(game: Rulebook, argument: &Path) -> Result<Self, String> {
        match argument.to_str().and_then(|text| text.strip_prefix("builtin:")) {
            Some(name) => find_builtin(game, name).map(Self::Builtin),
            None => Ok(Self::files(argument.to_owned())),
        }
    }

    /// A program whose language is to be recognised.
    pub(crate) fn files(path: PathBuf) -> Self {
        Self::Program(Handin { path: Some(path), ..Handin::default() })
    }

    /// Builds a program beneath `work_dir`, opens a port, or makes a folder.
    pub fn prepare(&self, sandbox: &Sandbox, work_dir: &Path) -> Result<Ready, PrepareError> {
        let unusable = |what: String| {
            move |error: io::Error| PrepareError::Missing(format!("{what}: {error}"))
        };
        let (entrant, language) = match self {
            Self::Builtin(name) => (Entrant::Builtin((*name).to_owned()), None),
            Self::Program(handin) => {
                let prepared = gamehall_handin::prepare(handin, sandbox, work_dir)?;
                (Entrant::Program(Arc::new(prepared.program)), Some(prepared.language.to_string()))
            }
            Self::Listen { address, token } => {
                let listener = Listener::bind(address.as_str(), token.clone())
                    .map_err(unusable(format!("cannot listen on {address}")))?;
                (Entrant::Listener(Arc::new(listener)), None)
            }
            Self::Folder(path) => {
                let folder = Folder::create(path)
                    .map_err(unusable(format!("cannot make the folder {}", path.display())))?;
                (Entrant::Folder(Arc::new(folder)), None)
            }
        };
        Ok(Ready { entrant, language })
    }

    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Builtin(_) => Kind::Builtin,
            Self::Program(_) => Kind::Program,
            Self::Listen { .. } => Kind::Listen,
            Self::Folder(_) => Kind::Folder,
        }
    }

    /// The files that are this entrant's alone.
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::Program(handin) => handin.path.as_deref(),
            Self::Folder(path) => Some(path),
            Self::Builtin(_) | Self::Listen { .. } => None,
        }
    }
}
