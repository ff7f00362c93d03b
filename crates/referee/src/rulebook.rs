//! A game that is chosen at run time.

use std::fmt;
use std::io::{self, Read, Write};
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use gamehall_game::{Context, Hosted, Player, Seat, SettingsError};
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};

use crate::{ClientError, Rules, play_client};

/// A game with its type erased, so that code which knows no game can list and host it.
#[derive(Clone, Copy)]
pub struct Rulebook {
    game: &'static dyn AnyGame,
    name: &'static str,
    title: &'static str,
    seats: (usize, usize),
    announces_seat: bool,
    plays_by_files: bool,
    sparring: &'static [&'static str],
    viewer: Option<&'static str>,
}

/// Why a game's table in a tournament file is unusable.
#[derive(Debug, thiserror::Error)]
pub enum ConfigureError {
    /// A key is unknown, or a value has the wrong type. The error has the span.
    #[error("{}", .0.message())]
    Shape(#[from] toml::de::Error),
    /// The game cannot be played with a value.
    #[error(transparent)]
    Value(#[from] SettingsError),
}

impl Rulebook {
    /// The rulebook of `G`.
    pub const fn of<G: Hosted>() -> Self {
        Self {
            game: const { &Erased::<G>(PhantomData) },
            name: G::NAME,
            title: G::TITLE,
            seats: (*G::SEATS.start(), *G::SEATS.end()),
            announces_seat: G::ANNOUNCES_SEAT,
            plays_by_files: G::PLAYS_BY_FILES,
            sparring: G::SPARRING,
            viewer: G::VIEWER,
        }
    }

    /// The game's name on the command line and in a tournament file.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The game's name in prose.
    pub const fn title(&self) -> &'static str {
        self.title
    }

    /// How many seats a table may have.
    pub const fn seats(&self) -> RangeInclusive<usize> {
        self.seats.0..=self.seats.1
    }

    /// Whether a message tells each player its seat.
    pub const fn announces_seat(&self) -> bool {
        self.announces_seat
    }

    /// Whether a player can take its seat through a [`Folder`](crate::Folder).
    pub const fn plays_by_files(&self) -> bool {
        self.plays_by_files
    }

    /// The built-ins that the game wants a new bot checked against, if it names any.
    pub const fn sparring(&self) -> &'static [&'static str] {
        self.sparring
    }

    /// The script that draws the game's [frames](Rules::frames) in a report.
    pub const fn viewer(&self) -> Option<&'static str> {
        self.viewer
    }

    /// The name and the summary of each built-in player.
    pub fn builtins(&self) -> Vec<(&'static str, &'static str)> {
        self.game.builtins()
    }

    /// Validates the game's table from a tournament file; without one, the defaults apply.
    pub fn configure(
        &self,
        table: Option<Spanned<DeValue<'_>>>,
        context: Context<'_>,
    ) -> Result<Rules, ConfigureError> {
        self.game.configure(table, context)
    }

    /// Reads what [`Rules::settings`] wrote.
    pub fn restore(&self, settings: &serde_json::Value) -> serde_json::Result<Rules> {
        self.game.restore(settings)
    }

    /// Lets the built-in player called `builtin` play against a referee across two streams.
    pub fn play_client(
        &self,
        builtin: &str,
        seat: Seat,
        seed: u64,
        input: &mut dyn Read,
        output: &mut dyn Write,
    ) -> Result<(), ClientError> {
        self.game.play_client(builtin, seat, seed, input, output)
    }
}

impl fmt::Debug for Rulebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rulebook").field(&self.name).finish()
    }
}

trait AnyGame: Sync {
    fn builtins(&self) -> Vec<(&'static str, &'static str)>;

    fn configure(
        &self,
        table: Option<Spanned<DeValue<'_>>>,
        context: Context<'_>,
    ) -> Result<Rules, ConfigureError>;

    fn restore(&self, settings: &serde_json::Value) -> serde_json::Result<Rules>;

    fn play_client(
        &self,
        builtin: &str,
        seat: Seat,
        seed: u64,
        input: &mut dyn Read,
        output: &mut dyn Write,
    ) -> Result<(), ClientError>;
}

struct Erased<G>(PhantomData<fn() -> G>);

impl<G: Hosted> AnyGame for Erased<G> {
    fn builtins(&self) -> Vec<(&'static str, &'static str)> {
        G::BUILTINS.iter().map(|builtin| (builtin.name, builtin.summary)).collect()
    }

    fn configure(
        &self,
        table: Option<Spanned<DeValue<'_>>>,
        context: Context<'_>,
    ) -> Result<Rules, ConfigureError> {
        let options = table.map(|table| G::Options::deserialize(ValueDeserializer::from(table)));
        Ok(Rules::new::<G>(G::configure(options.transpose()?.unwrap_or_default(), context)?))
    }

    fn restore(&self, settings: &serde_json::Value) -> serde_json::Result<Rules> {
        G::Settings::deserialize(settings).map(Rules::new::<G>)
    }

    fn play_client(
        &self,
        builtin: &str,
        seat: Seat,
        seed: u64,
        input: &mut dyn Read,
        output: &mut dyn Write,
    ) -> Result<(), ClientError> {
        play_client(&mut *builtin_player::<G>(builtin, seat, seed)?, seat, input, output)
    }
}

/// Makes the built-in player called `name`.
pub(crate) fn builtin_player<G: Hosted>(
    name: &str,
    seat: Seat,
    seed: u64,
) -> io::Result<Box<dyn Player<G>>> {
    let unknown = || io::Error::other(format!("no built-in player is called `{name}`"));
    Ok((G::builtin(name).ok_or_else(unknown)?.create)(seat, seed))
}
