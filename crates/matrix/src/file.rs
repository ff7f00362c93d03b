//! A matrix in a file, as people type it or a spreadsheet saves it.

use gamehall_game::{excerpt, printable};

use crate::Table;
use crate::rows::Rows;

/// Reads the matrix in `text`, which must be for so many `seats`. Errors name the file and line.
pub(crate) fn read(name: &str, text: &str, seats: Option<usize>) -> Result<Table, String> {
    let name = printable(name);
    let blame = |number: usize, line: &str, reason: String| {
        format!("{name}, line {number}: {reason}: {}", excerpt(line.trim().as_bytes()))
    };
    let mut lines = (1..)
        .zip(text.lines().flat_map(|line| line.split('\r')))
        .map(|(number, line)| (number, line, plain(line)))
        .filter(|(.., plain)| !plain.trim_ascii().is_empty());

    // Whatever stands above the header is a title.
    let (mut last, line, shape) = lines
        .find_map(|(number, line, plain)| Some((number, line, header(&plain)?.to_owned())))
        .ok_or_else(|| format!("{name} has no header line such as `M 2 2 3`"))?;
    let mut rows =
        Rows::begin(shape.as_bytes()).map_err(|why| blame(last, line, why.to_string()))?;
    if let Some(seats) = seats.filter(|&seats| seats != rows.players()) {
        let reason =
            format!("the matrix is for {} players, but `seats` is {seats}", rows.players());
        return Err(blame(last, line, reason));
    }

    let wanted = rows.missing();
    for (number, line, plain) in lines {
        if rows.missing() == 0 {
            return Err(blame(number, line, format!("the header calls for only {wanted} rows")));
        }
        rows.push(plain.as_bytes()).map_err(|why| blame(number, line, why.to_string()))?;
        last = number;
    }
    if rows.missing() > 0 {
        let found = wanted - rows.missing();
        return Err(format!("{name}, line {last}: the matrix ends after {found} of {wanted} rows"));
    }
    Ok(rows.finish())
}

/// `line` as the protocol would have it, with blanks between the numbers.
fn plain(line: &str) -> String {
    let simplify = |character: char| match character {
        ',' | ';' | '|' | '"' | '\u{feff}' => ' ',
        '\u{2212}' | '\u{2013}' => '-',
        _ if character.is_whitespace() => ' ',
        _ => character,
    };
    line.chars().map(simplify).collect()
}

/// What follows the `M` of a header. A title may start with that letter too, but has others.
fn header(line: &str) -> Option<&str> {
    let rest = line.trim().strip_prefix(['M', 'm'])?;
    (!rest.is_empty() && !rest.contains(char::is_alphabetic)).then_some(rest)
}
