//! Rock, Paper, Scissors: rules, protocol and players.
