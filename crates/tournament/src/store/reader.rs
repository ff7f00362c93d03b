//! Reading a results file.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use gamehall_game::{Fault, Record, Seat, Seed, Setup};
use gamehall_referee::{Rulebook, Rules};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::columns::{Decimal, Word};
use super::roster::{self, Roster};
use super::{Measures, StoreError, StoredMatch, StoredSeat, open, unpack};
use crate::{Entrant, Format, Plan};

/// How many matches are read at once. No lock is held between pages, so a slow reader never holds
/// up a run.
const PAGE: usize = 512;

type Read<'a> = Result<StoredMatch<'a>, StoreError>;

/// A results file, open for reading. A run may be writing it meanwhile.
pub struct Results {
    connection: Connection,
    roster: Roster,
    /// Later matches may belong to a plan that we have not read.
    last_id: u64,
}

impl Results {
    /// Opens the results file at `path`.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let mut connection = open::for_reading(path)?;
        let snapshot = connection.transaction()?;
        let roster = roster::load(&snapshot)?.ok_or(StoreError::Empty)?;
        let last_id = last_id(&snapshot)?;
        snapshot.finish()?;
        Ok(Self { connection, roster, last_id })
    }

    /// The tournament as it was last run.
    pub fn plan(&self) -> &Plan {
        &self.roster.plan
    }

    /// The rules under which its matches were played, if its game is among `games`.
    pub fn rules(&self, games: &[Rulebook]) -> Result<Rules, StoreError> {
        self.plan().rules(games).map_err(StoreError::Damaged)
    }

    /// Whether a run has seen every match of the plan stored.
    pub(crate) fn is_finished(&self) -> bool {
        self.roster.finished
    }

    /// The matches that the standings count, by rising id.
    pub fn matches(&self) -> impl Iterator<Item = Read<'_>> {
        self.all_matches().filter(|read| read.as_ref().map_or(true, |stored| stored.counts))
    }

    /// Every match, whether it counts or not.
    pub(crate) fn all_matches(&self) -> impl Iterator<Item = Read<'_>> {
        all_matches(&self.connection, &self.roster, self.last_id)
    }

    /// The match with this `id`, whether it counts or not.
    pub fn get(&self, id: u64) -> Result<Option<StoredMatch<'_>>, StoreError> {
        if id > self.last_id {
            return Ok(None);
        }
        page(&self.connection, &self.roster, id, id)?.into_values().next().transpose()
    }

    /// What was fixed before `stored` began. With its [record](Self::record), it replays.
    pub fn setup(&self, stored: &StoredMatch<'_>) -> Setup<()> {
        self.plan().setup(stored.repeat, stored.seats.len(), stored.seed)
    }

    /// The inputs of `stored`, in order.
    pub fn record(&self, stored: &StoredMatch<'_>) -> Result<Record, StoreError> {
        let mut select =
            self.connection.prepare_cached("SELECT record FROM matches WHERE id = ?")?;
        let packed: Option<Vec<u8>> = select.query_row([stored.id], |row| Ok(row.get(0).ok()))?;
        let record = packed.and_then(|packed| Record::from_bytes(&unpack(&packed).ok()?));
        record.ok_or(StoreError::DamagedMatch(stored.id, "its record cannot be read".into()))
    }

    /// The end of what the bot in `seat` wrote to its standard error: any bytes at all.
    pub fn log(&self, stored: &StoredMatch<'_>, seat: Seat) -> Result<Vec<u8>, StoreError> {
        let packed: Option<Vec<u8>> = self
            .connection
            .prepare_cached("SELECT log FROM logs WHERE match_id = ? AND seat = ?")?
            .query_row(params![stored.id, seat.number()], |row| row.get(0))
            .optional()?;
        packed.map_or(Ok(Vec::new()), |packed| unpack(&packed)).map_err(|_| {
            StoreError::DamagedMatch(stored.id, format!("the log of seat {seat} cannot be read"))
        })
    }
}

/// 0 if there is no match.
pub(super) fn last_id(connection: &Connection) -> rusqlite::Result<u64> {
    connection.query_row("SELECT coalesce(max(id), 0) FROM matches", [], |row| row.get(0))
}

