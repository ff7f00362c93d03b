//! A seat's result in one match.

use std::fmt;

use serde::{Serialize, Serializer};

const BILLION: i128 = 1_000_000_000;

/// A match score: an exact number of billionths, so that ties are ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i128);

impl Score {
    /// A whole number of points.
    pub const fn whole(points: i64) -> Self {
        Self(points as i128 * BILLION)
    }

    /// A number of billionths of a point.
    pub const fn from_billionths(billionths: i128) -> Self {
        Self(billionths)
    }

    /// The exact value, in billionths of a point.
    pub const fn billionths(self) -> i128 {
        self.0
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / BILLION as f64
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let text = format!("{sign}{}.{:09}", (self.0 / BILLION).abs(), (self.0 % BILLION).abs());
        let (whole, fraction) = text.split_at(text.len() - 10);
        f.pad(&format!("{whole}{}", fraction.trim_end_matches('0').trim_end_matches('.')))
    }
}

/// Written as a plain number: an integer where it is one.
impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match i64::try_from(self.0 / BILLION) {
            Ok(points) if self.0 % BILLION == 0 => serializer.serialize_i64(points),
            _ => serializer.serialize_f64(self.to_f64()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_and_json_have_no_spare_digits() {
        for (billionths, text) in [(0, "0"), (-500_000_000, "-0.5"), (100 * BILLION, "100")] {
            let score = Score::from_billionths(billionths);
            assert_eq!(score.to_string(), text);
            assert_eq!(serde_json::to_string(&score).unwrap(), text);
        }
    }
}
