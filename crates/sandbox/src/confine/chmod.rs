//! `chmod`, made by the warden on a program's behalf.
//!
//! Landlock does not guard permissions, so with this call a bot could lock the results file or lay
//! open any file of the user's. Nor can it be forbidden: linkers need it.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};

use crate::{procfs, sys};

/// Answers one call from `listener`, granting it only for what lies in `folders`.
pub(crate) fn answer(listener: BorrowedFd<'_>, folders: &[PathBuf]) {
    // This fails only when the caller has died meanwhile.
    let _ = sys::answer_call(listener, |call| {
        let (path, mode) = arguments(call)?;
        // The file is held from the check to the change, so that it cannot be swapped between.
        let file = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        let held = procfs::path_of(&file);
        let place = fs::read_link(&held)?;
        if !folders.iter().any(|folder| place.starts_with(folder)) {
            return Err(io::Error::from_raw_os_error(libc::EPERM));
        }
        fs::set_permissions(held, Permissions::from_mode(mode as u32 & 0o777))
    });
}

/// The file that the caller means, as a path that holds for us, and the mode that it asks for.
fn arguments(call: &libc::seccomp_notif) -> io::Result<(PathBuf, u64)> {
    let caller = PathBuf::from(format!("/proc/{}", call.pid));
    let descriptor = |number: u64| match number as i32 {
        libc::AT_FDCWD => caller.join("cwd"),
        number => caller.join(format!("fd/{number}")),
    };
    let [first, second, third, ..] = call.data.args;
    Ok(match call.data.nr.into() {
        libc::SYS_fchmod => (descriptor(first), second),
        libc::SYS_fchmodat | super::calls::NEWEST => {
            (descriptor(first).join(path_at(&caller, second)?), third)
        }
        _ => (caller.join("cwd").join(path_at(&caller, first)?), second),
    })
}

fn path_at(caller: &Path, address: u64) -> io::Result<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = File::open(caller.join("mem"))?.read_at(&mut bytes, address)?;
    let text = CStr::from_bytes_until_nul(&bytes[..length]).map_err(io::Error::other)?;
    let path = Path::new(OsStr::from_bytes(text.to_bytes()));
    Ok(path.strip_prefix("/proc/self").map_or_else(|_| path.to_owned(), |rest| caller.join(rest)))
}
