//! The example documents, literally, and what is no document.

use gamehall_game::{EventReader, Inbox, Protocol};
use gamehall_sdg::{Documents, Reader, Sdg, read_material, write_material};

use crate::support::*;

pub(crate) const ARCHIVE: &str = include_str!("examples/archive.xml");
pub(crate) const TURN: &str = include_str!("examples/turn.xml");
const WELCOME: &str = include_str!("examples/welcome.xml");
const STATE: &str = include_str!("examples/state.xml");
const RESULT: &str = include_str!("examples/result.xml");

/// An example as the administrator writes it: without its layout and its comments.
fn one_line(example: &str) -> String {
    let lines = example.lines().map(|line| line.split("<!--").next().unwrap().trim());
    lines.collect::<Vec<_>>().join(" ").replace("> <", "><") + "\n"
}

#[test]
fn the_administrators_examples_are_read_and_written_to_the_letter() {
    for example in [WELCOME, STATE, RESULT, r#"<removed rule="5" reason="..."/>"#] {
        let event = Reader::default().read(example.as_bytes()).unwrap().unwrap();
        assert_eq!(written(&event), one_line(example));
    }
    assert_eq!(Hall::opened(3, "").last(1), one_line(WELCOME));
}

#[test]
fn the_players_examples_are_read_and_written_to_the_letter() {
    let cnf = r#"<turn><deliverR id="1"><rawMaterial><clause weight="3" literals="1 -2"/></rawMaterial></deliverR></turn>"#;
    for example in [TURN, cnf, r#"<join name="ada"/>"#, r#"<turn more="true"/>"#] {
        let mut bytes = Vec::new();
        Sdg::write_action(&read(example).unwrap(), &mut bytes);
        assert_eq!(String::from_utf8(bytes).unwrap(), one_line(example));
    }
}

#[test]
fn the_example_archive_is_that_of_its_match() {
    let mut hall = Hall::new(2, "max_turns=1");
    hall.turn(1, &[create("22", "0.5"), create("2", "0.9")]);
    hall.turn(2, &[buy(1), reoffer(2, "0.89"), create("6", "0.4")]);
    hall.turn(1, &[supply_22(1)]).turn(2, &[finish(1, "1 -2 -3")]);
    assert_eq!(one_line(&hall.archive()), one_line(ARCHIVE));
}

#[test]
fn documents_come_out_the_same_however_they_are_cut() {
    let documents = [
        "\u{feff}<?xml version='1.0'?>\r\n<!-- <turn/> - > -->\n<join name='a>b/>\"'/>",
        "<turn\n>\n<![CDATA[</turn>]]><?pi </turn> ?><buy id=\"'\"></buy ></turn>",
        "<turn/>",
    ];
    let stream = documents.concat() + "\n<turn><buy";
    for size in 1..=stream.len() {
        let (mut inbox, mut found) = (Inbox::<Documents>::default(), Vec::new());
        for piece in stream.as_bytes().chunks(size) {
            inbox.push(piece);
            while let Some(document) = inbox.take(usize::MAX).unwrap() {
                found.push(String::from_utf8(document.to_vec()).unwrap());
            }
        }
        assert_eq!(found, documents);
    }
}

#[test]
fn what_can_never_become_a_document_is_refused_before_it_ends() {
    let cases = [
        ("<!DOCTYPE turn [<!ENTITY a 'b'>".into(), "DTD"),
        ("<?xml version='1.0'?>\n<!D".into(), "DTD"),
        ("<turn><!ENTITY".into(), "DTD"),
        ("<a>".repeat(17), "nest more than 16 deep"),
        ("thinking...".into(), "standard error"),
        ("<turn><buy id='1'></turn>".into(), "\"turn\" is closed while \"buy\" is open"),
        ("</turn>".into(), "no element is open"),
        ("<turn><buy id='1/></turn>".into(), "lacks a quote"),
        (format!("<turn>{}", " ".repeat(1000)), "at most 1000 bytes"),
    ];
    for (start, cause) in cases {
        let mut inbox = Inbox::<Documents>::default();
        inbox.push(start.as_bytes());
        let error = inbox.take(1000).expect_err(&start).to_string();
        assert!(error.contains(cause), "{start}: {error}");
    }
}

