//! Places at a table, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

/// A place at a table. People and protocols count seats from 1; slices count them from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The most seats that any table has.
    pub const LIMIT: usize = 16;

    /// The seat at `index`, counted from 0.
    ///
    /// # Panics
    /// If `index` is not below [`Seat::LIMIT`].
    #[inline]
    pub const fn at(index: usize) -> Self {
        assert!(index < Self::LIMIT, "a table has at most 16 seats");
        Self(index as u8)
    }

    /// The seat with this `number`, counted from 1, if a table can have it.
    #[inline]
    pub fn numbered(number: usize) -> Option<Self> {
        (1..=Self::LIMIT).contains(&number).then(|| Self::at(number - 1))
    }

    /// Its position, counted from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its position, counted from 1.
    #[inline]
    pub const fn number(self) -> usize {
        self.index() + 1
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A set of seats, which iterates in seat order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Seats(u16);

impl Seats {
    /// No seat.
    pub const NONE: Self = Self(0);

    /// Every seat at a table of `count`.
    #[inline]
    pub const fn all(count: usize) -> Self {
        Self(((1u32 << count) - 1) as u16)
    }

    /// Whether `seat` is one of them.
    #[inline]
    pub const fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    /// Whether there is none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many there are.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The lowest seat.
    #[inline]
    pub fn first(self) -> Option<Seat> {
        (!self.is_empty()).then(|| Seat(self.0.trailing_zeros() as u8))
    }

    /// The seats, in order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        let mut rest = self;
        std::iter::from_fn(move || rest.first().inspect(|&seat| rest = rest - seat))
    }
}

impl From<Seat> for Seats {
    #[inline]
    fn from(seat: Seat) -> Self {
        Self(1 << seat.0)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl<S: Into<Seats>> BitOr<S> for Seats {
    type Output = Self;

    fn bitor(self, other: S) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<S: Into<Seats>> BitAnd<S> for Seats {
    type Output = Self;

    fn bitand(self, other: S) -> Self {
        Self(self.0 & other.into().0)
    }
}

impl<S: Into<Seats>> Sub<S> for Seats {
    type Output = Self;

    fn sub(self, other: S) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl fmt::Debug for Seats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Seat::number)).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_iterate_in_seat_order_up_to_the_limit() {
        let seats = (Seats::all(Seat::LIMIT) - Seats::all(14)) | Seat::at(2);
        assert_eq!(seats.iter().map(Seat::number).collect::<Vec<_>>(), [3, 15, 16]);
        assert_eq!(seats.len(), 3);
    }

    #[test]
    fn numbers_run_from_one_to_the_limit() {
        let indices = [0, 1, 16, 17].map(|number| Seat::numbered(number).map(Seat::index));
        assert_eq!(indices, [None, Some(0), Some(15), None]);
    }
}
