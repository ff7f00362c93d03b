//! Listing a folder of hand-ins.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::litter::is_litter;

/// One entry of a folder of hand-ins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// The name of its folder, or of its file without the ending. Where two would have one name,
    /// they keep their endings.
    pub name: String,
    /// Where it is.
    pub path: PathBuf,
}

/// Each file, folder and archive in `folder`, hidden ones and litter aside, in order of name.
pub fn discover(folder: &Path) -> io::Result<Vec<Found>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = file_name(&path);
        if !name.starts_with('.') && !is_litter(Path::new(&name)) {
            let name = if path.is_dir() { &name } else { without_ending(&name) };
            found.push(Found { name: name.to_owned(), path });
        }
    }
    found.sort_by(|a, b| a.path.cmp(&b.path));

    let mut uses = HashMap::<_, usize>::new();
    found.iter().for_each(|it| *uses.entry(it.name.clone()).or_default() += 1);
    let mut taken = HashSet::new();
    for it in &mut found {
        if uses[&it.name] > 1 {
            it.name = file_name(&it.path);
        }
        // As with `a.py` and `a.zip` beside `a.py.zip`.
        while !taken.insert(it.name.clone()) {
            it.name.push('+');
        }
    }
    found.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(found)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn without_ending(name: &str) -> &str {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    match stem.rsplit_once('.') {
        Some((inner, ending)) if ending.eq_ignore_ascii_case("tar") => inner,
        _ => stem,
    }
}