pub(super) fn all_matches<'a>(
    connection: &'a Connection,
    roster: &'a Roster,
    last_id: u64,
) -> impl Iterator<Item = Read<'a>> {
    let mut next = Some(0);
    let pages = std::iter::from_fn(move || {
        Some(match page(connection, roster, next.take()?, last_id) {
            Ok(page) => {
                next = page.last_key_value().map(|(id, _)| id + 1).filter(|&id| id <= last_id);
                page.into_values().collect()
            }
            Err(error) => vec![Err(error)],
        })
    });
    pages.flatten()
}

/// The first matches with ids in `first..=last`. A damaged one spoils no other.
fn page<'a>(
    connection: &Connection,
    roster: &'a Roster,
    first: u64,
    last: u64,
) -> Result<BTreeMap<u64, Read<'a>>, StoreError> {
    let mut matches = connection.prepare_cached(
        "SELECT id, repeat, seed, replays FROM matches WHERE id BETWEEN ? AND ? ORDER BY id LIMIT ?",
    )?;
    let rows = matches.query_map(params![first, last, PAGE], |row| {
        Ok((row.get::<_, u64>(0)?, read_match(row).map_err(|error| error.to_string())))
    })?;
    let mut page = rows.collect::<Result<BTreeMap<_, _>, _>>()?;

    let mut seats = connection.prepare_cached(
        "SELECT match_id, seat, entrant_id, score, fault_kind, fault_message, fault_rule,
                first_ns, slowest_ns, excused_ns, cpu_ns, peak_memory
         FROM seats WHERE match_id BETWEEN ? AND ? ORDER BY match_id, seat",
    )?;
    let mut rows = seats.query(params![first, page.keys().next_back()])?;
    while let Some(row) = rows.next()? {
        if let Some(read) = page.get_mut(&row.get(0)?)
            && let Ok(stored) = read
            && let Err(damage) = add_seat(stored, row, roster)
        {
            *read = Err(damage.to_string());
        }
    }
    let complete = |(id, read): (u64, Result<_, String>)| {
        let read = read.and_then(|stored| judge(stored, &roster.plan));
        (id, read.map_err(|damage| StoreError::DamagedMatch(id, damage)))
    };
    Ok(page.into_iter().map(complete).collect())
}

fn read_match<'a>(row: &Row<'_>) -> rusqlite::Result<StoredMatch<'a>> {
    Ok(StoredMatch {
        id: row.get(0)?,
        repeat: row.get(1)?,
        seed: Seed(row.get(2)?),
        replays: row.get(3)?,
        seats: Vec::new(),
        counts: false,
    })
}

fn add_seat<'a>(
    stored: &mut StoredMatch<'a>,
    row: &Row<'_>,
    roster: &'a Roster,
) -> Result<(), Box<dyn std::error::Error>> {
    let number = stored.seats.len() + 1;
    if row.get::<_, usize>(1)? != number {
        return Err(format!("seat {number} is missing").into());
    }
    let (position, entrant): &(_, Entrant) =
        roster.known.get(&row.get(2)?).ok_or("a seat names no entrant")?;
    let fault = match row.get(4)? {
        Some(Word(kind)) => Some(Fault { kind, message: row.get(5)?, rule: row.get(6)? }),
        None => None,
    };
    let time = |column| row.get(column).map(|nanos: Option<u64>| nanos.map(Duration::from_nanos));
    let measures = Measures {
        first_answer: time(7)?,
        slowest_answer: time(8)?,
        excused: time(9)?,
        cpu: time(10)?,
        peak_memory: row.get(11)?,
    };
    let score = row.get::<_, Decimal>(3)?.0;
    stored.seats.push(StoredSeat { entrant, position: *position, score, fault, measures });
    Ok(())
}

/// Decides whether a match counts, now that its seats are known.
fn judge<'a>(mut stored: StoredMatch<'a>, plan: &Plan) -> Result<StoredMatch<'a>, String> {
    let seats = stored.seats.len();
    let may_differ = plan.format == Format::Single && (2..=Seat::LIMIT).contains(&seats);
    if seats != plan.seats && !may_differ {
        return Err(format!("it has {seats} of {} seats", plan.seats));
    }
    let seating: Option<Vec<_>> = stored.seats.iter().map(|seat| seat.position).collect();
    stored.counts = seating.is_some_and(|seating| plan.counts(stored.repeat, &seating));
    Ok(stored)
}
