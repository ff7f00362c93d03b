//! `gamehall completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::failure::Failure;
use crate::{Cli, output};

#[derive(clap::Args)]
#[command(after_help = "Example, for your .bashrc:\n  source <(gamehall completions bash)")]
pub(crate) struct Args {
    /// The shell that you use
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(Args { shell }: Args) -> Result<(), Failure> {
    // Made in memory, since clap_complete panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gamehall", &mut script);
    output::print(|out| out.write_all(&script))
}
