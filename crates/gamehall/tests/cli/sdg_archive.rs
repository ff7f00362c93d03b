//! `export`, and `audit` of an archive.

use crate::support::Folder;

fn played(game: &str) -> Folder {
    let folder = Folder::new();
    let bots = ["a", "b"].map(|name| format!("[[bot]]\nname = '{name}'\nbuiltin = 'random'\n"));
    folder.write("t.toml", format!("format = 'single'\nseed = 1\n{game}\n{}", bots.concat()));
    folder.run(&["run", "t.toml"]).succeeds();
    folder
}

#[test]
fn an_exported_archive_passes_in_both_domains_and_both_modes() {
    for (domain, mode) in [("csp", "sync"), ("csp", "async"), ("cnf", "sync"), ("cnf", "async")] {
        let folder = played(&format!("game = 'sdg'\n[sdg]\ndomain = '{domain}'\nmode = '{mode}'"));
        let root = format!(r#"<archive version="1" players="2" domain="{domain}" mode="{mode}">"#);
        let archive = folder.run(&["export", "t.db", "1"]).succeeds().prints(&root).stdout;
        for name in ["match.xml", "match"] {
            folder.write(name, &archive).run(&["audit", name]).succeeds().prints("all is in order");
        }
    }
}

#[test]
fn a_forged_archive_exits_1_and_an_unreadable_one_2() {
    let folder = played("game = 'sdg'");
    let archive = folder.run(&["export", "t.db", "1"]).succeeds().stdout;
    let audit = |text: &str| folder.write("m.XML", text).run(&["audit", "m.XML"]);
    let forged = archive.replacen("price=\"", "price=\"2", 1);
    audit(&forged).exits(1).prints("rule 4, round 1, seat 1, id 1: ");
    audit(&archive.replacen("<create", "<make", 1)).exits(2).complains("m.XML: line 3: ");
    audit("").exits(2).complains("m.XML: line 1: ");
    folder.run(&["audit", "absent.xml"]).exits(2).complains("absent.xml: ");

    std::fs::File::create(folder.path("huge.xml")).unwrap().set_len(3 << 30).unwrap();
    folder.run(&["audit", "huge.xml"]).exits(2).complains("2 GiB at most");
}

#[test]
fn only_a_stored_match_of_sdg_is_exported() {
    played("game = 'sdg'").run(&["export", "t.db", "2"]).exits(2).complains("has no match 2");
    played("game = 'rps'").run(&["export", "t.db", "1"]).exits(2).complains("only those of sdg");
}
