//! The entrants that a tournament file names.

use std::collections::HashMap;
use std::net::ToSocketAddrs;
use std::path::{Path, PathBuf};

use gamehall_handin::Handin;
use gamehall_referee::Rulebook;
use toml::Spanned;

use super::document::Document;
use super::shape::{Bot, Top, Words};
use crate::{FileError, Format, Source, find_builtin};

/// The most characters in a `[[bot]]`'s name.
const MAX_NAME: usize = 255;

/// An entrant as the file gives it.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) source: Source,
    /// What, besides its files, makes it another entrant if it changes. It holds paths as they
    /// are written, so that a tournament can be moved to another folder.
    pub(crate) detail: String,
    /// The line that says where a `[[bot]]` comes from. `None` for a submission.
    pub(crate) line: Option<usize>,
}

/// The `[[bot]]`s in order, then the submissions.
pub(super) fn gather(
    document: &Document,
    top: &Top,
    game: Rulebook,
) -> Result<Vec<Entry>, FileError> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut names = HashMap::new();
    for bot in &top.bot {
        let name = &bot.get_ref().name;
        if let Some(first) = names.insert(name.get_ref(), name.span()) {
            let line = document.line(&first);
            let cause = format!("two entrants are called `{name}`; the first is on line {line}");
            return Err(document.blame(name.span(), cause));
        }
        let entry = Reading { document, game, format: top.format, bot: bot.get_ref() }.entry()?;
        if let Source::Folder(path) = &entry.source
            && let Some(other) = entries.iter().find(|other| other.source.path() == Some(path))
        {
            let cause = format!("`{name}` needs a folder of its own: `{}` has it", other.name);
            return Err(document.blame(bot.span(), cause));
        }
        entries.push(entry);
    }
    let Some(folder) = &top.submissions else { return Ok(entries) };
    for entry in submissions(document, folder, top.format)? {
        if let Some(span) = names.get(&entry.name) {
            let cause = format!("two entrants are called `{}`: this and a submission", entry.name);
            return Err(document.blame(span.clone(), cause));
        }
        entries.push(entry);
    }
    Ok(entries)
}

fn submissions(
    document: &Document,
    folder: &Spanned<String>,
    format: Format,
) -> Result<Vec<Entry>, FileError> {
    let blame = |cause: String| document.blame(folder.span(), cause);
    if format == Format::Single {
        return Err(blame("the format `single` seats only [[bot]]s, in the file's order".into()));
    }
    let path = document.resolve(folder.get_ref());
    if is_same_file(&path, &document.resolve(".")) {
        return Err(blame("the submissions need a folder of their own, without this file".into()));
    }
    let found = gamehall_handin::discover(&path)
        .map_err(|error| blame(format!("cannot list the folder `{folder}`: {error}")))?;
    let entry = |found: gamehall_handin::Found| Entry {
        name: found.name,
        detail: program_detail(Some(found.path.as_path()), &[]),
        source: Source::files(found.path),
        line: None,
    };
    Ok(found.into_iter().map(entry).collect())
}

/// A program's `given` keys, and the ending of a lone file, which decides how it is built.
fn program_detail(path: Option<&Path>, given: &[(&str, &Option<Spanned<Words>>)]) -> String {
    let mut detail = serde_json::Map::new();
    for &(key, words) in given {
        if let Some(words) = words {
            detail.insert(key.to_owned(), words.get_ref().0.clone().into());
        }
    }
    if let Some(ending) = path.filter(|path| path.is_file()).and_then(Path::extension) {
        detail.insert("ending".to_owned(), ending.to_string_lossy().to_lowercase().into());
    }
    if detail.is_empty() { String::new() } else { serde_json::Value::from(detail).to_string() }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

/// One `[[bot]]` table, being read.
struct Reading<'a> {
    document: &'a Document,
    game: Rulebook,
    format: Format,
    bot: &'a Bot,
}

