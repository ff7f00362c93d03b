//! The file in which a student states the command.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Result, broken};
use crate::language;

pub(crate) const FILE: &str = "command.txt";
const LONGEST: usize = 64 << 10;

#[derive(Debug)]
pub(crate) struct Stated {
    /// Lines for the shell.
    pub build: Vec<String>,
    pub run: Vec<OsString>,
}

/// Windows hides endings, so the file often has none or two.
pub(crate) fn is_command_file(path: &Path) -> bool {
    [FILE, "command", "command.txt.txt"].contains(&language::name(path).as_str())
}

pub(crate) fn read(path: &Path) -> Result<Stated> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(LONGEST as u64 + 1).read_to_end(&mut bytes)? > LONGEST {
        return broken(format!("{FILE} is longer than {} KiB", LONGEST >> 10));
    }
    let (mut build, mut run) = (Vec::new(), None);
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
    for (number, line) in (1..).zip(text.split(['\r', '\n'])) {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let labelled = |label: &str| {
            let (key, value) = line.split_once([':', '='])?;
            key.trim().eq_ignore_ascii_case(label).then(|| value.trim())
        };
        if let Some(command) = labelled("build") {
            build.push(command.to_owned());
        } else if run.is_some() {
            return broken(format!(
                "{FILE}, line {number}: a second command to run. \
                 Put \"build:\" before each line that builds, and leave one that runs"
            ));
        } else {
            let Some(words) = words(labelled("run").unwrap_or(line)) else {
                return broken(format!("{FILE}, line {number}: no command, or an unclosed quote"));
            };
            run = Some(words);
        }
    }
    match run {
        Some(run) => Ok(Stated { build, run }),
        None => broken(format!("{FILE} has no command to run, such as: python3 bot.py")),
    }
}

/// The command for a line. Arguments that are appended to it reach the line's last program.
fn words(line: &str) -> Option<Vec<OsString>> {
    let words = shlex::split(line)?;
    // The sandbox lets a program that is named by an absolute path read its own installation, so
    // a student's choice of one must go through the shell, which gets no such grant.
    let needs_shell = words.first()?.starts_with('/')
        || words[0].contains('=')
        || line.contains(['&', '|', ';', '<', '>', '$', '*', '`']);
    Some(if needs_shell {
        ["sh", "-c", &format!("{line} \"$@\""), "sh"].map(Into::into).into()
    } else {
        words.into_iter().map(Into::into).collect()
    })
}
