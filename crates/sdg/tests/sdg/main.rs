//! The game as its players and its auditors meet it.

mod suite;
