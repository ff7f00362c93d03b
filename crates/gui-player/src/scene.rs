//! The state of the game, in words.

use std::cmp::Ordering;

use gamehall_programs::{Phase, Session};
use gamehall_rps::{Item, Round, opponent};

use crate::model::{Link, Model};

/// What the middle of the window says.
pub(crate) struct Scene {
    pub(crate) headline: String,
    pub(crate) detail: String,
    /// Whether the news is good or bad, if it is either.
    pub(crate) good: Option<bool>,
    /// The person's item and the opponent's, where they are known.
    pub(crate) items: [Option<Item>; 2],
}

impl Scene {
    pub(crate) fn of(model: &Model) -> Self {
        let session = &model.session;
        let latest = model.rounds.last();
        let shown = latest.map_or([None; 2], |round| sides(session, round.items).map(Some));
        let say = |headline: &str, detail: &str, good| Self {
            headline: headline.into(),
            detail: detail.into(),
            good,
            items: shown,
        };
        if model.quitting {
            let (summary, good) = summary(session);
            let detail =
                format!("{summary}\nClick Quit again to leave, or Connect for a new game.");
            return say("Final results", &detail, good);
        }
        match (&model.link, session.phase()) {
            (Link::Connecting, _) => say("Connecting…", "Calling the referee.", None),
            (Link::Refused(why), _) => say("Could not connect", &sentence(why), Some(false)),
            (Link::Lost(why), _) => say("Disconnected", &sentence(why), Some(false)),
            (_, Phase::Stopping | Phase::Over) => {
                let detail = format!("{}\nConnect to play again.", summary(session).0);
                say("Your opponent has left", &detail, None)
            }
            (Link::Closed, _) => {
                say("Ready to play?", "Enter the referee's machine and port, then Connect.", None)
            }
            (Link::Open, Phase::Unpaired) => say(
                "Waiting for an opponent",
                "The game begins when another player connects.",
                None,
            ),
            (Link::Open, Phase::Greeting) => {
                say("Waiting for the game to begin", "Your opponent is not ready yet.", None)
            }
            (Link::Open, Phase::Chosen(item)) => Self {
                items: [Some(item), None],
                ..say("Waiting for your opponent", &format!("You have sent {item}."), None)
            },
            (Link::Open, Phase::Choosing) => match latest {
                None => say("Your move", "Pick an item, then Send.", None),
                Some(round) => {
                    let next = round.number.saturating_add(1);
                    let detail = format!("{}\nPick an item for round {next}.", reason(round));
                    say(session.verdict(round), &detail, session.won(round))
                }
            },
        }
    }
}

/// A pair in seat order, turned so that the person's half comes first.
pub(crate) fn sides<T: Copy>(session: &Session, pair: [T; 2]) -> [T; 2] {
    [session.side(), opponent(session.side())].map(|seat| pair[seat.index()])
}

fn reason(round: &Round) -> &'static str {
    match round.winner().map(|winner| round.item(winner)) {
        Some(Item::Rock) => "Rock blunts scissors.",
        Some(Item::Paper) => "Paper covers rock.",
        Some(Item::Scissors) => "Scissors cut paper.",
        None => "You both chose the same.",
    }
}

/// How the whole game went, and whether the person won it.
fn summary(session: &Session) -> (String, Option<bool>) {
    let tally = session.tally();
    let [mine, theirs] = sides(session, tally.wins);
    let (verdict, good) = match mine.cmp(&theirs) {
        Ordering::Greater => ("You won the game", Some(true)),
        Ordering::Less => ("You lost the game", Some(false)),
        Ordering::Equal if mine == 0 && tally.draws == 0 => {
            return ("No round was played.".into(), None);
        }
        Ordering::Equal => ("The game is tied", None),
    };
    (format!("{verdict} {mine} to {theirs}, with {}.", draws(tally.draws)), good)
}

pub(crate) fn draws(count: u64) -> String {
    match count {
        0 => "no draws".into(),
        1 => "1 draw".into(),
        _ => format!("{count} draws"),
    }
}

fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    let capital = letters.next().map(|first| first.to_ascii_uppercase());
    capital.into_iter().chain(letters).chain(['.']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Player 2, who has just lost round 1.
    fn after_a_round() -> Model {
        let mut model = Model { link: Link::Open, ..Model::default() };
        model.receive(b"PLAYER 2\nGO\n");
        assert!(model.can_pick() && !model.can_send() && !model.can_connect());
        model.pick(Item::Scissors);
        model.send();
        assert!(!model.can_pick());
        assert_eq!(Scene::of(&model).items, [Some(Item::Scissors), None]);
        model.receive(b"RESULT 1 ROCK SCISSORS 1\n");
        model
    }

    #[test]
    fn a_round_is_told_from_the_persons_side() {
        let scene = Scene::of(&after_a_round());
        assert_eq!(scene.headline, "Sorry, you lose");
        assert_eq!(scene.detail, "Rock blunts scissors.\nPick an item for round 2.");
        assert_eq!(scene.items, [Some(Item::Scissors), Some(Item::Rock)]);
    }

    #[test]
    fn however_a_game_ends_quit_shows_the_results_before_it_leaves() {
        let endings: [(&[u8], &str); 4] = [
            (b"STOP\nSCORE 1 0 0\n", "Your opponent has left"),
            (b"", "Disconnected"),
            (b"rubbish\n", "Disconnected"),
            (b"\n", "Sorry, you lose"),
        ];
        for (bytes, headline) in endings {
            let mut model = after_a_round();
            model.receive(bytes);
            assert_eq!(Scene::of(&model).headline, headline);
            assert!(!model.can_leave());
            model.quit();
            let detail = Scene::of(&model).detail;
            assert!(detail.starts_with("You lost the game 0 to 1, with no draws."), "{detail}");
            assert!(model.can_leave() && model.can_connect() && !model.can_pick());
        }
    }
}
