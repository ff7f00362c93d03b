//! Starting programs.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustix::pipe::{PipeFlags, pipe_with};

use crate::environment::Surroundings;
use crate::languages::{self, Installation, Installations};
use crate::nursery::Nursery;
use crate::view::{self, Hidden};
use crate::wire::{self, Confinement, Grant, Order, Start};
use crate::{Child, Launch, Pipes, Program, Scratch, SpawnError, Unsupported, confine, folder};

/// Starts programs. Make one for a run, and share it between threads; clones are cheap.
#[derive(Clone, Debug)]
pub struct Sandbox {
    mode: Mode,
    hidden: Arc<Hidden>,
    /// The grants for each kind of program met so far.
    grants: Arc<Mutex<HashMap<Readable, Vec<Grant>>>>,
    installations: Arc<Installations>,
    nursery: Arc<OnceLock<Arc<Nursery>>>,
}

/// What a program may read beside the system.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Readable {
    installed: Vec<PathBuf>,
    asked_for: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug)]
enum Mode {
    Confined { scoped_signals: bool },
    Unconfined,
}

impl Sandbox {
    /// A sandbox that confines what it starts.
    pub fn confined() -> Result<Self, Unsupported> {
        let mode = Mode::Confined { scoped_signals: confine::probe()? };
        Ok(Self { mode, ..Self::unconfined() })
    }

    /// Starts programs with all the rights of the user. They still get a private copy and a clean
    /// environment, are held to their limits, and are killed with all that they started.
    pub fn unconfined() -> Self {
        Self {
            mode: Mode::Unconfined,
            hidden: Arc::default(),
            grants: Arc::default(),
            installations: Arc::default(),
            nursery: Arc::default(),
        }
    }

    /// Keeps programs from reading `paths`, even beneath a folder that they may read or that their
    /// copy is made from. The paths need not exist yet.
    #[must_use]
    pub fn hiding(mut self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let hidden = Arc::make_mut(&mut self.hidden);
        paths.into_iter().for_each(|path| hidden.insert(&path));
        Self { grants: Arc::default(), ..self }
    }

    /// Whether `path`, which is absolute and has no links in it, is one of the hidden paths.
    pub fn hides(&self, path: &Path) -> bool {
        self.hidden.contains(path)
    }

    /// Whether a command, given by a bare name or an absolute path, is installed.
    pub fn is_installed(&self, command: impl AsRef<OsStr>) -> io::Result<bool> {
        Ok(self.installations.find(command.as_ref())?.is_some())
    }

    /// Starts `program` in a private copy of its files.
    pub fn spawn(&self, program: &Program, launch: &Launch) -> Result<(Child, Pipes), SpawnError> {
        self.nursery()?;
        let home = Scratch::new()?;
        if let Some(files) = &program.files {
            folder::copy(files, home.path(), |path| self.hides(path))?;
        }
        let path = home.path().to_owned();
        self.spawn_in(&path, program, launch, vec![home])
    }

    /// Starts `program` in `home`. The child holds `folders` for as long as it runs.
    pub(crate) fn spawn_in(
        &self,
        home: &Path,
        program: &Program,
        launch: &Launch,
        mut folders: Vec<Scratch>,
    ) -> Result<(Child, Pipes), SpawnError> {
        let nursery = self.nursery()?;
        let temp = Scratch::new()?;
        let order = self.order(program, launch, home, temp.path())?;
        folders.push(temp);

        let (pipes, theirs) = pipes()?;
        let channel = nursery.new_warden(theirs.each_ref().map(AsFd::as_fd))?;
        drop(theirs);
        // If no warden could be made, the reason is waiting whether or not the order got through.
        let _ = wire::send(&channel, &order);
        let gone = |_| io::Error::other("the process that starts bots was killed or has no files");
        match wire::receive(&channel).map_err(gone)? {
            Start::Running { warden } => {
                Ok((Child::new(channel, warden, launch.memory, folders), pipes))
            }
            Start::Failed(errno) => Err(io::Error::from_raw_os_error(errno).into()),
            Start::NotExecutable(errno) => {
                Err(cannot_run(&program.command[0], &io::Error::from_raw_os_error(errno)))
            }
        }
    }

    fn nursery(&self) -> io::Result<&Nursery> {
        if let Some(nursery) = self.nursery.get() {
            return Ok(nursery);
        }
        let nursery = Nursery::shared()?;
        Ok(self.nursery.get_or_init(|| nursery))
    }

