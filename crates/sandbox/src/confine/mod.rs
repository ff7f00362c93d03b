//! Giving up rights, for good: Landlock for files, seccomp for the rest, and no capabilities.

mod calls;
pub(crate) mod chmod;
mod files;
mod filter;

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};

use crate::wire::Confinement;
use crate::{Unsupported, limits};

/// Checks that this kernel can confine a program, and returns whether it can scope signals.
pub(crate) fn probe() -> Result<bool, Unsupported> {
    let lacks = |what: &str| Err(Unsupported(what.to_owned()));
    if !files::is_supported() {
        return lacks("the kernel has no Landlock (it needs Linux 5.13, with Landlock enabled)");
    }
    if !filter::is_supported() {
        return lacks("the kernel has no seccomp filters for this processor");
    }
    if !Path::new("/proc/thread-self/children").exists() {
        return lacks("/proc is not mounted, or the kernel lacks CONFIG_PROC_CHILDREN");
    }
    Ok(files::scopes_signals())
}

/// Confines this process and all that it starts. Returns the descriptor for [`chmod::answer`].
pub(crate) fn enter(confinement: &Confinement) -> io::Result<Option<OwnedFd>> {
    set_no_new_privs(true)?;
    files::restrict(confinement)?;
    let most = [
        // One byte more, so that a file that was cut short is seen to be past the limit.
        (Resource::Fsize, limits::WRITTEN_BYTES + 1),
        (Resource::Nofile, limits::DESCRIPTORS),
        // Queued signals are counted for the user, so one bot could use up another's.
        (Resource::Sigpending, 1024),
    ];
    for (resource, most) in most {
        let most = Some(getrlimit(resource).maximum.map_or(most, |hard| hard.min(most)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    // With no new privileges, not even root gets these back by executing a program.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    filter::install(confinement.scoped_signals)
}