impl Reading<'_> {
    fn entry(&self) -> Result<Entry, FileError> {
        let Bot { name, path, command, read, builtin, listen, token, folder } = self.bot;
        if name.get_ref().trim().is_empty() || name.get_ref().chars().count() > MAX_NAME {
            return self.refuse(name, format!("a name has 1 to {MAX_NAME} characters"));
        }
        let program = command.as_ref().map(Spanned::span).or(path.as_ref().map(Spanned::span));
        let others = [builtin, listen, folder].into_iter().flatten().map(Spanned::span);
        let origins: Vec<_> = others.chain(program.clone()).collect();
        let [origin] = &origins[..] else {
            let cause = "needs exactly one of: `path` or `command`; `builtin`; `listen`; `folder`";
            return self.refuse(name, format!("`{name}` {cause}"));
        };
        if let (Some(token), None) = (token, listen) {
            return self.refuse(token, "`token` belongs to a bot with `listen`");
        }
        if let (Some(read), None) = (read, program) {
            return self.refuse(read, "`read` belongs to a bot with a `path` or a `command`");
        }
        let (source, detail) = match (builtin, listen, folder) {
            (Some(builtin), ..) => (self.builtin(builtin)?, builtin.get_ref().clone()),
            (_, Some(address), _) => (self.listen(address)?, String::new()),
            (.., Some(folder)) => (self.folder(folder)?, String::new()),
            _ => {
                let source = self.program()?;
                let detail = program_detail(source.path(), &[("command", command), ("read", read)]);
                (source, detail)
            }
        };
        let line = Some(self.document.line(origin));
        Ok(Entry { name: name.get_ref().clone(), source, detail, line })
    }

    fn builtin(&self, name: &Spanned<String>) -> Result<Source, FileError> {
        find_builtin(self.game, name.get_ref())
            .map(Source::Builtin)
            .or_else(|cause| self.refuse(name, cause))
    }

    fn listen(&self, address: &Spanned<String>) -> Result<Source, FileError> {
        if !self.game.announces_seat() && self.format != Format::Single {
            let cause = "tells a player its seat, so `listen` needs `format = \"single\"`";
            return self.refuse(address, format!("no message of `{}` {cause}", self.game.name()));
        }
        if let Err(error) = address.get_ref().to_socket_addrs() {
            let example = "expected a host and a port, such as \"127.0.0.1:4001\"";
            return self
                .refuse(address, format!("cannot listen on `{address}`: {error}; {example}"));
        }
        if let Some(token) = &self.bot.token
            && (token.get_ref().trim().is_empty() || token.get_ref().contains(char::is_control))
        {
            return self.refuse(token, "a token is one line of text, and not an empty one");
        }
        let token = self.bot.token.clone().map(Spanned::into_inner);
        Ok(Source::Listen { address: address.get_ref().clone(), token })
    }

    fn folder(&self, folder: &Spanned<String>) -> Result<Source, FileError> {
        if !self.game.plays_by_files() {
            let game = self.game.name();
            return self.refuse(folder, format!("`{game}` cannot be played through a `folder`"));
        }
        Ok(Source::Folder(self.document.resolve(folder.get_ref())))
    }

    fn program(&self) -> Result<Source, FileError> {
        let Bot { path, command, read, .. } = self.bot;
        let mut handin = Handin::default();
        if let Some(path) = path {
            handin.path = Some(self.existing(path, path.get_ref())?);
        }
        if let Some(read) = read {
            let paths = read.get_ref().0.iter().map(|path| self.existing(read, path));
            handin.read = paths.collect::<Result<_, _>>()?;
        }
        if let Some(command) = command {
            let words = &command.get_ref().0;
            if words.first().is_none_or(String::is_empty) {
                return self.refuse(command, "`command` must begin with the name of a program");
            }
            handin.command = Some(words.clone());
        }
        Ok(Source::Program(handin))
    }

    fn existing<T>(&self, key: &Spanned<T>, written: &str) -> Result<PathBuf, FileError> {
        let path = self.document.resolve(written);
        if written.is_empty() || !path.exists() {
            let hint = if written.contains('\\') {
                "write `/` between folders"
            } else {
                "paths are relative to this file"
            };
            return self.refuse(key, format!("`{written}` does not exist; {hint}"));
        }
        Ok(path)
    }

    fn refuse<T, K>(
        &self,
        key: &Spanned<K>,
        cause: impl std::fmt::Display,
    ) -> Result<T, FileError> {
        Err(self.document.blame(key.span(), cause))
    }
}
