//! Small tournaments, and ways to look at them. The file is `t.toml`, and so the results `t.db`.

use std::fs::{self, File};
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::support::{Folder, Ran};

/// Only ever reached by a test that has failed.
const PATIENCE: Duration = Duration::from_secs(120);

/// Limits that no honest bot passes, however loaded the machine.
pub(super) const LENIENT: &str = "[limits]\nstartup = '60s'\ntimeslot = '60s'\n";

/// A file for Rock-Paper-Scissors with five rounds, the keys `top`, and then the tables `rest`.
pub(super) fn rps(top: &str, rest: &[String]) -> String {
    format!("game = 'rps'\n{top}\n[rps]\nrounds = 5\n{LENIENT}{}", rest.concat())
}

pub(super) fn bot(name: &str, keys: &str) -> String {
    format!("[[bot]]\nname = {}\n{keys}\n", Value::from(name))
}

/// Built-in players under their own names.
pub(super) fn builtins(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| bot(name, &format!("builtin = '{name}'"))).collect()
}

/// `count` random players, called `r0`, `r1` and so on.
pub(super) fn randoms(count: usize) -> Vec<String> {
    (0..count).map(|index| bot(&format!("r{index}"), "builtin = 'random'")).collect()
}

/// A bot that runs a shell script.
pub(super) fn script(name: &str, script: &str) -> String {
    bot(name, &format!("command = ['sh', '-c', {}]", Value::from(script)))
}

/// A script that runs `prelude`, and then always plays `item`.
pub(super) fn always(item: &str, prelude: &str) -> String {
    format!(
        "{prelude}\necho READY; while read word rest; do case $word in GO|RESULT) echo {item};; \
         STOP) exit;; esac; done"
    )
}

/// The same in Python.
pub(super) fn always_in_python(item: &str) -> String {
    format!(
        "import sys\nprint('READY')\nfor line in sys.stdin:\n    \
         if line.split()[0] in ('GO', 'RESULT'):\n        print('{item}')\n"
    )
}

/// Writes the tournament file and runs it, with `--json`.
pub(super) fn play(folder: &Folder, file: impl AsRef<[u8]>) -> Ran {
    folder.write("t.toml", file).run(&["run", "t.toml", "--json"])
}

/// The matches that count in `db`.
pub(super) fn matches_in(folder: &Folder, db: &str) -> Vec<Value> {
    serde_json::from_value(folder.run(&["matches", db, "--json"]).succeeds().json()).unwrap()
}

pub(super) fn matches(folder: &Folder) -> Vec<Value> {
    matches_in(folder, "t.db")
}

/// How many matches `t.db` holds, while it may not even exist.
pub(super) fn stored_so_far(folder: &Folder) -> usize {
    let ran = folder.run(&["matches", "t.db", "--json"]);
    if ran.status == Some(0) { ran.json().as_array().unwrap().len() } else { 0 }
}

/// One field of each row, as text, joined by spaces.
pub(super) fn column(rows: &Value, field: &str) -> String {
    let text = |row: &Value| row[field].as_str().map_or(row[field].to_string(), str::to_owned);
    rows.as_array().unwrap().iter().map(text).collect::<Vec<_>>().join(" ")
}

/// The names in the folder, sorted.
pub(super) fn listing(folder: &Folder) -> Vec<String> {
    let name =
        |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<_> = fs::read_dir(folder.path("")).unwrap().map(name).collect();
    names.sort();
    names
}

#[track_caller]
pub(super) fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "waited in vain");
        thread::sleep(Duration::from_millis(20));
    }
}

/// A program that runs while the test goes on. It is killed if the test ends first.
pub(super) struct Background {
    child: Child,
    output: Folder,
}

impl Background {
    pub(super) fn start(mut command: Command) -> Self {
        let output = Folder::new();
        let file = |name| File::create(output.path(name)).unwrap();
        let child = command.stdout(file("stdout")).stderr(file("stderr")).spawn().unwrap();
        Self { child, output }
    }

    /// Waits for a line of standard error that starts with `start`, and gives the rest of it.
    #[track_caller]
    pub(super) fn says(&self, start: &str) -> String {
        eventually(|| {
            let text = self.read("stderr");
            let mut lines = text.split_inclusive('\n');
            lines.find_map(|line| Some(line.strip_prefix(start)?.strip_suffix('\n')?.to_owned()))
        })
    }

    pub(super) fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    #[track_caller]
    pub(super) fn wait(mut self) -> Ran {
        let status = eventually(|| self.child.try_wait().unwrap()).code();
        Ran { status, stdout: self.read("stdout"), stderr: self.read("stderr") }
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.output.path(name)).unwrap()).into_owned()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
