//! What a confined program may see of the file system.
//!
//! Landlock can only allow. So a folder with something hidden beneath it is not allowed whole, but
//! entry by entry, down to the hidden thing.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::ops::Bound;
use std::path::{Path, PathBuf};

use crate::wire::Grant;
use crate::{is_shortage, nursery};

#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/gnu/store", "/snap",
    "/dev/random", "/dev/urandom",
    "/proc/cgroups", "/proc/cpuinfo", "/proc/loadavg", "/proc/meminfo", "/proc/stat",
    "/proc/sys/vm", "/proc/uptime",
    "/sys/devices/system/cpu", "/sys/fs/cgroup", "/sys/kernel/mm/transparent_hugepage",
    "/etc/ssl/certs", "/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf",
    "/etc/group", "/etc/hosts", "/etc/passwd", "/etc/R",
];

/// How the names of further entries of `/etc` begin. The rest of it holds secrets that root, even
/// without capabilities, could read.
#[rustfmt::skip]
const SETTINGS: &[&str] = &[
    "crypto-policies", "java", "ld.so.", "ld-musl", "locale", "localtime", "mime.types", "mono",
    "nsswitch.conf", "os-release", "perl", "python", "timezone",
];

/// The system's own files, as far as programs need them.
pub(crate) fn system() -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<_> = SYSTEM.iter().map(PathBuf::from).collect();
    for entry in entries(Path::new("/etc"))? {
        if SETTINGS.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start)) {
            paths.push(entry.path());
        }
    }
    Ok(paths)
}

/// Paths that no program may read, held with their links resolved.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hidden(BTreeSet<PathBuf>);

impl Hidden {
    pub(crate) fn insert(&mut self, path: &Path) {
        self.0.insert(resolved(path));
    }

    pub(crate) fn contains(&self, real: &Path) -> bool {
        let name = real.file_name().unwrap_or_default().as_encoded_bytes();
        self.0.contains(real) || name.starts_with(nursery::PREFIX.as_bytes())
    }

    fn any_beneath(&self, real: &Path) -> bool {
        let mut later = self.0.range::<Path, _>((Bound::Excluded(real), Bound::Unbounded));
        later.next().is_some_and(|path| path.starts_with(real))
    }

    /// Adds to `grants` what lets `roots` be read, but for what is hidden at or beneath them.
    /// With `listed`, the names in a root that is only partly readable can still be listed.
    pub(crate) fn grant(
        &self,
        roots: &[PathBuf],
        listed: bool,
        grants: &mut Vec<Grant>,
    ) -> io::Result<()> {
        let roots: BTreeSet<_> = roots.iter().flat_map(|root| root.canonicalize()).collect();
        let mut pending = Vec::from_iter(roots);
        while let Some(path) = pending.pop() {
            let grant = if self.contains(&path) {
                continue;
            } else if self.any_beneath(&path) {
                // A link is judged by where it leads, so it needs no grant of its own.
                let inner =
                    entries(&path)?.filter(|it| it.file_type().is_ok_and(|it| !it.is_symlink()));
                pending.extend(inner.map(|entry| entry.path()));
                if !listed {
                    continue;
                }
                Grant::List(path.into())
            } else {
                Grant::Read(path.into())
            };
            grants.push(grant);
        }
        Ok(())
    }
}

/// Nothing, for a folder that the user may not list.
fn entries(folder: &Path) -> io::Result<impl Iterator<Item = fs::DirEntry> + use<>> {
    match fs::read_dir(folder) {
        Err(error) if is_shortage(&error) => Err(error),
        entries => Ok(entries.into_iter().flatten().flatten()),
    }
}

/// `path` without links, though its last parts need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    path.canonicalize().unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => resolved(parent).join(name),
        _ => path,
    })
}
