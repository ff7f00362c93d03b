//! Writing a results file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use gamehall_game::Score;
use rusqlite::{Connection, params};

use super::columns::nanos;
use super::roster::{self, Roster};
use super::{Finished, StoreError, open, reader};
use crate::backlog::Backlog;
use crate::{Entrant, Plan};

/// A results file that a run has to itself.
pub(crate) struct Writer {
    connection: Connection,
    roster: Option<Roster>,
    /// A file that we made, and remove again unless it is [kept](Self::keep).
    unused: Option<PathBuf>,
    /// Closed last: closing any descriptor of a file lifts the locks that SQLite holds on it.
    _lock: File,
}

impl Writer {
    /// Opens the results file at `path`, or makes an empty one.
    pub(crate) fn open(path: &Path) -> Result<Self, StoreError> {
        let unused = fs::symlink_metadata(path).is_err().then(|| path.to_owned());
        let (connection, _lock) = open::for_writing(path)?;
        let mut writer = Self { connection, roster: None, unused, _lock };
        writer.roster = roster::load(&writer.connection)?;
        Ok(writer)
    }

    /// The plan that the file holds.
    pub(crate) fn plan(&self) -> Option<&Plan> {
        self.roster.as_ref().map(|roster| &roster.plan)
    }

    /// The plan that the file holds, if any match has been played under it.
    pub(crate) fn binding_plan(&self) -> Result<Option<Plan>, StoreError> {
        let has_matches = reader::last_id(&self.connection)? > 0;
        Ok(self.plan().filter(|_| has_matches).cloned())
    }

    /// What the file knows of a program that was prepared in an earlier run.
    pub(crate) fn recall(&self, entrant: &Entrant) -> Option<&Entrant> {
        let known = self.roster.as_ref()?.known.values();
        let known = known.map(|(_, known)| known).find(|known| known.is_same(entrant));
        known.filter(|known| known.language.is_some() || known.broken.is_some())
    }

    /// What the file lacks of `plan`, which need not be the one that it holds.
    pub(crate) fn backlog(&self, plan: &Plan) -> Result<Backlog, StoreError> {
        let last_id = reader::last_id(&self.connection)?;
        let Some(held) = &self.roster else { return Ok(Backlog::new(last_id + 1, Vec::new())) };
        let first_id = if held.plan.has_schedule_of(plan) { held.first_id } else { last_id + 1 };

        let mut known = held.known.clone();
        for (position, entrant) in known.values_mut() {
            *position = plan.entrants.iter().position(|other| other.is_same(entrant));
        }
        let view = Roster { plan: plan.clone(), first_id, finished: false, known, ids: Vec::new() };
        let mut stored = Vec::new();
        for read in reader::all_matches(&self.connection, &view, last_id) {
            let found = read?;
            stored.extend(found.counts.then(|| Backlog::entry(&found)));
        }
        Ok(Backlog::new(first_id, stored))
    }

    /// Makes `plan` the one that the file holds.
    pub(crate) fn adopt(&mut self, plan: &Plan, backlog: &Backlog) -> Result<(), StoreError> {
        let transaction = self.connection.transaction()?;
        roster::save(&transaction, plan, backlog.first_id())?;
        self.roster = roster::load(&transaction)?;
        Ok(transaction.commit()?)
    }

    /// Keeps a new file from now on, even if the run fails.
    pub(crate) fn keep(&mut self) {
        self.unused = None;
    }

    /// Stores all of `batch` or none, and tells how many of its matches were new.
    pub(crate) fn store(&mut self, batch: &[Finished]) -> Result<u64, StoreError> {
        let ids = &self.roster.as_ref().ok_or(StoreError::Empty)?.ids;
        let transaction = self.connection.transaction()?;
        let new = insert(&transaction, ids, batch)?;
        transaction.commit()?;
        Ok(new)
    }

    /// Notes that no match is missing, so that an audit will notice one that goes.
    pub(crate) fn finish(&mut self) -> Result<(), StoreError> {
        Ok(self.connection.execute_batch("UPDATE tournament SET finished = 1")?)
    }
}

impl Drop for Writer {
    /// Leaves one self-contained file, which can be read where nothing can be written. If a
    /// reader is in the way, the log is folded in when that reader leaves.
    fn drop(&mut self) {
        let _ = self.connection.busy_timeout(Duration::ZERO);
        let _ = self.connection.execute_batch("PRAGMA journal_mode = DELETE");
        if let Some(path) = &self.unused {
            let _ = fs::remove_file(path);
        }
    }
}

fn insert(connection: &Connection, ids: &[i64], batch: &[Finished]) -> rusqlite::Result<u64> {
    let mut matches =
        connection.prepare_cached("INSERT OR IGNORE INTO matches VALUES (?, ?, ?, ?, ?)")?;
    let mut seats = connection
        .prepare_cached("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    let mut logs = connection.prepare_cached("INSERT INTO logs VALUES (?, ?, ?)")?;
    let mut new = 0;
    for finished in batch {
        let Finished { id, fixture, replays, record, .. } = finished;
        if matches.execute(params![id, fixture.repeat, fixture.seed.0, replays, record])? == 0 {
            continue;
        }
        new += 1;
        for (number, (seat, &position)) in (1..).zip(finished.seats.iter().zip(&fixture.seating)) {
            let fault = seat.fault.as_ref();
            seats.execute(params![
                id,
                number,
                ids[position],
                Score::from_billionths(seat.billionths).to_string(),
                fault.map(|fault| fault.kind.to_string()),
                fault.map(|fault| &fault.message),
                fault.and_then(|fault| fault.rule),
                seat.measures.first_answer.map(nanos),
                seat.measures.slowest_answer.map(nanos),
                seat.measures.excused.map(nanos),
                seat.measures.cpu.map(nanos),
                seat.measures.peak_memory,
            ])?;
            if let Some(log) = &seat.log {
                logs.execute(params![id, number, log])?;
            }
        }
    }
    Ok(new)
}
