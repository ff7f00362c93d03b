//! Writing the archive of a recorded match.

use gamehall_game::{Moment, Record, ReplayError, Setup, replay};

use super::Removal;
use crate::documents::ArchiveWriter;
use crate::market::{Entry, rule};
use crate::{Sdg, Settings};

/// The `<archive>` document of a match, with a line for each turn and each removal.
pub fn export(setup: &Setup<Settings>, record: &Record) -> Result<Vec<u8>, ReplayError> {
    let (mut writer, mut no_shows) = (ArchiveWriter::default(), Vec::new());
    let mut previous = None;
    replay(setup, record, &mut |moment: &Moment<'_, Sdg>| {
        let market = moment.game.market();
        if moment.input.is_none() {
            writer.begin(market.table());
        }
        for entry in market.latest() {
            match entry {
                Entry::Turn { round, seat, effects } => {
                    writer.turn(*round, *seat, &effects.transactions);
                    previous = None;
                }
                Entry::Removal { round, seats, rule, reason, .. } => {
                    for seat in seats.iter() {
                        let mut removal =
                            Removal { round: *round, seat, rule: *rule, together: None };
                        if *round == 0 {
                            no_shows.push((removal, reason.clone()));
                            continue;
                        }
                        // It is said only where a reader would assume otherwise.
                        let together = seats.first() != Some(seat);
                        let assumed = previous.is_some_and(|it| removal.joins(&it, market.table()));
                        if together != assumed && *rule != rule::POSITIVE_ACCOUNT {
                            removal.together = Some(together);
                        }
                        writer.removal(removal, reason);
                        previous = Some(removal);
                    }
                }
            }
        }
        let is_over = market.awaiting().is_empty();
        if market.round() > 0 || is_over {
            // Who fails first before the game is chance, and one seed must give one archive.
            no_shows.sort_by_key(|(removal, _)| removal.seat);
            no_shows.drain(..).for_each(|(removal, reason)| writer.removal(removal, &reason));
        }
        if is_over {
            writer.end(market.standings());
        }
    })?;
    Ok(writer.into_bytes())
}
