//! The Matrix, a game with binding side payments: rules, protocol and players.
