//! The three things that a player can choose.

use std::fmt;

/// Rock, paper or scissors. Each beats the one before it, in a circle. It is displayed for
/// people: `Rock`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// Beats scissors.
    Rock,
    /// Beats rock.
    Paper,
    /// Beats paper.
    Scissors,
}

impl Item {
    /// The items in their usual order.
    pub const ALL: [Self; 3] = [Self::Rock, Self::Paper, Self::Scissors];

    /// Its position in [`Item::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The item that beats this one.
    #[inline]
    #[must_use]
    pub const fn counter(self) -> Self {
        match self {
            Self::Rock => Self::Paper,
            Self::Paper => Self::Scissors,
            Self::Scissors => Self::Rock,
        }
    }

    /// Whether it wins against `other`.
    #[inline]
    pub fn beats(self, other: Self) -> bool {
        self == other.counter()
    }

    /// Its name on the wire: `ROCK`.
    #[inline]
    pub(crate) const fn word(self) -> &'static str {
        ["ROCK", "PAPER", "SCISSORS"][self.index()]
    }

    /// The item that `text` names, in any letter case: `ROCK`, `R` or `1`, and so on.
    #[inline]
    pub fn parse(text: &[u8]) -> Option<Self> {
        let item = match text.first()?.to_ascii_uppercase() {
            b'R' | b'1' => Self::Rock,
            b'P' | b'2' => Self::Paper,
            b'S' | b'3' => Self::Scissors,
            _ => return None,
        };
        (text.len() == 1 || text.eq_ignore_ascii_case(item.word().as_bytes())).then_some(item)
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Rock", "Paper", "Scissors"][self.index()])
    }
}
