//! The variables that a program starts with. None is taken from the arena's.

use std::ffi::OsString;
use std::path::Path;

use crate::languages::Installation;

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

pub(crate) struct Surroundings<'a> {
    pub home: &'a Path,
    pub temp: &'a Path,
    pub memory: u64,
    pub installations: &'a [Installation],
}

impl Surroundings<'_> {
    pub(crate) fn variables(&self) -> Vec<(OsString, OsString)> {
        // Left alone, runtimes size their heaps and thread pools by the machine, not by the limit.
        let node_heap = format!("--max-old-space-size={}", (self.memory >> 20) * 3 / 4);
        let variables = [
            ("HOME", self.home.into()),
            ("TMPDIR", self.temp.into()),
            ("PATH", self.path()),
            ("LANG", "C.UTF-8".into()),
            ("NODE_OPTIONS", node_heap.into()),
            ("OMP_NUM_THREADS", "1".into()),
            ("OPENBLAS_NUM_THREADS", "1".into()),
            // So that a bot which walks a set of strings repeats.
            ("PYTHONHASHSEED", "0".into()),
        ];
        let own = self.installations.iter().flat_map(|it| it.env.iter().cloned());
        variables.into_iter().map(|(name, value)| (name.into(), value)).chain(own).collect()
    }

    pub(crate) fn java_options(&self) -> [String; 4] {
        [
            format!("-XX:MaxRAM={}", self.memory),
            "-XX:MaxRAMPercentage=70".to_owned(),
            "-XX:-UsePerfData".to_owned(),
            format!("-Djava.io.tmpdir={}", self.temp.display()),
        ]
    }

    /// The installations' folders, and then the system's, lest its older Python hide the user's.
    fn path(&self) -> OsString {
        let system = SYSTEM_PATH.map(Path::new);
        let own = self.installations.iter().filter_map(|it| it.executable.parent());
        let folders = own.filter(|folder| !system.contains(folder)).chain(system);
        std::env::join_paths(folders).unwrap_or_else(|_| SYSTEM_PATH.join(":").into())
    }
}
