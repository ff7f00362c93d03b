//! Whether a program that has failed may have done so for want of something that it was due.
//!
//! Its own words cannot be believed, and a compiler removes its files as it fails. So the warden
//! tries to take what an ordinary program needs.

use std::path::Path;

use rustix::fs::{FallocateFlags, fallocate};
use rustix::io::Errno;
use rustix::process::{Resource, WaitOptions, getpid, getrlimit, waitpid};

use crate::{is_shortage, limits, procfs, sys};

const DISK: u64 = 16 << 20;
const DESCRIPTORS: u64 = 64;
/// About what a JVM takes on a small machine, where threads count as processes.
const PROCESSES: usize = 24;
/// A program that has left more threads than this running may itself have used up the user's.
const FEW_THREADS: usize = 4;

/// What the machine is short of, if anything. `folder` is one of the program's.
pub(super) fn find(folder: &Path) -> Option<Errno> {
    let few_descriptors =
        getrlimit(Resource::Nofile).maximum.is_some_and(|most| most < DESCRIPTORS);
    disk(folder).or(few_descriptors.then_some(Errno::MFILE)).or_else(processes)
}

fn disk(folder: &Path) -> Option<Errno> {
    // Beside the program's folder, which it may have locked.
    let taken = tempfile::tempfile_in(folder.parent()?)
        .and_then(|file| Ok(fallocate(file, FallocateFlags::empty(), 0, DISK)?));
    Errno::from_io_error(&taken.err().filter(is_shortage)?)
}

fn processes() -> Option<Errno> {
    if limits::thread_count(&procfs::descendants(getpid().as_raw_pid())) > FEW_THREADS {
        return None;
    }
    // Each exits at once, but counts until it is reaped.
    let probes = [(); PROCESSES].map(|()| sys::fork(|| ()));
    for probe in probes.iter().flatten() {
        let _ = waitpid(Some(*probe), WaitOptions::empty());
    }
    probes.iter().find_map(|probe| Errno::from_io_error(probe.as_ref().err()?))
}
