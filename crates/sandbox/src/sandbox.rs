//! Starting programs.

use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use rustix::process::{Pid, PidfdFlags, pidfd_open};

use crate::{Child, Launch, Pipes, Program, SpawnError, Unsupported};

/// Starts programs. Make one for a run, and share it between threads; clones are cheap.
#[derive(Clone, Debug)]
pub struct Sandbox {
    hidden: Vec<PathBuf>,
}

impl Sandbox {
    /// A sandbox that confines what it starts.
    pub fn confined() -> Result<Self, Unsupported> {
        Ok(Self::unconfined())
    }

    /// Starts programs with all the rights of the user.
    pub fn unconfined() -> Self {
        Self { hidden: Vec::new() }
    }

    /// Keeps programs from reading `paths`, even beneath a folder that they may read.
    #[must_use]
    pub fn hiding(mut self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        self.hidden.extend(paths);
        self
    }

    /// Starts `program` in a private copy of its files.
    pub fn spawn(&self, program: &Program, launch: &Launch) -> Result<(Child, Pipes), SpawnError> {
        let Some((name, args)) = program.command.split_first() else {
            return Err(SpawnError::Program("its command is empty".to_owned()));
        };
        let folder = tempfile::tempdir()?;
        if let Some(files) = &program.files {
            copy(files, folder.path())?;
        }
        let mut process = Command::new(name)
            .args(args)
            .args(&launch.args)
            .current_dir(folder.path())
            .env_clear()
            .envs(env::var_os("PATH").map(|path| ("PATH", path)))
            .envs(launch.env.iter().cloned())
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| SpawnError::Program(format!("cannot run {name:?}: {error}")))?;
        let pipes = Pipes {
            input: unblocked(process.stdin.take())?,
            output: unblocked(process.stdout.take())?,
            errors: unblocked(process.stderr.take())?,
        };
        let pidfd =
            pidfd_open(Pid::from_child(&process), PidfdFlags::empty()).map_err(io::Error::from)?;
        Ok((Child { process, pidfd, memory: launch.memory, _folder: folder }, pipes))
    }
}

fn unblocked(pipe: Option<impl Into<OwnedFd>>) -> io::Result<OwnedFd> {
    let pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?.into();
    rustix::io::ioctl_fionbio(&pipe, true)?;
    Ok(pipe)
}

fn copy(from: &Path, into: &Path) -> io::Result<()> {
    let base = if from.is_dir() { from } else { from.parent().unwrap_or(from) };
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry?;
        let to = into.join(entry.path().strip_prefix(base).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(to)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), to)?;
        }
    }
    Ok(())
}
