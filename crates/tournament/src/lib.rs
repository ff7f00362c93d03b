//! Tournaments: the file that describes one, the run that plays it, and the results.
//!
//! A [`Tournament`] is read from its file and [run](Tournament::run), here or on Slurm, into a
//! results file. [`Results`] reads that file: its [`Plan`], matches, [`Standings`] and audit.

mod audit;
mod backlog;
mod changes;
mod file;
mod plan;
mod run;
mod schedule;
mod slurm;
mod source;
mod spelling;
mod standings;
mod store;

pub use audit::{Audit, Finding};
pub use file::{FileError, Tournament};
pub use plan::{Entrant, Format, Kind, Plan, RankBy};
pub use run::{Event, Options, RunError};
pub use slurm::{Slurm, run_task};
pub use source::{Ready, Source};
pub use spelling::{find_builtin, find_game};
pub use standings::{Standing, Standings};
pub use store::{Measures, Results, StoreError, StoredMatch, StoredSeat};
