//! A running program.

use std::fs;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};

use crate::{Activity, Exit, State, Usage};

/// The arena's ends of a program's standard streams. None of them blocks.
#[derive(Debug)]
pub struct Pipes {
    /// Its standard input.
    pub input: OwnedFd,
    /// Its standard output.
    pub output: OwnedFd,
    /// Its standard error.
    pub errors: OwnedFd,
}

/// A running program. Dropping it ends every process of the program and removes its folder.
#[derive(Debug)]
pub struct Child {
    pub(crate) process: std::process::Child,
    pub(crate) pidfd: OwnedFd,
    pub(crate) memory: u64,
    pub(crate) _folder: tempfile::TempDir,
}

impl Child {
    /// Becomes readable once the program's first process has ended.
    pub fn exit_fd(&self) -> BorrowedFd<'_> {
        self.pidfd.as_fd()
    }

    /// How the first process ended, if it has.
    pub fn exit(&mut self) -> Option<Exit> {
        let status = self.process.try_wait().ok()??;
        status.code().map(Exit::Status).or(status.signal().map(Exit::Signal))
    }

    /// The limit that the program has passed, if any, as a predicate: "used more than...".
    pub fn breach(&mut self) -> Option<String> {
        (self.peak_memory() > self.memory).then(|| "passed its memory limit".to_owned())
    }

    /// How the program has spent its time so far.
    pub fn activity(&mut self) -> Activity {
        let stat = self.proc("schedstat");
        let mut times = stat.split(' ').map_while(|n| n.parse().ok()).map(Duration::from_nanos);
        let runnable = self.proc("stat").contains(") R");
        Activity {
            running: times.next().unwrap_or_default(),
            kept_waiting: times.next().unwrap_or_default(),
            state: if runnable { State::Runnable } else { State::Asleep },
        }
    }

    /// Kills whatever is left of the program, at once.
    pub fn finish(mut self) -> Usage {
        Usage { cpu: self.activity().running, peak_memory: self.peak_memory() }
    }

    fn peak_memory(&self) -> u64 {
        let status = self.proc("status");
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        line.and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or(0) * 1024
    }

    fn proc(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.process.id())).unwrap_or_default()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.process), Signal::KILL);
        let _ = self.process.wait();
    }
}
