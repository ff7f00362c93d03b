//! Who is to play, and how each is brought to the table.

use std::sync::Arc;

use gamehall_game::{Hosted, Seat, Setup};
use gamehall_sandbox::{Launch, Program, SpawnError};

use crate::clock::Clock;
use crate::rulebook::builtin_player;
use crate::seats::{Process, Socket};
use crate::{Clocks, Conditions, Folder, Halt, Listener, Occupant};

/// Someone who can be seated, for one match after another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entrant {
    /// The game's built-in player of this name.
    Builtin(String),
    /// A program, spoken to on its standard input and output.
    Program(Arc<Program>),
    /// A player elsewhere, which connects for each match. It plays one match at a time.
    Listener(Arc<Listener>),
    /// A player that exchanges files. It plays one match at a time.
    Folder(Arc<Folder>),
    /// One that cannot be started, for this reason.
    Broken(String),
}

/// Brings `entrants` to their seats.
pub(crate) fn seat_all<G: Hosted>(
    setup: &Setup<G::Settings>,
    entrants: &[Entrant],
    conditions: &Conditions<'_>,
    clocks: &Clocks<'_>,
) -> Result<Vec<Occupant<G>>, Halt> {
    // Connections come first, so that no program runs unwatched while they are awaited.
    let mut order: Vec<usize> = (0..entrants.len()).collect();
    order.sort_by_key(|&index| !matches!(entrants[index], Entrant::Listener(_)));

    let connect = conditions.limits.connect;
    let mut clock = Clock::new(connect);
    let mut seated = Vec::with_capacity(entrants.len());
    for seat in order.into_iter().map(Seat::at) {
        let occupant = match &entrants[seat.index()] {
            Entrant::Builtin(name) => {
                Occupant::player(builtin_player(name, seat, setup.player_seed(seat))?)
            }
            Entrant::Program(program) => launch(program, setup, seat, conditions)?,
            Entrant::Listener(listener) => match listener.admit(&mut clock, connect, clocks)? {
                Some(stream) => Occupant::linked(Socket::new(stream)),
                None => Occupant::absent(format!(
                    "no connection to {} within {}",
                    listener.address(),
                    humantime::format_duration(connect)
                )),
            },
            Entrant::Folder(folder) => Occupant::linked(folder.open(connect)),
            Entrant::Broken(reason) => Occupant::absent(reason.clone()),
        };
        seated.push((seat, occupant));
    }
    seated.sort_by_key(|(seat, _)| *seat);
    Ok(seated.into_iter().map(|(_, occupant)| occupant).collect())
}

fn launch<G: Hosted>(
    program: &Program,
    setup: &Setup<G::Settings>,
    seat: Seat,
    conditions: &Conditions<'_>,
) -> Result<Occupant<G>, Halt> {
    let env = [
        ("GAMEHALL_SEAT", seat.to_string()),
        ("GAMEHALL_SEED", setup.player_seed(seat).to_string()),
        ("PYTHONUNBUFFERED", "1".to_owned()),
    ];
    let launch = Launch {
        args: if G::ANNOUNCES_SEAT { Vec::new() } else { vec![seat.to_string().into()] },
        env: env.map(|(name, value)| (name.to_owned(), value)).into(),
        memory: conditions.limits.memory,
    };
    match conditions.sandbox.spawn(program, &launch) {
        Ok((child, pipes)) => Ok(Occupant::linked(Process::new(child, pipes))),
        Err(SpawnError::Program(reason)) => Ok(Occupant::absent(reason)),
        Err(SpawnError::Arena(error)) => Err(error.into()),
    }
}
