//! Finding where a command is really installed.
//!
//! What `PATH` leads to is often a launcher, such as a pyenv shim or a rustup proxy, which takes
//! longer than a match and reads much of the user's home folder. It is asked once where the real
//! program is, and that is what bots get.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::{env, io};

use rustix::fs::Access;

use crate::is_shortage;

/// The commands that a script or a Makefile may count on, wherever they are installed.
pub(crate) const COMMON: &[&str] = &["python3", "node", "java", "rustc", "cc", "c++"];

/// Prints the real program, the base of the user's own packages, and what else is to be read.
const ASK_PYTHON: &str = "import site, sys
for path in (sys.executable, site.getuserbase(), site.getusersitepackages(), sys.prefix,
             getattr(sys, 'base_prefix', sys.prefix)): print(path)";

/// A command, with what it needs to run.
#[derive(Clone, Debug)]
pub(crate) struct Installation {
    pub executable: PathBuf,
    pub read: Vec<PathBuf>,
    pub env: Vec<(OsString, OsString)>,
}

/// The commands that have been looked up so far.
#[derive(Debug, Default)]
pub(crate) struct Installations(Mutex<HashMap<OsString, Option<Installation>>>);

impl Installations {
    /// Looks up a bare name on the arena's `PATH`, or an absolute path. Either is taken to be the
    /// user's own program, and may be run unconfined.
    pub(crate) fn find(&self, command: &OsStr) -> io::Result<Option<Installation>> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(installation) = known.get(command) {
            return Ok(installation.clone());
        }
        let installation =
            candidates(command).find_map(|it| examine(it).transpose()).transpose()?;
        known.insert(command.to_owned(), installation.clone());
        Ok(installation)
    }
}

/// Whether `command` is a language's own program, and so unlikely to start another language's.
pub(crate) fn is_language(command: &Path) -> bool {
    matches!(
        family(command),
        "python" | "pypy" | "node" | "java" | "javac" | "rustc" | "cc" | "c++"
    )
}

/// The program's name without its version: `python` for `/usr/bin/python3.11`.
fn family(command: &Path) -> &str {
    let name = command.file_name().and_then(OsStr::to_str).unwrap_or_default();
    name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.')
}

fn candidates(command: &OsStr) -> impl Iterator<Item = PathBuf> {
    let path = env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
    // Joined to an absolute command, any folder gives that command.
    let folders: Vec<_> = env::split_paths(&path).filter(|it| it.is_absolute()).collect();
    let paths = folders.into_iter().map(move |folder| folder.join(command));
    paths.filter(|path| path.is_file() && rustix::fs::access(path, Access::EXEC_OK).is_ok())
}

/// `None` for a launcher that has nothing to launch.
fn examine(found: PathBuf) -> io::Result<Option<Installation>> {
    let name = found.file_name().unwrap_or_default();
    let shim = found.parent().is_some_and(|folder| folder.ends_with("shims"));
    let (mut read, mut env) = (Vec::new(), Vec::new());
    let executable = match family(&found) {
        "python" | "pypy" => match ask(&found, &["-I", "-c", ASK_PYTHON])?.as_slice() {
            [executable, user_base, rest @ ..] => {
                env.push(("PYTHONUSERBASE".into(), user_base.into()));
                read.extend(rest.iter().filter(|it| !is_personal(it)).cloned());
                Some(executable.clone())
            }
            _ => (!shim).then(|| found.clone()),
        },
        "node" if shim => ask(&found, &["-p", "process.execPath"])?.pop(),
        "rustc" | "cargo" if shim || found.with_file_name("rustup").exists() => {
            let root = ask(&found.with_file_name("rustc"), &["--print", "sysroot"])?.pop();
            root.map(|root| root.join("bin").join(name))
        }
        _ => Some(found.clone()),
    };
    let Some(executable) = executable else { return Ok(None) };
    let Ok(real) = executable.canonicalize() else { return Ok(None) };
    read.push(prefix(&real).to_owned());
    Ok(Some(Installation { executable, read, env }))
}

/// The lines that `program` prints, as paths; none if it fails.
fn ask(program: &Path, args: &[&str]) -> io::Result<Vec<PathBuf>> {
    let mut command = Command::new(program);
    // In a group of its own, so that Ctrl-C cannot make a language seem to be missing.
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    // A launcher obeys files in the working folder, which may be a hand-in: `rust-toolchain.toml`
    // can name any program, and it would run unconfined.
    command.current_dir("/");
    match command.args(args).stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() => {
            let lines = output.stdout.trim_ascii_end().split(|&byte| byte == b'\n');
            Ok(lines.map(|line| OsStr::from_bytes(line).into()).collect())
        }
        // A shim is a shell script, which fails in words of its own when it cannot fork.
        Ok(output) => {
            let words = String::from_utf8_lossy(&output.stderr);
            let short =
                [libc::EAGAIN, libc::EMFILE, libc::ENOSPC].map(io::Error::from_raw_os_error);
            let named = |error: &io::Error| {
                error.to_string().split(" (").next().is_some_and(|text| words.contains(text))
            };
            short.into_iter().find(named).map_or(Ok(Vec::new()), Err)
        }
        Err(error) if is_shortage(&error) => Err(error),
        Err(_) => Ok(Vec::new()),
    }
}

/// `PREFIX` for `PREFIX/bin/program`, if that is an installation; otherwise the program alone.
fn prefix(program: &Path) -> &Path {
    let prefix = program.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
    prefix.filter(|prefix| prefix.join("lib").is_dir() && !is_personal(prefix)).unwrap_or(program)
}

/// Whether `folder` holds the user's own files beside any program's.
fn is_personal(folder: &Path) -> bool {
    let home = env::home_dir().and_then(|home| home.canonicalize().ok()).unwrap_or("/".into());
    home.starts_with(folder) || folder == home.join(".local")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_launcher_is_asked_away_from_the_working_folder() {
        assert_eq!(ask(Path::new("pwd"), &[]).unwrap(), [PathBuf::from("/")]);
    }
}
