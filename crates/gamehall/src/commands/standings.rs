//! `gamehall standings`: the table.

use std::io::{self, Write};

use gamehall_tournament::{Plan, RankBy, Standing, Standings};

use crate::failure::Failure;
use crate::output;
use crate::results::ResultsFile;
use crate::table;
use crate::table::Align::{Left, Right};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    db: ResultsFile,
    /// Prints JSON, for programs
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Prints CSV, for a spreadsheet or a gradebook
    #[arg(long)]
    csv: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Style {
    Table,
    Json,
    Csv,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let style = match args {
        Args { json: true, .. } => Style::Json,
        Args { csv: true, .. } => Style::Csv,
        _ => Style::Table,
    };
    print(&args.db, style).map(drop)
}

/// Prints the standings, and gives them back.
pub(crate) fn print(db: &ResultsFile, style: Style) -> Result<Standings, Failure> {
    let results = db.open()?;
    let standings = results.standings().map_err(|error| db.failure(error))?;
    let (played, all) = (standings.matches, results.plan().size());
    if played < all {
        output::note(format_args!("Not final: {played} of {all} matches have been played."));
    }
    match style {
        Style::Table => output::print(|out| write_table(out, results.plan(), &standings.rows)),
        Style::Json => output::print_json(&standings.rows),
        Style::Csv => output::print(|out| standings.write_csv(out)),
    }?;
    Ok(standings)
}

fn write_table(out: &mut dyn Write, plan: &Plan, rows: &[Standing]) -> io::Result<()> {
    // Large scores need fewer decimals, and all of one column should have the same number.
    let largest = rows.iter().map(|row| row.score.abs()).fold(0.0, f64::max);
    let score_digits = if largest < 100.0 { 3 } else { 1 };
    let digits = if plan.rank_by == RankBy::Points { 3 } else { score_digits };
    let cells = |(index, row): (usize, &Standing)| {
        let is_close = index + 1 < rows.len() && !row.clear_of_next;
        [
            row.rank.to_string(),
            row.name.clone(),
            format!("{:.3}", row.points),
            format!("{:.score_digits$}", row.score),
            row.matches.to_string(),
            row.faults.to_string(),
            format!("{:.digits$} to {:.digits$}", row.low, row.high),
            match (row.best_rank, row.worst_rank) {
                (best, worst) if best == worst => best.to_string(),
                (best, worst) => format!("{best} to {worst}"),
            },
            if is_close { "~" } else { "" }.to_owned(),
        ]
    };
    let headings = [
        ("rank", Right),
        ("name", Left),
        ("points", Right),
        ("score", Right),
        ("matches", Right),
        ("faults", Right),
        (&format!("{} at 95%", plan.rank_by), Right),
        ("rank at 95%", Right),
        ("", Left),
    ];
    table::write(out, headings, rows.iter().enumerate().map(cells))?;
    if rows.iter().rev().skip(1).any(|row| !row.clear_of_next) {
        writeln!(out, "\n~ cannot be told apart from the next entrant by the matches played")?;
    }
    Ok(())
}
