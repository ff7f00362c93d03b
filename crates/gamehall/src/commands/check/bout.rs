//! One match of the bot under check, seen from its seat.

use std::collections::VecDeque;

use gamehall_game::{Fault, Score, Seat, Seed};
use gamehall_referee::{Conduct, Entrant};

use crate::commands::trial::Trial;
use crate::failure::Failure;

/// How many of the last messages are shown, and how many characters of each.
const LINES_SHOWN: usize = 6;
const WIDTH_SHOWN: usize = 600;

pub(super) struct Bout {
    pub(super) seat: Seat,
    pub(super) rivals: Vec<&'static str>,
    pub(super) score: Score,
    pub(super) fault: Option<Fault>,
    pub(super) conduct: Conduct,
    /// The last messages to and from it, before its fault.
    pub(super) exchange: VecDeque<String>,
    /// How many of its answers were accepted.
    answers: usize,
}

impl Bout {
    pub(super) fn play(
        trial: &Trial,
        bot: &Entrant,
        seat: Seat,
        seed: u64,
    ) -> Result<Self, Failure> {
        let setup = trial.setup(Seed::from(seed), seat.index());
        let game = trial.rules.rulebook();
        let first_builtin = game.builtins().first().map(|&(name, _)| name);
        let partners =
            game.sparring().iter().copied().cycle().chain(first_builtin.into_iter().cycle());
        let rivals: Vec<_> = partners.take(setup.seats - 1).collect();

        let mut entrants: Vec<_> =
            rivals.iter().map(|&name| Entrant::Builtin(name.into())).collect();
        entrants.insert(seat.index(), bot.clone());
        let mut played = trial.play(&setup, &entrants)?;

        let (mut exchange, mut answers) = (VecDeque::new(), 0);
        let keep = |line: &str| {
            answers += usize::from(line.starts_with('>'));
            if exchange.len() == LINES_SHOWN {
                exchange.pop_front();
            }
            exchange.push_back(shortened(line));
        };
        trial.rules.exchange(&setup, &played.record, seat, keep).map_err(Failure::job)?;

        let own = played.seats.swap_remove(seat.index());
        let (score, fault) = (own.outcome.score, own.outcome.fault);
        let conduct = own.conduct.unwrap_or_default();
        Ok(Self { seat, rivals, score, fault, conduct, exchange, answers })
    }

    pub(super) fn has_greeted(&self) -> bool {
        self.answers > 0
    }
}

pub(super) fn shortened(line: &str) -> String {
    match line.char_indices().nth(WIDTH_SHOWN) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.to_owned(),
    }
}

/// Whether a bot that takes no notice of chance scores differently in the two seats of a duel.
/// No rule forbids that, but it mostly comes from taking one's own moves for the opponent's.
pub(super) fn depends_on_seat(
    trial: &Trial,
    bot: &Entrant,
    bouts: &[Bout],
    seed: u64,
) -> Result<bool, Failure> {
    let [first, second] = bouts else { return Ok(false) };
    if first.score == second.score {
        return Ok(false);
    }
    for bout in bouts {
        if Bout::play(trial, bot, bout.seat, seed.wrapping_add(1))?.score != bout.score {
            return Ok(false);
        }
    }
    Ok(true)
}
