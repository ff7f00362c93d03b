//! A window in which to play Rock, Paper, Scissors.
//!
//! [`model`] holds the state and [`scene`] puts it into words; neither knows GTK. [`window`] shows
//! them, and [`app`] feeds them clicks and what the referee says.

mod app;
mod art;
mod history;
mod model;
mod scene;
mod widgets;
mod window;

use std::process::ExitCode;

use anyhow::anyhow;
use clap::Parser;
use gamehall_programs::console;
use gtk4::glib;

/// Plays Rock, Paper, Scissors in a window, against whoever else connects to the same referee.
#[derive(Parser)]
#[command(name = "gui-player", version)]
struct Args {
    /// The referee's machine, by name or address
    #[arg(default_value = "localhost")]
    host: String,
    /// The referee's port; given here, it is called at once
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    port: Option<u16>,
    /// The token of a tournament's `listen` seat
    #[arg(long, allow_hyphen_values = true)]
    token: Option<String>,
}

fn main() -> ExitCode {
    console::run(|args: Args| {
        gtk4::init().map_err(|_| anyhow!("cannot open a window; `player` needs no display"))?;
        let main_loop = glib::MainLoop::new(None, false);
        let _app = app::App::open(args, main_loop.clone());
        main_loop.run();
        Ok(())
    })
}