#[test]
fn a_wrong_structure_is_malformed_with_its_cause() {
    let cases = [
        ("<state/>", "`state`"),
        ("<join/>", "attribute `name`"),
        ("<turn><sell id='1'/></turn>", "`sell`"),
        ("<turn>\n<buy id='1'/>\n<buy/>\n</turn>", "line 3: an element lacks its attribute `id`"),
        ("<turn><create type='22'/></turn>", "attribute `price`"),
        ("<turn><buy id='1' id='2'/></turn>", "duplicate"),
        ("<turn><buy id=1/></turn>", "enclosed"),
        ("<turn><buy id='1'><buy id='2'/></buy></turn>", "holds text or another element"),
        ("<turn>buy 1</turn>", "stray text"),
        ("<turn more='perhaps'/>", "perhaps"),
        ("<turn><deliverR id='1'/></turn>", "lacks its <rawMaterial>"),
        ("<turn><deliverR id='1'><rawMaterial/><rawMaterial/></deliverR></turn>", "duplicate"),
        (
            "<turn><deliverR id='1'><rawMaterial><clause weight='x' literals=''/><b/></rawMaterial></deliverR></turn>",
            "`b`",
        ),
        ("<join name='&ada;'/>", "ada"),
    ];
    for (document, cause) in cases {
        let error = read(document).expect_err(document);
        assert!(error.contains(cause), "{document}: {error}");
    }
}

#[test]
fn a_document_may_grow_with_the_constraints_that_are_owed() {
    let mut hall = Hall::new(2, "max_constraints=10");
    hall.turn(1, &[create("22", "0"), create("2", "0")])
        .turn(2, &[buy(1), buy(2), create("6", "0")]);
    let limits = [1, 2].map(|number| hall.played.game().message_limit(seat(number)));
    assert_eq!(limits, [(1 << 20) + 2 * 10 * 256, 1 << 20]);
}

#[test]
fn a_reason_stays_text_on_one_line() {
    let reason = "<b>\"&'\n\t\0\u{1b}\u{ffff}".to_owned();
    let line = written(&gamehall_sdg::Event::Removed { rule: 11, reason });
    assert_eq!(
        line,
        "<removed rule=\"11\" reason=\"&lt;b&gt;&quot;&amp;'\\n \\u{0}\\u{1b}\u{fffd}\"/>\n"
    );
}

#[test]
fn raw_material_survives_the_way_to_a_file_and_back() {
    for item in [
        r#"<constraint weight="2" relation="22" vars="9 2 3"/>"#,
        r#"<clause weight="3" literals="1 -2"/>"#,
    ] {
        let (file, mut bytes) =
            (format!("<rawMaterial>\n  {item}\n  {item}\n</rawMaterial>\n"), Vec::new());
        write_material(&read_material(file.as_bytes()).unwrap(), &mut bytes);
        assert_eq!(String::from_utf8(bytes).unwrap(), file);
    }
}

#[test]
fn a_bad_file_of_raw_material_gets_its_line_and_the_cause() {
    let good = constraint("1", "22", "1 2 3");
    let cases = [
        (constraint("0", "22", "1 2 3"), "constraint 2 has weight 0"),
        (constraint("x", "22", "1 2 3"), "constraint 2 has the weight \"x\""),
        (constraint("1", "256", "1 2 3"), "from 0 to 255"),
        (constraint("1", "22", "1 2 2"), "variable 2 twice"),
        (constraint("1", "22", "1 2 4294967295"), "variables are from 1"),
        ("<clause weight='1' literals='1'/>".into(), "mixes constraints with clauses"),
        ("<constraint weight='1'/>".into(), "attribute `relation`"),
        ("<relation/>".into(), "`relation`"),
        ("</raw>".into(), "</raw>"),
    ];
    for (item, cause) in cases {
        let file = format!("<rawMaterial>\n{good}\n{item}\n{good}\n</rawMaterial>\n");
        let error = read_material(file.as_bytes()).unwrap_err();
        assert!(error.line == 3 && error.reason.contains(cause), "{item}: {error}");
    }
    let whole = format!("<rawMaterial>{good}</rawMaterial>");
    let cases = [
        (String::new(), "empty"),
        ("<rawMaterial/>".into(), "no constraint"),
        (whole.repeat(2), "follows the end"),
        (format!("{whole}x"), "follows the end"),
        (format!("<!DOCTYPE rawMaterial>{whole}"), "DTD"),
        (format!("<rawMaterial>{good}"), "</rawMaterial>"),
    ];
    for (file, cause) in cases {
        let error = read_material(file.as_bytes()).unwrap_err();
        assert!(error.reason.contains(cause), "{file}: {error}");
    }
}
