//! Hands out matches to the workers, so that no one is wanted at two tables at once.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::backlog::Job;

/// How far to look past matches that must wait, for one that need not.
const LOOKAHEAD: usize = 4096;

pub(super) struct Queue<I> {
    /// For each entrant, whether it plays one match at a time.
    exclusive: Vec<bool>,
    state: Mutex<State<I>>,
    released: Condvar,
}

struct State<I> {
    jobs: I,
    waiting: VecDeque<Job>,
    busy: Vec<bool>,
}

/// A match with the right to its entrants, until this is dropped. A worker gets all of them or
/// none, and so never holds one while it waits for another: there can be no deadlock.
pub(super) struct Claim<'a, I> {
    queue: &'a Queue<I>,
    pub(super) job: Job,
}

impl<I> Queue<I> {
    pub(super) fn new(jobs: I, exclusive: Vec<bool>) -> Self {
        let state = State { jobs, waiting: VecDeque::new(), busy: vec![false; exclusive.len()] };
        Self { exclusive, state: Mutex::new(state), released: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, State<I>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<I: Iterator<Item = Job>> Queue<I> {
    /// Waits for the earliest match whose entrants are free. `None` once all are handed out.
    pub(super) fn take(&self) -> Option<Claim<'_, I>> {
        let mut state = self.lock();
        loop {
            if let Some(job) = state.next_free() {
                job.fixture.seating.iter().for_each(|&at| state.busy[at] = self.exclusive[at]);
                return Some(Claim { queue: self, job });
            }
            if state.waiting.is_empty() {
                return None;
            }
            state = self.released.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }
}

impl<I: Iterator<Item = Job>> State<I> {
    fn next_free(&mut self) -> Option<Job> {
        let is_free = |job: &Job| !job.fixture.seating.iter().any(|&at| self.busy[at]);
        if let Some(index) = self.waiting.iter().position(is_free) {
            return self.waiting.remove(index);
        }
        while self.waiting.len() < LOOKAHEAD {
            let job = self.jobs.next()?;
            if is_free(&job) {
                return Some(job);
            }
            self.waiting.push_back(job);
        }
        None
    }
}

impl<I> Drop for Claim<'_, I> {
    fn drop(&mut self) {
        let seating = &self.job.fixture.seating;
        if seating.iter().any(|&at| self.queue.exclusive[at]) {
            let mut state = self.queue.lock();
            seating.iter().for_each(|&at| state.busy[at] = false);
            self.queue.released.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::thread;

    use super::*;
    use crate::backlog::Backlog;
    use crate::{Format, Plan};

    #[test]
    fn every_match_is_handed_out_once_and_no_exclusive_entrant_is_shared() {
        let plan = Plan::example(Format::RoundRobin, 3, 20, 0..6);
        let backlog = Backlog::new(1, Vec::new());
        let queue = Queue::new(backlog.jobs(&plan), (0..6).map(|at| at < 3).collect());
        let (seated, ids) = (<[AtomicBool; 3]>::default(), Mutex::new(Vec::new()));
        let work = || {
            while let Some(claim) = queue.take() {
                let seats = || claim.job.fixture.seating.iter().filter_map(|&at| seated.get(at));
                assert!(seats().all(|seat| !seat.swap(true, Ordering::SeqCst)));
                ids.lock().unwrap().push(claim.job.id);
                seats().for_each(|seat| seat.store(false, Ordering::SeqCst));
            }
        };
        thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(work)));
        let mut ids = ids.into_inner().unwrap();
        ids.sort_unstable();
        assert!(ids.into_iter().eq(1..=plan.size()));
    }

    #[test]
    fn a_busy_entrant_holds_up_only_its_own_matches() {
        let plan = Plan::example(Format::RoundRobin, 2, 1, 0..3);
        let backlog = Backlog::new(1, Vec::new());
        let queue = Queue::new(backlog.jobs(&plan), vec![true, false, false]);
        let first = queue.take().unwrap();
        assert_eq!((first.job.id, queue.take().unwrap().job.id), (1, 5));
        drop(first);
        assert_eq!(queue.take().unwrap().job.id, 2);
    }
}
