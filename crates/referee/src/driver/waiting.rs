//! What the driver does when no one has anything to say: write, keep the clocks, and poll.

use std::time::Duration;

use gamehall_game::{Protocol, Seat, Seats, Spectator};

use super::blame::{self, Offence};
use super::remote::Remote;
use super::wire::Channel;
use super::{Chair, Driver};
use crate::Halt;
use crate::clock::{self, TICK};
use crate::seats::Health;

/// How often a link without descriptors is read.
const GLANCE: Duration = Duration::from_millis(3);

/// The players outside the arena, with their seats.
fn remotes<G: Protocol>(chairs: &mut [Chair<G>]) -> impl Iterator<Item = (Seat, &mut Remote<G>)> {
    chairs.iter_mut().enumerate().filter_map(|(index, chair)| match chair {
        Chair::Remote(remote) => Some((Seat::at(index), &mut **remote)),
        _ => None,
    })
}

impl<G: Protocol, S: Spectator<G>> Driver<'_, G, S> {
    /// Returns once someone may have something to say, or a tick has passed.
    pub(super) fn wait(&mut self) -> Result<(), Halt> {
        let is_answer_waiting = self.flush()?;
        self.set_clocks();
        if is_answer_waiting || self.remove_late() {
            return self.keep_time();
        }
        let has_decided = self.let_builtins_think();
        self.release();
        self.poll(has_decided)?;
        self.keep_time()
    }

    /// Gives everyone still here their last messages and a moment to exit, and then ends them.
    pub(super) fn see_off(&mut self) -> Result<(), Halt> {
        if self.remotes.is_empty() {
            return Ok(());
        }
        let remaining = self.played.remaining();
        for (seat, remote) in remotes(&mut self.chairs) {
            remote.dismiss(self.clock.now(), !remaining.contains(seat));
        }
        loop {
            self.flush()?;
            self.clock.read(Duration::ZERO);
            self.release();
            // Whatever stopped the run may have hit the players first, so their faults are void.
            self.clocks.go_on()?;
            if self.remotes.is_empty() {
                return Ok(());
            }
            self.poll(false)?;
            self.keep_time()?;
        }
    }

    /// Writes what can be written, and says whether that has let an early answer take its turn.
    fn flush(&mut self) -> Result<bool, Halt> {
        let game = self.played.game();
        let mut is_answer_waiting = false;
        for (seat, remote) in remotes(&mut self.chairs) {
            let wire = &mut remote.wire;
            if !wire.is_flushed() {
                wire.flush()?;
                is_answer_waiting |= wire.is_flushed()
                    && game.awaiting().contains(seat)
                    && wire.message(game.message_limit(seat)).is_some();
            }
        }
        Ok(is_answer_waiting)
    }

    /// Starts the clock of each player that has just been asked. All start at the same reading,
    /// so that those who miss one deadline are late together.
    fn set_clocks(&mut self) {
        let (game, now) = (self.played.game(), self.clock.read(Duration::ZERO));
        for (seat, remote) in remotes(&mut self.chairs) {
            if !game.awaiting().contains(seat) {
                remote.rest();
            } else if remote.ask(game, seat, now, &self.clocks) {
                self.clock.renew();
            }
        }
    }

    /// Removes the players whose time is up, and says whether there were any.
    fn remove_late(&mut self) -> bool {
        let lateness = |(seat, remote): (Seat, &mut Remote<G>)| Some((seat, remote.lateness()?));
        let late: Vec<_> = remotes(&mut self.chairs).filter_map(lateness).collect();
        let game = self.played.game();
        if let [_, _, ..] = late[..]
            && game.is_race()
        {
            let mut faults: Vec<_> =
                late.iter().map(|(seat, offence)| (*seat, offence.fault(game, *seat))).collect();
            let kind = faults[0].1.kind;
            faults.retain(|(_, fault)| fault.kind == kind);
            self.remove(faults.iter().map(|(seat, _)| *seat).collect(), blame::jointly(&faults));
        } else if let Some((seat, offence)) = late.first() {
            // Outside a race the order cannot matter, so each gets a fault in its own words.
            self.punish(*seat, offence);
        }
        !late.is_empty()
    }

    /// Has each awaited built-in decide, and says whether there was one.
    fn let_builtins_think(&mut self) -> bool {
        let mut has_decided = false;
        for seat in self.played.game().awaiting().iter() {
            if let Chair::Local(player, decided) = &mut self.chairs[seat.index()] {
                decided.get_or_insert_with(|| player.choose());
                has_decided = true;
            }
        }
        has_decided
    }

    /// Ends the players whose departure is complete.
    fn release(&mut self) {
        let now = self.clock.now();
        let left =
            remotes(&mut self.chairs).filter_map(|(seat, r)| r.has_left(now).then_some(seat));
        left.collect::<Seats>().iter().for_each(|seat| self.end(seat));
    }

    /// Waits for the players, unless `is_hurried`, and takes in what they have written.
    fn poll(&mut self, is_hurried: bool) -> Result<(), Halt> {
        let (game, now) = (self.played.game(), self.clock.now());
        let mut timeout = if self.clocks.are_idle() { Duration::MAX } else { self.clock.tick() };
        let (mut descriptors, mut channels) = (Vec::with_capacity(8), Vec::with_capacity(8));
        let mut ready = Vec::new();
        for (seat, remote) in remotes(&mut self.chairs) {
            timeout = remote.due().map_or(timeout, |due| timeout.min(due.saturating_sub(now)));
            let is_read = remote.is_read(game.message_limit(seat));
            let has_descriptors = remote.wire.watch(is_read, |descriptor, channel| {
                descriptors.push(descriptor);
                channels.push((seat, channel));
            });
            if is_read && !has_descriptors && game.awaiting().contains(seat) {
                timeout = timeout.min(GLANCE);
                ready.push((seat, Channel::FromPlayer));
            }
        }
        let timeout = if is_hurried { Duration::ZERO } else { timeout };
        clock::wait(&mut descriptors, Some(timeout))?;
        self.clock.read(timeout);

        let mut events = descriptors.iter().map(|descriptor| descriptor.revents());
        channels.retain(|_| events.next().is_some_and(|events| !events.is_empty()));
        for (seat, channel) in channels.into_iter().chain(ready) {
            let Chair::Remote(remote) = &mut self.chairs[seat.index()] else { continue };
            match channel {
                Channel::FromPlayer => drop(remote.wire.read(&mut self.scratch)?),
                Channel::Log => remote.wire.link.drain_log(),
                Channel::ToPlayer => {}
            }
        }
        Ok(())
    }

    /// Looks at the deadlines, and once in a tick at the players' processes.
    fn keep_time(&mut self) -> Result<(), Halt> {
        let now = self.clock.now();
        let is_inspection = now >= self.next_inspection;
        let mut greedy = Vec::new();
        for (seat, remote) in remotes(&mut self.chairs) {
            remote.check_time(now, &mut self.scratch)?;
            match is_inspection.then(|| remote.wire.link.health()) {
                Some(Health::Exited) => remote.wire.close(&mut self.scratch)?,
                Some(Health::Greedy(limit)) => greedy.push((seat, Offence::Greedy(limit))),
                Some(Health::Well) | None => {}
            }
        }
        if is_inspection {
            self.next_inspection = now + TICK;
        }
        for (seat, offence) in greedy {
            if self.played.remaining().contains(seat) && !self.played.is_over() {
                self.punish(seat, &offence);
            }
            self.end(seat);
        }
        Ok(())
    }
}
