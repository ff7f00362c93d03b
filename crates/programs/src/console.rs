//! Arguments, logs and errors.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use gamehall_game::printable;

/// Runs `program` on its arguments. Wrong arguments give one line and status 2, and any other
/// failure one line and status 1.
pub fn run<Args: Parser>(program: impl FnOnce(Args) -> anyhow::Result<()>) -> ExitCode {
    let (complaint, status) = match Args::try_parse().map(program) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => (format!("error: {error:#}"), 1),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            let (error, usage) = (error.to_string(), Args::command().render_usage());
            let cause = error.split("\n\n").next().unwrap_or_default();
            (format!("{}. {usage}", cause.split_whitespace().collect::<Vec<_>>().join(" ")), 2)
        }
    };
    warn(complaint);
    ExitCode::from(status)
}

/// Puts whole lines on standard output, in one write. A server outlives the reader of its log, so
/// a failure is ignored.
pub fn log(lines: impl Display) {
    let _ = io::stdout().write_all(format!("{lines}\n").as_bytes());
}

/// Puts a line on standard error, if anyone is there to read it.
pub fn warn(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}
