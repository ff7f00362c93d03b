//! Seeded chance. Stored matches depend on every number drawn here, so golden tests pin them.

use std::fmt;
use std::str::FromStr;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// 256 bits from which all chance follows. Written as 64 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seed(pub [u8; 32]);

impl Seed {
    /// An independent seed for one purpose. It reveals nothing about `self`.
    #[must_use]
    pub fn derive(&self, purpose: &str, detail: impl AsRef<[u8]>) -> Self {
        let hash = Sha256::new().chain_update(self.0).chain_update(purpose).chain_update([0]);
        Self(hash.chain_update(detail).finalize().into())
    }

    /// The seed for the `index`th of several things with one purpose.
    #[must_use]
    pub fn nth(&self, purpose: &str, index: u64) -> Self {
        self.derive(purpose, index.to_le_bytes())
    }

    /// 63 of its bits, which fit a signed integer in any language.
    pub fn short(&self) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|index| self.0[index])) >> 1
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self([0; 32]).nth("number", number)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl FromStr for Seed {
    type Err = hex::FromHexError;

    fn from_str(digits: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(digits).map(Self)
    }
}

/// A stream of random numbers (ChaCha8) that repeats from its seed on every machine.
#[derive(Clone, Debug)]
pub struct Chance(ChaCha8Rng);

impl Chance {
    /// The stream that follows from `seed`.
    pub fn new(seed: impl Into<Seed>) -> Self {
        Self(ChaCha8Rng::from_seed(seed.into().0))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number in `0..bound`, by Lemire's multiplication with rejection.
    ///
    /// # Panics
    /// If `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        assert!(bound > 0, "no number is below 0");
        loop {
            let product = u128::from(self.bits()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// A uniform index into `len` things.
    #[inline]
    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    /// A uniform number in `[0, 1)`. For players: the rules use no floats.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_are_pinned() {
        assert_eq!(
            Seed::from(7).to_string(),
            "57da9f38acd108f045bdc266b828950015c2ff5229f68b1424278f94862564e7"
        );
        assert_eq!(Seed::from(7).to_string().parse(), Ok(Seed::from(7)));
    }

    #[test]
    fn draws_are_pinned() {
        let mut chance = Chance::new(7);
        let mut cards = [1, 2, 3, 4, 5];
        chance.shuffle(&mut cards);
        let draws = [3, 41, 1000, u64::MAX / 3 * 2].map(|bound| chance.below(bound));
        assert_eq!((cards, draws), ([1, 5, 4, 3, 2], [1, 40, 452, 1925085787268618930]));
    }
}
