//! What is left out when not everything fits.

use std::fs;
use std::os::unix::fs::MetadataExt;

use super::{files, report};
use crate::arena::fixtures::{matches, play, randoms, script};
use crate::support::Folder;

fn size_on_disk(folder: &Folder) -> u64 {
    let files = fs::read_dir(folder.path("site/report-files")).unwrap();
    let others = ["site", "site/index.html", "site/report-files"].map(|name| folder.path(name));
    let paths = files.map(|entry| entry.unwrap().path()).chain(others);
    paths.map(|path| path.metadata().unwrap()).map(|it| it.len().max(it.blocks() * 512)).sum()
}

#[test]
fn a_small_site_keeps_its_size_and_gives_everyone_replays() {
    let folder = Folder::new();
    let bots = [randoms(5).concat(), script("quitter", "exit 3")].concat();
    play(&folder, format!("game = 'rps'\nrepeats = 70\n[rps]\nrounds = 400\n{bots}")).succeeds();
    report(&folder, &["--max-size", "1MB"]).succeeds();

    assert!((800_000..=1_000_000).contains(&size_on_disk(&folder)), "{}", size_on_disk(&folder));
    let files = files(&folder);
    assert!(files["index.html"].contains("There is room to replay"));
    for (name, page) in files.iter().filter(|(name, _)| name.starts_with("entrant-")) {
        assert!(page.contains("There is room to list"), "{name}");
        let linked = page.split("?match=").skip(1).map(|rest| rest.split('"').next().unwrap());
        let linked: Vec<u64> = linked.map(|id| id.parse().unwrap()).collect();
        assert!(linked.len() > 50, "{name}");
        for id in linked {
            assert!(files[&format!("matches-{}.js", id / 32)].contains(&format!("\"id\":{id},")));
        }
    }
    let has_fault = |seat: &serde_json::Value| !seat["fault"].is_null();
    let played = matches(&folder);
    let first = played.iter().find(|it| it["seats"].as_array().unwrap().iter().any(has_fault));
    assert!(files["entrant-quitter.html"].contains(&format!("?match={}\"", first.unwrap()["id"])));
}
