//! Text in aligned columns.

use std::io::{self, Write};

use gamehall_game::printable;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Right,
}

/// Columns that are as wide as the rows that they have been fitted to.
pub(crate) struct Columns(Vec<(Align, usize)>);

impl Columns {
    pub(crate) fn new(aligns: impl IntoIterator<Item = Align>) -> Self {
        Self(aligns.into_iter().map(|align| (align, 0)).collect())
    }

    pub(crate) fn fit(&mut self, row: &[String]) {
        for ((_, width), cell) in self.0.iter_mut().zip(row) {
            *width = shown(cell).width().max(*width);
        }
    }

    /// `row` as a line, without a line ending, in which no cell can steer a terminal.
    pub(crate) fn line(&self, row: &[String]) -> String {
        let pad = |(&(align, width), cell): (&(Align, usize), &String)| {
            let cell = shown(cell);
            let space = " ".repeat(width.saturating_sub(cell.width()));
            match align {
                Align::Left => cell + &space,
                Align::Right => space + &cell,
            }
        };
        let cells: Vec<_> = self.0.iter().zip(row).map(pad).collect();
        cells.join("  ").trim_end().to_owned()
    }
}

/// Writes `rows` under their headings.
pub(crate) fn write<const N: usize>(
    out: &mut dyn Write,
    headings: [(&str, Align); N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> io::Result<()> {
    let mut columns = Columns::new(headings.map(|(_, align)| align));
    let header = headings.map(|(heading, _)| heading.to_owned());
    let rows: Vec<_> = [header].into_iter().chain(rows).collect();
    rows.iter().for_each(|row| columns.fit(row));
    rows.iter().try_for_each(|row| writeln!(out, "{}", columns.line(row)))
}

/// A number with its noun: `1 match`, `2 matches`.
pub(crate) fn count(number: u64, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

fn shown(cell: &str) -> String {
    printable(cell).replace('\t', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_whatever_the_script() {
        let rows = [["李雷", "1"], ["Zoe\u{308}", "-20"], ["\x1b", "3"]];
        let mut out = Vec::new();
        let headings = [("name", Align::Left), ("n", Align::Right)];
        write(&mut out, headings, rows.map(|row| row.map(String::from))).unwrap();
        let expected = "name      n\n李雷      1\nZoe\u{308}     -20\n\\u{1b}    3\n";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
