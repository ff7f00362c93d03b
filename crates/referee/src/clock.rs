//! The time by which players are judged.

use std::io;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, Timespec, poll};
use rustix::io::Errno;

/// How often a waiting referee looks up, at the least.
pub(crate) const TICK: Duration = Duration::from_millis(50);

/// How many absences are not counted between two calls of [`Clock::renew`]. The bound keeps a
/// player that makes the referee late from stopping the clock for ever.
const PARDONS: u8 = 16;

/// Time since the match began, without the stretches in which the referee was away: suspended,
/// kept off the processor, or thinking for a built-in. A player may have been unable to run or to
/// write then, so that time is held against no one.
#[derive(Debug)]
pub(crate) struct Clock {
    now: Duration,
    read_at: Instant,
    tick: Duration,
    pardons: u8,
}

impl Clock {
    /// A clock fine enough for deadlines that are `timeslot` away.
    pub(crate) fn new(timeslot: Duration) -> Self {
        let tick = (timeslot / 8).clamp(Duration::from_millis(2), TICK);
        Self { now: Duration::ZERO, read_at: Instant::now(), tick, pardons: PARDONS }
    }

    /// The time at the latest reading.
    pub(crate) fn now(&self) -> Duration {
        self.now
    }

    /// The longest that one wait may last, if an absence during it is to be noticed.
    pub(crate) fn tick(&self) -> Duration {
        self.tick
    }

    /// Reads the time, after meaning to wait for at most `waited` since the reading before.
    pub(crate) fn read(&mut self, waited: Duration) -> Duration {
        let instant = Instant::now();
        self.pass(instant - self.read_at, waited);
        self.read_at = instant;
        self.now
    }

    fn pass(&mut self, elapsed: Duration, waited: Duration) {
        let plausible = waited.saturating_add(self.tick);
        if elapsed > plausible && self.pardons > 0 {
            self.pardons -= 1;
        } else {
            self.now += elapsed.min(plausible);
        }
    }

    /// Allows for absences afresh, because a new deadline has been set.
    pub(crate) fn renew(&mut self) {
        self.pardons = PARDONS;
    }
}

/// Waits until a descriptor is ready, a signal arrives or `timeout` has passed.
pub(crate) fn wait(descriptors: &mut [PollFd<'_>], timeout: Option<Duration>) -> io::Result<()> {
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    match poll(descriptors, timeout.as_ref()) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(errno) => Err(errno.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_suspension_is_not_counted() {
        let mut clock = Clock::new(SECOND);
        clock.pass(TICK, TICK);
        clock.pass(60 * SECOND, TICK);
        assert_eq!(clock.now(), TICK);
    }

    #[test]
    fn a_referee_that_is_always_late_still_reaches_its_deadline() {
        let mut clock = Clock::new(SECOND);
        (0..PARDONS + 10).for_each(|_| clock.pass(SECOND, TICK));
        assert_eq!(clock.now(), SECOND);
    }
}
