//! Walking a hand-in's folder, within limits and without following links.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::{Result, broken};

pub(crate) const MOST_BYTES: u64 = 256 << 20;
pub(crate) const MOST_FILES: usize = 10_000;
const LONGEST_PATH: usize = 1024;

/// What a hand-in may still hold.
#[derive(Debug, Default)]
pub(crate) struct Budget {
    bytes: u64,
    files: usize,
}

impl Budget {
    pub(crate) fn bytes_left(&self) -> u64 {
        MOST_BYTES.saturating_sub(self.bytes)
    }

    pub(crate) fn spend_bytes(&mut self, bytes: u64) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MOST_BYTES {
            return broken(format!("it holds more than the limit of {} MiB", MOST_BYTES >> 20));
        }
        Ok(())
    }

    pub(crate) fn spend_entry(&mut self, path: &Path) -> Result<()> {
        self.files += 1;
        if self.files > MOST_FILES {
            return broken(format!("it holds more than the limit of {MOST_FILES} files"));
        }
        if path.as_os_str().len() > LONGEST_PATH {
            return broken(format!("it holds a path of more than {LONGEST_PATH} bytes"));
        }
        Ok(())
    }
}

#[derive(Debug)]
pub(crate) struct Entry {
    /// From the top of the walk.
    pub path: PathBuf,
    pub metadata: fs::Metadata,
}

/// All beneath `root` that `skip` does not pick by its relative path, in a fixed order.
pub(crate) fn walk(root: &Path, skip: impl Fn(&Path) -> bool) -> Result<Vec<Entry>> {
    let relative = |entry: &walkdir::DirEntry| {
        entry.path().strip_prefix(root).unwrap_or(entry.path()).to_owned()
    };
    let mut budget = Budget::default();
    let mut entries = Vec::new();
    let walker = WalkDir::new(root).min_depth(1).sort_by_file_name();
    for entry in walker.into_iter().filter_entry(|entry| !skip(&relative(entry))) {
        let entry = entry?;
        let (path, metadata) = (relative(&entry), fs::symlink_metadata(entry.path())?);
        budget.spend_entry(&path)?;
        budget.spend_bytes(if metadata.is_file() { metadata.len() } else { 0 })?;
        entries.push(Entry { path, metadata });
    }
    Ok(entries)
}

/// Where the hand-in at `path` really is. It may be a link only if the user or root made that: in
/// a folder that students can write to, another's link could lead to anything.
pub(crate) fn real_path(path: &Path) -> Result<PathBuf> {
    let link = fs::symlink_metadata(path)?;
    if link.is_symlink() && ![0, rustix::process::geteuid().as_raw()].contains(&link.uid()) {
        return broken("it is a link, and links out of a hand-in are not followed");
    }
    Ok(path.canonicalize()?)
}
