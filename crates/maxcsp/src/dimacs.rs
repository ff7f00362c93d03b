//! DIMACS CNF and WCNF, as the SAT and MaxSAT collections publish them.
//!
//! | the file starts with | a clause is |
//! |---|---|
//! | `p cnf VARIABLES CLAUSES` | literals and a 0; it weighs 1 |
//! | `p wcnf VARIABLES CLAUSES [TOP]` | a weight below `TOP`, literals and a 0 |
//! | no `p` line | a weight, literals and a 0 |
//!
//! A clause may span lines or share one. `c` starts a comment, and `%` ends the formula.

use std::io::{self, Write};

use gamehall_game::excerpt;

use crate::{Clauses, Literal};

/// Why a text is no DIMACS formula.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct Error {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there, and what to do.
    pub cause: String,
}

/// The clauses in `text`, just as they are written.
pub fn read(text: &str) -> Result<Clauses, Error> {
    let mut reader = Reader::default();
    // A line ends with LF, CRLF or CR.
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let mut last = 1;
    for (text, line) in lines.map(str::trim_start).zip(1..) {
        let read = match text.as_bytes().first() {
            None | Some(b'c' | b'C') => continue,
            Some(b'%') => break,
            Some(b'p' | b'P') => reader.header(text),
            Some(_) => text
                .split_ascii_whitespace()
                .take_while(|&word| word != "c")
                .try_for_each(|word| reader.word(word)),
        };
        read.map_err(|cause| Error { line, cause })?;
        last = line;
    }
    reader.finish(text.ends_with(char::is_whitespace)).map_err(|cause| Error { line: last, cause })
}

/// Writes `clauses` as WCNF with a `p` line, which old and new solvers both read.
pub fn write(clauses: &Clauses, mut out: impl Write) -> io::Result<()> {
    let variables = clauses.literals().iter().map(|literal| literal.variable()).max().unwrap_or(0);
    let top = clauses.iter().map(|clause| u128::from(clause.weight)).sum::<u128>() + 1;
    writeln!(out, "p wcnf {variables} {} {top}", clauses.len())?;
    for clause in clauses.iter() {
        write!(out, "{}", clause.weight)?;
        clause.literals.iter().try_for_each(|literal| write!(out, " {literal}"))?;
        writeln!(out, " 0")?;
    }
    Ok(())
}

/// The `p` line.
#[derive(Clone, Copy)]
struct Header {
    weighted: bool,
    variables: u128,
    clauses: u128,
    /// The weight from which a clause is hard.
    top: u128,
}

#[derive(Default)]
struct Reader {
    header: Option<Header>,
    clauses: Clauses,
    /// The weight of the clause that has begun, if one has.
    weight: Option<u64>,
    literals: Vec<Literal>,
}

const HARD: &str = "hard clauses are not supported; give it an ordinary weight";

impl Reader {
    fn header(&mut self, line: &str) -> Result<(), String> {
        if self.header.is_some() || self.weight.is_some() || !self.clauses.is_empty() {
            return Err("a file has one `p` line at most, before its clauses".into());
        }
        let lowercase = line.to_ascii_lowercase();
        let mut words = lowercase.split_ascii_whitespace();
        let kind = (words.next(), words.next());
        let numbers: Result<Vec<u128>, _> = words.map(str::parse).collect();
        let (weighted, variables, clauses, top) = match (kind, numbers.as_deref()) {
            ((Some("p"), Some("cnf")), Ok(&[variables, clauses])) => {
                (false, variables, clauses, u128::MAX)
            }
            ((Some("p"), Some("wcnf")), Ok(&[variables, clauses])) => {
                (true, variables, clauses, u128::MAX)
            }
            ((Some("p"), Some("wcnf")), Ok(&[variables, clauses, top])) => {
                (true, variables, clauses, top)
            }
            _ => {
                return Err(format!(
                    "expected `p cnf VARIABLES CLAUSES` or `p wcnf VARIABLES CLAUSES [TOP]`, found {}",
                    excerpt(line.as_bytes())
                ));
            }
        };
        self.header = Some(Header { weighted, variables, clauses, top });
        Ok(())
    }

    fn word(&mut self, word: &str) -> Result<(), String> {
        if self.weight.is_none() {
            if word.eq_ignore_ascii_case("h") {
                return Err(format!("`h` marks a hard clause, and {HARD}"));
            }
            if let Some(Header { clauses, .. }) = self.header
                && self.clauses.len() as u128 == clauses
            {
                // Some files keep SATLIB's last 0 without the % before it.
                let surplus =
                    || format!("the `p` line promises {clauses} clauses, and here begins one more");
                return if word == "0" { Ok(()) } else { Err(surplus()) };
            }
            if self.header.is_none_or(|header| header.weighted) {
                self.weight = Some(self.parse_weight(word)?);
                return Ok(());
            }
            self.weight = Some(1);
        }
        match word.parse() {
            Ok(0) => self.close(),
            number => {
                let literal = number.ok().and_then(Literal::from_number).ok_or_else(|| {
                    let (most, found) = (Literal::MAX_VARIABLE, excerpt(word.as_bytes()));
                    format!("expected a literal (a variable from 1 to {most}, or its negative) or 0, found {found}")
                })?;
                if let Some(Header { variables, .. }) = self.header
                    && u128::from(literal.variable()) > variables
                {
                    return Err(format!(
                        "variable {} is past the {variables} that the `p` line declares",
                        literal.variable()
                    ));
                }
                self.literals.push(literal);
            }
        }
        Ok(())
    }

