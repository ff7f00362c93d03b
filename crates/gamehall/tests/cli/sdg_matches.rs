//! SDG between real programs: the examples, and a race.

use std::fs;
use std::process::Command;

use crate::support::{Folder, Ran};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// A folder with the schemas and this game's examples, laid out as in the project.
fn examples() -> Folder {
    let folder = Folder::new();
    let mut copy = Command::new("cp");
    copy.args(["-r", "--parents", "schema", "examples/sdg"]).arg(folder.path(""));
    Ran::from(copy.current_dir(ROOT).output().unwrap()).succeeds();
    folder
}

/// Plays `text` as the tournament `file`, in which no one may fault, and exports its first match.
fn play(folder: &Folder, file: &str, text: &str) -> String {
    let _ = fs::remove_file(folder.path("t.db"));
    folder.write(file, text).run(&["run", file, "--db", "t.db"]).succeeds();
    let matches = folder.run(&["matches", "t.db", "--json"]).succeeds().stdout;
    assert!(!matches.contains(r#""fault":{"#), "{matches}");
    let archive = folder.run(&["export", "t.db", "1"]).succeeds().stdout;
    folder.write("m.xml", &archive).run(&["audit", "m.xml"]).succeeds();
    archive
}

#[test]
fn the_example_bots_play_both_modes_without_a_fault() {
    let (folder, file) = (examples(), "examples/sdg/tournament.toml");
    let example = fs::read_to_string(folder.path(file)).unwrap();
    for mode in ["mode = 'sync'", "mode = 'async'"] {
        let text =
            example.replace("mode = \"sync\"", mode).replace("seats = 3", "format = 'single'");
        let archive = play(&folder, file, &format!("{text}\n[limits]\ntimeslot = '60s'"));
        assert!(archive.contains("<deliverF"));
    }
}

#[test]
#[ignore = "needs a JDK and xjc"]
fn a_java_bot_plays_with_classes_generated_from_the_schema() {
    let (folder, file) = (examples(), "examples/sdg/java/tournament.toml");
    Ran::from(Command::new(folder.path("examples/sdg/java/build")).output().unwrap()).succeeds();
    let example = format!("seed = 1\n{}", fs::read_to_string(folder.path(file)).unwrap());
    for text in [example.clone(), example.replace("csp", "cnf").replace("sync", "async")] {
        let archive = play(&folder, file, &text);
        for deed in ["<deliverF", "<deliverR", "<buy", "<create"] {
            assert!(archive.lines().any(|it| it.contains(r#"seat="1">"#) && it.contains(deed)));
        }
        folder.run(&["show", "t.db", "1"]).prints("last document: Result");
    }
}

/// Seat 1 offers one derivative in each round. The others buy whatever they are shown.
const RACER: &str = r#"
import sys, xml.etree.ElementTree as ET
seat = ET.fromstring(input()).get("seat")
print('<join name="racer"/>')
for state in map(ET.fromstring, sys.stdin):
    if state.tag != "state":
        break
    turn = []
    for it in state:
        if it.tag == "refused":
            print("lost", it.get("action"), it.get("id"), file=sys.stderr)
        elif it.tag == "forSale" and seat != "1" and state.get("windDown") == "false":
            turn.append(f'<buy id="{it.get("id")}"/>')
        elif it.tag == "bought" and len(it):
            turn.append(f'<deliverF id="{it.get("id")}" assignment="1 2 3"/>')
        elif it.get("delivered") == "false" and seat == "1":
            item = f'<constraint weight="1" relation="{it.get("type")}" vars="1 2 3"/>'
            turn.append(f'<deliverR id="{it.get("id")}"><rawMaterial>{item}</rawMaterial></deliverR>')
    if seat == "1" and int(state.get("round")) <= 20:
        turn.append(f'<create type="{state.get("round")}" price="0.5"/>')
    print("<turn>", *turn, "</turn>")
"#;

#[test]
fn a_race_between_two_processes_has_exactly_one_winner() {
    let folder = Folder::new();
    let bots =
        ["seller", "b", "c"].map(|it| format!("[[bot]]\nname = '{it}'\npath = 'racer.py'\n"));
    let head = "game = 'sdg'\nformat = 'single'\nlimits.timeslot = '60s'\nsdg.mode = 'async'";
    let text = format!("{head}\nsdg.max_turns = 22\n{}", bots.concat());
    let archive = play(folder.write("racer.py", RACER), "t.toml", &text);
    let story = folder.run(&["show", "t.db", "1"]).succeeds().stdout;
    for id in 1..=20 {
        assert_eq!(archive.matches(&format!("<buy id=\"{id}\"")).count(), 1);
        assert_eq!(story.matches(&format!("lost buy {id}\n")).count(), 1, "{story}");
    }
    folder.run(&["audit", "t.db"]).succeeds();
}
