//! The process that forks wardens, and the folder that holds all private folders.
//!
//! Forking the arena itself for each start would take longer the larger it grew, would leak one
//! match's pipes into another's children, and would tie a child to the thread that made it.

use std::fs::{self, File};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::{env, io};

use rustix::io::retry_on_intr;
use rustix::process::{Pid, WaitOptions, geteuid, setsid, wait, waitpid};

use crate::wire::{self, Start, descriptors};
use crate::{folder, sys, warden};

/// How the name of every nursery's folder begins.
pub(crate) const PREFIX: &str = "gamehall-private-";
/// Made in a nursery's folder once that is locked, so that a sweep spares one still being set up.
const LOCKED: &str = "locked";

#[derive(Debug)]
pub(crate) struct Nursery {
    socket: UnixStream,
    process: Pid,
    root: PathBuf,
    folders: AtomicU64,
    _lock: File,
}

impl Nursery {
    /// This process's nursery, which is started if there is none.
    pub(crate) fn shared() -> io::Result<Arc<Self>> {
        static SHARED: Mutex<Weak<Nursery>> = Mutex::new(Weak::new());
        let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(nursery) = shared.upgrade() {
            return Ok(nursery);
        }
        let nursery = Arc::new(Self::start()?);
        *shared = Arc::downgrade(&nursery);
        Ok(nursery)
    }

    fn start() -> io::Result<Self> {
        let temp = env::temp_dir();
        let temp = temp.canonicalize().map_err(folder::naming(&temp))?;
        sweep(&temp);
        let private = fs::Permissions::from_mode(0o700);
        let root = tempfile::Builder::new().prefix(PREFIX).permissions(private).tempdir_in(temp)?;
        let lock = File::open(&root)?;
        // Where there are no locks, no sweep can take one either.
        let _ = lock.lock();
        File::create(root.path().join(LOCKED))?;
        let null = File::options().read(true).write(true).open("/dev/null")?;
        let (socket, theirs) = UnixStream::pair()?;
        let process = sys::fork(|| {
            sys::close_all_but(null.as_fd(), &[theirs.as_fd(), lock.as_fd()]);
            serve(theirs, root.path());
        })?;
        Ok(Self { socket, process, root: root.keep(), folders: AtomicU64::new(0), _lock: lock })
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn new_folder(&self) -> io::Result<PathBuf> {
        let path = self.root.join(self.folders.fetch_add(1, Ordering::Relaxed).to_string());
        fs::create_dir(&path).map_err(folder::naming(&path))?;
        Ok(path)
    }

    /// Asks for a warden whose program has these standard streams, and returns the channel to it.
    pub(crate) fn new_warden(&self, streams: [BorrowedFd<'_>; 3]) -> io::Result<UnixStream> {
        let (channel, theirs) = UnixStream::pair()?;
        let [input, output, errors] = streams;
        descriptors::send(&self.socket, &[theirs.as_fd(), input, output, errors])?;
        Ok(channel)
    }
}

impl Drop for Nursery {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = retry_on_intr(|| waitpid(Some(self.process), WaitOptions::empty()));
        // In case the nursery was killed.
        folder::remove(&self.root);
    }
}

/// The nursery's life.
fn serve(socket: UnixStream, root: &Path) {
    // What is meant for the arena, by terminal, process group or name, must not end those who
    // clear up after it.
    let _ = setsid();
    let _ = rustix::thread::set_name(c"bot-nursery");
    sys::reset_signals(true);
    sys::reap_automatically(true);

    let mut socket = Some(socket);
    while let Some(received) = socket.as_ref().and_then(descriptors::receive) {
        let Ok([channel, streams @ ..]) = <[OwnedFd; 4]>::try_from(received) else { continue };
        let channel = UnixStream::from(channel);
        let forked = sys::fork(|| {
            socket = None;
            warden::serve(&channel, streams);
        });
        if let Err(error) = forked {
            let _ = wire::send(&channel, &Start::Failed(wire::errno(&error)));
        }
    }
    // This fails, for want of children, once the last warden has gone.
    while wait(WaitOptions::empty()).is_ok() {}
    folder::remove(root);
}

/// Removes the folders of nurseries that could not do so themselves, as after a power cut.
fn sweep(temp: &Path) {
    for entry in fs::read_dir(temp).into_iter().flatten().flatten() {
        let path = entry.path();
        let abandoned = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.metadata().is_ok_and(|it| it.is_dir() && it.uid() == geteuid().as_raw())
            && path.join(LOCKED).exists();
        if abandoned
            && let Ok(lock) = File::open(&path)
            && lock.try_lock().is_ok()
        {
            folder::remove(&path);
        }
    }
}
