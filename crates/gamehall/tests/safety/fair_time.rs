//! A bot is blamed for its own time, and never for the arena's or the machine's.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group, setpriority_process};
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use crate::arena::{Arena, assert_blamed, assert_none, eventually, proc, signal};

const SLOT: &str = "timeslot = '500ms'";
const THREE_SLOTS: Duration = Duration::from_millis(1500);

/// Announces itself in its first round, and then answers once it has been sent `SIGUSR1`.
const ON_CUE: &str = "signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
greet(); announce(); signal.sigwait([signal.SIGUSR1]); rounds()";

/// A duel with a timeslot that a test can act within, however loaded the machine is.
fn cued() -> (Arena, Duration) {
    (Arena::duel("timeslot = '2s'", ON_CUE), Duration::from_secs(3))
}

#[test]
fn a_timeout_says_what_the_bot_was_doing() {
    let cases = [
        ("compute(90)", "it was computing"),
        ("input()", "it was waiting for input"),
        ("time.sleep(90)", "it was asleep"),
    ];
    for (code, words) in cases {
        assert_blamed(&Arena::duel(SLOT, &format!("greet(); {code}")).play(), "timeout", words);
    }
}

#[test]
fn show_gives_the_slowest_answer_the_cpu_time_and_the_peak_memory() {
    let arena =
        Arena::duel("timeslot = '20s'", "x = b'x' * (50 << 20); play(lambda: compute(0.1))");
    assert_none(&arena.play());
    let shown = arena.show();
    let row = shown.lines().find(|line| line.contains("subject") && line.contains("MiB")).unwrap();
    let figures: Vec<f64> = row.split_whitespace().flat_map(str::parse).collect();
    let [.., slowest, cpu, memory] = figures[..] else { panic!("{row}") };
    assert!(slowest > 0.0 && cpu >= 300.0 && (50.0..100.0).contains(&memory), "{row}");
}

#[test]
fn show_gives_no_time_for_answers_that_never_came() {
    let arena = Arena::duel("timeslot = '20s'", "raise SystemExit");
    arena.play();
    let shown = arena.show();
    let row = shown.lines().find(|line| line.contains("subject") && line.contains("MiB")).unwrap();
    assert_eq!(row.split_whitespace().skip(4).take(2).collect::<Vec<_>>(), ["-", "-"], "{row}");
}

#[test]
fn an_answer_that_came_while_the_arena_was_stopped_is_not_late() {
    let (arena, past_the_deadline) = cued();
    let run = arena.start(&[]);
    let (bot, run_id) = (arena.announcer(), Pid::from_child(&run));
    signal(&[run_id], Signal::STOP);
    signal(&[bot], Signal::USR1);
    sleep(past_the_deadline);
    signal(&[run_id], Signal::CONT);
    assert_none(&arena.finish(run));
}

#[test]
fn suspending_the_arena_and_its_bots_faults_no_one() {
    let (arena, past_the_deadline) = cued();
    let run = arena.start(&[]);
    let (bot, all) = (arena.announcer(), arena.processes());
    signal(&all, Signal::STOP);
    sleep(past_the_deadline);
    // The arena wakes first, and finds no answer yet.
    signal(&[Pid::from_child(&run)], Signal::CONT);
    sleep(Duration::from_millis(100));
    signal(&all, Signal::CONT);
    signal(&[bot], Signal::USR1);
    assert_none(&arena.finish(run));
}

#[test]
fn the_terminals_keys_fault_no_one() {
    let code = "announce(); play(lambda: time.sleep(0.1))";
    let settings = format!("repeats = 2\nrps.rounds = 5\n[limits]\n{SLOT}");
    let arena = Arena::new(&settings, &[("a", code), ("b", code)]);
    let mut run = arena.command(&["--jobs", "1"]).process_group(0).spawn().unwrap();
    let press = |key| kill_process_group(Pid::from_child(&run), key).unwrap();
    arena.announcer();
    press(Signal::TSTP);
    sleep(THREE_SLOTS);
    press(Signal::CONT);
    sleep(Duration::from_millis(150));
    press(Signal::INT);
    assert!(!run.wait().unwrap().success());
    assert_eq!(arena.leftovers(), [""; 0]);
    assert_none(&arena.play());
    assert_eq!(arena.matches().len(), 4);
}

#[test]
fn a_bot_that_hogs_the_processors_is_blamed_and_its_rival_is_not() {
    let hog = "greet()\nfor _ in range(5): os.fork()\ncompute(1)\ntime.sleep(90)";
    let settings = "format = 'single'\nrps.rounds = 3\nlimits.timeslot = '600ms'";
    let arena = Arena::new(settings, &[("subject", hog), ("honest", "play(lambda: compute(0.2))")]);
    assert_blamed(&arena.play(), "timeout", "round 1");
}

#[test]
fn a_match_in_which_a_bot_was_starved_is_played_again() {
    // It has work to do only once this test has pushed it aside, and so not in the second match.
    let code = "usual = os.getpriority(os.PRIO_PROCESS, 0), os.sched_getaffinity(0)
announce(); time.sleep(2); greet()
if usual != (os.getpriority(os.PRIO_PROCESS, 0), os.sched_getaffinity(0)): compute(0.15)
rounds()";
    let arena = Arena::duel("timeslot = '200ms'", code);
    let run = arena.start(&[]);
    let bot = arena.announcer();

    let mut one_core = CpuSet::new();
    one_core.set(sched_getcpu());
    let spin =
        "import os, time; os.setsid(); end = time.time() + 30\nwhile time.time() < end: pass";
    let mut load = [(); 2].map(|()| Command::new("python3").args(["-c", spin]).spawn().unwrap());
    for process in load.iter().map(Pid::from_child).chain([bot]) {
        sched_setaffinity(Some(process), &one_core).unwrap();
    }
    setpriority_process(Some(bot), 19).unwrap();
    // Where the scheduler groups by session, it is the group's priority that counts.
    let _ = std::fs::write(format!("/proc/{}/autogroup", bot.as_raw_pid()), "19");
    eventually("the bot was ended", || proc(bot, "cmdline").is_empty().then_some(()));
    for process in &mut load {
        process.kill().unwrap();
        process.wait().unwrap();
    }
    assert_none(&arena.finish(run));
    assert!(arena.show().contains("played again, alone"), "{}", arena.show());
}
