//! What a public report keeps out, and that a private one has it.

use std::io::{Read, Write};
use std::net::TcpStream;

use super::{files, report, site_holds};
use crate::arena::fixtures::{Background, always, bot, builtins, play, rps, script};
use crate::support::Folder;

#[test]
fn a_public_report_over_a_private_one_holds_nothing_private() {
    let folder = Folder::new();
    folder.write("handins/broken.c", "int main() { return undeclared_secret; }");
    let bots = [
        script("chatty", &always("ROCK", "printf 'whis%s' pered >&2 # in_the_command")),
        script("lost", "printf 'File \"/home/%s/bot.py\"\\n' 'jo doe'; cat >/dev/null"),
    ];
    play(&folder, rps("submissions = 'handins'", &bots)).succeeds();
    let db = rusqlite::Connection::open(folder.path("t.db")).unwrap();
    let seed: String =
        db.query_row("SELECT lower(hex(seed)) FROM tournament", [], |row| row.get(0)).unwrap();
    let secrets =
        ["whispered", "in_the_command", "undeclared_secret", "/home/jo", "doe/bot", &seed];

    report(&folder, &["--private"]).succeeds().complains("private");
    for secret in secrets {
        assert!(site_holds(&folder, secret), "the private report lacks {secret}");
    }
    report(&folder, &[]).succeeds();
    for secret in secrets.into_iter().chain(folder.path("").to_str()) {
        assert!(!site_holds(&folder, secret), "the public report holds {secret}");
    }
    let files = files(&folder);
    assert!(files["entrant-broken.html"].contains("could not be built"));
    assert!(files["entrant-lost.html"].contains("File &quot;[path]&quot;"));
}

#[test]
fn a_token_that_is_sent_twice_is_not_published() {
    let folder = Folder::new();
    let far = bot("far", "listen = '127.0.0.1:0'\ntoken = 's3cret'");
    folder.write("t.toml", rps("format = 'single'", &[builtins(&["rock"]).concat(), far]));
    let run = Background::start(folder.command(&["run", "t.toml"]));
    let mut stream = TcpStream::connect(run.says("far: listening on ")).unwrap();
    stream.write_all(b"s3cret\ns3cret\n").unwrap();
    _ = stream.read_to_end(&mut Vec::new());
    run.wait().succeeds();

    report(&folder, &["--private"]).succeeds();
    assert!(site_holds(&folder, "s3cret"));
    report(&folder, &[]).succeeds();
    assert!(!site_holds(&folder, "s3cret"));
    assert!(files(&folder)["entrant-far.html"].contains("malformed"));
}
