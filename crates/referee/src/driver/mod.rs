//! The match driver: it hands events to the seats and their actions to the rules.
//!
//! This file moves the game on with whatever is at hand. `waiting` does the rest: it writes, keeps
//! the clocks, and polls.

mod blame;
mod deadline;
mod outgoing;
mod remote;
mod waiting;
mod wire;

use std::time::Duration;

use gamehall_game::{Chance, Fault, Match, Player, Protocol, Seat, Seats, Setup, Spectator};

use self::blame::Offence;
use self::outgoing::Encoded;
use self::remote::Remote;
use crate::clock::Clock;
use crate::seats::Kind;
use crate::{Clocks, Conduct, Halt, Occupant, Played, PlayedSeat};

/// Plays one match on this thread, between `occupants` in seat order.
///
/// # Panics
/// If there are not as many occupants as seats.
pub fn drive<G: Protocol>(
    setup: &Setup<G::Settings>,
    occupants: Vec<Occupant<G>>,
    clocks: Clocks<'_>,
    spectator: &mut impl Spectator<G>,
) -> Result<Played, Halt> {
    assert_eq!(occupants.len(), setup.seats, "each seat has one occupant");
    let mut driver = Driver::new(setup, occupants, clocks, spectator);
    driver.announce();
    while !driver.played.is_over() {
        clocks.go_on()?;
        if !driver.hear_all() {
            driver.wait()?;
        }
    }
    driver.see_off()?;
    match driver.mishap.take() {
        Some(error) => Err(error.into()),
        None => Ok(driver.finish()),
    }
}

// A plain tag is quicker to read than one hidden in the `String`, and it is read for every event.
#[repr(u8)]
enum Chair<G: Protocol> {
    /// A built-in, with the action that it has decided on but not yet taken.
    Local(Box<dyn Player<G>>, Option<G::Action>),
    Remote(Box<Remote<G>>),
    /// No one came, for this reason.
    Absent(String),
    Left(Conduct),
}

struct Driver<'a, G: Protocol, S> {
    played: Match<G>,
    chairs: Vec<Chair<G>>,
    /// The seats whose chair is [`Chair::Remote`].
    remotes: Seats,
    spectator: &'a mut S,
    clocks: Clocks<'a>,
    clock: Clock,
    next_inspection: Duration,
    /// A failure of this machine for which a player would otherwise be blamed.
    mishap: Option<std::io::Error>,
    lots: Chance,
    encoded: Encoded,
    scratch: Vec<u8>,
}

impl<'a, G: Protocol, S: Spectator<G>> Driver<'a, G, S> {
    fn new(
        setup: &Setup<G::Settings>,
        occupants: Vec<Occupant<G>>,
        clocks: Clocks<'a>,
        spectator: &'a mut S,
    ) -> Self {
        let chair = |Occupant(kind)| match kind {
            Kind::Player(player) => Chair::Local(player, None),
            Kind::Linked(link) => Chair::Remote(Box::new(Remote::new(link))),
            Kind::Absent(reason) => Chair::Absent(reason),
        };
        let chairs: Vec<_> = occupants.into_iter().map(chair).collect();
        let is_remote = |seat: &Seat| matches!(chairs[seat.index()], Chair::Remote(_));
        let remotes: Seats = Seats::all(chairs.len()).iter().filter(is_remote).collect();
        Self {
            played: Match::start(setup).recording(S::WANTS_RECORD),
            chairs,
            remotes,
            spectator,
            clocks,
            clock: Clock::new(clocks.timeslot.min(clocks.startup)),
            next_inspection: crate::clock::TICK,
            mishap: None,
            lots: Chance::new(setup.seed.nth("lots", 0)),
            encoded: Encoded::default(),
            scratch: Vec::with_capacity(if remotes.is_empty() { 0 } else { wire::READ_SIZE }),
        }
    }

