//! Checking a results file against the rules and against its own schedule.

use std::collections::BTreeSet;
use std::fmt;

use gamehall_game::{Fault, Outcome};
use gamehall_referee::Rules;

use crate::backlog::Backlog;
use crate::{Results, StoreError, StoredMatch, StoredSeat};

/// What an audit has looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// How many matches it checked, those that no longer count included.
    pub matches: u64,
    /// How many of them no longer count, because an entrant or the schedule has changed.
    pub superseded: u64,
    /// How many matches of an unfinished tournament are still to be played.
    pub unplayed: u64,
    /// How many findings it made.
    pub findings: u64,
}

/// Something in a results file that an honest run would not have written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The match at fault, unless it is missing.
    pub id: Option<u64>,
    /// What is wrong.
    pub cause: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.id {
            Some(id) => write!(f, "match {id}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl Results {
    /// Replays every match under `rules`, and compares the matches with the schedule.
    pub fn audit(
        &self,
        rules: &Rules,
        mut found: impl FnMut(Finding),
    ) -> Result<Audit, StoreError> {
        let (mut audit, mut counted) = (Audit::default(), Vec::new());
        let mut report = |id, cause| {
            audit.findings += 1;
            found(Finding { id, cause });
        };
        for read in self.all_matches() {
            audit.matches += 1;
            let checked = read.and_then(|stored| {
                audit.superseded += u64::from(!stored.counts);
                counted.extend(stored.counts.then(|| Backlog::entry(&stored)));
                self.check(&stored, rules)
            });
            match checked {
                Err(StoreError::DamagedMatch(id, cause)) => report(Some(id), cause),
                other => other?,
            }
        }

        let mut unscheduled: BTreeSet<u64> = counted.iter().map(|&(_, id)| id).collect();
        let stored = Backlog::new(0, counted);
        for fixture in self.plan().fixtures() {
            match stored.id_of(&fixture) {
                Some(id) => _ = unscheduled.remove(&id),
                None if !self.is_finished() => audit.unplayed += 1,
                None => {
                    let names = self.plan().names(&fixture.seating).collect::<Vec<_>>().join(", ");
                    report(
                        None,
                        format!("missing: the match of {names} in repeat {}", fixture.repeat),
                    );
                }
            }
        }
        for id in unscheduled {
            report(Some(id), "it is a copy, or the schedule has no such match".to_owned());
        }
        Ok(audit)
    }

    fn check(&self, stored: &StoredMatch<'_>, rules: &Rules) -> Result<(), StoreError> {
        let damaged = |cause: String| StoreError::DamagedMatch(stored.id, cause);
        if stored.seed != self.plan().match_seed(stored.repeat, stored.names()) {
            return Err(damaged("its seed does not follow from its repeat and its seating".into()));
        }
        if !rules.rulebook().seats().contains(&stored.seats.len()) {
            return Err(damaged(format!("the game is not for {} seats", stored.seats.len())));
        }
        let outcomes = rules
            .replay(&self.setup(stored), &self.record(stored)?)
            .map_err(|error| damaged(error.to_string()))?;
        let difference = stored.seats.iter().zip(&outcomes).find_map(difference);
        difference.map_or(Ok(()), |cause| Err(damaged(cause)))
    }
}

fn difference((seat, outcome): (&StoredSeat<'_>, &Outcome)) -> Option<String> {
    let fault = |fault: &Option<Fault>| match fault {
        Some(fault) => format!("the fault \"{fault}\""),
        None => "no fault".to_owned(),
    };
    let (stored, replayed) = if seat.score != outcome.score {
        (format!("the score {}", seat.score), outcome.score.to_string())
    } else if seat.fault != outcome.fault {
        (fault(&seat.fault), fault(&outcome.fault))
    } else {
        return None;
    };
    Some(format!(
        "`{}` is stored with {stored}, but the replay gives {replayed}",
        seat.entrant.name
    ))
}
