//! Where a run takes place, and what its bots are kept away from.

use std::io;
use std::path::{self, Path, PathBuf};

use gamehall_sandbox::{Sandbox, Scratch};
use serde::{Deserialize, Serialize};

use super::{Options, RunError};
use crate::file::Entry;
use crate::slurm::{self, Campaign};
use crate::{FileError, Kind, Tournament, store};

pub(super) enum Venue<'a> {
    /// This machine, with a folder to build in if there are programs.
    Here(Option<Scratch>),
    Cluster(Campaign<'a>),
}

impl<'a> Venue<'a> {
    /// Refuses a run that could not work where it is to take place. It touches nothing.
    pub(super) fn check(
        tournament: &Tournament,
        db: &Path,
        options: &Options,
    ) -> Result<(), RunError> {
        let real = |folder: &Path| folder.canonicalize().ok();
        let home = path::absolute(db)?.parent().and_then(real);
        if home.is_some() && home == tournament.submissions.as_deref().and_then(real) {
            let cause = "the results file cannot be among the submissions; give another --db";
            return Err(FileError::new(&tournament.path, None, cause).into());
        }
        let is_remote = |entry: &&Entry| matches!(entry.source.kind(), Kind::Listen | Kind::Folder);
        if let (Some(entry), Some(_)) = (tournament.entries.iter().find(is_remote), &options.slurm)
        {
            let kind = entry.source.kind();
            let cause = format!("a `{kind}` seat cannot play on Slurm; run without --slurm");
            return Err(tournament.blame(entry, &cause));
        }
        Ok(())
    }

    pub(super) fn open(
        tournament: &Tournament,
        db: &Path,
        options: &'a Options,
    ) -> Result<Self, RunError> {
        Ok(match &options.slurm {
            Some(slurm) => Self::Cluster(Campaign::begin(db, slurm)?),
            None => Self::Here(tournament.has_programs().then(Scratch::new).transpose()?),
        })
    }

    /// The folder in which programs are built.
    pub(super) fn workshop(&self) -> PathBuf {
        match self {
            Self::Here(scratch) => scratch.iter().map(Scratch::path).collect(),
            Self::Cluster(campaign) => campaign.workshop(),
        }
    }
}

/// How programs are kept in check, here or on a node.
#[derive(Serialize, Deserialize)]
pub(crate) struct Confinement {
    is_on: bool,
    /// What no bot may read, wherever it lies. Even without confinement, these stay out of a bot's
    /// copy and of its hash.
    secrets: Vec<PathBuf>,
}

impl Confinement {
    pub(super) fn new(tournament: &Tournament, db: &Path, options: &Options) -> io::Result<Self> {
        let (companions, campaign) = (store::companions(db), slurm::folder_of(db));
        let listed = tournament.entries.iter().filter(|entry| entry.line.is_some());
        let secrets = [db, &tournament.path, &campaign]
            .into_iter()
            .chain(companions.iter().chain(&tournament.submissions).map(PathBuf::as_path))
            .chain(listed.filter_map(|entry| entry.source.path()))
            .map(path::absolute)
            .collect::<io::Result<_>>()?;
        Ok(Self { is_on: tournament.has_programs() && !options.no_sandbox, secrets })
    }

    pub(crate) fn sandbox(&self) -> Result<Sandbox, RunError> {
        let sandbox = if self.is_on { Sandbox::confined() } else { Ok(Sandbox::unconfined()) };
        let sandbox = sandbox.map_err(|error| RunError::Failed(error.to_string()))?;
        Ok(sandbox.hiding(self.secrets.iter().cloned()))
    }
}

impl Tournament {
    fn has_programs(&self) -> bool {
        self.entries.iter().any(|entry| entry.source.kind() == Kind::Program)
    }
}
