//! Compiles the lists of [`calls`] into one seccomp filter.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::OwnedFd;

use libc::{BPF_ABS, BPF_JA, BPF_JGT, BPF_JMP, BPF_LD, BPF_RET, BPF_W, SECCOMP_RET_ERRNO};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch, sock_filter,
};

use super::calls::{self, Call};
use crate::sys;

fn architecture() -> Result<TargetArch, BackendError> {
    std::env::consts::ARCH.try_into()
}

pub(super) fn is_supported() -> bool {
    architecture().is_ok() && std::path::Path::new("/proc/sys/kernel/seccomp").exists()
}

/// Filters this process's calls. Returns the descriptor on which the delegated ones arrive.
pub(super) fn install(scoped_signals: bool) -> io::Result<Option<OwnedFd>> {
    let filter = |delegated| compile(scoped_signals, delegated).map_err(io::Error::other);
    match sys::filter_with_listener(&filter(libc::SECCOMP_RET_USER_NOTIF)?) {
        // A process can have one listener, and WSL and some containers have taken it.
        Err(error) if error.raw_os_error() == Some(libc::EBUSY) => {
            seccompiler::apply_filter(&filter(SECCOMP_RET_ERRNO)?).map_err(io::Error::other)?;
            Ok(None)
        }
        listener => listener.map(Some),
    }
}

fn compile(scoped_signals: bool, delegated: u32) -> Result<BpfProgram, BackendError> {
    let fail = |errno: i32| SECCOMP_RET_ERRNO | errno.cast_unsigned();
    let mut forbidden = calls::forbidden();
    if !scoped_signals {
        forbidden.extend(calls::signals(rustix::process::getpid().as_raw_pid()));
    }
    // The call's number is at offset 0. The x32 calls, too, lie above the newest.
    let mut program = vec![
        instruction(BPF_LD | BPF_W | BPF_ABS, 0),
        sock_filter { jf: 1, ..instruction(BPF_JMP | BPF_JGT, calls::NEWEST as u32) },
        instruction(BPF_RET, fail(libc::ENOSYS)),
    ];
    program.extend(stage(forbidden, fail(libc::EPERM))?);
    program.extend(stage(calls::missing(), fail(libc::ENOSYS))?);
    program.extend(stage(calls::unsupported(), fail(libc::EOPNOTSUPP))?);
    program.extend(stage(calls::ignored(), fail(0))?);
    program.extend(stage(calls::delegated(), delegated)?);
    program.push(instruction(BPF_RET, libc::SECCOMP_RET_ALLOW));
    Ok(program)
}

/// Instructions that return `verdict` for `calls`, and go on past their end for any other.
///
/// A seccompiler filter has a single verdict, and each filter installed costs the kernel a
/// compilation, so the stages are joined by rewriting their returns.
fn stage(calls: Vec<Call>, verdict: u32) -> Result<BpfProgram, BackendError> {
    let mut rules = BTreeMap::<_, Vec<_>>::new();
    for (call, tests) in calls {
        let alternatives = rules.entry(call).or_default();
        let conditions = tests.into_iter().map(|(index, comparison, value)| {
            SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value)
        });
        let conditions = conditions.collect::<Result<Vec<_>, _>>()?;
        if !conditions.is_empty() {
            alternatives.push(SeccompRule::new(conditions)?);
        }
    }
    let filter =
        SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Trap, architecture()?);
    let mut program = BpfProgram::try_from(filter?)?;
    for (remaining, step) in (0..).zip(program.iter_mut().rev()) {
        match (u32::from(step.code), step.k) {
            (BPF_RET, libc::SECCOMP_RET_TRAP) => step.k = verdict,
            (BPF_RET, libc::SECCOMP_RET_ALLOW) => *step = instruction(BPF_JMP | BPF_JA, remaining),
            _ => {}
        }
    }
    Ok(program)
}

fn instruction(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}
