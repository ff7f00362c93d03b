//! The games that gamehall hosts.

use gamehall_referee::Rulebook;

/// A new game needs a line here, and no other change.
pub(crate) const GAMES: &[Rulebook] = &[
    Rulebook::of::<gamehall_rps::Rps>(),
    Rulebook::of::<gamehall_matrix::Matrix>(),
    Rulebook::of::<gamehall_sdg::Sdg>(),
];

/// Reads a command-line argument that names a game.
pub(crate) fn parse(name: &str) -> Result<Rulebook, String> {
    gamehall_tournament::find_game(GAMES, name)
}
