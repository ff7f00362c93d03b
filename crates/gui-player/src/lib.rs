//! A window in which to play Rock, Paper, Scissors against a gamehall referee.
