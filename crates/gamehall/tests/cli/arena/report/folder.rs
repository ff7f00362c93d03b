//! The folder that is written into, and the files that cannot be reported on.

use std::fs;
use std::os::unix::fs::symlink;

use super::{files, report};
use crate::arena::fixtures::{bot, builtins, listing, play, rps};
use crate::support::Folder;

fn played() -> Folder {
    let folder = Folder::new();
    play(&folder, rps("", &builtins(&["rock", "cycle"]))).succeeds();
    folder
}

#[test]
fn the_users_files_stay_and_an_earlier_report_goes() {
    let folder = played();
    report(&folder, &[]).succeeds().prints("site/index.html").complains("2 of 2 matches");
    let own = ["site/notes.html", "site/.nojekyll", "site/report-files/entrant-mine.html"];
    own.iter().for_each(|name| _ = folder.write(name, "mine"));

    play(&folder, rps("", &builtins(&["rock", "random"]))).succeeds();
    report(&folder, &[]).succeeds();
    let files = files(&folder);
    assert!(files.contains_key("entrant-random.html") && !files.contains_key("entrant-cycle.html"));
    assert_eq!(files.values().filter(|text| *text == "mine").count(), own.len());
}

#[test]
fn nothing_in_the_way_is_overwritten() {
    for name in ["site", "site/index.html", "site/report-files", "site/report-files/site.css"] {
        let folder = played();
        folder.write(name, "mine");
        report(&folder, &[]).exits(2).complains(&format!("{name} is in the way"));
        assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), "mine");
    }
}

#[test]
fn links_in_the_folder_are_not_followed() {
    for (link, target) in [("index.html", "../a/index.html"), ("report-files", "../a/report-files")]
    {
        let folder = played();
        folder.run(&["report", "t.db", "--out", "a", "--title", "The first"]).succeeds();
        fs::create_dir(folder.path("site")).unwrap();
        symlink(target, folder.path("site").join(link)).unwrap();
        report(&folder, &[]).exits(2).complains("in the way");
        for page in ["a/index.html", "a/report-files/replay.html"] {
            assert!(fs::read_to_string(folder.path(page)).unwrap().contains("The first"));
        }
    }
}

#[test]
fn no_name_decides_a_path() {
    let (folder, names) = (Folder::new(), ["../../out", "Ada", "ada", "index", "李", "王"]);
    play(&folder, rps("", &names.map(|name| bot(name, "builtin = 'rock'")))).succeeds();
    report(&folder, &[]).succeeds();
    let files = files(&folder);
    assert_eq!(files.keys().filter(|name| name.starts_with("entrant-")).count(), names.len());
    assert_eq!(listing(&folder), ["site", "t.db", "t.toml"]);
}

#[test]
fn one_results_file_gives_one_site() {
    let folder = played();
    let [first, second] = [(); 2].map(|()| (report(&folder, &[]).succeeds(), files(&folder)).1);
    assert!(first == second);
}

#[test]
fn an_unusable_input_leaves_the_earlier_report() {
    let folder = played();
    report(&folder, &[]).succeeds();
    report(&folder, &["--max-size", "200"]).exits(2).complains("at least 1MB");
    folder.run(&["report", "t.toml", "--out", "site"]).exits(2).complains("not a gamehall results");
    folder.run(&["report", "no.db", "--out", "site"]).exits(2).complains("no.db");
    assert!(files(&folder).contains_key("index.html"));
}

#[test]
fn a_damaged_record_costs_only_its_replay() {
    let folder = played();
    let db = rusqlite::Connection::open(folder.path("t.db")).unwrap();
    db.execute("UPDATE matches SET record = x'00' WHERE id = 1", []).unwrap();
    report(&folder, &[]).succeeds().complains("match 1 is damaged").complains("1 of 2 matches");
    let page = &files(&folder)["entrant-rock.html"];
    assert!(page.contains("?match=2") && !page.contains("?match=1"));
}
