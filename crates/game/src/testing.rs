//! The suite that every game must pass, and helpers for a game's own tests.

use crate::{
    Chance, EventReader, Fault, FaultKind, Game, Hosted, Inbox, Input, Match, Moment, Outcome,
    Player, Protocol, Record, Seat, Seats, Setup, Spectator, replay,
};

/// A match under random play that takes more inputs than this is taken never to end.
const MOST_INPUTS: usize = 1_000_000;

/// The built-in players called `names`, in seat order, seeded as the referee seeds them.
///
/// # Panics
/// If the game has no player of one of the names.
pub fn builtins<G: Hosted>(setup: &Setup<G::Settings>, names: &[&str]) -> Vec<Box<dyn Player<G>>> {
    let create = |(index, name): (usize, &&str)| {
        let builtin = G::builtin(name).unwrap_or_else(|| panic!("no built-in player `{name}`"));
        (builtin.create)(Seat::at(index), setup.player_seed(Seat::at(index)))
    };
    names.iter().enumerate().map(create).collect()
}

/// Plays a match between players that are trusted to keep the rules.
///
/// # Panics
/// If one of them does not.
pub fn play<G: Game>(
    setup: &Setup<G::Settings>,
    players: &mut [Box<dyn Player<G>>],
    spectator: &mut impl Spectator<G>,
) -> (Vec<Outcome>, Record) {
    let (mut played, mut lots) = (Match::<G>::start(setup), Chance::new(setup.seed));
    loop {
        spectator.watch(&played.moment());
        tell(&played.moment(), players);
        let awaited = played.game().awaiting();
        let Some(first) = awaited.first() else { return played.finish() };
        let seat = if played.game().is_race() { pick(awaited, &mut lots) } else { first };
        if let Err(violation) = played.act(seat, players[seat.index()].choose()) {
            panic!("seat {seat} broke the rules in {}: {violation}", played.game().position());
        }
    }
}

/// Every message of a match between the built-ins called `names`, for a golden test.
pub fn transcript<G: Hosted>(setup: &Setup<G::Settings>, names: &[&str]) -> String {
    let mut text = Vec::new();
    let (outcomes, _) = play(setup, &mut builtins(setup, names), &mut |moment: &Moment<G>| {
        if let Some(Input::Act(seat, action)) = moment.input {
            text.extend(format!("{seat} > ").bytes());
            G::write_action(action, &mut text);
        }
        for (to, event) in moment.sent {
            text.extend(format!("{to:?} < ").bytes());
            G::write_event(event, &mut text);
        }
    });
    let scores: Vec<String> = outcomes.iter().map(|outcome| outcome.score.to_string()).collect();
    format!("{}scores: {}\n", String::from_utf8_lossy(&text), scores.join(" "))
}

