//! Descriptors and memory, for a process that runs for ever and is sometimes crowded.

use std::sync::{Mutex, PoisonError};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// The usual soft limit of 1,024 descriptors would stop at 510 games.
pub(crate) fn allow_all_descriptors() {
    let limit = getrlimit(Resource::Nofile);
    // Where this is refused, new players wait sooner.
    let _ = setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit });
}

struct Crowd {
    games: usize,
    /// The most games at once since memory was last given back.
    peak: usize,
}

/// Runs `game`. Each time that the crowd has halved, what it freed goes back to the system;
/// doing so after every game would walk the whole heap thousands of times.
pub(crate) fn host(game: impl FnOnce()) {
    static CROWD: Mutex<Crowd> = Mutex::new(Crowd { games: 0, peak: 0 });
    let crowd = || CROWD.lock().unwrap_or_else(PoisonError::into_inner);
    crowd().games += 1;
    game();
    let mut crowd = crowd();
    crowd.peak = crowd.peak.max(crowd.games);
    crowd.games -= 1;
    if crowd.games <= crowd.peak / 2 {
        crowd.peak = crowd.games;
        return_free_memory();
    }
}

/// By itself glibc returns only the end of a heap, which one live block can pin.
#[allow(unsafe_code)]
fn return_free_memory() {
    #[cfg(target_env = "gnu")]
    // SAFETY: `malloc_trim` takes no pointer, locks the heaps itself and touches no live block.
    unsafe {
        libc::malloc_trim(0);
    }
}
