//! What the submitter tells its tasks.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gamehall_referee::Entrant;
use gamehall_sandbox::{Program, Sandbox};
use serde::{Deserialize, Serialize};

use crate::Plan;
use crate::run::Confinement;

const FILE: &str = "orders.json";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// All that a task needs besides its matches. It never reads the tournament or results file.
#[derive(Serialize, Deserialize)]
pub(crate) struct Orders {
    version: String,
    pub(super) plan: Plan,
    entrants: Vec<Portable>,
    pub(super) confinement: Confinement,
}

/// An entrant that can be seated on another machine.
#[derive(Serialize, Deserialize)]
enum Portable {
    Builtin(String),
    Program { files: Option<PathBuf>, command: Vec<OsString>, read: Vec<PathBuf> },
    Broken(String),
}

impl Orders {
    pub(crate) fn new(plan: &Plan, entrants: &[Entrant], confinement: Confinement) -> Self {
        let portable = |entrant: &Entrant| match entrant.clone() {
            Entrant::Builtin(name) => Portable::Builtin(name),
            Entrant::Program(program) => {
                let Program { files, command, read } = Program::clone(&program);
                Portable::Program { files, command, read }
            }
            Entrant::Broken(reason) => Portable::Broken(reason),
            _ => unreachable!("a run refuses other seats on Slurm before it prepares any"),
        };
        let entrants = entrants.iter().map(portable).collect();
        Self { version: VERSION.to_owned(), plan: plan.clone(), entrants, confinement }
    }

    pub(super) fn write(&self, folder: &Path) -> io::Result<()> {
        fs::write(folder.join(FILE), serde_json::to_vec(self)?)
    }

    pub(super) fn read(folder: &Path) -> io::Result<Self> {
        let orders: Self = serde_json::from_slice(&fs::read(folder.join(FILE))?)?;
        if orders.version != VERSION {
            let cause = format!("gamehall is {VERSION} here, and was {} there", orders.version);
            return Err(io::Error::other(cause));
        }
        Ok(orders)
    }

    /// The entrants, if this node has all that they need. What it lacks is no bot's fault.
    pub(super) fn entrants(&self, sandbox: &Sandbox) -> io::Result<Vec<Entrant>> {
        let seat = |portable: &Portable| match portable {
            Portable::Builtin(name) => Ok(Entrant::Builtin(name.clone())),
            Portable::Broken(reason) => Ok(Entrant::Broken(reason.clone())),
            Portable::Program { files, command, read } => {
                let lacks =
                    |path: &Path| io::Error::other(format!("this node lacks {}", path.display()));
                if let Some(path) = files.iter().chain(read).find(|path| !path.exists()) {
                    return Err(lacks(path));
                }
                // Any other is one of the bot's own files.
                let is_shared = |name: &&Path| name.is_absolute() || name.iter().count() == 1;
                if let Some(name) = command.first().map(Path::new).filter(is_shared)
                    && !sandbox.is_installed(name)?
                {
                    return Err(lacks(name));
                }
                let (files, command, read) = (files.clone(), command.clone(), read.clone());
                Ok(Entrant::Program(Arc::new(Program { files, command, read })))
            }
        };
        self.entrants.iter().map(seat).collect()
    }
}
