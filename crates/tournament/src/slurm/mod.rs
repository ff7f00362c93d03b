//! Playing on a Slurm cluster, as `docs/slurm.md` describes.
//!
//! The submitter and its tasks share only a folder beside the results file. Each task reads its
//! orders there and appends to a file of its own, from which the submitter fills the results file.

mod array;
mod commands;
mod orders;
mod spool;
mod task;
mod vigil;

use std::ffi::OsString;
use std::fs::{self, DirBuilder};
use std::num::NonZeroUsize;
use std::os::unix::fs::DirBuilderExt;
use std::path::{self, Path, PathBuf};
use std::sync::atomic::AtomicBool;

use self::array::Array;
pub(crate) use self::orders::Orders;
pub use self::task::run_task;
use self::vigil::Vigil;
use crate::run::Watcher;
use crate::store::{Writer, suffixed};
use crate::{Event, RunError};

/// How many arrays one run submits at the most: the first, and those for what it left undone.
const MAX_ARRAYS: usize = 5;

/// The most tasks in an array. By default Slurm allows 1,001, and a process 1,024 open files.
const MAX_TASKS: usize = 900;

/// Marks a folder as ours to remove.
const MARKER: (&str, &str) = (
    "README.gamehall",
    "`gamehall run --slurm` works here. If it was killed, the next run picks up what is left.\n",
);

/// How to use the cluster.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Slurm {
    /// Options for `sbatch`, such as `--partition=short`.
    pub sbatch: Vec<OsString>,
    /// Among how many tasks the matches are shared. By default, half their square root.
    pub tasks: Option<NonZeroUsize>,
}

/// The folder that the tasks of a run on `db` share with it.
pub(crate) fn folder_of(db: &Path) -> PathBuf {
    suffixed(db, ".slurm")
}

/// Cancels the tasks of a submitter that was killed, and stores what they finished.
pub(crate) fn salvage(
    db: &Path,
    writer: &mut Writer,
    watcher: Watcher<'_>,
) -> Result<(), RunError> {
    let folder = folder_of(db);
    if !folder.join(MARKER.0).exists() {
        return Ok(());
    }
    for mut array in Array::find(&folder)? {
        if let Err(error) = array.cancel() {
            watcher(Event::Notice(&format!("warning: cannot cancel {}: {error}", array.name)));
        }
        // Under any other plan its ids and seats would mean something else.
        if Orders::read(&array.folder).is_ok_and(|orders| writer.plan() == Some(&orders.plan)) {
            watcher(Event::Salvaged(array.gather(writer)?));
        }
    }
    Ok(fs::remove_dir_all(folder)?)
}

/// One run's use of the cluster. Dropping it removes the shared folder, unless tasks may still be
/// running or their matches are not stored: then the next run salvages it.
pub(crate) struct Campaign<'a> {
    slurm: &'a Slurm,
    folder: PathBuf,
    is_settled: bool,
}

impl<'a> Campaign<'a> {
    pub(crate) fn begin(db: &Path, slurm: &'a Slurm) -> Result<Self, RunError> {
        commands::check_findable(&slurm.sbatch)?;
        commands::probe()?;
        let folder = path::absolute(folder_of(db))?;
        // An empty one may be from a run that was killed right here.
        let _ = fs::remove_dir(&folder);
        DirBuilder::new().mode(0o700).create(&folder).map_err(|error| {
            RunError::Failed(format!("cannot make the folder {}: {error}", folder.display()))
        })?;
        let campaign = Self { slurm, folder, is_settled: true };
        fs::write(campaign.folder.join(MARKER.0), MARKER.1)?;
        fs::create_dir(campaign.workshop())?;
        Ok(campaign)
    }

    /// Where programs are built, so that the nodes can see them.
    pub(crate) fn workshop(&self) -> PathBuf {
        self.folder.join("programs")
    }

    /// Submits arrays until `writer` lacks no match.
    pub(crate) fn play(
        mut self,
        orders: &Orders,
        at_once: Option<NonZeroUsize>,
        writer: &mut Writer,
        stop: &AtomicBool,
        watcher: Watcher<'_>,
    ) -> Result<(), RunError> {
        let mut trouble = String::new();
        for attempt in 0..MAX_ARRAYS {
            let backlog = writer.backlog(&orders.plan)?;
            let missing = backlog.jobs(&orders.plan).count();
            if attempt > 0 {
                watcher(Event::Notice(&format!("{trouble}\nSubmitting these matches again.")));
            }
            let fitting = (missing as f64).sqrt() / 2.0;
            let tasks = self.slurm.tasks.map_or(fitting.ceil() as usize, NonZeroUsize::get);
            let tasks = tasks.min(missing).clamp(1, MAX_TASKS);
            let mut array = Array::deal(&self.folder, orders, backlog.jobs(&orders.plan), tasks)?;
            let id = array.submit(&self.slurm.sbatch, at_once)?;
            self.is_settled = false;
            watcher(Event::Submitted { job: &id, matches: missing as u64, tasks });

            let mut vigil = Vigil::new(&mut array, missing as u64, writer, watcher);
            let watched = vigil.keep(stop);
            let wound_up = vigil.wind_up();
            self.is_settled = wound_up.is_ok();
            // Once every match is stored, nothing else that happened matters.
            if vigil.is_done() {
                return Ok(());
            }
            watched.and(wound_up)?;
            trouble = vigil.trouble()?;
        }
        Err(RunError::Failed(format!(
            "{trouble}\nGiving up after {MAX_ARRAYS} submissions. The finished matches are \
             stored, and running again plays the rest"
        )))
    }
}

impl Drop for Campaign<'_> {
    fn drop(&mut self) {
        if self.is_settled {
            let _ = fs::remove_dir_all(&self.folder);
        }
    }
}
