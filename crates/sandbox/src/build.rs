//! Running a compiler to its end, in place.

use std::ffi::OsString;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::{Activity, Child, Exit, Launch, Program, Sandbox, SpawnError, State};

/// How much of a build's output is kept. The first error is the one that helps.
const OUTPUT: usize = 16 << 10;
const TICK: Duration = Duration::from_millis(100);
/// However loaded the machine, a build ends after this many times its limit.
const PATIENCE: u32 = 10;

/// A command that writes into a folder, and whose work is kept.
#[derive(Clone, Copy, Debug)]
pub struct Build<'a> {
    /// Where it runs and may write.
    pub folder: &'a Path,
    /// As in [`Program::command`].
    pub command: &'a [OsString],
    /// As in [`Program::read`].
    pub read: &'a [PathBuf],
    /// As in [`Launch::memory`].
    pub memory: u64,
    /// How long it may take, not counting time for which others kept it off the processor.
    pub time: Duration,
}

/// A build that did not succeed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildFailure {
    /// What became of it, as a predicate: "exited with status 1".
    pub ending: String,
    /// The start of what it printed, on either stream.
    pub output: Vec<u8>,
}

impl Sandbox {
    /// Runs `build`, and returns its failure if it has one.
    pub fn build(&self, build: Build<'_>) -> Result<Option<BuildFailure>, SpawnError> {
        let program =
            Program { files: None, command: build.command.into(), read: build.read.into() };
        let launch = Launch { args: Vec::new(), env: Vec::new(), memory: build.memory };
        let folder = build.folder.canonicalize()?;
        let (mut child, pipes) = self.spawn_in(&folder, &program, &launch, Vec::new())?;
        drop(pipes.input);

        let mut open = vec![pipes.errors, pipes.output];
        let mut output = Vec::new();
        let mut clock = Clock::default();
        let exit = loop {
            let exit = child.exit();
            open.retain(|pipe| drain(pipe, &mut output));
            if exit.is_some() || clock.has_passed(build.time, &mut child) {
                break exit;
            }
            let mut polled: Vec<_> = open.iter().map(|it| PollFd::new(it, PollFlags::IN)).collect();
            polled.push(PollFd::from_borrowed_fd(child.exit_fd(), PollFlags::IN));
            let _ = poll(&mut polled, Timespec::try_from(TICK).ok().as_ref());
        };
        if let Some(error) = child.mishap() {
            return Err(error.into());
        }
        let ending = match exit {
            Some(Exit::Status(0)) => return Ok(None),
            Some(exit) => child.breach().unwrap_or_else(|| exit.to_string()),
            None => format!("did not finish within {:?}", build.time),
        };
        Ok(Some(BuildFailure { ending, output }))
    }
}

/// Reads what waits in `pipe`, and returns whether it is still open.
fn drain(pipe: &OwnedFd, output: &mut Vec<u8>) -> bool {
    let mut buffer = [0; 1 << 16];
    let Ok(length) = rustix::io::read(pipe, &mut buffer) else { return true };
    output.extend(&buffer[..length.min(OUTPUT - output.len())]);
    length > 0
}

/// The time that a build is charged: what it computed, or else the time that passed.
#[derive(Default)]
struct Clock {
    charged: Duration,
    passed: Duration,
    last: Option<(Instant, Activity)>,
}

impl Clock {
    fn has_passed(&mut self, limit: Duration, child: &mut Child) -> bool {
        let (then, before) = *self.last.get_or_insert((Instant::now(), Activity::default()));
        if then.elapsed() >= TICK {
            // A longer gap means that the run was suspended.
            let passed = then.elapsed().min(2 * TICK);
            let now = child.activity();
            let computed = (now.running - before.running).min(passed);
            self.charged += if now.state == State::Runnable { computed } else { passed };
            self.passed += passed;
            self.last = Some((Instant::now(), now));
        }
        self.charged > limit || self.passed > limit.saturating_mul(PATIENCE)
    }
}
