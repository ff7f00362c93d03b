//! Making hand-ins, and seeing what becomes of them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use gamehall_handin::{Handin, PrepareError, prepare};
use gamehall_sandbox::{Launch, Sandbox, Scratch};
use tempfile::TempDir;
use zip::write::{SimpleFileOptions, ZipWriter};

pub(crate) static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| Sandbox::confined().unwrap());

pub(crate) type Files<'a> = &'a [(&'a str, &'a str)];

pub(crate) fn folder(files: Files<'_>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

pub(crate) fn zip(path: PathBuf, files: Files<'_>) -> PathBuf {
    let mut archive = ZipWriter::new(File::create(&path).unwrap());
    for (name, text) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap();
    path
}

pub(crate) fn at(path: &Path) -> Handin {
    Handin { path: Some(path.into()), ..Handin::default() }
}

/// The language, and what the program prints when it is given the argument `7`.
pub(crate) fn try_run(handin: &Handin) -> Result<String, PrepareError> {
    let work = Scratch::new().unwrap();
    let prepared = prepare(handin, &SANDBOX, work.path())?;
    let launch = Launch { args: vec!["7".into()], env: Vec::new(), memory: 512 << 20 };
    let (_child, pipes) = SANDBOX.spawn(&prepared.program, &launch).unwrap();
    let [output, errors] = [pipes.output, pipes.errors].map(|pipe| {
        rustix::io::ioctl_fionbio(&pipe, false).unwrap();
        io::read_to_string(File::from(pipe)).unwrap()
    });
    Ok(format!("{}: {}{errors}", prepared.language, output.trim_end()))
}

pub(crate) fn run(path: &Path) -> String {
    try_run(&at(path)).unwrap()
}

pub(crate) fn run_files(files: Files<'_>) -> String {
    run(folder(files).path())
}

#[track_caller]
pub(crate) fn assert_broken(path: &Path, words: &str) {
    match try_run(&at(path)) {
        Err(PrepareError::Broken(reason)) => assert!(reason.contains(words), "{reason}"),
        other => panic!("expected {words:?}, found {other:?}"),
    }
}
