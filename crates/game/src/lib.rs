//! What a game is to gamehall: rules, protocol and players, without I/O.
