//! `gamehall audit`: checking what was stored against the rules.

use std::path::PathBuf;

use gamehall_game::printable;

use crate::failure::Failure;
use crate::games::GAMES;
use crate::output;
use crate::results::ResultsFile;
use crate::table::count;

/// How many findings are printed. A changed seed or setting spoils every match alike.
const MAX_FINDINGS: usize = 1000;

/// Check that stored matches kept the rules and have not been tampered with
///
/// Every match of a results file is replayed from its moves. Its scores and faults must be what
/// the rules give, and its seats and seed what the schedule gives. The exit status is 1 if
/// anything is wrong.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The results file that `gamehall run` wrote
    file: PathBuf,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    audit_results(&ResultsFile::at(args.file))
}

fn audit_results(db: &ResultsFile) -> Result<(), Failure> {
    let results = db.open()?;
    let mut findings = Vec::new();
    let keep = |finding| {
        if findings.len() < MAX_FINDINGS {
            findings.push(finding);
        }
    };
    let audit = results.rules(GAMES).and_then(|rules| results.audit(&rules, keep));
    let audit = audit.map_err(|error| db.failure(error))?;

    output::print(|out| {
        for finding in &findings {
            writeln!(out, "{}", printable(&finding.to_string()))?;
        }
        let verdict = match audit.findings {
            0 => "all is in order".to_owned(),
            found => count(found, "violation", "violations"),
        };
        writeln!(out, "Audited {}: {verdict}.", count(audit.matches, "match", "matches"))?;
        if audit.unplayed > 0 {
            writeln!(out, "The tournament is unfinished, with {} still to play.", audit.unplayed)?;
        }
        Ok(())
    })?;
    if audit.findings == 0 { Ok(()) } else { Err(Failure::Violations) }
}
