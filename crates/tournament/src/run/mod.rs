//! A run: find out what the results file lacks, get the entrants ready, play it.

mod events;
mod lineup;
mod pool;
mod queue;
mod venue;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::{io, thread};

use gamehall_game::Seed;
use gamehall_referee as referee;

pub(crate) use self::events::Watcher;
pub use self::events::{Event, RunError};
use self::lineup::{Lineup, Workshop};
pub(crate) use self::pool::Pool;
pub(crate) use self::venue::Confinement;
use self::venue::Venue;
use crate::backlog::Backlog;
use crate::store::{Finished, Writer};
use crate::{Entrant, FileError, Kind, Plan, Slurm, StoreError, Tournament, changes, slurm};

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

/// What a run is about to play.
struct Agenda {
    plan: Plan,
    /// In the order of the plan's.
    entrants: Vec<referee::Entrant>,
    backlog: Backlog,
    to_play: u64,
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
        Venue::check(self, db, options)?;
        let confinement = Confinement::new(self, db, options)?;
        let sandbox = &confinement.sandbox()?;
        let mut writer = Writer::open(db)?;
        slurm::salvage(db, &mut writer, &mut watcher)?;
        let venue = Venue::open(self, db, options)?;

        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let workers = options.jobs.map_or(cores, NonZeroUsize::get);
        let (folder, builders) = (&venue.workshop(), workers.min(cores));
        let workshop = Workshop { tournament: self, sandbox, folder, builders, stop };
        let Agenda { plan, entrants, backlog, to_play } =
            &self.agenda(workshop, db, &mut writer, &mut watcher)?;
        self.announce(entrants, &mut watcher);

        match venue {
            _ if *to_play == 0 => {}
            Venue::Cluster(campaign) => {
                let orders = slurm::Orders::new(plan, entrants, confinement);
                campaign.play(&orders, options.jobs, &mut writer, stop, &mut watcher)?;
            }
            Venue::Here(_) => {
                let pool = Pool { plan, rules: &self.rules, entrants, sandbox, stop };
                let mut store = |batch: Vec<_>| store(&batch, &mut writer, &mut watcher);
                pool.play(backlog.jobs(plan), workers.min(*to_play as usize), &mut store)?;
            }
        }
        Ok(writer.finish()?)
    }

    /// Works out what is to be played, prepares those who play it, and stores the plan.
    fn agenda(
        &self,
        workshop: Workshop<'_>,
        db: &Path,
        writer: &mut Writer,
        watcher: Watcher<'_>,
    ) -> Result<Agenda, RunError> {
        let earlier = writer.binding_plan()?;
        let mut lineup = Lineup::identify(workshop, writer)?;
        let mut plan = self.continuing(earlier.as_ref(), lineup.entrants(), db)?;
        let backlog = writer.backlog(&plan)?;
        if earlier.is_none() {
            // Building may take minutes, and a reader should find a tournament meanwhile.
            writer.adopt(&plan, &backlog)?;
        }

        let (to_play, needed) = backlog.survey(&plan);
        let due = plan.entrants.iter().zip(&needed).filter(|&(_, &needed)| needed);
        watcher(Event::Preparing(due.filter(|(due, _)| due.kind == Kind::Program).count()));
        lineup.prepare(&needed)?;
        plan.entrants = lineup.entrants();
        writer.adopt(&plan, &backlog)?;
        writer.keep();
        watcher(Event::Planned { plan: &plan, earlier: earlier.as_ref(), to_play });
        Ok(Agenda { plan, entrants: lineup.seated(), backlog, to_play })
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

    fn announce(&self, entrants: &[referee::Entrant], watcher: Watcher<'_>) {
        if self.seed_is_small && self.entries.iter().any(|e| e.source.kind() != Kind::Builtin) {
            watcher(Event::Notice(SMALL_SEED));
        }
        for (entry, entrant) in self.entries.iter().zip(entrants) {
            if let Some(warning) = self.file_left_behind(entry) {
                watcher(Event::Notice(&warning));
            }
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
