//! The workers, which play matches side by side, and the thread that collects from them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use gamehall_referee::{Conditions, Entrant, Played, PlayedSeat, Rules};
use gamehall_sandbox::Sandbox;

use super::RunError;
use super::queue::Queue;
use crate::backlog::Job;
use crate::store::{Finished, FinishedSeat, Packer};
use crate::{Measures, Plan};

/// How often finished matches are collected. The collector sleeps in between, so handing in a
/// match costs a worker no system call.
const TICK: Duration = Duration::from_millis(50);

/// How many finished matches may await collection before the workers wait too.
const BUFFER: usize = 8192;

/// How often a match is begun again because a bot in it was kept off the processor.
const MAX_REPLAYS: u32 = 3;

/// Takes each batch of finished matches, an empty one too.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Vec<Finished>) -> Result<(), RunError>;

/// All that is needed to play any match of a plan.
pub(crate) struct Pool<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) rules: &'a Rules,
    /// In the order of the plan's.
    pub(crate) entrants: &'a [Entrant],
    pub(crate) sandbox: &'a Sandbox,
    /// Stops the workers. The pool sets it too, when one of them fails.
    pub(crate) stop: &'a AtomicBool,
}

impl Pool<'_> {
    /// Plays `jobs`. Those in which a bot was starved are played again at the end, one at a time.
    pub(crate) fn play(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        workers: usize,
        sink: Sink<'_>,
    ) -> Result<(), RunError> {
        let mut starved = self.pass(jobs, workers, 0, sink)?;
        for replays in 1..=MAX_REPLAYS {
            if !starved.is_empty() {
                starved = self.pass(starved.into_iter(), 1, replays, sink)?;
            }
        }
        Ok(())
    }

    /// Plays each of `jobs` once, and gives back those that must be played again.
    fn pass(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        workers: usize,
        replays: u32,
        sink: Sink<'_>,
    ) -> Result<Vec<Job>, RunError> {
        let is_exclusive = |entrant| matches!(entrant, &Entrant::Listener(_) | &Entrant::Folder(_));
        let queue = &Queue::new(jobs.fuse(), self.entrants.iter().map(is_exclusive).collect());
        let (mut starved, mut errors) = (Vec::new(), Vec::new());
        thread::scope(|scope| {
            let (hand_in, finished) = mpsc::sync_channel(BUFFER);
            let (retire, retired) = mpsc::channel();
            for _ in 0..workers {
                let (hand_in, goodbye) = (hand_in.clone(), retire.clone());
                let work = move || _ = goodbye.send(self.work(queue, replays, &hand_in));
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, work) {
                    let _ = retire.send(Err(error.into()));
                }
            }
            drop(retire);
            loop {
                let news = retired.recv_timeout(TICK);
                let all_retired = matches!(news, Err(RecvTimeoutError::Disconnected));
                errors
                    .extend(news.ok().and_then(|left| left.map(|jobs| starved.extend(jobs)).err()));
                let refused = sink(finished.try_iter().take(BUFFER).collect()).err();
                let is_over = all_retired || refused.is_some();
                errors.extend(refused);
                self.stop.fetch_or(!errors.is_empty(), Ordering::Relaxed);
                if is_over {
                    break;
                }
            }
        });
        // A failure stops the other workers, whose being stopped is not the cause.
        let cause = errors.into_iter().min_by_key(|error| matches!(error, RunError::Stopped));
        cause.map_or(Ok(starved), Err)
    }

    fn work(
        &self,
        queue: &Queue<impl Iterator<Item = Job>>,
        replays: u32,
        hand_in: &SyncSender<Finished>,
    ) -> Result<Vec<Job>, RunError> {
        let (mut packer, mut starved) = (Packer::new()?, Vec::new());
        while let Some(claim) = queue.take() {
            let played = self.referee(&claim.job)?;
            let is_starved = |seat: &PlayedSeat| seat.conduct.as_ref().is_some_and(|c| c.starved);
            if replays < MAX_REPLAYS && played.seats.iter().any(is_starved) {
                starved.push(claim.job.clone());
            } else {
                let finished = pack(claim.job.clone(), replays, played, &mut packer)?;
                hand_in.send(finished).map_err(|_| RunError::Stopped)?;
            }
        }
        Ok(starved)
    }

    fn referee(&self, Job { fixture, .. }: &Job) -> Result<Played, RunError> {
        let is_stopped = || self.stop.load(Ordering::Relaxed);
        if is_stopped() {
            return Err(RunError::Stopped);
        }
        let setup = self.plan.setup(fixture.repeat, fixture.seating.len(), fixture.seed);
        let seated: Vec<_> = fixture.seating.iter().map(|&at| self.entrants[at].clone()).collect();
        let conditions =
            Conditions { limits: self.plan.limits, sandbox: self.sandbox, stop: self.stop };
        let played = self.rules.play(&setup, &seated, &conditions)?;
        // Whatever stopped the run may have hit a bot as well.
        if is_stopped() && played.seats.iter().any(|seat| seat.outcome.fault.is_some()) {
            return Err(RunError::Stopped);
        }
        Ok(played)
    }
}

fn pack(job: Job, replays: u32, played: Played, packer: &mut Packer) -> std::io::Result<Finished> {
    let record = packer.pack(&played.record.to_bytes())?;
    let pack_seat = |seat: PlayedSeat| {
        let conduct = seat.conduct.as_ref();
        let usage = conduct.and_then(|conduct| conduct.usage);
        let log = conduct.map(|conduct| &conduct.log).filter(|log| !log.is_empty());
        Ok(FinishedSeat {
            billionths: seat.outcome.score.billionths(),
            fault: seat.outcome.fault,
            measures: Measures {
                first_answer: conduct.and_then(|conduct| conduct.first_answer),
                slowest_answer: conduct.and_then(|conduct| conduct.slowest_answer),
                excused: conduct.map(|conduct| conduct.excused),
                cpu: usage.map(|usage| usage.cpu),
                peak_memory: usage.map(|usage| usage.peak_memory),
            },
            log: log.map(|log| packer.pack(log)).transpose()?,
        })
    };
    let seats = played.seats.into_iter().map(pack_seat).collect::<std::io::Result<_>>()?;
    Ok(Finished { id: job.id, fixture: job.fixture, replays, record, seats })
}
