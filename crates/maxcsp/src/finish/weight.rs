//! The integers that the solvers count in.

use std::fmt::Debug;
use std::ops::{Add, AddAssign, BitAnd, BitXor, Mul, Neg, Not, Shr, Sub, SubAssign};

/// A signed integer. A formula gets the narrowest that is safe, since a vector holds more of those.
pub(super) trait Weight:
    Copy
    + Debug
    + Default
    + Ord
    + Send
    + Sync
    + From<i16>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
    + Shr<u32, Output = Self>
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + AddAssign
    + SubAssign
{
    const ZERO: Self;
    const ONE: Self;
    const MAX: Self;
    /// The greatest total weight of a formula that this type can serve. No value that a solver
    /// forms passes 1,024 times the total; the greatest is in the mean slope of `exact::bound`.
    const CAPACITY: u128;

    /// `weight` must be within the capacity.
    fn from_u64(weight: u64) -> Self;
    /// Rounds towards zero, and saturates.
    fn from_f64(value: f64) -> Self;
    fn to_f64(self) -> f64;
    fn abs(self) -> Self;
}

macro_rules! weights {
    ($($integer:ty),*) => {$(
        impl Weight for $integer {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const MAX: Self = Self::MAX;
            const CAPACITY: u128 = Self::MAX as u128 / 1024;

            #[inline(always)]
            fn from_u64(weight: u64) -> Self {
                weight as Self
            }

            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline(always)]
            fn abs(self) -> Self {
                self.abs()
            }
        }
    )*};
}

weights!(i32, i64, i128);
