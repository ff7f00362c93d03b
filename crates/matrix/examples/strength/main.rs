//! Measures the champion's strength, in points a game. `docs/matrix-strategy.md` has the results.

mod oracle;
mod rivals;

use anyhow::Context as _;
use clap::{Parser, ValueEnum};
use gamehall_game::testing::play;
use gamehall_game::{Chance, Context, Game, Hosted, Moment, Player, Seat, Seed, Setup};
use gamehall_matrix::{Champion, Event, Matrix, Options, Part, Seated};

use crate::rivals::{deviation, mean};

const BUILTINS: [&str; 6] = ["random", "maximin", "level1", "level2", "nash", "briber"];
const PARTS: [(&str, Part); 9] = [
    ("no-learning", Part::Learning),
    ("no-families", Part::Families),
    ("no-blends", Part::Blends),
    ("no-offers", Part::Offers),
    ("no-interplay", Part::Interplay),
    ("no-curiosity", Part::Curiosity),
    ("no-foresight", Part::Foresight),
    ("no-feints", Part::Feints),
    ("no-pact", Part::Pact),
];

/// Prints a player's points a game against fields of rivals, with the standard error.
#[derive(Parser)]
struct Args {
    /// Where the rivals come from
    #[arg(required = true)]
    fields: Vec<Field>,
    /// Built-in players, champions that lack a part (such as no-offers), or oracle
    #[arg(long, value_delimiter = ',', default_value = "champion")]
    players: Vec<String>,
    /// The sizes of table
    #[arg(long, value_delimiter = ',', default_value = "2,3,4")]
    seats: Vec<usize>,
    /// Matches for each figure, rounded up so that every rival plays equally often
    #[arg(long, default_value_t = 216)]
    matches: usize,
    /// Games in a match
    #[arg(long, default_value_t = 200)]
    games: i64,
    /// The champion was tuned on seed 0 alone
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Do not pass offers on
    #[arg(long)]
    no_relay: bool,
    /// Also print the points at the tables of each rival
    #[arg(long)]
    each: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Field {
    /// The other built-in players
    Mixed,
    /// The same, but for random
    Steady,
    /// Odd rivals that the champion was tuned against
    Tuning,
    /// Odd rivals that it was not
    HeldOut,
    /// Rivals that offer at random, and withdraw or do not
    Bidders,
    /// Copies of the player
    Copies,
    /// Copies of the player, and built-in players
    Company,
}

impl Field {
    fn rivals(self, player: &str) -> Vec<&str> {
        match self {
            Self::Mixed => BUILTINS.into(),
            Self::Steady => BUILTINS[1..].into(),
            Self::Tuning => rivals::TUNING.iter().map(|&(name, _)| name).collect(),
            Self::HeldOut => rivals::HELD_OUT.iter().map(|&(name, _)| name).collect(),
            Self::Bidders => rivals::BIDDERS.into(),
            Self::Copies => vec![player],
            Self::Company => vec![player, "level1", "maximin"],
        }
    }
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    for &field in &args.fields {
        for player in &args.players {
            let sizes = args.seats.iter().map(|&seats| measure(&args, field, player, seats));
            let results = sizes.collect::<anyhow::Result<Vec<_>>>()?;
            print_row(&format!("{field:?}: {player}"), &results, |_| true);
            for rival in field.rivals(player).iter().filter(|_| args.each) {
                print_row(&format!("  with {rival}"), &results, |table| table.contains(rival));
            }
        }
    }
    Ok(())
}

/// The rivals in one match, and the player's payoff in each of its games.
type Played<'a> = (Vec<&'a str>, Vec<f64>);

/// The standard error is that of the luck of the deal at these tables.
fn print_row(title: &str, results: &[Vec<Played>], counts: impl Fn(&[&str]) -> bool) {
    print!("{title:28}");
    for matches in results {
        let counted = || matches.iter().filter(|(table, _)| counts(table)).map(|played| &played.1);
        let variance = mean(counted().map(|games| deviation(games.iter().copied()).powi(2)));
        let error = (variance / counted().flatten().count() as f64).sqrt();
        print!("  {:6.2} ±{error:4.2}", mean(counted().flatten().copied()));
    }
    println!();
}

/// Every player meets the same rivals on the same matrices, from each seat in turn.
fn measure<'a>(
    args: &Args,
    field: Field,
    player: &'a str,
    seats: usize,
) -> anyhow::Result<Vec<Played<'a>>> {
    anyhow::ensure!(Matrix::SEATS.contains(&seats), "a table has 2 to 9 seats");
    let mut options = Options::default();
    (options.games, options.relay) = (args.games, !args.no_relay);
    let settings = Matrix::configure(options, Context::without_files(seats))?;
    let seed = Seed::from(args.seed).nth("seats", seats as u64);

    let one_match = |(number, rivals): (usize, Vec<&'a str>)| {
        let setup = Setup::new(settings.clone(), seats, seed.nth("match", number as u64));
        let (mut names, place, mut payoffs) = (rivals.clone(), number % seats, Vec::new());
        names.insert(place, player);
        let seat =
            |(at, name)| create(name, &rivals, Seat::at(at), setup.player_seed(Seat::at(at)));
        let mut table = names.into_iter().enumerate().map(seat).collect::<Result<Vec<_>, _>>()?;
        play(&setup, &mut table, &mut |moment: &Moment<Matrix>| {
            if let Some((_, Event::Payoffs(paid))) = moment.sent.first() {
                payoffs.push(paid[place] as f64);
            }
        });
        Ok((rivals, payoffs))
    };
    let tables = tables(&field.rivals(player), seats - 1, args.matches, &mut Chance::new(seed));
    tables.into_iter().enumerate().map(one_match).collect()
}

/// At least `matches` tables of so many `rivals`, at which all `kinds` sit equally often. If that
/// is enough for every possible table, each comes up equally often too.
fn tables<'a>(
    kinds: &[&'a str],
    rivals: usize,
    matches: usize,
    chance: &mut Chance,
) -> Vec<Vec<&'a str>> {
    let (count, possible) = (kinds.len(), kinds.len().pow(rivals as u32));
    if possible <= matches {
        let table =
            |number| (0..rivals as u32).map(|at| kinds[number / count.pow(at) % count]).collect();
        let mut all: Vec<_> = (0..matches.next_multiple_of(possible)).map(table).collect();
        chance.shuffle(&mut all);
        return all;
    }
    let mut deck = kinds.repeat(matches.div_ceil(count) * rivals);
    chance.shuffle(&mut deck);
    deck.chunks(rivals).map(Vec::from).collect()
}

fn create(
    name: &str,
    rivals: &[&str],
    seat: Seat,
    seed: u64,
) -> anyhow::Result<Box<dyn Player<Matrix>>> {
    if let Some(&(name, part)) = PARTS.iter().find(|&&(listed, _)| listed == name) {
        return Ok(Seated::boxed(seat, name, Champion::without(part, seed)));
    }
    if name == "oracle" {
        let rival = Matrix::builtin(rivals[0]).filter(|_| rivals.len() == 1);
        let rival = rival.context("the oracle plays only the mixed field, with two seats")?;
        return Ok(Seated::boxed(seat, "oracle", oracle::Oracle(rival)));
    }
    let builtin = Matrix::builtin(name).map(|builtin| (builtin.create)(seat, seed));
    let found = builtin.or_else(|| rivals::create(name, seat, seed));
    found.with_context(|| format!("there is no player `{name}`"))
}
