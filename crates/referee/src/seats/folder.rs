//! A player that reads and writes files in a folder.
//!
//! The folder is looked at every few milliseconds, since a network folder sends no notification.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rustix::fs::{Mode, OFlags};

use super::{Arrival, Descriptors, Link, is_shortage};

/// The folder of one entrant. Each line that the referee sends becomes `to-player-N.xml`; the
/// player answers with `from-player-N.xml`, and then creates `from-player-N.done`.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    /// The highest number used so far, which goes on even where the player deletes the files.
    latest: AtomicU64,
}

impl Folder {
    /// Uses the folder at `path`, making it if need be.
    pub fn create(path: impl Into<PathBuf>) -> io::Result<Self> {
        let path = path.into();
        fs::create_dir_all(&path)?;
        Ok(Self { path, latest: AtomicU64::new(0) })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Begins a match, whose first answer may take `connect`.
    pub(crate) fn open(self: &Arc<Self>, connect: Duration) -> Exchange {
        let folder = Arc::clone(self);
        Exchange { folder, connect, unsent: Vec::new(), is_first: true, state: State::Idle }
    }

    fn skip_existing_numbers(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.path)? {
            let number = entry?.file_name().to_str().and_then(number_in);
            self.latest.fetch_max(number.unwrap_or(0), Ordering::Relaxed);
        }
        Ok(())
    }

    /// Writes the next document under another name first, so that it appears whole.
    fn publish(&self, document: &[u8]) -> io::Result<u64> {
        let number = self.latest.fetch_add(1, Ordering::Relaxed) + 1;
        // Not a `tempfile`, whose errors hide the number that tells a shortage from a player's doing.
        let draft = self.path.join(".draft");
        // A killed run may have left one, and a player may have put a link there.
        let _ = fs::remove_file(&draft);
        // The file is closed at once, which is what sends it to a network folder's server.
        File::create_new(&draft)?.write_all(document)?;
        fs::rename(draft, self.path.join(format!("to-player-{number}.xml")))?;
        Ok(number)
    }

    fn answer_path(&self, number: u64, ending: &str) -> PathBuf {
        self.path.join(format!("from-player-{number}.{ending}"))
    }

    /// The answer to document `number`, once the player has said that it is done.
    fn answer(&self, number: u64) -> io::Result<Option<File>> {
        // Opening a network folder makes its client forget which names were missing.
        File::open(&self.path)?;
        if !self.answer_path(number, "done").try_exists()? {
            return Ok(None);
        }
        // A link could show us a file that the player may not read, and a FIFO would block.
        let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let file = match rustix::fs::open(self.answer_path(number, "xml"), flags, Mode::empty()) {
            Err(rustix::io::Errno::NOENT) => return Ok(None),
            opened => File::from(opened?),
        };
        if !file.metadata()?.is_file() {
            return Err(io::Error::other(format!("from-player-{number}.xml is not a plain file")));
        }
        Ok(Some(file))
    }
}

/// The N in the name of one of our files. Larger numbers than any run reaches are not ours.
fn number_in(name: &str) -> Option<u64> {
    let rest = name.strip_prefix("to-player-").or_else(|| name.strip_prefix("from-player-"))?;
    rest.split_once('.')?.0.parse().ok().filter(|&number| number < u64::MAX / 2)
}

/// One match's use of a folder.
pub(crate) struct Exchange {
    folder: Arc<Folder>,
    connect: Duration,
    /// The start of a line that has not ended yet.
    unsent: Vec<u8>,
    is_first: bool,
    state: State,
}

enum State {
    Idle,
    /// The document with this number has had no answer.
    Asked(u64),
    Reading(File),
    /// The player has spoiled its folder.
    Failed(io::Error),
}

impl Exchange {
    fn try_read(&mut self, buffer: &mut Vec<u8>) -> io::Result<Arrival> {
        if let State::Asked(number) = self.state
            && let Some(file) = self.folder.answer(number)?
        {
            self.state = State::Reading(file);
        }
        match &self.state {
            State::Idle | State::Asked(_) => Ok(Arrival::Nothing),
            State::Failed(_) => Ok(Arrival::Closed),
            State::Reading(file) => {
                let room = buffer.capacity() - buffer.len();
                if file.take(room as u64).read_to_end(buffer)? == room {
                    return Ok(Arrival::Bytes);
                }
                self.state = State::Idle;
                Ok(Arrival::EndOfAnswer)
            }
        }
    }

    fn try_write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if std::mem::take(&mut self.is_first) {
            self.folder.skip_existing_numbers()?;
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.unsent.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                self.state = State::Asked(self.folder.publish(&std::mem::take(&mut self.unsent))?);
            }
        }
        Ok(())
    }

    /// Holds `error` against the player, unless it is the machine's.
    fn fail(&mut self, error: io::Error) -> io::Result<()> {
        if is_shortage(&error) {
            return Err(error);
        }
        self.state = State::Failed(error);
        Ok(())
    }
}

impl Link for Exchange {
    fn descriptors(&self) -> Option<Descriptors<'_>> {
        None
    }

    fn read(&mut self, buffer: &mut Vec<u8>) -> io::Result<Arrival> {
        self.try_read(buffer).or_else(|error| self.fail(error).map(|()| Arrival::Closed))
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.try_write(bytes).or_else(|error| self.fail(error)).map(|()| bytes.len())
    }

    fn ending(&mut self) -> String {
        match &self.state {
            State::Failed(error) => format!("left its folder unusable ({error})"),
            _ => "left its folder unusable".to_owned(),
        }
    }

    fn time_to_turn_up(&self) -> Option<Duration> {
        Some(self.connect)
    }

    fn missing(&self) -> Option<String> {
        let State::Asked(number) = self.state else { return None };
        let ending = if self.folder.answer_path(number, "xml").exists() { "done" } else { "xml" };
        Some(format!("from-player-{number}.{ending} did not appear"))
    }
}
