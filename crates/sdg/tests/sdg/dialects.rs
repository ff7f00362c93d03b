//! XML as Java, .NET and Python write it is read like the clean form.

use gamehall_sdg::audit;

use crate::documents::{ARCHIVE, TURN};
use crate::support::*;

const XSI: &str = r#"xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:xsd="http://www.w3.org/2001/XMLSchema""#;

fn dialects(clean: &str) -> Vec<String> {
    let root_end = clean.find([' ', '>']).unwrap();
    let on_root = |attributes| format!("{} {attributes}{}", &clean[..root_end], &clean[root_end..]);
    let styles = [
        // Java
        format!(r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>{clean}"#),
        on_root(format!(r#"{XSI} xsi:noNamespaceSchemaLocation="sdg.xsd""#)),
        on_root(XSI.into()).replace("<create ", r#"<create xsi:type="Create" "#),
        clean.replace("0.89", "8.9E-1").replace("0.5\"", "0.50000\""),
        // .NET, which declares UTF-16 when it writes to a string
        format!(
            "\u{feff}<?xml version=\"1.0\" encoding=\"utf-8\"?>\r\n{}",
            clean.replace('\n', "\r\n")
        ),
        format!("<?xml version=\"1.0\" encoding=\"utf-16\"?>{}", clean.replace("/>", " />")),
        clean.replace("\n  <", "&#xD;\n  <"),
        // Python
        format!("<?xml version='1.0' encoding='us-ascii'?>\n{}", clean.replace('"', "'")),
        format!("<?xml version=\"1.0\" ?>\n{}", clean.replace("  ", "\t")),
        clean.replace("0.89", "0.8900000000000001").replace("\"1 -2 -3\"", "\" -3\n 1\t-2 \""),
        // People
        format!("<!-- before -->\n{}<!-- after -->", clean.replace(">\n", "><!-- <buy/> -->\n")),
        on_root(XSI.into()).replace("<create ", "<create xsi:type\n= 'Create' "),
        clean.replace("=\"", " = \"").replace("id = \"", "id = \" "),
        clean.replace("1 2 3\"/>", "1 2 3\"></constraint>").replace("-3\"/>", "-3\">\n</deliverF>"),
        clean
            .replace(
                r#"weight="1" relation="6" vars="3 1 2""#,
                r#"vars="3 1 2" relation="6" weight="1""#,
            )
            .replace(r#"round="1" seat="1""#, r#"seat="1" round="1""#),
    ];
    styles.into_iter().inspect(|style| assert_ne!(style, clean)).collect()
}

#[test]
fn a_turn_in_any_dialect() {
    for turn in dialects(TURN) {
        assert_eq!(read(&turn), Ok(read(TURN).unwrap()), "{turn}");
    }
    for empty in ["<turn></turn>", "<turn>\r\n</turn>", "<turn more='false' />", "<turn more='0'/>"]
    {
        assert_eq!(read(empty), Ok(read("<turn/>").unwrap()));
    }
    read(b"<?xml version='1.0' encoding='ISO-8859-1'?><join name='Zo\xeb'/>").unwrap();
}

#[test]
fn a_comment_after_one_document_does_not_spoil_the_next() {
    for turn in dialects(TURN) {
        let leftover = "<!-- after -->\r\n";
        assert_eq!(read(format!("{leftover}{turn}")), Ok(read(TURN).unwrap()), "{turn}");
    }
}

#[test]
fn an_archive_in_any_dialect() {
    let clean = Ok(audit(ARCHIVE.as_bytes()).unwrap());
    for archive in dialects(ARCHIVE) {
        assert_eq!(audit(archive.as_bytes()), clean, "{archive}");
    }
    let utf_16 =
        format!("\u{feff}{ARCHIVE}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(audit(&utf_16), clean);
}
