//! `gamehall sdg finish`: the best assignment for a formula.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use gamehall_maxcsp::{Assignment, Finish, Finisher, Formula, Tally, dimacs};
use serde::Serialize;

use crate::failure::Failure;
use crate::output;

/// The largest file, which holds some fifty million short clauses.
const MOST_BYTES: u64 = 1 << 30;

/// Find the assignment that satisfies the most weight in a formula
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Raw material as XML, or DIMACS CNF or WCNF without hard clauses
    file: PathBuf,
    /// Search until the assignment is proved optimal. Fails if a proof is out of reach
    #[arg(long, conflicts_with = "time")]
    exact: bool,
    /// How long to take at most, reading included
    #[arg(long, default_value = "1s", value_parser = humantime::parse_duration)]
    time: Duration,
    /// How many threads may search
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroUsize,
    /// Decides the random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json {
    satisfied: u128,
    total: u128,
    optimal: bool,
    assignment: Assignment,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let started = Instant::now();
    let formula = read(&args.file)
        .with_context(|| args.file.display().to_string())
        .map_err(Failure::input)?;
    let finisher = if args.exact {
        Finisher::exact()
    } else {
        Finisher::for_time(args.time.saturating_sub(started.elapsed()))
    };
    let Finish { assignment, tally, optimal, .. } =
        finisher.threads(args.threads).seed(args.seed).finish(&formula);

    let Tally { satisfied, total } = tally;
    if args.json {
        output::print_json(&Json { satisfied, total, optimal, assignment })?;
    } else {
        let proof = if optimal { "optimal" } else { "not proved optimal" };
        output::print(|out| {
            writeln!(
                out,
                "satisfied {satisfied} of {total} (quality {:.6}), {proof}",
                tally.quality()
            )?;
            writeln!(out, "{assignment}")
        })?;
    }
    if args.exact && !optimal {
        return Err(Failure::job(format_args!(
            "{}: a proof is out of reach, since too many variables depend on each other; \
             use --time to search for a better assignment",
            args.file.display()
        )));
    }
    Ok(())
}

fn read(path: &Path) -> anyhow::Result<Formula> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    let too_large = "the file is larger than the limit of 1 GiB";
    ensure!(length <= MOST_BYTES, too_large);
    // A pipe has no length, so the limit must hold for what is read too.
    let mut bytes = Vec::with_capacity(length as usize + 1);
    ensure!(file.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 <= MOST_BYTES, too_large);

    let text = encoding_rs::UTF_8.decode(&bytes).0;
    if text.trim_start().starts_with('<') {
        Ok(gamehall_sdg::read_material(&bytes)?)
    } else {
        Ok(Formula::Cnf(dimacs::read(&text)?))
    }
}