    fn parse_weight(&self, word: &str) -> Result<u64, String> {
        match (word.parse::<u64>(), self.header) {
            (Ok(weight), Some(Header { top, .. })) if u128::from(weight) >= top => Err(format!(
                "weight {weight} reaches the top weight {top} and so marks a hard clause, and {HARD}"
            )),
            (Ok(weight), _) => Ok(weight),
            (Err(_), header) => {
                let hint =
                    "; clauses without weights need a line `p cnf VARIABLES CLAUSES` before them";
                let (found, hint) =
                    (excerpt(word.as_bytes()), if header.is_none() { hint } else { "" });
                Err(format!(
                    "expected a weight (a whole number from 0 to {}), found {found}{hint}",
                    u64::MAX
                ))
            }
        }
    }

    fn close(&mut self) {
        if let Some(weight) = self.weight.take() {
            self.clauses.push(weight, self.literals.drain(..));
        }
    }

    fn finish(mut self, last_line_is_whole: bool) -> Result<Clauses, String> {
        let promised = self.header.map(|header| header.clauses);
        // The format lets the last clause go without its 0. Only the `p` line tells that from a cut.
        if last_line_is_whole
            && !self.literals.is_empty()
            && promised == Some(self.clauses.len() as u128 + 1)
        {
            self.close();
        }
        let found = self.clauses.len();
        match promised {
            _ if self.weight.is_some() => {
                Err("the last clause does not end with 0; is the file cut short?".into())
            }
            Some(promised) if promised != found as u128 => Err(format!(
                "the `p` line promises {promised} clauses, but the file ends after {found}"
            )),
            None if found == 0 => Err("the file holds no formula".into()),
            _ => Ok(self.clauses),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clauses(expected: &[(u64, &[i64])]) -> Clauses {
        let literal = |&number: &i64| Literal::from_number(number).unwrap();
        expected.iter().map(|(weight, numbers)| (*weight, numbers.iter().map(literal))).collect()
    }

    #[test]
    fn cnf_is_read_as_published() {
        let expected = clauses(&[(1, &[1, -2, 3]), (1, &[2, 2, -2])]);
        for text in [
            "p cnf 3 2\n1 -2 3 0\n2 2 -2 0",
            "c one\nc\n\np  cnf 3  2 \n 1 -2\nc two\n\t3\n0 2 2 -2 0 c three\n",
            "p cnf 3 2\n1 -2 3 0\n2 2 -2 0\n%\n0\n\n",
            "p cnf 3 2\n1 -2 3 0\n2 2 -2 0\n0\n",
            "p cnf 3 2\n1 -2 3 0\n2 2 -2\n",
            "C one\r\nP CNF 3 2\r\n1 -2 3 0\r\n2 2 -2 0\r\n",
            "c one\rp cnf 3 2\r1 -2 3 0\r2 2 -2 0\r",
        ] {
            assert_eq!(read(text).as_ref(), Ok(&expected), "{text:?}");
        }
    }

    #[test]
    fn wcnf_is_read_in_every_form_and_written_back() {
        let expected = clauses(&[(u64::MAX, &[1, -7]), (0, &[2]), (5, &[])]);
        let body = "18446744073709551615 1\n-7 0\n0 2 0 5 0\n";
        for header in ["", "p wcnf 7 3\n", "p wcnf 7 3 18446744073709551616\n"] {
            assert_eq!(read(&format!("{header}{body}")).as_ref(), Ok(&expected), "{header:?}");
        }
        let mut written = Vec::new();
        write(&expected, &mut written).unwrap();
        let written = String::from_utf8(written).unwrap();
        assert_eq!(
            written,
            "p wcnf 7 3 18446744073709551621\n18446744073709551615 1 -7 0\n0 2 0\n5 0\n"
        );
        assert_eq!(read(&written), Ok(expected));
    }

    #[test]
    fn a_bad_file_gets_its_line_and_cause() {
        for (text, line, cause) in [
            ("", 1, "no formula"),
            ("c\r\n3 1 0\r\nh 1 2 0\r\n", 3, "hard clause"),
            ("p wcnf 2 2 10\n9 1 0\n10 2 0\n", 3, "hard clause"),
            ("p cnf 2\n", 1, "expected `p cnf"),
            ("p cnf 2 1\np cnf 2 1\n", 2, "one `p` line"),
            ("p cnf 2 1\n1 x 0\n", 2, "found \"x\""),
            ("p cnf 2 1\n1 -3 0\n", 2, "variable 3 is past the 2"),
            ("1 -2147483648 0\n", 1, "expected a literal"),
            ("p cnf 2 1\n1 0\n\n2 0\n", 4, "one more"),
            ("p cnf 2 99999999999999\n1 0\n\n", 2, "ends after 1"),
            ("p cnf 22 1\n1 2", 2, "cut short"),
            ("3 1 0\n4 2\n", 2, "cut short"),
            ("1 2 0\n-1 2 0\n", 2, "need a line `p cnf"),
            ("p wcnf 1 1\n1.5 1 0\n", 2, "expected a weight"),
        ] {
            let error = read(text).unwrap_err();
            assert!(error.line == line && error.cause.contains(cause), "{text:?}: {error}");
        }
    }
}
