//! Looking things up by name, with help for a name that is mistyped.

use gamehall_referee::Rulebook;

/// The game called `name`, or a message that lists the games.
pub fn find_game(games: &[Rulebook], name: &str) -> Result<Rulebook, String> {
    let names: Vec<_> = games.iter().map(Rulebook::name).collect();
    let found = games.iter().find(|game| game.name() == name);
    found.copied().ok_or_else(|| unknown("game", name, &names))
}

/// The built-in player of `game` called `name`, or a message that lists the players.
pub fn find_builtin(game: Rulebook, name: &str) -> Result<&'static str, String> {
    let names: Vec<_> = game.builtins().into_iter().map(|(name, _)| name).collect();
    let found = names.iter().find(|&&known| known == name);
    found.copied().ok_or_else(|| unknown("built-in player", name, &names))
}

/// Says that `name` is not among the `known` ones of its `kind`, and which is nearest.
pub(crate) fn unknown(kind: &str, name: &str, known: &[&str]) -> String {
    // No known name is long, and the distance takes time in proportion to both lengths.
    let name: String = name.chars().take(80).collect();
    let likeness = |known: &str| strsim::jaro_winkler(known, &name.to_lowercase());
    match known.iter().max_by(|one, other| likeness(one).total_cmp(&likeness(other))) {
        Some(nearest) => {
            format!("unknown {kind} `{name}`; the nearest is `{nearest}` (of {})", known.join(", "))
        }
        None => format!("unknown {kind} `{name}`"),
    }
}
