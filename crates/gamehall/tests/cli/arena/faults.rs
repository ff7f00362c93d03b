//! A bot that misbehaves loses that match alone, and `show` tells why.

use serde_json::Value;

use super::fixtures::*;
use crate::support::Folder;

fn single(bot: String) -> String {
    rps("format = 'single'", &[bot, builtins(&["rock"]).concat()])
}

#[test]
fn each_kind_of_fault_is_stored_and_the_run_goes_on() {
    let folder = Folder::new();
    let bots = [
        script("crash", "echo READY; echo ROCK; exit 3"),
        script("malformed", &always("LIZARD", "")),
        script("illegal", "echo ROCK; cat >/dev/null"),
    ];
    let file = rps("format = 'gauntlet'", &[builtins(&["rock"]), bots.into()].concat());
    let rows = play(&folder, file).succeeds().complains("There were faults").json();
    assert_eq!(column(&rows, "faults"), "0 2 2 2");

    for stored in matches(&folder) {
        for seat in stored["seats"].as_array().unwrap() {
            let (name, fault) = (seat["name"].as_str().unwrap(), &seat["fault"]);
            let words: &[&str] = match name {
                "rock" => continue,
                "crash" => &["status 3", "round 2"],
                "malformed" => &["LIZARD", "ROCK", "round 1"],
                _ => &["ROCK", "READY"],
            };
            assert_eq!((&fault["kind"], fault.get("rule")), (&Value::from(name), None));
            let message = fault["message"].as_str().unwrap();
            assert!(words.iter().all(|word| message.contains(word)), "{message}");
        }
    }
    folder.run(&["matches", "t.db"]).prints("crash: crash");
    folder.run(&["audit", "t.db"]).succeeds();
}

#[test]
fn a_bot_that_hangs_times_out() {
    let folder = Folder::new();
    let file = single(script("mute", "echo READY; cat >/dev/null"));
    play(&folder, file.replace("timeslot = '60s'", "timeslot = '100ms'")).succeeds();
    let seat = &matches(&folder)[0]["seats"][0];
    assert_eq!((&seat["fault"]["kind"], &seat["score"]), (&"timeout".into(), &(-5).into()));
}

#[test]
fn an_sdg_fault_carries_its_rule() {
    let folder = Folder::new();
    let bots = script("quitter", "exit") + &randoms(1).concat();
    play(&folder, format!("game = 'sdg'\nformat = 'single'\n{LENIENT}{bots}")).succeeds();
    assert!(matches(&folder)[0]["seats"][0]["fault"]["rule"].is_u64());
}

#[test]
fn show_tells_the_moves_the_measures_the_hash_and_the_log() {
    let folder = Folder::new();
    folder.write("ada.py", "print('READY')\nprint('PAPER')\nraise KeyError('oops')\n");
    play(&folder, single(bot("ada", "path = 'ada.py'"))).succeeds();
    let hash = std::process::Command::new("sha256sum").arg(folder.path("ada.py")).output().unwrap();
    let shown = folder.run(&["show", "t.db", "1"]).succeeds();
    let shown = shown.prints("Match 1 (rps, repeat 1): ada, rock").prints("Paper");
    let shown = shown.prints("fault: crash").prints("| KeyError: 'oops'").prints(" MiB");
    shown.prints("slowest answer").prints(str::from_utf8(&hash.stdout[..64]).unwrap());
    folder.run(&["show", "t.db", "2"]).exits(2).complains("has no match 2");
    folder.run(&["show", "t.db", &u64::MAX.to_string()]).exits(2).complains("has no match");
}

#[test]
fn no_escape_code_reaches_the_terminal() {
    let folder = Folder::new();
    let noise = r"printf '\033[2J\r\302\233\377\n' >&2; printf '\033]0;x\007\n'; cat >/dev/null";
    folder.write("t.toml", single(script("\u{1b}[31m\u{9b}", noise)));
    for call in
        ["run t.toml", "standings t.db --csv", "matches t.db", "show t.db 1", "matches t.db --json"]
    {
        let ran = folder.run(&call.split(' ').collect::<Vec<_>>()).succeeds().prints("[31m");
        let text = ran.stdout + &ran.stderr;
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
}
