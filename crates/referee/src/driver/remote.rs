//! A player outside the arena: its traffic, its clock and its departure.

use std::io;
use std::time::Duration;

use gamehall_game::{Protocol, Seat, excerpt};
use gamehall_sandbox::Activity;

use super::blame::{Lateness, Offence, Owed};
use super::deadline::{Deadline, Ruling};
use super::wire::Wire;
use crate::seats::{Health, Link};
use crate::{Clocks, Conduct, Stall};

/// The time that a player has to read its last message and exit.
const GRACE: Duration = Duration::from_millis(500);

/// The same after a fault, when it is likely to hang and the others may be playing on.
const GRACE_AFTER_FAULT: Duration = Duration::from_millis(200);

/// An answer that took this long is checked against the limits before it is accepted, as is the
/// first. Passing a limit takes time, and a short match could be over before the next routine look.
const SLOW_ANSWER: Duration = Duration::from_millis(10);

/// How many messages are heard on one question after its deadline. Some do not settle it, and a
/// flood of those would hold the match up long after.
const MOST_OVERDUE: u32 = 64;

/// How much of a refused message is kept.
const REFUSED_KEPT: usize = 4096;

pub(super) struct Remote<G: Protocol> {
    pub(super) wire: Wire<G::Framing>,
    phase: Phase,
    has_answered: bool,
    /// The latest look at its activity, and when that was.
    sample: Option<(Duration, Activity)>,
    conduct: Conduct,
}

enum Phase {
    Unasked,
    Asked(Question),
    /// It has been told the last that it will hear, and is ended at this time.
    Leaving(Duration),
}

struct Question {
    number: u64,
    /// Whether the prompt has been written whole, so that the deadline is for the answer.
    is_delivered: bool,
    deadline: Deadline,
    /// Set once the time is up. What had arrived by then is still heard, but nothing later.
    overdue: Option<Option<Stall>>,
    /// How many of its messages have been heard since then.
    heard_overdue: u32,
}

impl<G: Protocol> Remote<G> {
    pub(super) fn new(link: Box<dyn Link>) -> Self {
        let (wire, conduct) = (Wire::new(link), Conduct::default());
        Self { wire, phase: Phase::Unasked, has_answered: false, sample: None, conduct }
    }

    /// What the player has to say now: an action, an offence, or nothing yet. From one that is
    /// not awaited only an interruption or a hang-up counts, whatever it has sent before.
    pub(super) fn hear(
        &mut self,
        game: &G,
        seat: Seat,
        now: Duration,
    ) -> Option<Result<G::Action, Offence>> {
        if let Phase::Asked(asked) = &self.phase
            && asked.heard_overdue >= MOST_OVERDUE
            && asked.number == game.question()
        {
            return None;
        }
        let (is_awaited, limit) = (game.awaiting().contains(seat), game.message_limit(seat));
        let is_urgent =
            |message: &[u8]| G::read_action(message).is_ok_and(|action| game.interrupts(&action));
        if !is_awaited && !self.wire.look_ahead(limit, is_urgent) {
            let hang_up = self.wire.dead_end().filter(|it| matches!(it, Offence::Closed { .. }))?;
            return Some(Err(self.greed().unwrap_or(hang_up)));
        }
        // An answer waits for its prompt, or one who never reads would grow our buffer for ever.
        let may_answer = is_awaited && self.wire.is_flushed();
        let Some(message) = self.wire.message(limit) else {
            let offence = self.wire.dead_end()?;
            return Some(Err(self.greed().unwrap_or(offence)));
        };
        match G::read_action(message) {
            Ok(action) => {
                if may_answer && let Some(limit) = self.inspect(now) {
                    return Some(Err(Offence::Greedy(limit)));
                }
                let interrupts = game.listening().contains(seat) && game.interrupts(&action);
                (may_answer || interrupts).then_some(Ok(action))
            }
            Err(reason) => Some(Err(Offence::Garbled { sent: excerpt(message), reason })),
        }
    }

    fn inspect(&mut self, now: Duration) -> Option<String> {
        let is_slow =
            matches!(&self.phase, Phase::Asked(it) if now - it.deadline.began >= SLOW_ANSWER);
        if is_slow || !self.has_answered { self.wire.link.inspect() } else { None }
    }

    /// A limit that it has passed, which explains a crash or a delay better than they do.
    fn greed(&mut self) -> Option<Offence> {
        match self.wire.link.health() {
            Health::Greedy(limit) => Some(Offence::Greedy(limit)),
            Health::Well | Health::Exited => None,
        }
    }

    /// Notes that the action just heard was accepted.
    pub(super) fn answered(&mut self, now: Duration) {
        self.wire.advance();
        if let Phase::Asked(asked) = &mut self.phase {
            asked.heard_overdue += u32::from(asked.overdue.is_some());
        }
        // An answer that was there before its prompt took no time.
        let taken = match &self.phase {
            Phase::Asked(Question { is_delivered: true, deadline, .. }) => now - deadline.began,
            _ => Duration::ZERO,
        };
        let Conduct { first_answer, slowest_answer, .. } = &mut self.conduct;
        let longest = if self.has_answered { slowest_answer } else { first_answer };
        *longest = Some(taken).max(*longest);
        self.has_answered = true;
    }

