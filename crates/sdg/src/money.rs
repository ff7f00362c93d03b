//! Money, as a whole number of billionths.

use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};
use std::str::FromStr;

use gamehall_game::Score;
use serde::{Deserialize, Serialize};

const PLACES: i64 = 9;

/// A price, a quality or a balance, in units of 10^-9.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Money(i64);

impl Money {
    /// Nothing.
    pub const ZERO: Self = Self(0);
    /// The highest price, and the highest quality.
    pub const ONE: Self = Self(1_000_000_000);

    /// A number of billionths.
    pub const fn from_units(units: i64) -> Self {
        Self(units)
    }

    /// The exact value, in billionths.
    pub const fn units(self) -> i64 {
        self.0
    }

    /// `part / whole`, rounded down, as a quality is.
    ///
    /// # Panics
    /// If `whole` is 0, or `part` is above 10^29.
    pub fn share(part: u128, whole: u128) -> Self {
        let units = part.checked_mul(Self::ONE.0 as u128).expect("the part is below 10^29") / whole;
        Self(i64::try_from(units).unwrap_or(i64::MAX))
    }

    /// The amount nearest to `value`. For players: the rules use no floats.
    pub fn nearest(value: f64) -> Self {
        Self((value * Self::ONE.0 as f64).round_ties_even() as i64)
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }
}

impl From<Money> for Score {
    fn from(money: Money) -> Self {
        Self::from_billionths(money.0.into())
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Money {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Score::from(*self).fmt(f)
    }
}

impl fmt::Debug for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why some text is not an amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoneyError {
    /// It is in neither decimal nor exponent form.
    #[error("it is not a decimal number")]
    NotANumber,
    /// No account can hold it.
    #[error("it is far too large")]
    TooLarge,
}

/// Reads any decimal or exponent form exactly, and rounds to the nearest unit, a half to the even.
impl FromStr for Money {
    type Err = ParseMoneyError;

    fn from_str(text: &str) -> Result<Self, ParseMoneyError> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let ((sign, mantissa), (exponent_sign, exponent)) = (signed(mantissa), signed(exponent));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = whole.bytes().chain(fraction.bytes());
        if whole.len() + fraction.len() == 0
            || exponent.is_empty()
            || !digits.clone().chain(exponent.bytes()).all(|byte| byte.is_ascii_digit())
        {
            return Err(ParseMoneyError::NotANumber);
        }
        let exponent = exponent_sign * i64::from(exponent.parse().unwrap_or(u32::MAX));
        // How many digits stand before the point, once the amount is written in units.
        let kept = whole.len() as i64 + exponent + PLACES;
        let units = round(digits.map(|byte| i64::from(byte - b'0')), kept);
        units.map(|units| Self(sign * units)).ok_or(ParseMoneyError::TooLarge)
    }
}

fn signed(text: &str) -> (i64, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// The number made of the first `kept` digits, padded with zeros and rounded by the rest.
fn round(mut digits: impl Iterator<Item = i64>, kept: i64) -> Option<i64> {
    let mut units = 0_i64;
    for _ in 0..kept {
        match digits.next() {
            None if units == 0 => return Some(0),
            digit => units = units.checked_mul(10)?.checked_add(digit.unwrap_or(0))?,
        }
    }
    let next = if kept < 0 { 0 } else { digits.next().unwrap_or(0) };
    let up = next > 5 || next == 5 && (units % 2 == 1 || digits.any(|digit| digit > 0));
    units.checked_add(up.into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_form_is_rounded_to_the_nearest_unit_and_a_half_to_the_even() {
        let cases = [
            ("0.44000000000000006", 440_000_000),
            ("0.43999999999999995", 440_000_000),
            ("4.4E-1", 440_000_000),
            ("+.5", 500_000_000),
            ("1.", 1_000_000_000),
            ("0.001e+3", 1_000_000_000),
            ("0.0000000005", 0),
            ("0.00000000050001", 1),
            ("0.0000000015", 2),
            ("25e-10", 2),
            ("9e-11", 0),
            ("-0.0000000004", 0),
            ("-0.0000000015", -2),
            ("1.0000000005", 1_000_000_000),
            ("1e-99999999999999999999", 0),
            ("0e99999999999999999999", 0),
        ];
        for (text, units) in cases {
            assert_eq!(text.parse(), Ok(Money(units)), "{text}");
        }
    }

    #[test]
    fn what_is_no_amount_is_refused() {
        for text in ["", ".", "-", "e1", "1e", "NaN", "inf", "0,5", "0x1", "--1", "1.2.3", "٣"] {
            assert_eq!(text.parse::<Money>(), Err(ParseMoneyError::NotANumber), "{text}");
        }
        for text in ["1e10", "-1e400", "1e99999999999999999999", "9223372036.8547758075"] {
            assert_eq!(text.parse::<Money>(), Err(ParseMoneyError::TooLarge), "{text}");
        }
    }

    #[test]
    fn a_quality_is_rounded_down() {
        assert_eq!(Money::share(2, 3).to_string(), "0.666666666");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn what_is_written_reads_back(units in -i64::MAX..) {
            prop_assert_eq!(Money(units).to_string().parse(), Ok(Money(units)));
            prop_assert_eq!(format!("{units}e-9").parse(), Ok(Money(units)));
        }
    }
}
