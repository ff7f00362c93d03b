//! A run: find out what the results file lacks, get the entrants ready, play it.

mod events;
mod lineup;
mod pool;
mod queue;

use std::num::NonZeroUsize;
use std::path::{self, Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::{io, thread};

use gamehall_game::Seed;
use gamehall_referee as referee;
use gamehall_sandbox::{Sandbox, Scratch};
use serde::{Deserialize, Serialize};

pub(crate) use self::events::Watcher;
pub use self::events::{Event, RunError};
use self::lineup::{Lineup, Workshop};
pub(crate) use self::pool::Pool;
use crate::file::Entry;
use crate::slurm::{self, Campaign};
use crate::store::{self, Finished, Writer};
use crate::{Entrant, FileError, Kind, Plan, Slurm, StoreError, Tournament, changes};

const SMALL_SEED: &str = "warning: a bot could guess a small `seed` and foresee the deal; leave \
    it out when the results matter";

/// How a tournament is run. None of it changes the results.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How many matches are played at once; by default, one for each core. On Slurm, how many
    /// tasks run at once; by default, as many as the cluster allows.
    pub jobs: Option<NonZeroUsize>,
    /// Whether programs run with all the rights of the user.
    pub no_sandbox: bool,
    /// Plays on a cluster rather than here.
    pub slurm: Option<Slurm>,
}

