//! Every document that gamehall writes is valid under `schema/`.

use std::fs;
use std::path::Path;
use std::process::Command;

use gamehall_game::{Input, Moment, Protocol};
use gamehall_sdg::Sdg;

use crate::support::*;

/// Whether xmllint finds all `documents` valid under `schema`, with its complaints if not.
fn validate(schema: &str, documents: &[&str]) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    let mut xmllint = Command::new("xmllint");
    let schemas = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../schema");
    xmllint.args(["--noout", "--quiet", "--schema"]).arg(schemas.join(schema)).current_dir(&folder);
    for (number, document) in documents.iter().enumerate() {
        fs::write(folder.path().join(number.to_string()), document).unwrap();
        xmllint.arg(number.to_string());
    }
    let output = xmllint.output().expect("xmllint is installed");
    if output.status.success() {
        Ok(())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into())
    }
}

#[test]
#[ignore = "needs xmllint"]
fn every_document_of_random_play_is_valid() {
    let mut documents = Vec::new();
    for setup in (0..60).map(varied_setup) {
        let mut lines = Vec::new();
        let record = eventful_match(&setup, &mut |moment: &Moment<Sdg>| {
            moment.sent.iter().for_each(|(_, event)| Sdg::write_event(event, &mut lines));
            if let Some(Input::Act(_, action)) = moment.input {
                Sdg::write_action(action, &mut lines);
            }
        });
        documents.extend(String::from_utf8(lines).unwrap().lines().map(String::from));
        documents.push(archive(&setup, &record));
    }
    let all: Vec<&str> = documents.iter().map(String::as_str).collect();
    validate("sdg.xsd", &all).unwrap();
    for root in ["welcome", "join", "state", "turn", "removed", "result", "archive"] {
        let own: Vec<&str> = all.iter().copied().filter(|it| it[1..].starts_with(root)).collect();
        assert!(!own.is_empty(), "no <{root}> was written");
        validate(&format!("{root}.xsd"), &own).unwrap();
    }
}

#[test]
#[ignore = "needs xmllint"]
fn the_examples_are_valid_and_wrong_documents_are_not() {
    for example in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sdg/examples")).unwrap()
    {
        validate("sdg.xsd", &[&fs::read_to_string(example.unwrap().path()).unwrap()]).unwrap();
    }
    let wrong = [create("22", "1.5"), create("x", "1"), buy(0), supply(1, ""), "<sell/>".into()];
    for action in wrong {
        let complaint = validate("turn.xsd", &[&format!("<turn>{action}</turn>")]).unwrap_err();
        assert!(complaint.contains("Schemas validity error"), "{action}: {complaint}");
    }
}
