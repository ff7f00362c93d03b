//! Real programs in the real sandbox. Each is bounded, and reaches only for what its test set up.

mod confinement;
mod languages;
mod life;
mod limits;
mod support;

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;

#[test]
#[ignore = "needs root"]
fn all_of_it_holds_for_an_ordinary_user() {
    const NOBODY: u32 = 65534;
    let folder = tempfile::tempdir().unwrap();
    std::fs::set_permissions(&folder, PermissionsExt::from_mode(0o755)).unwrap();
    let tests = folder.path().join("tests");
    let mut copy = std::process::Command::new("cp");
    assert!(copy.arg(std::env::current_exe().unwrap()).arg(&tests).status().unwrap().success());
    // The languages may be installed where only root can reach them.
    let ran = (std::process::Command::new(tests).args(["--skip", "languages::"]))
        .envs([("PATH", "/usr/bin:/bin"), ("HOME", "/"), ("TMPDIR", "/tmp")])
        .current_dir(&folder)
        .uid(NOBODY)
        .gid(NOBODY)
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&ran.stdout);
    assert!(
        ran.status.success() && report.contains("a_rival_cannot_be_touched ... ok"),
        "{report}"
    );
}
