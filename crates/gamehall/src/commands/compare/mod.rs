//! `gamehall compare`.

mod sequential;

use std::cmp::Ordering;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;

use gamehall_game::{Fault, Outcome, Seed, printable};
use gamehall_referee::{Entrant, Rulebook};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use self::sequential::{RISK, Test, Verdict};
use super::trial::{self, Trial};
use crate::failure::Failure;
use crate::{games, output};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gamehall compare rps new.py old.py\n  \
    gamehall compare matrix mybot builtin:level2")]
pub(crate) struct Args {
    /// The game that they play
    #[arg(value_parser = games::parse)]
    game: Rulebook,
    /// A bot's file, folder or archive, or builtin:NAME
    a: PathBuf,
    /// The bot to compare it with
    b: PathBuf,
    /// They are close if neither earns more than a half plus this share of the points
    #[arg(long, default_value = "0.1", value_parser = margin)]
    margin: f64,
    /// Repeat an earlier comparison, which printed its seed
    #[arg(long)]
    seed: Option<u64>,
    /// How many matches to play at once [default: the cores]
    #[arg(long)]
    jobs: Option<NonZeroUsize>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: trial::Options,
}

fn margin(text: &str) -> Result<f64, &'static str> {
    let margin = text.parse().ok().filter(|margin| (0.01..=0.4).contains(margin));
    margin.ok_or("it must be a number from 0.01 to 0.4")
}

#[derive(Serialize)]
struct Comparison {
    verdict: Verdict,
    matches: u64,
    a: Side,
    b: Side,
    margin: f64,
    /// The most often that equal bots are told apart.
    error_rate: f64,
    seed: u64,
}

/// One bot's results, with `points` and `score` as means over the matches.
#[derive(Default, Serialize)]
struct Side {
    name: String,
    points: f64,
    score: f64,
    faults: u64,
    first_fault: Option<Fault>,
}

impl Side {
    /// Takes in its `count`th match.
    fn add(&mut self, count: u64, points: f64, outcome: &Outcome) {
        self.points += (points - self.points) / count as f64;
        self.score += (outcome.score.to_f64() - self.score) / count as f64;
        if let Some(fault) = &outcome.fault {
            self.faults += 1;
            self.first_fault.get_or_insert_with(|| fault.clone());
        }
    }
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let trial = Trial::new(args.game, 2, &args.options)?;
    let prepare = |path: &PathBuf| match trial.prepare(path)? {
        Ok(ready) => Ok(ready.entrant),
        Err(reason) => Err(Failure::input(format_args!("{}: {reason}", path.display()))),
    };
    let bots = [prepare(&args.a)?, prepare(&args.b)?];
    let comparison = compare(&trial, &bots, &args)?;
    if args.json {
        output::print_json(&comparison)
    } else {
        output::print(|out| tell(&comparison, out))
    }
}

fn compare(trial: &Trial, bots: &[Entrant; 2], args: &Args) -> Result<Comparison, Failure> {
    // 53 bits, so that it survives being read as JSON in any language.
    let fresh_seed = || getrandom::u64().map(|bits| bits >> 11).map_err(Failure::job);
    let seed = args.seed.map_or_else(fresh_seed, Ok)?;
    let jobs = args.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let style = ProgressStyle::with_template("{spinner} {pos} matches, {msg}");
    let progress = ProgressBar::no_length().with_style(style.map_err(Failure::job)?);

    let [mut a, mut b] =
        [&args.a, &args.b].map(|path| Side { name: path.display().to_string(), ..Side::default() });
    let (mut test, mut matches) = (Test::new(args.margin), 0);
    loop {
        let deals = (matches / 2..).take(jobs).map(|pair| Seed::from(seed).nth("pair", pair));
        // Pairs are judged in their order, not as they finish, so `--jobs` changes no verdict.
        for pair in play_pairs(trial, bots, deals)? {
            let mut share = 0.0;
            for [of_a, of_b] in &pair {
                let points = points(of_a, of_b);
                matches += 1;
                a.add(matches, points, of_a);
                b.add(matches, 1.0 - points, of_b);
                share += points / 2.0;
            }
            progress.set_message(format!("of whose points A has {:.0}%", 100.0 * a.points));
            progress.set_position(matches);
            if let Some(verdict) = test.observe(share) {
                progress.finish_and_clear();
                let (margin, error_rate) = (args.margin, 2.0 * RISK);
                return Ok(Comparison { verdict, matches, a, b, margin, error_rate, seed });
            }
        }
    }
}

/// The points of one seat of two. Whoever faulted is placed below whoever did not.
fn points(own: &Outcome, other: &Outcome) -> f64 {
    let place = |outcome: &Outcome| (outcome.fault.is_none(), outcome.score);
    match place(own).cmp(&place(other)) {
        Ordering::Greater => 1.0,
        Ordering::Equal => 0.5,
        Ordering::Less => 0.0,
    }
}

/// For each deal, side by side: two matches, each with A's outcome and then B's.
fn play_pairs(
    trial: &Trial,
    [a, b]: &[Entrant; 2],
    deals: impl Iterator<Item = Seed>,
) -> Result<Vec<[[Outcome; 2]; 2]>, Failure> {
    let play = |deal, seat_of_a: usize| {
        let mut seated = [a.clone(), b.clone()];
        seated.rotate_left(seat_of_a);
        let played = trial.play(&trial.setup(deal, seat_of_a), &seated)?;
        Ok([seat_of_a, 1 - seat_of_a].map(|seat| played.seats[seat].outcome.clone()))
    };
    thread::scope(|scope| {
        let pair = |deal| {
            thread::Builder::new().spawn_scoped(scope, move || Ok([play(deal, 0)?, play(deal, 1)?]))
        };
        let pairs: Vec<_> = deals.map(pair).collect::<Result<_, _>>().map_err(Failure::job)?;
        pairs.into_iter().map(|pair| pair.join().expect("a match does not panic")).collect()
    })
}

fn tell(comparison: &Comparison, out: &mut dyn Write) -> io::Result<()> {
    let Comparison { verdict, matches, a, b, margin, error_rate, seed } = comparison;
    let (name_a, name_b) = (printable(&a.name), printable(&b.name));
    match verdict {
        Verdict::A => writeln!(out, "A ({name_a}) is better than B ({name_b}).\n")?,
        Verdict::B => writeln!(out, "B ({name_b}) is better than A ({name_a}).\n")?,
        Verdict::Close => writeln!(
            out,
            "A ({name_a}) and B ({name_b}) are close: neither earns more than {:.0}% of the points.\n",
            100.0 * (0.5 + margin)
        )?,
    }
    for (letter, side) in [('A', a), ('B', b)] {
        let (percent, score) = (100.0 * side.points, side.score);
        writeln!(out, "{letter}  {percent:5.1}% of the points, mean score {score:.2}")?;
        if let Some(fault) = &side.first_fault {
            let fault = fault.to_string();
            writeln!(
                out,
                "   faulted in {} matches, first with {}",
                side.faults,
                printable(&fault)
            )?;
        }
    }
    writeln!(
        out,
        "\n{matches} matches, with --seed {seed}. Equal bots are told apart at most {:.0}% of the time.",
        100.0 * error_rate
    )
}
