//! A built-in player of the Matrix, as a client of `matrix-server`.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Parser, value_parser};
use gamehall_game::{Hosted, Player, Seat};
use gamehall_matrix::{Action, Event, MAX_PLAYERS, Matrix, with_id};
use gamehall_programs::{MATRIX_BASE_PORT, console, matrix_port, net};
use gamehall_referee::{ClientError, play_client};

/// How long the server may take to appear, so that the programs can be started in any order.
const PATIENCE: Duration = Duration::from_secs(10);

/// Plays one seat of the Matrix at a matrix-server.
#[derive(Parser)]
#[command(name = "matrix-client", version)]
struct Args {
    /// The seat to play, from 1
    #[arg(value_parser = value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    player: u8,
    /// The built-in player to play as
    #[arg(long, value_name = "NAME", default_value = "champion", value_parser = strategies())]
    strategy: String,
    /// The identification to give, up to 64 characters [default: the strategy's name]
    #[arg(long)]
    id: Option<String>,
    /// The server's machine, by name or address
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The server's base port
    #[arg(long, value_name = "BASE", default_value_t = MATRIX_BASE_PORT)]
    port: u16,
    /// Repeats the strategy's own random choices [default: drawn]
    #[arg(long)]
    seed: Option<u64>,
}

fn strategies() -> PossibleValuesParser {
    let builtins = Matrix::BUILTINS.iter();
    builtins.map(|builtin| PossibleValue::new(builtin.name).help(builtin.summary)).into()
}

fn main() -> ExitCode {
    console::run(play)
}

fn play(args: Args) -> Result<()> {
    let seat = Seat::at(usize::from(args.player) - 1);
    let builtin = Matrix::builtin(&args.strategy).context("there is no such strategy")?;
    let seed = args.seed.map_or_else(getrandom::u64, Ok).map_err(|error| anyhow!("{error}"))?;
    let player = with_id((builtin.create)(seat, seed), args.id.as_deref().unwrap_or(builtin.name))?;
    let mut account = Account { player, seat, is_greeted: false, games: 0, balance: 0 };

    let server = net::connect(&args.host, matrix_port(args.port, seat)?, PATIENCE)?;
    let played = play_client(&mut account, seat, &server, &server);
    if matches!(played, Err(ClientError::Closed | ClientError::Io(_))) && !account.is_greeted {
        bail!("the server hung up before the games began; is player {seat} there already?");
    }
    played.map_err(|error| anyhow!("{error}"))?;
    let Account { games, balance, .. } = account;
    let plural = if games == 1 { "" } else { "s" };
    console::log(format_args!("Player {seat} has {balance} after {games} game{plural}"));
    Ok(())
}

/// A player, with what it has earned so far.
struct Account {
    player: Box<dyn Player<Matrix>>,
    seat: Seat,
    is_greeted: bool,
    games: u64,
    balance: i64,
}

impl Player<Matrix> for Account {
    fn observe(&mut self, event: &Event) {
        self.is_greeted = true;
        match event {
            Event::Balance(balance) => self.balance = *balance,
            Event::Payoffs(payoffs) => {
                let payoff = payoffs.get(self.seat.index()).copied().unwrap_or(0);
                self.balance = self.balance.saturating_add(payoff);
                self.games += 1;
            }
            _ => {}
        }
        self.player.observe(event);
    }

    fn choose(&mut self) -> Action {
        self.player.choose()
    }
}
