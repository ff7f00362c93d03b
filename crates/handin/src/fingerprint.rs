//! A hash of what was handed in.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use gamehall_sandbox::Sandbox;
use sha2::{Digest, Sha256};

use crate::PrepareError;
use crate::error::Result;
use crate::litter::{is_generated, is_litter};
use crate::tree::{self, MOST_BYTES};

/// The SHA-256 of a file or archive, as `sha256sum` prints it; or for a folder, of the names and
/// contents of its files, without litter, tools' output and what `sandbox` hides.
///
/// A hand-in that cannot be read has the hash of the reason, since it is an entrant all the same.
pub fn fingerprint(path: &Path, sandbox: &Sandbox) -> io::Result<String> {
    fs::symlink_metadata(path)?;
    match hash(path, sandbox) {
        Ok(hash) => Ok(hex::encode(hash)),
        Err(PrepareError::Arena(error)) => Err(error),
        Err(reason) => Ok(hex::encode(Sha256::digest(reason.to_string()))),
    }
}

fn hash(path: &Path, sandbox: &Sandbox) -> Result<[u8; 32]> {
    let root = tree::real_path(path)?;
    if root.is_file() {
        return hash_file(&root);
    }
    let skip = |it: &Path| is_litter(it) || is_generated(it) || sandbox.hides(&root.join(it));
    let mut hasher = Sha256::new();
    for entry in tree::walk(&root, skip)? {
        let full = root.join(&entry.path);
        let (kind, content) = match entry.metadata.file_type() {
            kind if kind.is_file() => (b'f', hash_file(&full)?),
            kind if kind.is_symlink() => {
                (b'l', Sha256::digest(fs::read_link(full)?.as_os_str().as_bytes()).into())
            }
            _ => continue,
        };
        hasher.update(entry.path.as_os_str().as_bytes());
        hasher.update([0, kind]);
        hasher.update(content);
    }
    Ok(hasher.finalize().into())
}

fn hash_file(path: &Path) -> Result<[u8; 32]> {
    let mut file = File::open(path)?.take(MOST_BYTES + 1);
    let (mut hasher, mut buffer) = (Sha256::new(), [0; 1 << 14]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hasher.finalize().into()),
            length => hasher.update(&buffer[..length]),
        }
    }
}
