//! The `tournament` and `entrants` tables.

use std::collections::HashMap;
use std::time::Duration;

use gamehall_game::{Seat, Seed};
use gamehall_referee::Limits;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::StoreError;
use super::columns::{Json, Word, nanos};
use crate::schedule::MAX_MATCHES;
use crate::{Entrant, Format, Plan};

/// A plan, and what the file knows besides its matches.
pub(super) struct Roster {
    pub(super) plan: Plan,
    /// The first id given out under this schedule.
    pub(super) first_id: u64,
    /// Whether a run has seen every match stored.
    pub(super) finished: bool,
    /// Every entrant that the file has known, by its id, with its position if it is in the plan.
    pub(super) known: HashMap<i64, (Option<usize>, Entrant)>,
    /// The id of the entrant at each position.
    pub(super) ids: Vec<i64>,
}

/// `None` if no plan has been stored.
pub(super) fn load(connection: &Connection) -> Result<Option<Roster>, StoreError> {
    let found = connection.query_row("SELECT * FROM tournament", [], read_tournament);
    let Some(mut roster) = found.optional()? else { return Ok(None) };
    let mut entrants = connection.prepare("SELECT * FROM entrants ORDER BY position")?;
    for row in entrants.query_map([], read_entrant)? {
        let (id, present, entrant) = row?;
        roster.known.insert(id, (present.then_some(roster.ids.len()), entrant.clone()));
        if present {
            roster.ids.push(id);
            roster.plan.entrants.push(entrant);
        }
    }
    if !is_playable(&roster.plan) {
        return Err(StoreError::Damaged("its format, seats and entrants do not fit".into()));
    }
    Ok(Some(roster))
}

fn is_playable(plan: &Plan) -> bool {
    (2..=plan.entrants.len().min(Seat::LIMIT)).contains(&plan.seats)
        && (plan.format != Format::Single || (plan.seats, plan.repeats) == (plan.entrants.len(), 1))
        && (1..=MAX_MATCHES).contains(&plan.size())
}

fn read_tournament(row: &Row<'_>) -> rusqlite::Result<Roster> {
    let time = |column| row.get(column).map(Duration::from_nanos);
    let plan = Plan {
        game: row.get("game")?,
        settings: row.get::<_, Json>("settings")?.0,
        format: row.get::<_, Word<_>>("format")?.0,
        seats: row.get("seats")?,
        repeats: row.get("repeats")?,
        rank_by: row.get::<_, Word<_>>("rank_by")?.0,
        seed: Seed(row.get("seed")?),
        seed_given: row.get("seed_given")?,
        limits: Limits {
            startup: time("startup_ns")?,
            timeslot: time("timeslot_ns")?,
            connect: time("connect_ns")?,
            memory: row.get("memory")?,
        },
        entrants: Vec::new(),
    };
    let (first_id, finished) = (row.get("first_id")?, row.get("finished")?);
    Ok(Roster { plan, first_id, finished, known: HashMap::new(), ids: Vec::new() })
}

fn read_entrant(row: &Row<'_>) -> rusqlite::Result<(i64, bool, Entrant)> {
    let entrant = Entrant {
        name: row.get("name")?,
        kind: row.get::<_, Word<_>>("kind")?.0,
        detail: row.get("detail")?,
        hash: row.get("hash")?,
        language: row.get("language")?,
        broken: row.get("broken")?,
    };
    Ok((row.get("id")?, row.get::<_, Option<i64>>("position")?.is_some(), entrant))
}

/// Replaces the stored plan. Entrants that are not in it keep their rows, without a position.
pub(super) fn save(connection: &Connection, plan: &Plan, first_id: u64) -> rusqlite::Result<()> {
    connection.execute_batch("DELETE FROM tournament; UPDATE entrants SET position = NULL")?;
    connection.execute(
        "INSERT INTO tournament VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, FALSE)",
        params![
            plan.game,
            plan.settings.to_string(),
            plan.format.to_string(),
            plan.seats,
            plan.repeats,
            plan.rank_by.to_string(),
            plan.seed.0,
            plan.seed_given,
            nanos(plan.limits.startup),
            nanos(plan.limits.timeslot),
            nanos(plan.limits.connect),
            plan.limits.memory,
            first_id,
        ],
    )?;
    let mut enter = connection.prepare(
        "INSERT INTO entrants VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7)
         ON CONFLICT DO UPDATE SET position = ?1, language = ?6, broken = ?7",
    )?;
    for (position, entrant) in plan.entrants.iter().enumerate() {
        let Entrant { name, kind, detail, hash, language, broken } = entrant;
        enter.execute(params![position, name, kind.to_string(), detail, hash, language, broken])?;
    }
    Ok(())
}
