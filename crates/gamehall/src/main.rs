//! The `gamehall` command line.

mod commands;
mod failure;
mod games;
mod output;
mod results;
mod signals;
mod starters;
mod table;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::failure::Failure;

const EXIT_STATUS: &str = "Exit status: 0 when the job was done, even if bots faulted; 1 when a \
    violation was found or the job failed; 2 for a wrong call or an unusable input file.";

/// Plays tournaments of Rock-Paper-Scissors, the Matrix and the Specker Derivative Game.
#[derive(Parser)]
#[command(name = "gamehall", version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Each subcommand's help is the comment on its `Args`.
#[derive(Subcommand)]
enum Command {
    Run(commands::run::Args),
    Standings(commands::standings::Args),
    Matches(commands::matches::Args),
    Show(commands::show::Args),
    Audit(commands::audit::Args),
    Export(commands::export::Args),
    Report(commands::report::Args),
    Bot(commands::bot::Args),
    New(commands::new::Args),
    Check(commands::check::Args),
    Compare(commands::compare::Args),
    Sdg(commands::sdg::Args),
    Completions(commands::completions::Args),
    Man(commands::man::Args),
    SlurmTask(commands::slurm_task::Args),
}

fn main() -> ExitCode {
    let done = match Cli::parse().command {
        Command::Run(args) => commands::run::run(args),
        Command::Standings(args) => commands::standings::run(args),
        Command::Matches(args) => commands::matches::run(args),
        Command::Show(args) => commands::show::run(args),
        Command::Audit(args) => commands::audit::run(args),
        Command::Export(args) => commands::export::run(args),
        Command::Report(args) => commands::report::run(args),
        Command::Bot(args) => commands::bot::run(args),
        Command::New(args) => commands::new::run(args),
        Command::Check(args) => commands::check::run(args),
        Command::Compare(args) => commands::compare::run(args),
        Command::Sdg(args) => commands::sdg::run(args),
        Command::Completions(args) => commands::completions::run(args),
        Command::Man(args) => commands::man::run(args),
        Command::SlurmTask(args) => commands::slurm_task::run(args),
    };
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