    /// Notes that the action just heard was refused, and gives the message that held it.
    pub(super) fn refused(&mut self) -> &[u8] {
        let message = self.wire.message(usize::MAX).unwrap_or_default();
        self.conduct.refused = message[..message.len().min(REFUSED_KEPT)].to_vec();
        &self.conduct.refused
    }

    /// Keeps the clock of an awaited player running, and says whether it has just been set.
    pub(super) fn ask(&mut self, game: &G, seat: Seat, now: Duration, clocks: &Clocks<'_>) -> bool {
        let (number, is_delivered) = (game.question(), self.wire.is_flushed());
        let is_set = match &self.phase {
            Phase::Asked(asked) => asked.number == number && (asked.is_delivered || !is_delivered),
            Phase::Unasked => false,
            Phase::Leaving(_) => true,
        };
        if !is_set {
            let allowance = if self.has_answered {
                clocks.timeslot.saturating_mul(game.timeslots(seat))
            } else {
                self.wire.link.time_to_turn_up().unwrap_or(clocks.startup)
            };
            let deadline = Deadline::new(now, allowance, self.recent_activity(now, allowance / 8));
            self.phase = Phase::Asked(Question {
                number,
                is_delivered,
                deadline,
                overdue: None,
                heard_overdue: 0,
            });
        }
        !is_set
    }

    /// Its activity at most `age` ago. Looking afresh for every answer would cost more than a move.
    fn recent_activity(&mut self, now: Duration, age: Duration) -> Option<Activity> {
        if self.sample.is_none_or(|(taken, _)| now - taken > age) {
            self.sample = self.wire.link.activity().map(|activity| (now, activity));
        }
        self.sample.map(|(_, activity)| activity)
    }

    /// Stops the clock of a player that is not awaited.
    pub(super) fn rest(&mut self) {
        if let Phase::Asked(_) = self.phase {
            self.phase = Phase::Unasked;
        }
    }

    /// When it next needs attention, even if nothing arrives.
    pub(super) fn due(&self) -> Option<Duration> {
        match &self.phase {
            Phase::Unasked => None,
            Phase::Asked(question) => Some(question.deadline.due),
            Phase::Leaving(due) => Some(*due),
        }
    }

    /// Whether to read from it.
    pub(super) fn is_read(&mut self, limit: usize) -> bool {
        match &self.phase {
            Phase::Leaving(_) => self.wire.ignore_input(),
            Phase::Asked(Question { overdue: Some(_), .. }) => return false,
            Phase::Asked(_) | Phase::Unasked => {}
        }
        self.wire.wants_bytes(limit)
    }

    /// If its time is up, puts the deadline off or takes a last look at what has arrived.
    pub(super) fn check_time(&mut self, now: Duration, scratch: &mut Vec<u8>) -> io::Result<()> {
        let Phase::Asked(question) = &mut self.phase else { return Ok(()) };
        if question.overdue.is_some() || now < question.deadline.due {
            return Ok(());
        }
        match question.deadline.rule(now, self.wire.link.activity()) {
            Ruling::Extended(time) => self.conduct.excused += time,
            Ruling::Deferred => {}
            Ruling::Late(stall) => {
                question.overdue = Some(stall);
                match self.wire.link.health() {
                    Health::Exited => self.wire.close(scratch)?,
                    Health::Well | Health::Greedy(_) => self.wire.read_all(scratch)?,
                }
            }
        }
        Ok(())
    }

    /// Its offence, if its time was up before it had said what it owes.
    pub(super) fn lateness(&mut self) -> Option<Offence> {
        let Phase::Asked(question) = &self.phase else { return None };
        let (stall, allowance) = (question.overdue?, question.deadline.allowance);
        let owed = if !self.wire.is_flushed() {
            Owed::Reading
        } else if !self.has_answered && self.wire.link.time_to_turn_up().is_some() {
            Owed::TurningUp
        } else {
            Owed::Answering
        };
        self.conduct.stall = stall;
        self.conduct.starved = stall == Some(Stall::Starved);
        let (missing, unfinished) = (self.wire.link.missing(), self.wire.unfinished());
        let late = Offence::Late(Lateness { allowance, owed, stall, missing, unfinished });
        Some(self.greed().unwrap_or(late))
    }

    /// Begins its departure, unless that has begun.
    pub(super) fn dismiss(&mut self, now: Duration, has_faulted: bool) {
        if !matches!(self.phase, Phase::Leaving(_)) {
            self.phase = Phase::Leaving(now + if has_faulted { GRACE_AFTER_FAULT } else { GRACE });
        }
    }

    /// Moves its departure on, and says whether that is complete. Its output is read to the end,
    /// since closing a socket with unread bytes could destroy the farewell on its way.
    pub(super) fn has_left(&mut self, now: Duration) -> bool {
        let Phase::Leaving(due) = self.phase else { return false };
        if self.wire.is_flushed() {
            self.wire.link.hang_up();
            if self.wire.is_closed() || self.wire.link.descriptors().is_none() {
                return true;
            }
        }
        self.conduct.lingered = now >= due;
        self.conduct.lingered
    }

    pub(super) fn finish(mut self) -> Conduct {
        self.wire.link.finish(&mut self.conduct);
        self.conduct
    }
}
