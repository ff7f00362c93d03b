//! `gamehall report`: what it writes, what it keeps out, and how it behaves in a browser.

mod browser;
mod folder;
mod plain;
mod privacy;
mod size;

use std::collections::BTreeMap;
use std::fs;

use crate::support::{Folder, Ran};

/// Writes the report of `t.db` into `site`.
fn report(folder: &Folder, args: &[&str]) -> Ran {
    folder.run(&[&["report", "t.db", "--out", "site"], args].concat())
}

/// The text of each file of the site, by its name.
fn files(folder: &Folder) -> BTreeMap<String, String> {
    let entries = ["site", "site/report-files"].map(|dir| fs::read_dir(folder.path(dir)).unwrap());
    let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
    let named = |path: std::path::PathBuf| {
        (path.file_name().unwrap().to_string_lossy().into(), fs::read_to_string(&path).unwrap())
    };
    paths.filter(|path| path.is_file()).map(named).collect()
}

fn site_holds(folder: &Folder, text: &str) -> bool {
    files(folder).values().any(|file| file.contains(text))
}
