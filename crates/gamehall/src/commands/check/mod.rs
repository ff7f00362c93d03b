//! `gamehall check`.

mod advice;
mod bout;
mod steps;

use std::path::PathBuf;

use gamehall_game::Seat;
use gamehall_referee::Rulebook;

use self::bout::Bout;
use self::steps::Step;
use super::trial::{self, Trial};
use crate::failure::Failure;
use crate::{games, output};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gamehall check rps mybot\n  \
    gamehall check sdg bot.py --set domain=cnf --timeslot 500ms")]
pub(crate) struct Args {
    /// The game that the bot plays
    #[arg(value_parser = games::parse)]
    game: Rulebook,
    /// The bot: a file, a folder, or a zip or tar.gz of one
    path: PathBuf,
    /// How many players sit at the table [default: 3, where the game allows]
    #[arg(long)]
    seats: Option<usize>,
    /// Another seed gives other matches
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    options: trial::Options,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let seats =
        args.seats.unwrap_or((args.game.sparring().len() + 1).max(*args.game.seats().start()));
    let trial = Trial::new(args.game, seats, &args.options)?;
    let built = trial.prepare(&args.path)?;

    let mut bouts = Vec::new();
    if let Ok(ready) = &built {
        for seat in (0..seats).map(Seat::at) {
            bouts.push(Bout::play(&trial, &ready.entrant, seat, args.seed)?);
            // One that cannot even greet would only fail in the same way again.
            if !bouts[0].has_greeted() {
                break;
            }
        }
    }
    let mut steps = steps::judge(&built, &bouts, seats, &trial.limits);
    if let Ok(ready) = &built
        && steps.iter().all(Step::has_passed)
        && bout::depends_on_seat(&trial, &ready.entrant, &bouts, args.seed)?
    {
        steps.push(Step::seat_warning());
    }

    let failures = steps.iter().filter(|step| step.has_failed()).count();
    let may_lack_a_file = args.path.is_file() && steps[..2].iter().any(Step::has_failed);
    output::print(|out| {
        steps.iter().try_for_each(|step| step.write(out))?;
        if may_lack_a_file {
            writeln!(out, "\n{}", advice::LONE_FILE)?;
        }
        match failures {
            0 => writeln!(out, "\nThe bot is ready to play."),
            1 => writeln!(out, "\n1 step failed."),
            _ => writeln!(out, "\n{failures} steps failed. Begin with the first."),
        }
    })?;
    if failures == 0 { Ok(()) } else { Err(Failure::Violations) }
}
