//! Choosing the file at which a program starts.

use std::collections::HashSet;
use std::path::Path;

use crate::error::{Result, broken};
use crate::language::{Language, stem};
use crate::source::Source;
use crate::stated::FILE;

/// Past this many, the candidates are not compared with each other.
const MOST_CANDIDATES: usize = 200;

/// `None` if there are no sources.
pub(crate) fn choose(sources: &[Source]) -> Result<Option<&Source>> {
    let mut candidates: Vec<_> = sources.iter().collect();
    let is_used = |source: &Source| sources.iter().any(|other| other.uses(source));
    prefer(&mut candidates, |it| !it.is_blank);
    prefer(&mut candidates, |it| it.has_main || it.language.is_script());
    prefer(&mut candidates, |it| !is_test(&it.path));
    prefer(&mut candidates, |it| has_usual_name(&it.path) && (it.has_main || !is_used(it)));
    // This sets aside a script that draws plots, and those that come with generated documentation.
    let readers = sources.iter().filter(|it| it.reads_input && !is_test(&it.path));
    let families: HashSet<_> = readers.map(|it| it.language.family()).collect();
    prefer(&mut candidates, |it| families.contains(&it.language.family()));
    if candidates.len() <= MOST_CANDIDATES {
        prefer(&mut candidates, |it| !is_used(it));
    }
    let least = candidates.iter().map(|it| it.path.iter().count()).min();
    prefer(&mut candidates, |it| Some(it.path.iter().count()) == least);
    if candidates.iter().all(|it| it.language == Language::Python) {
        prefer(&mut candidates, |it| it.has_main);
    }
    match candidates[..] {
        [] => Ok(None),
        [only] if only.is_blank => broken(format!("it is empty: {:?} has no code", only.path)),
        [only] => Ok(Some(only)),
        _ => ambiguous(candidates.iter().map(|it| it.path.as_path())),
    }
}

/// Chooses among finished programs.
pub(crate) fn choose_program(mut programs: Vec<&Path>) -> Result<Option<&Path>> {
    prefer(&mut programs, |it| !is_test(it));
    prefer(&mut programs, |it| has_usual_name(it) || stem(it) == "run");
    match programs[..] {
        [] | [_] => Ok(programs.pop()),
        _ => ambiguous(programs.into_iter()),
    }
}

/// Keeps those that pass `test`, unless none does.
fn prefer<T: Copy>(candidates: &mut Vec<T>, test: impl Fn(T) -> bool) {
    let preferred: Vec<_> = candidates.iter().copied().filter(|&it| test(it)).collect();
    if !preferred.is_empty() {
        *candidates = preferred;
    }
}

fn has_usual_name(path: &Path) -> bool {
    ["bot", "main", "__main__", "index"].contains(&stem(path).as_str())
}

/// Whether a file is a test or a build script, rather than part of the bot.
pub(crate) fn is_test(path: &Path) -> bool {
    let in_tests =
        path.iter().any(|part| ["test", "tests"].iter().any(|it| part.eq_ignore_ascii_case(it)));
    let stem = stem(path);
    let as_written = path.file_stem().unwrap_or_default().to_string_lossy();
    in_tests
        || ["test", "tests", "conftest", "setup"].contains(&stem.as_str())
        || stem.starts_with("test_")
        || ["_test", ".test", ".config", "Test", "Tests"]
            .iter()
            .any(|end| as_written.ends_with(end))
}

fn ambiguous<'a, T>(paths: impl Iterator<Item = &'a Path>) -> Result<T> {
    broken(format!(
        "it is ambiguous: it could start at any of {}. \
         Keep one, call it bot or main, or state the command in {FILE}",
        listed(paths)
    ))
}

/// The first few of `paths`, for a message.
pub(crate) fn listed<'a>(mut paths: impl Iterator<Item = &'a Path>) -> String {
    let shown: Vec<_> = paths.by_ref().take(5).map(|path| format!("{path:?}")).collect();
    match paths.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
