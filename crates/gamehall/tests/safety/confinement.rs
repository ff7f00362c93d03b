//! What `run` keeps from a bot. The sandbox's own tests try each kind of access.

use std::fs;
use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::process::Command;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::arena::{Arena, assert_blamed, assert_none};
use crate::support::{GAMEHALL, Ran};

/// A duel whose subject may read the whole tournament folder, and exits with the number of secrets
/// that it could reach, if there are any.
fn snooping(listener: &TcpListener) -> Arena {
    let arena =
        Arena::new("format = 'single'\nrps.rounds = 3", &[("honest", "play()"), ("subject", "")]);
    arena.append("read = ['.']");
    let code = format!(
        "import socket, sys
root = {root:?}
assert open(root + '/notes.txt').read() == 'for all'
def reaches(attempt):
    try: attempt(); return True
    except OSError: return False
reached = sum(reaches(lambda: open(root + name)) for name in ['/t.toml', '/t.db', '/t.db-wal', '/honest/bot.py'])
reached += reaches(lambda: socket.create_connection(('127.0.0.1', {port})))
if reached: sys.exit(reached)
print('READY\\nROCK\\nROCK\\nROCK'); sys.stdin.read()",
        root = arena.folder.path("."),
        port = listener.local_addr().unwrap().port(),
    );
    arena.folder.write("notes.txt", "for all").write("subject/bot.py", code);
    arena
}

#[test]
fn rivals_and_results_are_hidden_even_beneath_a_read_folder() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    assert_none(&snooping(&listener).play());
    let arena = snooping(&listener);
    assert_blamed(&arena.finish(arena.start(&["--no-sandbox"])), "crash", "status 5");
}

#[test]
#[ignore = "needs root"]
fn an_ordinary_user_can_confine() {
    const NOBODY: u32 = 65534;
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let arena = snooping(&listener);
    let copy = arena.folder.path("gamehall");
    assert!(Command::new("cp").arg(GAMEHALL).arg(&copy).status().unwrap().success());
    let mut chown = Command::new("chown");
    assert!(chown.args(["-R", "65534"]).arg(arena.folder.path(".")).status().unwrap().success());
    let mut command = arena.through(Command::new(copy), &[]);
    command.env("PATH", "/usr/bin:/bin").env("HOME", "/").uid(NOBODY).gid(NOBODY);
    assert_none(&arena.finish(command.spawn().unwrap()));
}

#[test]
fn nothing_survives_into_the_next_match_or_reaches_the_original() {
    let code = "for folder in '.', os.environ['TMPDIR']: open(folder + '/memory', 'x')\nplay()";
    let arena =
        Arena::new("repeats = 2\nrps.rounds = 3", &[("subject", code), ("honest", "play()")]);
    assert_none(&arena.play());
    assert_eq!(fs::read_dir(arena.folder.path("subject")).unwrap().count(), 1);
}

#[test]
fn a_kernel_that_cannot_confine_is_refused_with_the_way_on() {
    let arena = Arena::duel("", "play()");
    // A filter holds for the thread that installs it, and for what that thread starts.
    let without_landlock = || {
        let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
        let missing = SeccompAction::Errno(libc::ENOSYS as u32);
        let architecture = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, architecture);
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();

        let refused = Ran::from(arena.command(&[]).output().unwrap());
        assert_ne!(refused.complains("Landlock").complains("--no-sandbox").status, Some(0));
        assert_none(&arena.finish(arena.start(&["--no-sandbox"])));
    };
    std::thread::scope(|scope| drop(scope.spawn(without_landlock)));
}
