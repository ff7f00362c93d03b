//! The `gamehall` command line.

mod commands;
mod failure;
mod output;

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
    Bot(commands::bot::Args),
}

fn main() -> ExitCode {
    let done = match Cli::parse().command {
        Command::Bot(args) => commands::bot::run(args),
    };
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
