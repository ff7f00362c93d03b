//! `gamehall bot`: a built-in player as a program of its own.

use crate::failure::Failure;

/// Play one match as a built-in player
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game: rps, matrix or sdg
    game: String,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    Err(Failure::input(format_args!("there is no game called `{}`", args.game)))
}
