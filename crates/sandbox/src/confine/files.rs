//! Landlock: which files a program may open, and that it may not trace or signal outsiders.

use std::error::Error;
use std::ffi::OsStr;
use std::io;

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope,
};
use rustix::fs::{Mode, OFlags};

use crate::is_shortage;
use crate::wire::{Confinement, Grant};

/// The newest version whose rights are asked for. Of an older kernel, as many as it has are used,
/// and the seccomp filter stands in for the others.
const NEWEST: ABI = ABI::V6;

fn required() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

pub(super) fn is_supported() -> bool {
    required().handle_access(AccessFs::from_all(ABI::V1)).is_ok()
}

pub(super) fn scopes_signals() -> bool {
    required().scope(Scope::Signal).is_ok()
}

pub(super) fn restrict(Confinement { grants, scoped_signals }: &Confinement) -> io::Result<()> {
    let mut ruleset = (Ruleset::default().handle_access(AccessFs::from_all(NEWEST)))
        .and_then(
            |ruleset| if *scoped_signals { ruleset.scope(Scope::Signal) } else { Ok(ruleset) },
        )
        .and_then(Ruleset::create)
        .map_err(os_error)?;
    for (path, access) in grants.iter().map(rights) {
        match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
            Ok(file) => {
                ruleset = ruleset.add_rule(PathBeneath::new(file, access)).map_err(os_error)?;
            }
            Err(error) if is_shortage(&error.into()) => return Err(error.into()),
            // What is not there needs no rule.
            Err(_) => {}
        }
    }
    match ruleset.restrict_self().map_err(os_error)?.ruleset {
        RulesetStatus::NotEnforced => Err(io::Error::from_raw_os_error(libc::EOPNOTSUPP)),
        RulesetStatus::FullyEnforced | RulesetStatus::PartiallyEnforced => Ok(()),
    }
}

fn rights(grant: &Grant) -> (&OsStr, BitFlags<AccessFs>) {
    let devices = AccessFs::MakeBlock | AccessFs::MakeChar | AccessFs::IoctlDev;
    match grant {
        Grant::List(path) => (path, AccessFs::ReadDir.into()),
        Grant::Read(path) => (path, AccessFs::from_read(NEWEST)),
        Grant::Write(path) => (path, AccessFs::from_all(NEWEST) & !devices),
    }
}

/// The system's error at the bottom of `error`.
fn os_error(error: RulesetError) -> io::Error {
    let mut causes = std::iter::successors(Some(&error as &dyn Error), |&it| it.source());
    let code = causes.find_map(|cause| cause.downcast_ref::<io::Error>()?.raw_os_error());
    io::Error::from_raw_os_error(code.unwrap_or(libc::EINVAL))
}