impl Tournament {
    /// Plays the matches that the results file at `db` lacks, making the file if need be.
    ///
    /// Setting `stop` ends the run early, with every finished match stored. A run that fails sets
    /// it too.
    pub fn run(
        &self,
        db: &Path,
        options: &Options,
        stop: &AtomicBool,
        mut watcher: impl FnMut(Event<'_>),
    ) -> Result<(), RunError> {
        self.check_place(db, options)?;
        let is_program = |entry: &Entry| entry.source.kind() == Kind::Program;
        let has_programs = self.entries.iter().any(is_program);
        let confinement =
            Confinement { is_on: has_programs && !options.no_sandbox, secrets: self.secrets(db)? };
        let sandbox = &confinement.sandbox()?;

        let mut writer = Writer::open(db)?;
        slurm::salvage(db, &mut writer, &mut watcher)?;
        let campaign =
            options.slurm.as_ref().map(|slurm| Campaign::begin(db, slurm)).transpose()?;
        let scratch = (has_programs && campaign.is_none()).then(Scratch::new).transpose()?;
        let folder = campaign.as_ref().map(Campaign::workshop);
        let folder =
            folder.as_deref().or(scratch.as_ref().map(Scratch::path)).unwrap_or(Path::new(""));
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let workers = options.jobs.map_or(cores, NonZeroUsize::get);
        let workshop =
            Workshop { tournament: self, sandbox, folder, workers: workers.min(cores), stop };

        let mut lineup = Lineup::identify(workshop, &writer)?;
        let mut plan = self.continuing(writer.plan(), lineup.entrants(), db)?;
        let backlog = writer.backlog(&plan)?;
        let (to_play, needed) = backlog.survey(&plan);
        let programs =
            self.entries.iter().zip(&needed).filter(|(e, needed)| **needed && is_program(e));
        watcher(Event::Preparing(programs.count()));
        lineup.prepare(&needed)?;
        plan.entrants = lineup.entrants();
        let (plan, entrants) = (&plan, &lineup.seated());

        let earlier = writer.plan().cloned();
        writer.adopt(plan, &backlog)?;
        watcher(Event::Planned { plan, earlier: earlier.as_ref(), to_play });
        self.announce(entrants, &mut watcher);
        match campaign {
            _ if to_play == 0 => {}
            Some(campaign) => {
                let orders = slurm::Orders::new(plan, entrants, confinement);
                campaign.play(&orders, options.jobs, &mut writer, stop, &mut watcher)?;
            }
            None => {
                let pool = Pool { plan, rules: &self.rules, entrants, sandbox, stop };
                let mut store = |batch: Vec<_>| store(&batch, &mut writer, &mut watcher);
                pool.play(backlog.jobs(plan), workers.min(to_play as usize), &mut store)?;
            }
        }
        Ok(writer.finish()?)
    }

    /// Refuses a run that could not work where it is to take place.
    fn check_place(&self, db: &Path, options: &Options) -> Result<(), RunError> {
        let home = path::absolute(db)?.parent().and_then(|folder| folder.canonicalize().ok());
        let submissions = self.submissions.as_ref().and_then(|folder| folder.canonicalize().ok());
        if home.is_some() && home == submissions {
            let cause = "the results file cannot be among the submissions; give another --db";
            return Err(FileError::new(&self.path, None, cause).into());
        }
        let is_remote = |entry: &&Entry| matches!(entry.source.kind(), Kind::Listen | Kind::Folder);
        match self.entries.iter().find(is_remote) {
            Some(entry) if options.slurm.is_some() => {
                let kind = entry.source.kind();
                Err(self.blame(
                    entry,
                    &format!("a `{kind}` seat cannot play on Slurm; run without --slurm"),
                ))
            }
            _ => Ok(()),
        }
    }

    /// The plan that continues the one that `db` has `held` so far.
    fn continuing(
        &self,
        held: Option<&Plan>,
        entrants: Vec<Entrant>,
        db: &Path,
    ) -> Result<Plan, RunError> {
        let mut random = [0; 32];
        getrandom::fill(&mut random).map_err(io::Error::other)?;
        let plan = Plan {
            game: self.rules.rulebook().name().to_owned(),
            settings: self.rules.settings(),
            format: self.format,
            seats: self.seats,
            repeats: self.repeats,
            rank_by: self.rank_by,
            seed: self.seed.or(held.map(|held| held.seed)).unwrap_or(Seed(random)),
            seed_given: self.seed.is_some(),
            limits: self.limits,
            entrants,
        };
        let Some(change) = held.and_then(|held| changes::conflict(held, &plan)) else {
            return Ok(plan);
        };
        let cause = format!(
            "{change}, so the matches in {} do not fit any more. Change it back, or start afresh \
             with another --db",
            db.display()
        );
        Err(FileError::new(&self.path, None, cause).into())
    }

    /// What no bot may read, wherever it lies.
    fn secrets(&self, db: &Path) -> io::Result<Vec<PathBuf>> {
        let (companions, campaign) = (store::companions(db), slurm::folder_of(db));
        [db, &self.path, &campaign]
            .into_iter()
            .chain(companions.iter().chain(&self.submissions).map(PathBuf::as_path))
            .chain(self.entries.iter().filter(|e| e.line.is_some()).filter_map(|e| e.source.path()))
            .map(path::absolute)
            .collect()
    }

    fn announce(&self, entrants: &[referee::Entrant], watcher: Watcher<'_>) {
        if self.seed_is_small && self.entries.iter().any(|e| e.source.kind() != Kind::Builtin) {
            watcher(Event::Notice(SMALL_SEED));
        }
        for (entry, entrant) in self.entries.iter().zip(entrants) {
            if let referee::Entrant::Listener(listener) = entrant {
                watcher(Event::Listening { name: &entry.name, address: listener.address() });
            }
        }
    }
}

fn store(batch: &[Finished], writer: &mut Writer, watcher: Watcher<'_>) -> Result<(), RunError> {
    let new = writer.store(batch)?;
    watcher(Event::Stored(new));
    if new < batch.len() as u64 {
        return Err(StoreError::Damaged("a missing match's id is taken by another".into()).into());
    }
    Ok(())
}

/// How programs are kept in check, here or on a node.
#[derive(Serialize, Deserialize)]
pub(crate) struct Confinement {
    is_on: bool,
    /// Even without confinement, these stay out of a bot's copy and of its hash.
    secrets: Vec<PathBuf>,
}

impl Confinement {
    pub(crate) fn sandbox(&self) -> Result<Sandbox, RunError> {
        let sandbox = if self.is_on { Sandbox::confined() } else { Ok(Sandbox::unconfined()) };
        let sandbox = sandbox.map_err(|error| RunError::Failed(error.to_string()))?;
        Ok(sandbox.hiding(self.secrets.iter().cloned()))
    }
}
