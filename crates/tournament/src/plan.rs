//! What a tournament is, as its results file remembers it.

use gamehall_game::{Seed, Setup};
use gamehall_referee::{Limits, Rulebook, Rules};
use serde::{Deserialize, Serialize};

/// Everything that decides which matches are played, and under what conditions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// The game's name on the command line.
    pub game: String,
    /// The game's validated settings.
    pub settings: serde_json::Value,
    /// Which tables are played.
    pub format: Format,
    /// How many seats each table has.
    pub seats: usize,
    /// How often the tables are played.
    pub repeats: u32,
    /// The figure that ranks first.
    pub rank_by: RankBy,
    /// The source of all chance. It foretells every deal, so it is not for publishing.
    pub seed: Seed,
    /// Whether the tournament file sets the seed.
    pub seed_given: bool,
    /// What a bot may use.
    pub limits: Limits,
    /// Who takes part: the `[[bot]]`s in the file's order, then the submissions.
    pub entrants: Vec<Entrant>,
}

/// Which tables a tournament plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Every combination of entrants.
    #[default]
    RoundRobin,
    /// Every combination that includes the first entrant.
    Gauntlet,
    /// In each repeat, the entrants shuffled into tables.
    Sampled,
    /// One match, seated in the file's order.
    Single,
}

/// The figure that ranks first. The other one breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RankBy {
    /// The mean share of its opponents that an entrant is placed above.
    #[default]
    Points,
    /// The mean match score.
    Score,
}

/// One version of a competitor. A corrected hand-in is a new entrant with the old name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entrant {
    /// Its name, which a stranger may have chosen.
    pub name: String,
    /// How it takes its seat.
    pub kind: Kind,
    /// A built-in's name, or a program's `command`, `read` and ending as JSON. Otherwise empty.
    pub detail: String,
    /// The SHA-256 of what it handed in, in hexadecimal. Empty if it has no files.
    pub hash: String,
    /// The language in which a program was found to be written.
    pub language: Option<String>,
    /// Why a program cannot be started. May hold a compiler's output.
    pub broken: Option<String>,
}

/// How an entrant takes its seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// It ships with gamehall.
    Builtin,
    /// It is started for each match, and spoken to on its standard input and output.
    Program,
    /// It connects over TCP.
    Listen,
    /// It exchanges files.
    Folder,
}

/// Displays each of these enums by the word that stands for it in a file.
macro_rules! display_as_written {
    ($($name:ty),*) => {$(
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.serialize(f)
            }
        }
    )*};
}
display_as_written!(Format, RankBy, Kind);

impl Entrant {
    /// Whether the matches of one stand for the other.
    pub fn is_same(&self, other: &Self) -> bool {
        (&self.name, self.kind, &self.detail, &self.hash)
            == (&other.name, other.kind, &other.detail, &other.hash)
    }
}

impl Plan {
    /// The game under its settings, or what is wrong with either.
    pub(crate) fn rules(&self, games: &[Rulebook]) -> Result<Rules, String> {
        let game = games.iter().find(|game| game.name() == self.game);
        let game = game.filter(|game| game.seats().contains(&self.seats));
        game.ok_or_else(|| format!("there is no game `{}` for {} seats", self.game, self.seats))?
            .restore(&self.settings)
            .map_err(|error| format!("the game's settings cannot be read: {error}"))
    }

    /// The setup of the match with this `seed`, at a table of `seats`.
    pub(crate) fn setup(&self, repeat: u32, seats: usize, seed: Seed) -> Setup<()> {
        let deal = self.seed.nth("deal", repeat.into());
        Setup { settings: (), seats, timeslot: self.limits.timeslot, deal, seed }
    }

    /// Whether both have the same matches between the same entrants.
    pub(crate) fn has_schedule_of(&self, other: &Self) -> bool {
        (self.format, self.repeats, self.entrants.len())
            == (other.format, other.repeats, other.entrants.len())
            && self.entrants.iter().zip(&other.entrants).all(|(one, other)| one.is_same(other))
    }
}

#[cfg(test)]
impl Plan {
    /// A plan between built-ins with these names.
    pub(crate) fn example<N: ToString>(
        format: Format,
        seats: usize,
        repeats: u32,
        names: impl IntoIterator<Item = N>,
    ) -> Self {
        let entrant = |name: N| Entrant {
            name: name.to_string(),
            kind: Kind::Builtin,
            detail: "random".into(),
            hash: String::new(),
            language: None,
            broken: None,
        };
        Self {
            game: "rps".into(),
            settings: serde_json::json!({ "rounds": 10 }),
            format,
            seats,
            repeats,
            rank_by: RankBy::Points,
            seed: Seed::from(7),
            seed_given: true,
            limits: Limits::default(),
            entrants: names.into_iter().map(entrant).collect(),
        }
    }
}
