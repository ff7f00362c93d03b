//! From the entries of a tournament file to entrants that can be seated.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use gamehall_handin::{Handin, PrepareError, fingerprint};
use gamehall_referee as referee;
use gamehall_sandbox::Sandbox;
use rayon::prelude::*;

use super::RunError;
use crate::file::Entry;
use crate::store::Writer;
use crate::{Entrant, FileError, Source, Tournament};

/// The detail of a submission for which this machine has no compiler or interpreter. It makes the
/// same hand-in another entrant once that is installed, so its lost matches are played again.
const UNEQUIPPED: &str = "unequipped";

/// Where and how programs are built.
#[derive(Clone, Copy)]
pub(super) struct Workshop<'a> {
    pub(super) tournament: &'a Tournament,
    pub(super) sandbox: &'a Sandbox,
    pub(super) folder: &'a Path,
    pub(super) builders: usize,
    pub(super) stop: &'a AtomicBool,
}

/// The entrants of a run. Only those with a match to play need be prepared.
pub(super) struct Lineup<'a> {
    workshop: Workshop<'a>,
    members: Vec<Member<'a>>,
}

struct Member<'a> {
    entry: &'a Entry,
    entrant: Entrant,
    /// Whether an earlier run has prepared it.
    is_known: bool,
    seated: Option<referee::Entrant>,
}

impl<'a> Lineup<'a> {
    /// Finds out who each entry is, which takes reading all its files.
    pub(super) fn identify(workshop: Workshop<'a>, writer: &Writer) -> Result<Self, RunError> {
        let member = |entry: &'a Entry| {
            let entrant = workshop.identify(entry)?;
            let unequipped = Entrant { detail: UNEQUIPPED.to_owned(), ..entrant.clone() };
            let known = writer.recall(&entrant).or_else(|| writer.recall(&unequipped));
            let entrant = known.cloned().unwrap_or(entrant);
            Ok(Member { entry, entrant, is_known: known.is_some(), seated: None })
        };
        let members = workshop.tournament.entries.iter().map(member);
        let mut lineup = Self { workshop, members: members.collect::<Result<_, RunError>>()? };
        let unequipped: Vec<_> = lineup.members.iter().map(Member::is_unequipped).collect();
        lineup.prepare(&unequipped)?;
        Ok(lineup)
    }

    /// Prepares, side by side, those that are `needed`.
    pub(super) fn prepare(&mut self, needed: &[bool]) -> Result<(), RunError> {
        let due = self.members.iter_mut().zip(needed);
        let due: Vec<_> =
            due.filter(|(member, needed)| **needed && member.seated.is_none()).collect();
        if due.is_empty() {
            return Ok(());
        }
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.workshop.builders).build();
        let prepare = |(member, _): (&mut Member<'_>, _)| member.prepare(self.workshop);
        let prepare_all = || due.into_par_iter().with_max_len(1).try_for_each(prepare);
        threads.map_err(io::Error::other)?.install(prepare_all)
    }

    /// The entrants, with all that is known of them so far.
    pub(super) fn entrants(&self) -> Vec<Entrant> {
        self.members.iter().map(|member| member.entrant.clone()).collect()
    }

    /// What the referee seats for each of them.
    pub(super) fn seated(self) -> Vec<referee::Entrant> {
        let idle = || referee::Entrant::Broken("it has no match to play".to_owned());
        self.members.into_iter().map(|member| member.seated.unwrap_or_else(idle)).collect()
    }
}

impl Workshop<'_> {
    fn identify(&self, entry: &Entry) -> Result<Entrant, RunError> {
        let hash = match &entry.source {
            Source::Program(Handin { path: Some(path), .. }) => {
                fingerprint(path, self.sandbox).map_err(|error| cannot_prepare(entry, &error))?
            }
            _ => String::new(),
        };
        let (name, detail) = (entry.name.clone(), entry.detail.clone());
        Ok(Entrant { name, kind: entry.source.kind(), detail, hash, language: None, broken: None })
    }
}

impl Member<'_> {
    fn is_unequipped(&self) -> bool {
        self.entry.line.is_none() && self.entrant.detail == UNEQUIPPED
    }

    fn prepare(&mut self, workshop: Workshop<'_>) -> Result<(), RunError> {
        if workshop.stop.load(Ordering::Relaxed) {
            return Err(RunError::Stopped);
        }
        let was_equipped = self.is_known && !self.is_unequipped();
        let (entry, entrant) = (self.entry, &mut self.entrant);
        entrant.detail.clone_from(&entry.detail);
        let reason = match entry.source.prepare(workshop.sandbox, workshop.folder) {
            Ok(ready) => {
                (entrant.language, entrant.broken) = (ready.language, None);
                self.seated = Some(ready.entrant);
                return Ok(());
            }
            Err(PrepareError::Arena(error)) => return Err(cannot_prepare(entry, &error)),
            Err(PrepareError::Broken(reason)) => reason,
            Err(PrepareError::Missing(cause)) if entry.line.is_some() => {
                return Err(workshop.tournament.blame(entry, &cause));
            }
            // It was here when the entrant's other matches were played.
            Err(PrepareError::Missing(cause)) if was_equipped => {
                return Err(cannot_prepare(entry, &cause));
            }
            Err(PrepareError::Missing(reason)) => {
                UNEQUIPPED.clone_into(&mut entrant.detail);
                reason
            }
        };
        (entrant.language, entrant.broken) = (None, Some(reason.clone()));
        self.seated = Some(referee::Entrant::Broken(reason));
        Ok(())
    }
}

impl Tournament {
    /// An error in the `[[bot]]` that `entry` comes from.
    pub(super) fn blame(&self, entry: &Entry, cause: &str) -> RunError {
        FileError::new(&self.path, entry.line, format_args!("`{}`: {cause}", entry.name)).into()
    }

    /// A warning for a `[[bot]]` without a `path`, whose `command` names a file that it will lack.
    pub(super) fn file_left_behind(&self, entry: &Entry) -> Option<String> {
        let Source::Program(Handin { path: None, command: Some(words), .. }) = &entry.source else {
            return None;
        };
        let is_beside =
            |word: &str| Path::new(word).is_relative() && self.path.with_file_name(word).is_file();
        let file = words.iter().skip(1).find(|word| is_beside(word.as_str()))?;
        Some(format!(
            "warning: `{}` has no `path`, so it runs in an empty folder, without `{file}`",
            entry.name
        ))
    }
}

fn cannot_prepare(entry: &Entry, cause: &dyn std::fmt::Display) -> RunError {
    RunError::Failed(format!("cannot prepare `{}`: {cause}", entry.name))
}
