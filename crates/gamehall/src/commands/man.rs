//! `gamehall man`.

use std::fs;
use std::path::PathBuf;

use clap::CommandFactory;

use crate::failure::Failure;
use crate::{Cli, output};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gamehall man | man -l -\n  \
    gamehall man --out ~/.local/share/man/man1")]
pub(crate) struct Args {
    /// The folder to write all the pages into
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(crate) fn run(Args { out }: Args) -> Result<(), Failure> {
    let Some(folder) = out else {
        return output::print(|out| clap_mangen::Man::new(Cli::command()).render(out));
    };
    fs::create_dir_all(&folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
        .map_err(|error| {
            Failure::job(format_args!("cannot write to {}: {error}", folder.display()))
        })
}