    fn order(
        &self,
        program: &Program,
        launch: &Launch,
        home: &Path,
        temp: &Path,
    ) -> Result<Order, SpawnError> {
        let Some((name, args)) = program.command.split_first() else {
            return Err(SpawnError::Program("its command is empty".to_owned()));
        };
        let (executable, installations) = self.locate(name, home)?;
        let surroundings =
            Surroundings { home, temp, memory: launch.memory, installations: &installations };
        let mut env = surroundings.variables();
        let mut args = [args, &launch.args].concat();
        let java_options = surroundings.java_options();
        // The variable makes a JVM print a notice, so arguments are used where they can be.
        if executable.ends_with("java") {
            args.splice(..0, java_options.map(OsString::from));
        } else {
            let quoted = java_options.map(|option| format!("\"{option}\""));
            env.push(("JAVA_TOOL_OPTIONS".into(), quoted.join(" ").into()));
        }
        env.extend(launch.env.iter().map(|(name, value)| (name.into(), value.into())));

        let confinement = match self.mode {
            Mode::Unconfined => None,
            Mode::Confined { scoped_signals } => {
                let installed = installations.into_iter().flat_map(|it| it.read).collect();
                let mut grants =
                    self.grants(Readable { installed, asked_for: program.read.clone() })?;
                let writable = [home, temp, Path::new("/dev/null"), Path::new("/dev/zero")];
                grants.extend(writable.map(|path| Grant::Write(path.into())));
                grants.push(Grant::Read("/proc/self".into()));
                Some(Confinement { grants, scoped_signals })
            }
        };
        let (executable, home, temp) = (executable.into(), home.into(), temp.into());
        Ok(Order { executable, args, env, home, temp, memory: launch.memory, confinement })
    }

    /// The file that `name` stands for, and the installations that it may need.
    fn locate(
        &self,
        name: &OsStr,
        home: &Path,
    ) -> Result<(PathBuf, Vec<Installation>), SpawnError> {
        let mut installations = Vec::new();
        let own = Path::new(name).is_relative() && name.as_bytes().contains(&b'/');
        let (executable, self_contained) = if own {
            (home.join(name), is_binary(&home.join(name)))
        } else {
            let found = self.installations.find(name)?;
            installations.push(found.ok_or_else(|| cannot_run(name, &"it is not installed"))?);
            (installations[0].executable.clone(), languages::is_language(Path::new(name)))
        };
        if !self_contained {
            for command in languages::COMMON {
                installations.extend(self.installations.find(command.as_ref())?);
            }
        }
        Ok((executable, installations))
    }

    fn grants(&self, read: Readable) -> io::Result<Vec<Grant>> {
        let mut known = self.grants.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(grants) = known.get(&read) {
            return Ok(grants.clone());
        }
        let mut hidden = Hidden::clone(&self.hidden);
        hidden.insert(self.nursery()?.root());
        let mut grants = Vec::new();
        hidden.grant(&[view::system()?, read.installed.clone()].concat(), false, &mut grants)?;
        hidden.grant(&read.asked_for, true, &mut grants)?;
        known.insert(read, grants.clone());
        Ok(grants)
    }
}

fn cannot_run(name: &OsStr, reason: &dyn std::fmt::Display) -> SpawnError {
    SpawnError::Program(format!("cannot run {name:?}: {reason}"))
}

fn is_binary(path: &Path) -> bool {
    let mut magic = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && magic == *b"\x7fELF"
}

/// The arena's ends of three pipes, and the program's.
fn pipes() -> io::Result<(Pipes, [OwnedFd; 3])> {
    let (their_input, input) = pipe_with(PipeFlags::CLOEXEC)?;
    let (output, their_output) = pipe_with(PipeFlags::CLOEXEC)?;
    let (errors, their_errors) = pipe_with(PipeFlags::CLOEXEC)?;
    for ours in [&input, &output, &errors] {
        rustix::io::ioctl_fionbio(ours, true)?;
    }
    Ok((Pipes { input, output, errors }, [their_input, their_output, their_errors]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Build;

    #[test]
    fn where_landlock_cannot_scope_signals_the_filter_does() {
        let mode = Mode::Confined { scoped_signals: false };
        let (sandbox, folder) =
            (Sandbox { mode, ..Sandbox::unconfined() }, Scratch::new().unwrap());
        let can_signal = |target: &str| {
            let command = ["sh", "-c", &format!("kill -s CONT {target}")].map(Into::into);
            let (folder, time) = (folder.path(), std::time::Duration::from_secs(60));
            let build = Build { folder, command: &command, read: &[], memory: 1 << 30, time };
            sandbox.build(build).unwrap().is_none()
        };
        assert!(can_signal("$$") && can_signal("0"));
        assert!(!can_signal("$PPID") && !can_signal(&std::process::id().to_string()));
    }
}
