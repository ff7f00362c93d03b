//! Vectors of weights, and the choice of instructions for them at run time.
//!
//! There is one source for every processor: [`Lanes`] is an array whose operations the compiler
//! turns into vector instructions, and [`Instructions::run`] has it compiled once for each set.
//! Only inlined code gets the wider set, so all that a kernel calls is `#[inline(always)]`.

use std::ops::{Add, BitAnd, BitXor, Mul, Shr, Sub};

use super::weight::Weight;

/// The variables whose assignments lie side by side in one [`Lanes`].
pub(super) const LANE_VARIABLES: usize = 4;
pub(super) const LANES: usize = 1 << LANE_VARIABLES;

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Instructions(Set);

#[derive(Clone, Copy, Debug)]
enum Set {
    /// What every processor of the architecture has: SSE2 on x86-64, and Neon on 64-bit Arm.
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

impl Instructions {
    /// Every set that can run here, the widest last.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let sets = [
            Some(Set::Baseline),
            #[cfg(target_arch = "x86_64")]
            (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"))
                .then_some(Set::Avx2),
        ];
        sets.into_iter().flatten().map(Self)
    }

    pub(super) fn widest() -> Self {
        Self::available().last().unwrap_or(Self(Set::Baseline))
    }

    /// Calls `kernel`, compiled for this set.
    #[allow(unsafe_code)]
    pub(super) fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        match self.0 {
            Set::Baseline => kernel(),
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => {
                #[target_feature(enable = "avx2,popcnt")]
                fn with_avx2<T>(kernel: impl FnOnce() -> T) -> T {
                    kernel()
                }
                // SAFETY: only `available` makes this variant, and only if the processor has both.
                unsafe { with_avx2(kernel) }
            }
        }
    }
}

/// One value for each assignment of four variables: bit v of a lane's index is variable v.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Lanes<W>(pub(super) [W; LANES]);

impl<W: Weight> Lanes<W> {
    #[inline(always)]
    pub(super) fn splat(value: W) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub(super) fn from_fn(value: impl Fn(usize) -> W) -> Self {
        let mut lanes = Self::splat(W::ZERO);
        for lane in 0..LANES {
            lanes.0[lane] = value(lane);
        }
        lanes
    }

    #[inline(always)]
    pub(super) fn min(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane].min(other.0[lane]))
    }

    #[inline(always)]
    pub(super) fn abs(self) -> Self {
        Self::from_fn(|lane| self.0[lane].abs())
    }

    /// All ones in the lanes where it is at most `other`, and 0 elsewhere.
    #[inline(always)]
    pub(super) fn at_most(self, other: Self) -> Self {
        Self::from_fn(|lane| if self.0[lane] <= other.0[lane] { !W::ZERO } else { W::ZERO })
    }

    /// The least of its values.
    #[inline(always)]
    pub(super) fn least(self) -> W {
        self.0.iter().fold(W::MAX, |least, &value| least.min(value))
    }
}

macro_rules! lanewise {
    ($($operator:ident::$method:ident),*) => {$(
        impl<W: Weight> $operator for Lanes<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|lane| self.0[lane].$method(other.0[lane]))
            }
        }
    )*};
}

lanewise!(Add::add, Sub::sub, Mul::mul, BitAnd::bitand, BitXor::bitxor);

impl<W: Weight> Shr<u32> for Lanes<W> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self::from_fn(|lane| self.0[lane] >> bits)
    }
}

/// Adds one table to another.
#[inline(always)]
pub(super) fn add<W: Weight>(sums: &mut [Lanes<W>], terms: &[Lanes<W>]) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum = *sum + term;
    }
}

/// The least value in `table`.
#[inline(always)]
pub(super) fn least<W: Weight>(table: &[Lanes<W>]) -> W {
    let mut least = Lanes::splat(W::MAX);
    for &lanes in table {
        least = least.min(lanes);
    }
    least.least()
}

/// The first assignment at which `table` has `value`, which it must hold.
pub(super) fn position<W: Weight>(table: &[Lanes<W>], value: W) -> u64 {
    table.iter().flat_map(|lanes| &lanes.0).take_while(|&&other| other != value).count() as u64
}
