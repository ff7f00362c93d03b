//! Whatever ends a run, nothing is lost and no bot is blamed.

use std::process::Command;

use rustix::process::Signal;

use super::fixtures::*;
use crate::support::{Folder, GAMEHALL, Ran};

#[test]
fn ctrl_c_keeps_the_finished_matches_and_readers_work_meanwhile_but_no_second_run() {
    let folder = Folder::new();
    let bots = [randoms(3), vec![script("zzz", "echo READY; cat >/dev/null")]].concat();
    folder.write("t.toml", rps("", &bots).replace("'60s'", "'1h'"));
    let run = Background::start(folder.command(&["run", "t.toml", "--jobs", "7"]));
    eventually(|| (stored_so_far(&folder) == 6).then_some(()));

    folder.run(&["standings", "t.db"]).succeeds().complains("6 of 12").prints("zzz");
    folder.run(&["audit", "t.db"]).succeeds().prints("6 still to play");
    folder.run(&["run", "t.toml"]).exits(2).complains("another `gamehall run`");

    run.signal(Signal::INT);
    run.wait().exits(1).complains("interrupted after storing 6 matches");
    let ids = column(&matches(&folder).into(), "id");
    assert_eq!(ids, "1 2 3 4 7 8");
    assert_eq!(listing(&folder), ["t.db", "t.toml"]);
}

#[test]
fn after_being_killed_again_and_again_a_run_ends_with_the_very_same_matches() {
    let (folder, unbroken) = (Folder::new(), Folder::new());
    let file = |nap| {
        let slow = script("slow", &always("ROCK", nap));
        rps("seed = 5\nrepeats = 10", &[randoms(3), vec![slow]].concat())
    };
    folder.write("t.toml", file("sleep 0.1"));
    for _ in 0..4 {
        let before = stored_so_far(&folder);
        let run = Background::start(folder.command(&["run", "t.toml", "--jobs", "3"]));
        eventually(|| (stored_so_far(&folder) > before || before == 120).then_some(()));
        run.signal(Signal::KILL);
        run.wait();
    }
    let resumed = folder.run(&["run", "t.toml", "--json", "--jobs", "8"]).succeeds();
    assert_eq!(resumed.stdout, play(&unbroken, file("")).succeeds().stdout);
    assert_eq!(matches(&folder), matches(&unbroken));
    folder.run(&["audit", "t.db"]).succeeds();
}

/// Runs the tournament under a `ulimit`.
fn limited(folder: &Folder, limit: &str) -> Ran {
    let script = format!("ulimit {limit} && exec \"$0\" run t.toml --jobs 4");
    let mut command = Command::new("sh");
    command.args(["-c", &script, GAMEHALL]).current_dir(folder.path("")).output().unwrap().into()
}

#[test]
fn a_full_disk_stops_the_run_and_spoils_nothing() {
    let folder = Folder::new();
    folder.write("t.toml", rps("repeats = 1500", &randoms(2)));
    limited(&folder, "-f 200").exits(1).complains("disk");
    folder.run(&["audit", "t.db"]).succeeds().prints("unfinished");
    let rows = folder.run(&["run", "t.toml", "--json"]).succeeds().json();
    assert_eq!(column(&rows, "matches"), "3000 3000");
}

#[test]
fn a_lack_of_descriptors_stops_the_run_and_blames_no_bot() {
    let folder = Folder::new();
    let bots = ["a", "b", "c"].map(|name| script(name, &always("ROCK", "")));
    folder.write("t.toml", rps("", &bots));
    let mut failures = 0;
    for descriptors in (10..80).step_by(3) {
        let ran = limited(&folder, &format!("-n {descriptors}"));
        if ran.status == Some(0) {
            break;
        }
        ran.exits(1).complains("files");
        failures += 1;
    }
    assert!(failures > 2);
    let rows = folder.run(&["run", "t.toml", "--json"]).succeeds().json();
    assert_eq!(column(&rows, "faults"), "0 0 0");
}
