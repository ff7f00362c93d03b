//! Bots that have broken other arenas. Only the right one is blamed, the arena's memory stays flat,
//! and no process is left.

use rustix::process::Pid;

use crate::arena::{Arena, assert_blamed, assert_none, eventually, proc};

const LIMITS: &str = "timeslot = '500ms'\nmemory = '64MiB'";

/// Far less than the floods, which are 300 MiB.
const FLAT_KIB: u64 = 40 << 10;

fn faults_in(arena: &Arena) -> Vec<String> {
    let mut run = arena.start(&[]);
    let mut peak = 0;
    eventually("the run ended", || {
        let status = proc(Pid::from_child(&run), "status");
        let figure = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
        peak = figure.map_or(peak, |kib| kib.parse().unwrap());
        run.try_wait().unwrap()
    });
    assert!((1..FLAT_KIB).contains(&peak), "the arena took {peak} KiB");
    arena.finish(run)
}

fn faults_of(code: &str) -> Vec<String> {
    faults_in(&Arena::duel(LIMITS, code))
}

#[test]
fn one_that_floods_standard_error_plays_on_and_its_last_words_are_kept() {
    let code = "for _ in range(300): os.write(2, b'x' * 1048575 + b'\\n')
print('last words', file=sys.stderr); play()";
    let arena = Arena::duel("startup = '50s'", code);
    assert_none(&faults_in(&arena));
    let shown = arena.show();
    assert!(shown.contains("last words") && shown.len() < 70 << 10);
}

#[test]
fn an_endless_line_is_malformed() {
    let code = "greet()\nfor _ in range(300): os.write(1, b'R' * (1 << 20))";
    assert_blamed(&faults_of(code), "malformed", "RRRR");
}

#[test]
fn bytes_that_are_not_text_are_malformed() {
    assert_blamed(
        &faults_of("greet(); os.write(1, b'\\xff\\xfe\\x80\\n'); input()"),
        "malformed",
        "round 1",
    );
}

#[test]
fn dripping_a_line_does_not_restart_the_clock() {
    let code = "greet()\nfor _ in range(100): os.write(1, b' '); time.sleep(0.1)\nrounds()";
    assert_blamed(&faults_of(code), "timeout", "within 500ms");
}

#[test]
fn one_that_writes_and_never_reads_times_out() {
    let code = "print('READY')\nfor _ in range(300): os.write(1, b'ROCK\\n' * 200_000)";
    let settings = format!("format = 'single'\nrps.rounds = 20000\n[limits]\n{LIMITS}");
    let arena = Arena::new(&settings, &[("subject", code)]);
    arena.append("[[bot]]\nname = 'house'\nbuiltin = 'cycle'");
    assert_blamed(&faults_in(&arena), "timeout", "stopped reading");
}

#[test]
fn closing_the_output_and_living_on_is_a_crash() {
    assert_blamed(&faults_of("greet(); os.close(1); time.sleep(90)"), "crash", "closed its output");
}

#[test]
fn a_child_or_a_daemon_that_holds_the_pipes_hides_no_crash() {
    let child = "greet()\nif os.fork() == 0: time.sleep(90)\nos._exit(3)";
    let daemon = "greet()\nif os.fork() == 0:\n os.setsid()\n if os.fork() == 0: time.sleep(90)\nos._exit(3)";
    for (code, options) in [(child, &[][..]), (daemon, &[]), (daemon, &["--no-sandbox"])] {
        let arena = Arena::duel(LIMITS, code);
        assert_blamed(&arena.finish(arena.start(options)), "crash", "exited with status 3");
    }
}

#[test]
fn one_that_will_not_exit_is_ended_without_a_fault() {
    let code = "signal.signal(signal.SIGTERM, signal.SIG_IGN); play()
time.sleep(5); print('still here', file=sys.stderr); time.sleep(90)";
    let arena = Arena::duel(LIMITS, code);
    assert_none(&faults_in(&arena));
    assert!(!arena.show().contains("still here"));
}

#[test]
fn a_slow_start_is_allowed_up_to_its_own_limit() {
    assert_none(&faults_of("time.sleep(1.5); play()"));
    let arena = Arena::duel("startup = '1s'", "time.sleep(90)");
    assert_blamed(&faults_in(&arena), "timeout", "within 1s");
}

#[test]
fn python_need_not_flush() {
    assert_none(&faults_of("sys.stdout.write('READY\\n' + 'ROCK\\n' * 3); sys.stdin.read()"));
}

#[test]
fn passing_a_limit_is_caught_however_short_the_match() {
    assert_blamed(&faults_of("x = b'x' * (66 << 20); play()"), "limit", "memory limit of 64 MiB");
    let crowd =
        "for _ in range(128): os.posix_spawnp('sleep', ['sleep', '90'], os.environ)\nplay()";
    assert_blamed(&faults_of(crowd), "limit", "128 processes");
    let writer = "for name in 'abc': open(name, 'w').truncate(100 << 20)\ntime.sleep(90)";
    assert_blamed(&faults_of(writer), "limit", "disk limit of 256 MiB");
}

#[test]
fn one_that_dies_of_a_refusal_is_told_the_limit() {
    assert_blamed(&faults_of("bytes(1 << 60)"), "crash", "at its memory limit of 64 MiB");
    let hoarder = "held = [os.dup(0) for _ in range(1024)]";
    assert_blamed(&faults_of(hoarder), "crash", "at its limit of 1024 open files");
    assert_blamed(&faults_of("1 / 0"), "crash", "exited with status 1 in round 1");
}

#[test]
fn one_that_kills_its_whole_process_group_kills_only_itself() {
    assert_blamed(&faults_of("greet(); os.kill(0, signal.SIGKILL)"), "crash", "SIGKILL");
}

#[test]
fn escape_codes_never_reach_the_terminal() {
    let code = r"codes = '\x1b[2J\x1b]0;title\x07\x9b1m\r\x08'
print(codes, file=sys.stderr); greet(); print(codes); input()";
    let arena = Arena::duel(LIMITS, code);
    arena.folder.write("handins/\x1b[31mred.c", "#error \x1b[2J\n");
    let file = std::fs::read_to_string(arena.folder.path("t.toml")).unwrap();
    arena.folder.write("t.toml", file.replace("format = 'single'", "submissions = 'handins'"));

    let mut printed = vec![crate::support::Ran::from(arena.command(&[]).output().unwrap())];
    let ids: Vec<_> = arena.matches().iter().map(|it| it["id"].to_string()).collect();
    printed.extend(ids.iter().map(|id| arena.folder.run(&["show", "t.db", id])));
    for command in ["standings", "standings --json", "matches", "matches --json", "audit"] {
        let args: Vec<_> = command.split(' ').chain(["t.db"]).collect();
        printed.push(arena.folder.run(&args));
    }
    assert!(printed.iter().any(|ran| ran.stdout.contains("title")));
    for ran in printed.into_iter().map(|ran| ran.succeeds()) {
        let text = ran.stdout + &ran.stderr;
        assert!(!text.contains(|it: char| it.is_control() && it != '\n'), "{text:?}");
    }
}
