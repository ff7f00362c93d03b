//! The kinds of hand-in.

use std::fmt;
use std::path::Path;

/// What a hand-in was recognised as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// Python 3.
    Python,
    /// Java sources, or a jar.
    Java,
    /// C.
    C,
    /// C++.
    Cpp,
    /// Rust, with or without Cargo.
    Rust,
    /// JavaScript, for Node.
    JavaScript,
    /// Whatever its Makefile builds.
    Make,
    /// A Linux program, or a script that names its interpreter.
    Executable,
    /// Whatever its stated command runs.
    Command,
}

impl Language {
    /// The language of a source file, by its ending.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        Some(match ending(path).as_str() {
            "py" => Self::Python,
            "java" => Self::Java,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            _ => return None,
        })
    }

    /// The same for languages whose files are built together.
    pub(crate) fn family(self) -> Self {
        if self == Self::Cpp { Self::C } else { self }
    }

    /// Whether any file of the language can be run, with no `main` declared.
    pub(crate) fn is_script(self) -> bool {
        matches!(self, Self::Python | Self::JavaScript)
    }
}

/// Whether a file is a header of C or C++.
pub(crate) fn is_header(path: &Path) -> bool {
    ["h", "hpp"].contains(&ending(path).as_str())
}

/// A file's ending, in lower case.
pub(crate) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A file's name, in lower case.
pub(crate) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A file's name without its ending, in lower case.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Python => "Python",
            Self::Java => "Java",
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Rust => "Rust",
            Self::JavaScript => "JavaScript",
            Self::Make => "Makefile",
            Self::Executable => "executable",
            Self::Command => "command",
        })
    }
}
