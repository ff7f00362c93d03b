//! The named steps of a check, each judged from the matches that the bot played.

use std::io::{self, Write};

use gamehall_game::{Fault, FaultKind, printable};
use gamehall_referee::Limits;
use gamehall_tournament::Ready;

use super::advice;
use super::bout::{Bout, shortened};

/// How many of the last lines of standard error are shown.
const LOG_LINES: usize = 15;

/// The width to which advice is wrapped.
const WIDTH: usize = 88;

pub(super) struct Step {
    name: String,
    status: Status,
    summary: String,
    /// Headings, each with its lines.
    details: Vec<(&'static str, Vec<String>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Passed,
    Failed,
    Skipped,
    Warning,
}

/// All the steps, in order. `bouts` has a match for each seat that was tried.
pub(super) fn judge(
    built: &Result<Ready, String>,
    bouts: &[Bout],
    seats: usize,
    limits: &Limits,
) -> Vec<Step> {
    let mut steps = vec![builds(built)];
    let first = bouts.first();
    steps.push(first.map_or_else(|| Step::skipped("starts"), starts));
    steps.push(
        first.filter(|_| steps[1].has_passed()).map_or_else(|| Step::skipped("greets"), greets),
    );

    let bouts = if steps[2].has_passed() { bouts } else { &[] };
    let passed_somewhere = bouts.iter().any(|bout| bout.fault.is_none());
    for seat in 0..seats {
        let name = format!("plays in seat {}", seat + 1);
        let mut step = bouts
            .get(seat)
            .map_or_else(|| Step::skipped(&name), |bout| plays(&name, bout, passed_somewhere));
        // One mistake mostly fails every seat, and is explained once.
        if steps.iter().any(|earlier| earlier.details.last() == step.details.last()) {
            step.details.clear();
        }
        steps.push(step);
    }
    steps.extend([keeps_time(bouts, limits), ends(bouts)]);
    steps
}

fn builds(built: &Result<Ready, String>) -> Step {
    match built {
        Ok(ready) => Step::passed("builds", ready.language.clone().unwrap_or_default()),
        Err(reason) => {
            let mut lines = reason.lines().map(shortened);
            Step::new("builds", Status::Failed, lines.next().unwrap_or_default())
                .with("The compiler's words", lines.collect())
                .advising([advice::BUILD])
        }
    }
}

fn starts(bout: &Bout) -> Step {
    match &bout.fault {
        Some(fault) if !bout.has_greeted() && is_false_start(fault) => {
            Step::faulted("starts", fault, bout, false)
        }
        _ => Step::passed("starts", String::new()),
    }
}

fn is_false_start(fault: &Fault) -> bool {
    matches!(fault.kind, FaultKind::Startup | FaultKind::Crash | FaultKind::Limit)
}

fn greets(bout: &Bout) -> Step {
    match &bout.fault {
        Some(fault) if !bout.has_greeted() => Step::faulted("greets", fault, bout, false),
        _ => {
            let taken = bout.conduct.first_answer.unwrap_or_default();
            Step::passed("greets", format!("after {taken:.0?}"))
        }
    }
}

fn plays(name: &str, bout: &Bout, passed_somewhere: bool) -> Step {
    match &bout.fault {
        None => {
            Step::passed(name, format!("scores {} against {}", bout.score, bout.rivals.join(", ")))
        }
        Some(fault) if advice::is_slow(fault, bout) => {
            Step::new(name, Status::Skipped, "cut short: see `keeps time`".to_owned())
        }
        Some(fault) => Step::faulted(name, fault, bout, passed_somewhere),
    }
}

fn keeps_time(bouts: &[Bout], limits: &Limits) -> Step {
    const NAME: &str = "keeps time";
    for bout in bouts {
        if let Some(fault) = bout.fault.as_ref().filter(|fault| advice::is_slow(fault, bout)) {
            return Step::faulted(NAME, fault, bout, false);
        }
    }
    let Some(slowest) = whole(bouts).filter_map(|bout| bout.conduct.slowest_answer).max() else {
        return Step::skipped(NAME);
    };
    let summary = format!("its slowest answer took {slowest:.0?} of {:?}", limits.timeslot);
    if slowest > limits.timeslot / 2 {
        return Step::new(NAME, Status::Warning, summary + ", so a slower machine may time it out");
    }
    Step::passed(NAME, summary)
}

fn ends(bouts: &[Bout]) -> Step {
    if whole(bouts).next().is_none() {
        Step::skipped("ends")
    } else if whole(bouts).all(|bout| bout.conduct.lingered) {
        Step::new("ends", Status::Failed, "it was still running after the match".to_owned())
            .advising([advice::EXIT])
    } else {
        Step::passed("ends", String::new())
    }
}

/// The matches that it played to the end.
fn whole(bouts: &[Bout]) -> impl Iterator<Item = &Bout> {
    bouts.iter().filter(|bout| bout.fault.is_none())
}

impl Step {
    fn new(name: &str, status: Status, summary: String) -> Self {
        Self { name: name.to_owned(), status, summary, details: Vec::new() }
    }

    fn passed(name: &str, summary: String) -> Self {
        Self::new(name, Status::Passed, summary)
    }

    fn skipped(name: &str) -> Self {
        Self::new(name, Status::Skipped, String::new())
    }

    fn faulted(name: &str, fault: &Fault, bout: &Bout, passed_elsewhere: bool) -> Self {
        let mut exchange: Vec<_> = bout.exchange.iter().cloned().collect();
        if !bout.conduct.refused.is_empty() {
            let refused = String::from_utf8_lossy(&bout.conduct.refused);
            exchange.extend(refused.lines().map(|line| shortened(&format!("> {line}"))));
        }
        let log = String::from_utf8_lossy(&bout.conduct.log);
        let mut log: Vec<_> = log.lines().rev().take(LOG_LINES).map(shortened).collect();
        log.reverse();
        Self::new(name, Status::Failed, fault.to_string())
            .with("The last messages (< to your bot, > from it)", exchange)
            .with("The end of its standard error", log)
            .advising(advice::on(fault, bout, passed_elsewhere))
    }

    pub(super) fn seat_warning() -> Self {
        Self::new("knows its seat", Status::Warning, String::new()).advising([advice::MIRROR])
    }

    fn with(mut self, heading: &'static str, lines: Vec<String>) -> Self {
        if !lines.is_empty() {
            self.details.push((heading, lines));
        }
        self
    }

    fn advising(self, paragraphs: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let wrap = |text: &str| -> Vec<_> {
            textwrap::wrap(text, WIDTH).into_iter().map(String::from).collect()
        };
        self.with(
            "What to change",
            paragraphs.into_iter().flat_map(|text| wrap(text.as_ref())).collect(),
        )
    }

    pub(super) fn has_passed(&self) -> bool {
        self.status == Status::Passed
    }

    pub(super) fn has_failed(&self) -> bool {
        self.status == Status::Failed
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let status = match self.status {
            Status::Passed => "ok",
            Status::Failed => "FAILED",
            Status::Skipped => "skipped",
            Status::Warning => "warning",
        };
        let line = format!("{status:8} {:16} {}", self.name, printable(&self.summary));
        writeln!(out, "{}", line.trim_end())?;
        for (heading, lines) in &self.details {
            writeln!(out, "\n    {heading}:")?;
            lines.iter().try_for_each(|line| writeln!(out, "      {}", printable(line)))?;
        }
        if self.details.is_empty() { Ok(()) } else { writeln!(out) }
    }
}
