//! The HTML. maud escapes all text but what is marked `PreEscaped`: our own markup, and JSON that
//! has been through [`script_json`].

mod entrant;
mod faults;
mod figures;
mod heat_map;
mod index;
mod layout;
mod replay;
mod standings;

use serde_json::Value;

pub(crate) use self::entrant::entrant;
pub(crate) use self::index::index;
use crate::Error;
use crate::folder::Folder;
use crate::site::Site;

/// The viewer of a game that brings none.
const NARRATOR: &str = include_str!("../../assets/narrator.js");

/// Writes the style sheets, the scripts and the one page that shows every replay.
pub(crate) fn write_shared(site: &Site<'_>, folder: &mut Folder) -> Result<(), Error> {
    let files = [
        ("site.css", include_str!("../../assets/site.css")),
        ("figures.css", include_str!("../../assets/figures.css")),
        ("replay.css", include_str!("../../assets/replay.css")),
        ("heat-map.js", include_str!("../../assets/heat-map.js")),
        ("kit.js", include_str!("../../assets/kit.js")),
        ("chart.js", include_str!("../../assets/chart.js")),
        ("replay.js", include_str!("../../assets/replay.js")),
        ("viewer.js", site.rules.rulebook().viewer().unwrap_or(NARRATOR)),
        ("replay.html", &replay::replay(site).into_string()),
    ];
    files.into_iter().try_for_each(|(name, text)| folder.write(name, text))
}

/// JSON in which no text can open or close an element.
pub(crate) fn script_json(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}
