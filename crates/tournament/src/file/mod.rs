//! The tournament file, described in `docs/tournaments.md`.

mod document;
mod entries;
mod shape;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use gamehall_game::{Context, Seed};
use gamehall_referee::{ConfigureError, Limits, Rulebook, Rules};
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use self::document::Document;
pub use self::document::FileError;
pub(crate) use self::entries::Entry;
use self::shape::Top;
use crate::schedule::{self, MAX_MATCHES};
use crate::{Format, RankBy, find_game};

/// The most entrants. The intervals of the ranks take time in the square of their number.
const MAX_ENTRANTS: usize = 2000;

/// A tournament file that has been read and found playable.
#[derive(Debug)]
pub struct Tournament {
    pub(crate) path: PathBuf,
    pub(crate) rules: Rules,
    pub(crate) format: Format,
    pub(crate) seats: usize,
    pub(crate) repeats: u32,
    pub(crate) rank_by: RankBy,
    pub(crate) seed: Option<Seed>,
    /// Whether the seed is one that a bot could find by trying.
    pub(crate) seed_is_small: bool,
    pub(crate) limits: Limits,
    pub(crate) submissions: Option<PathBuf>,
    pub(crate) entries: Vec<Entry>,
}

impl Tournament {
    /// Reads the file at `path`, which may name any of `games`.
    pub fn load(path: &Path, games: &[Rulebook]) -> Result<Self, FileError> {
        let document = Document::read(path)?;
        let (top, game, table) = parse(&document, games)?;
        let entries = entries::gather(&document, &top, game)?;
        let (seats, repeats) = dimensions(&document, &top, game, entries.len())?;
        Ok(Self {
            path: path.to_owned(),
            rules: configure(&document, game, table, seats)?,
            format: top.format,
            seats,
            repeats,
            rank_by: top.rank_by,
            seed: top.seed.map(|given| given.seed),
            seed_is_small: top.seed.is_some_and(|given| given.is_small),
            limits: top.limits.or_defaults(),
            submissions: top.submissions.map(|folder| document.resolve(folder.get_ref())),
            entries,
        })
    }
}

/// A game's own table, still unread.
type GameTable<'a> = Option<Spanned<DeValue<'a>>>;

fn parse<'a>(
    document: &'a Document,
    games: &[Rulebook],
) -> Result<(Top, Rulebook, GameTable<'a>), FileError> {
    let names: Vec<_> = games.iter().map(Rulebook::name).collect();
    let explain = |error| document.explain(&error, &names);
    let mut root = DeTable::parse(&document.text).map_err(explain)?;
    let tables: Vec<_> =
        names.iter().filter_map(|&name| Some((name, root.get_mut().remove(name)?))).collect();
    let top = Top::deserialize(Deserializer::from(root)).map_err(explain)?;

    let Some(name) = &top.game else {
        let cause = format!("missing key `game`, which is one of {}", names.join(", "));
        return Err(document.blame(None, cause));
    };
    let game =
        find_game(games, name.get_ref()).map_err(|cause| document.blame(name.span(), cause))?;
    if let Some((other, table)) = tables.iter().find(|(other, _)| *other != game.name()) {
        let cause = format!("[{other}] is for another game; here `game` is `{name}`");
        return Err(document.blame(table.span(), cause));
    }
    Ok((top, game, tables.into_iter().next().map(|(_, table)| table)))
}

/// The seats at a table and the repeats.
fn dimensions(
    document: &Document,
    top: &Top,
    game: Rulebook,
    entrants: usize,
) -> Result<(usize, u32), FileError> {
    let (fewest, most) = game.seats().into_inner();
    let range = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
    let takes = format!("`{}` is for {range} players", game.name());
    let game_span = top.game.as_ref().map(Spanned::span);
    if top.format == Format::Single {
        let cause = format!("the format `single` seats all {entrants} entrants, but {takes}");
        let fits = game.seats().contains(&entrants);
        return if fits { Ok((entrants, 1)) } else { Err(document.blame(game_span, cause)) };
    }

    let seats = within(document, &top.seats, game.seats(), &format!("wrong `seats`: {takes}"))?;
    let seats = seats.unwrap_or(fewest);
    let cause = "`repeats` is a whole number from 1 up";
    let repeats = within(document, &top.repeats, 1..=u64::MAX, cause)?.unwrap_or(1);

    let span = top.seats.as_ref().map(Spanned::span).or(game_span);
    if entrants < seats {
        let cause = format!(
            "too few entrants: a table has {seats} seats, and there are {entrants} entrants; \
             add [[bot]]s or `submissions`"
        );
        return Err(document.blame(span, cause));
    }
    if top.format == Format::Gauntlet && top.bot.is_empty() {
        return Err(
            document.blame(span, "a gauntlet needs a first [[bot]], which meets all others")
        );
    }
    let size = schedule::size(top.format, entrants, seats, repeats);
    if size > MAX_MATCHES as f64 {
        let size = if size < 1e15 { format!("{size:.0}") } else { format!("about {size:.2e}") };
        let cause = format!(
            "this schedule has {size} matches, and the most is {MAX_MATCHES}; \
             use fewer `repeats` or `seats`, or `format = \"sampled\"`"
        );
        return Err(document.blame(top.repeats.as_ref().map(Spanned::span).or(span), cause));
    }
    if entrants > MAX_ENTRANTS {
        let cause = format!("there are {entrants} entrants, and the most is {MAX_ENTRANTS}");
        return Err(document.blame(None, cause));
    }
    // The limit on matches is also one on repeats.
    Ok((seats, repeats as u32))
}

fn within<T: TryFrom<i64> + PartialOrd>(
    document: &Document,
    given: &Option<Spanned<i64>>,
    range: RangeInclusive<T>,
    cause: &str,
) -> Result<Option<T>, FileError> {
    let check = |given: &Spanned<i64>| {
        let number = T::try_from(*given.get_ref()).ok().filter(|number| range.contains(number));
        number.ok_or_else(|| document.blame(given.span(), cause))
    };
    given.as_ref().map(check).transpose()
}

fn configure(
    document: &Document,
    game: Rulebook,
    table: GameTable<'_>,
    seats: usize,
) -> Result<Rules, FileError> {
    let context = Context { seats, read_file: &|path| document.read_attachment(path) };
    game.configure(table.clone(), context).map_err(|error| match error {
        ConfigureError::Shape(error) => document.explain(&error, &[]),
        ConfigureError::Value(error) => {
            let span = table.map(|table| table.get_ref().get(error.key).unwrap_or(&table).span());
            document.blame(span, error)
        }
    })
}
