//! Players that ship with a game.

use crate::{Game, Seat};

/// A strategy. It sees only the events sent to its seat, so it knows no more than a program
/// across a socket. It thinks for a budget of work, never of time, so that results repeat.
pub trait Player<G: Game> {
    /// Takes note of an event.
    fn observe(&mut self, event: &G::Event);

    /// Answers the question that the latest event asked.
    fn choose(&mut self) -> G::Action;
}

/// A player that users can ask for by name.
pub struct Builtin<G: Game> {
    /// Its name in a tournament file and on the command line.
    pub name: &'static str,
    /// How it plays, in a few words.
    pub summary: &'static str,
    /// Makes one for a match, from its seat and its seed. Where the protocol announces the seat,
    /// a player goes by the announcement: a client cannot know it sooner.
    pub create: fn(Seat, u64) -> Box<dyn Player<G>>,
}
