//! The text player of Rock, Paper, Scissors.

mod keyboard;

use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::net::TcpStream;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Parser;
use gamehall_programs::{Phase, Session, console, net};
use gamehall_rps::{Event, Item};

use crate::keyboard::Keyboard;

const MENU: &str = "0: Exit\n1: Rock\n2: Paper\n3: Scissors\nEnter Choice: ";

/// Plays Rock, Paper, Scissors against whoever else connects to the same referee.
#[derive(Parser)]
#[command(name = "player", version)]
struct Args {
    /// The referee's machine, by name or address
    host: String,
    /// The port that the referee printed
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    port: u16,
    /// The token of a tournament's `listen` seat
    #[arg(long, allow_hyphen_values = true)]
    token: Option<String>,
}

fn main() -> ExitCode {
    console::run(|args: Args| {
        let referee = net::connect(&args.host, args.port, Duration::ZERO)?;
        match play(&referee, Session::new(args.token.as_deref())) {
            // No one reads the game any more, as after `| head`.
            Err(error) if is_broken_pipe(&error) => Ok(()),
            played => played,
        }
    })
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

fn play(referee: &TcpStream, mut session: Session) -> Result<()> {
    let (mut keyboard, mut out) = (Keyboard::default(), io::stdout().lock());
    let mut prompting = false;
    while session.phase() != Phase::Over {
        send(referee, &mut session);
        if session.phase() == Phase::Choosing && !prompting {
            write!(out, "{MENU}")?;
            out.flush()?;
            prompting = true;
        }
        if prompting && let Some(line) = keyboard.line() {
            prompting = false;
            match Item::parse(line.as_bytes()) {
                Some(item) => session.choose(item),
                None if is_exit(&line) => session.stop(),
                None => {}
            }
            // First, so that whoever sees the echo knows that the choice is on its way.
            send(referee, &mut session);
            out.write_all(keyboard.echo(&line).as_bytes())?;
            if session.phase() == Phase::Choosing {
                writeln!(out, "Please enter 0, 1, 2 or 3.")?;
            }
        } else if let Some(event) = session.next_event()? {
            if std::mem::take(&mut prompting) {
                writeln!(out)?;
            }
            tell(&mut out, &session, event)?;
        } else if !(prompting && keyboard.read_before(referee)?) {
            hear(referee, &mut session).inspect_err(|_| {
                let _ = out.write_all(if prompting { b"\n" } else { b"" });
            })?;
        }
    }
    Ok(())
}

fn is_exit(line: &str) -> bool {
    ["0", "exit", "quit", "q", "stop"].iter().any(|word| line.eq_ignore_ascii_case(word))
}

fn send(mut referee: &TcpStream, session: &mut Session) {
    // A referee that has hung up may have left the score, which is still to be read.
    let _ = referee.write_all(&session.outgoing());
}

/// Waits for the referee. On a terminal a note says so meanwhile, and is rubbed out again.
fn hear(mut referee: &TcpStream, session: &mut Session) -> Result<()> {
    let noted = io::stderr().is_terminal() && net::is_quiet(referee, Duration::from_secs(1));
    let note = |text: &str| {
        let _ = io::stderr().write_all(if noted { text.as_bytes() } else { b"" });
    };
    let mut bytes = [0; 4096];
    note("Waiting for the other player...");
    let read = referee.read(&mut bytes);
    note("\r\x1b[K");
    match read {
        Ok(0) | Err(_) => bail!(session.cut_short()),
        Ok(count) => session.receive(&bytes[..count]),
    }
    Ok(())
}

fn tell(out: &mut impl Write, session: &Session, event: Event) -> io::Result<()> {
    match event {
        Event::Player(seat) => writeln!(out, "You are player {seat}."),
        Event::Result(round) => {
            let [first, second] = round.items;
            writeln!(out, "Round {}:\nPlayer 1: {first}\nPlayer 2: {second}", round.number)?;
            writeln!(out, "{}", session.verdict(&round))
        }
        Event::Score(tally) => {
            let [first, second] = tally.wins;
            writeln!(out, "Game has ended\nFinal Score\nPlayer 1: {first}\nPlayer 2: {second}")
        }
        Event::Go | Event::Stop => Ok(()),
    }
}
