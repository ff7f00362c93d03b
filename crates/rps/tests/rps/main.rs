//! Rock, Paper, Scissors through its public interface.

mod champion;
mod players;
mod properties;
mod rules;
mod suite;
mod table;
mod wire;
