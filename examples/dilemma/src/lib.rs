//! The iterated prisoner's dilemma, built on gamehall's public traits alone.

mod hosted;
mod protocol;
mod rules;

pub use protocol::Reader;
pub use rules::{Dilemma, Event, Move, Never, Settings};