/// Checks one match of seeded random play between the built-ins called `names`, with removals and
/// with wild actions from `wild` mixed in. It ends; a refused action changes nothing; every
/// message survives the way to bytes and back; every seat is prompted when awaited and is told of
/// the end; and the record replays to the same events and outcomes.
///
/// Returns how many actions were refused, so that the caller can see that `wild` is wild enough.
///
/// # Panics
/// If the game fails.
pub fn check<G: Hosted>(
    setup: &Setup<G::Settings>,
    names: &[&str],
    mut wild: impl FnMut(&G, &mut Chance) -> G::Action,
) -> usize {
    let mut chance = Chance::new(setup.seed.nth("check", 0));
    let mut players = builtins::<G>(setup, names);
    // The twin never sees a refused action, so any trace that one leaves makes the two differ.
    let (mut played, mut twin) = (Match::<G>::start(setup), Match::<G>::start(setup));
    let (mut clients, mut history, mut refused) = (Clients::default(), Vec::new(), 0);
    let has_faults = chance.below(2) == 0;

    for _ in 0..MOST_INPUTS {
        assert_eq!(played.moment().sent, twin.moment().sent, "a refused action left a trace");
        clients.receive(&played.moment());
        tell(&played.moment(), &mut players);
        history.push(played.moment().sent.to_vec());
        if played.is_over() {
            assert_eq!(played.remaining() - clients.dismissed, Seats::NONE, "not told of the end");
            check_replay::<G>(setup, played, &history);
            return refused;
        }
        let awaited = played.game().awaiting();
        assert_eq!(awaited - played.remaining(), Seats::NONE, "awaited after a fault");
        assert_eq!(awaited - clients.prompted, Seats::NONE, "awaited without a prompt");

        if has_faults && chance.below(40) == 0 {
            let remaining = played.remaining();
            let seats = Seats::from(pick(remaining, &mut chance)) | pick(remaining, &mut chance);
            let kind = FaultKind::Timeout;
            let fault = Fault { kind, message: "late".into(), rule: G::rule_behind(kind) };
            played.remove(seats, fault.clone());
            twin.remove(seats, fault);
            continue;
        }
        let seat = pick(awaited, &mut chance);
        let attempt = wild(played.game(), &mut chance);
        let accepted = chance.below(4) == 0 && !played.game().is_idle(seat, &attempt) && {
            let accepted = played.act(seat, attempt.clone()).is_ok();
            assert!(accepted || played.moment().sent.is_empty(), "a refused action was announced");
            refused += usize::from(!accepted);
            accepted
        };
        let action = if accepted { attempt } else { players[seat.index()].choose() };
        if !accepted {
            played.act(seat, action.clone()).expect("a built-in player keeps the rules");
        }
        check_action::<G>(&action);
        clients.prompted = clients.prompted - seat;
        twin.act(seat, action).expect("a refused action left a trace");
    }
    panic!("the match does not end");
}

fn check_replay<G: Game>(
    setup: &Setup<G::Settings>,
    played: Match<G>,
    history: &[Vec<(Seats, G::Event)>],
) {
    let (outcomes, record) = played.finish();
    let stored = Record::from_bytes(&record.to_bytes()).expect("a record reads back");
    let json = serde_json::to_string(&setup.settings).expect("settings can be stored");
    let setup = setup.with(serde_json::from_str(&json).expect("settings read back"));
    let mut again = Vec::new();
    let replayed = replay(&setup, &stored, &mut |now: &Moment<G>| again.push(now.sent.to_vec()));
    assert_eq!(replayed, Ok(outcomes));
    assert_eq!(again, history);
}

fn check_action<G: Protocol>(action: &G::Action) {
    let (mut bytes, mut inbox) = (Vec::new(), Inbox::<G::Framing>::default());
    G::write_action(action, &mut bytes);
    inbox.push(&bytes);
    let message = inbox.take(usize::MAX).expect("an action is framed").expect("an action is whole");
    assert_eq!(G::read_action(message).as_ref(), Ok(action));
}

/// What clients across the wire would know.
#[derive(Default)]
struct Clients {
    prompted: Seats,
    dismissed: Seats,
}

impl Clients {
    fn receive<G: Protocol>(&mut self, moment: &Moment<'_, G>) {
        for (to, event) in moment.sent {
            assert_eq!(*to & self.dismissed, Seats::NONE, "told {event:?} after its farewell");
            assert_eq!(through_bytes::<G>(event), std::slice::from_ref(event));
            let asked: Seats = to.iter().filter(|&seat| G::is_prompt(event, seat)).collect();
            self.prompted = self.prompted | asked;
            if G::is_farewell(event) {
                self.dismissed = self.dismissed | *to;
            }
        }
    }
}

fn through_bytes<G: Protocol>(event: &G::Event) -> Vec<G::Event> {
    let (mut bytes, mut inbox) = (Vec::new(), Inbox::<G::Framing>::default());
    G::write_event(event, &mut bytes);
    inbox.push(&bytes);
    let (mut reader, mut events) = (G::Reader::default(), Vec::new());
    while let Some(message) = inbox.take(usize::MAX).expect("an event is framed") {
        events.extend(reader.read(message).expect("an event reads back"));
    }
    events
}

fn tell<G: Game>(moment: &Moment<'_, G>, players: &mut [Box<dyn Player<G>>]) {
    for (to, event) in moment.sent {
        to.iter().for_each(|seat| players[seat.index()].observe(event));
    }
}

fn pick(seats: Seats, chance: &mut Chance) -> Seat {
    seats.iter().nth(chance.index(seats.len())).expect("the index is below the length")
}
