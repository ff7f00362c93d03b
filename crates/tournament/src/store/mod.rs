//! The results file: a SQLite database, described in `docs/results-file.md`.

mod columns;
mod error;
mod lock;
mod open;
mod packing;
mod reader;
mod roster;
mod rows;
mod writer;

use std::path::{Path, PathBuf};

pub use error::StoreError;
pub(crate) use packing::{Packer, unpack};
pub use reader::Results;
pub(crate) use rows::{Finished, FinishedSeat};
pub use rows::{Measures, StoredMatch, StoredSeat};
pub(crate) use writer::Writer;

/// The files that SQLite keeps beside the results file at `path`, at times.
pub(crate) fn companions(path: &Path) -> [PathBuf; 3] {
    ["-wal", "-shm", "-journal"].map(|suffix| suffixed(path, suffix))
}

/// `path` with `suffix` added to its name.
pub(crate) fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