    /// Passes on what the latest input has brought about.
    #[inline(always)]
    fn announce(&mut self) {
        let moment = self.played.moment();
        self.spectator.watch(&moment);
        for (to, event) in moment.sent {
            if !(*to & self.remotes).is_empty() {
                self.encoded.refill(|bytes| G::write_event(event, bytes));
            }
            for seat in to.iter() {
                match &mut self.chairs[seat.index()] {
                    Chair::Local(player, _) => player.observe(event),
                    Chair::Remote(remote) => {
                        remote.wire.send(&self.encoded);
                        if G::is_farewell(event) {
                            let has_faulted = !self.played.remaining().contains(seat);
                            remote.dismiss(self.clock.now(), has_faulted);
                        }
                    }
                    Chair::Absent(_) | Chair::Left(_) => {}
                }
            }
        }
    }

    /// Gives the word to each seat that may speak, and says whether any did.
    fn hear_all(&mut self) -> bool {
        let game = self.played.game();
        let mut unheard = game.awaiting() | (game.listening() & self.remotes);
        let (is_race, mut heard) = (game.is_race(), false);
        while let Some(first) = unheard.first() {
            let drawn = is_race.then(|| unheard.iter().nth(self.lots.index(unheard.len())));
            let seat = drawn.flatten().unwrap_or(first);
            heard |= self.hear(seat, is_race);
            unheard = unheard - seat;
        }
        heard
    }

    /// Applies what `seat` has to say, and says whether there was anything.
    fn hear(&mut self, seat: Seat, is_race: bool) -> bool {
        let game = self.played.game();
        let may_interrupt = || {
            game.listening().contains(seat)
                && self.remotes.contains(seat)
                && self.played.remaining().contains(seat)
                && !self.played.is_over()
        };
        if !game.awaiting().contains(seat) && !may_interrupt() {
            return false;
        }
        let said = match &mut self.chairs[seat.index()] {
            // In a race against programs a built-in thinks while they do, and arrives with them.
            Chair::Local(_, None) if is_race && !self.remotes.is_empty() => None,
            Chair::Local(player, decided) => {
                Some(Ok(decided.take().unwrap_or_else(|| player.choose())))
            }
            Chair::Remote(remote) => remote.hear(game, seat, self.clock.now()),
            Chair::Absent(reason) => Some(Err(Offence::Absent(reason.clone()))),
            Chair::Left(_) => unreachable!("a player leaves only after its farewell or its fault"),
        };
        match said {
            None => return false,
            Some(Ok(action)) => self.apply(seat, action),
            Some(Err(offence)) => self.punish(seat, &offence),
        }
        true
    }

    fn apply(&mut self, seat: Seat, action: G::Action) {
        let result = self.played.act(seat, action);
        let remote = match &mut self.chairs[seat.index()] {
            Chair::Remote(remote) => Some(remote),
            _ => None,
        };
        match result {
            Ok(()) => {
                if let Some(remote) = remote {
                    remote.answered(self.clock.now());
                }
                self.announce();
            }
            Err(violation) => {
                let sent = remote.map(|remote| remote.refused());
                let fault = blame::refusal(self.played.game(), sent, &violation);
                self.remove(seat.into(), fault);
            }
        }
    }

    fn punish(&mut self, seat: Seat, offence: &Offence) {
        self.remove(seat.into(), offence.fault(self.played.game(), seat));
        if let Offence::Greedy(_) = offence {
            self.end(seat);
        }
    }

    fn remove(&mut self, seats: Seats, fault: Fault) {
        self.played.remove(seats, fault);
        self.announce();
    }

    /// Ends the player in `seat` at once.
    fn end(&mut self, seat: Seat) {
        let chair = &mut self.chairs[seat.index()];
        if let Chair::Remote(remote) = chair
            && !self.played.remaining().contains(seat)
        {
            self.mishap = self.mishap.take().or_else(|| remote.wire.link.mishap());
        }
        *chair = match std::mem::replace(chair, Chair::Left(Conduct::default())) {
            Chair::Remote(remote) => Chair::Left(remote.finish()),
            other => other,
        };
        self.remotes = self.remotes - seat;
    }

    fn finish(self) -> Played {
        let (outcomes, record) = self.played.finish();
        let seat = |(outcome, chair)| match chair {
            Chair::Left(conduct) => PlayedSeat { outcome, conduct: Some(conduct) },
            _ => PlayedSeat { outcome, conduct: None },
        };
        Played { seats: outcomes.into_iter().zip(self.chairs).map(seat).collect(), record }
    }
}
