//! Opening a results file, and no other.
//!
//! SQLite may write to a database, and beside it, merely on being asked to read it. So a file is
//! recognised by its header before SQLite sees it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};
use rustix::fs::{Access, access};

use super::{StoreError, lock, suffixed};

const APPLICATION_ID: [u8; 4] = *b"GHAL";
const VERSION: i32 = 1;

/// How long to wait for another program's lock.
const PATIENCE: Duration = Duration::from_secs(10);

/// What the first hundred bytes of one of our files say.
struct Header {
    has_write_ahead_log: bool,
}

/// Opens the file for a reader.
pub(super) fn for_reading(path: &Path) -> Result<Connection, StoreError> {
    refuse_special(path)?;
    let path = &path.canonicalize().map_err(StoreError::Unopenable)?;
    let file = File::open(path).map_err(StoreError::Unopenable)?;
    let header = header(&file)?.ok_or(StoreError::Empty)?;
    drop(file);

    // A copy taken during a run still asks for a log, which could be neither made nor removed.
    let writable = |path: &Path| access(path, Access::WRITE_OK).is_ok();
    let frozen = header.has_write_ahead_log
        && !suffixed(path, "-wal").exists()
        && !(writable(path) && path.parent().is_some_and(writable));
    let connection = connect(path, frozen)?;
    connection.pragma_update(None, "query_only", true)?;
    if is_blank(&connection)? { Err(StoreError::Empty) } else { Ok(connection) }
}

/// Opens or creates the file for a run, which has it to itself while the [`File`] is open.
pub(super) fn for_writing(path: &Path) -> Result<(Connection, File), StoreError> {
    refuse_special(path)?;
    let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = opened.map_err(StoreError::Unopenable)?;
    lock::acquire(&file)?;
    header(&file)?;

    let connection = connect(&path.canonicalize().map_err(StoreError::Unopenable)?, false)?;
    if is_blank(&connection)? {
        // There is nothing yet that would be worth a wait for the disk.
        connection.execute_batch(&format!(
            "PRAGMA synchronous = OFF; BEGIN; PRAGMA application_id = {}; \
             PRAGMA user_version = {VERSION}; {} COMMIT;",
            i32::from_be_bytes(APPLICATION_ID),
            include_str!("schema.sql"),
        ))?;
    }
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = OFF;",
    )?;
    Ok((connection, file))
}

/// Opening a pipe or a device could block for ever.
fn refuse_special(path: &Path) -> Result<(), StoreError> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => Err(StoreError::Foreign),
        _ => Ok(()),
    }
}

/// `None` for an empty file.
fn header(mut file: &File) -> Result<Option<Header>, StoreError> {
    if file.metadata().map_err(StoreError::Unopenable)?.len() == 0 {
        return Ok(None);
    }
    let mut bytes = [0; 100];
    file.read_exact(&mut bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => StoreError::Foreign,
        _ => StoreError::Unopenable(error),
    })?;
    if !bytes.starts_with(b"SQLite format 3\0") || bytes[68..72] != APPLICATION_ID {
        return Err(StoreError::Foreign);
    }
    match i32::from_be_bytes([bytes[60], bytes[61], bytes[62], bytes[63]]) {
        VERSION => Ok(Some(Header { has_write_ahead_log: bytes[18] == 2 })),
        other => Err(StoreError::Version(other)),
    }
}

/// Even a reader asks for the right to write, so that it can tidy up after a killed run. SQLite
/// settles for reading where it must.
fn connect(path: &Path, frozen: bool) -> Result<Connection, StoreError> {
    let escaped: String = path.as_os_str().as_bytes().iter().map(|b| format!("%{b:02x}")).collect();
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE;
    let uri = format!("file:{escaped}?immutable={}", u8::from(frozen));
    let connection = Connection::open_with_flags(uri, flags)?;
    connection.busy_timeout(PATIENCE)?;
    Ok(connection)
}

fn is_blank(connection: &Connection) -> Result<bool, StoreError> {
    Ok(connection.query_row("SELECT count(*) = 0 FROM sqlite_schema", [], |row| row.get(0))?)
}
