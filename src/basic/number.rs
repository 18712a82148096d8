//! Five-byte numbers.
//!
//! A float is an exponent plus 128, then a 32-bit mantissa in [0.5, 1) whose top bit holds the sign.
//! The TS2068 also has a form for small integers: 0, a sign byte, two bytes of value, 0.
//!
//! The ROMs turn digits into a float with their own arithmetic, which does not always round to the
//! nearest. Programs compare such numbers, so [`Number::literal`] takes the same steps.

use std::fmt;

use crate::model::Family;

const BIAS: i32 = 128;
const TOP_BIT: u32 = 1 << 31;
const LARGEST_SMALL_INTEGER: f64 = 65535.0;

/// A number as a machine stores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Number(pub [u8; 5]);

impl Number {
    pub const SIZE: usize = 5;

    /// The nearest number to `value`, unless it is too large.
    pub fn from_f64(family: Family, value: f64) -> Option<Self> {
        if family == Family::Ts2068 && value.fract() == 0.0 && value.abs() <= LARGEST_SMALL_INTEGER
        {
            let [low, high, sign, _] = (value as i32).to_le_bytes();
            return Some(Self([0, sign, low, high, 0]));
        }
        let mut number = Float::nearest(value.abs())?.packed();
        if value < 0.0 && number != Self::default() {
            number.0[1] |= 0x80;
        }
        Some(number)
    }

    pub fn to_f64(self) -> f64 {
        match self.0 {
            [0, sign, low, high, _] => f64::from(i32::from_le_bytes([low, high, sign, sign])),
            [exponent, mantissa @ ..] => {
                let mantissa = u32::from_be_bytes(mantissa);
                let size =
                    f64::from(mantissa | TOP_BIT) * 2f64.powi(i32::from(exponent) - BIAS - 32);
                if mantissa & TOP_BIT == 0 { size } else { -size }
            }
        }
    }

    /// What the original ROM stores for `whole.fraction` times ten to the `exponent`, given as the
    /// values of the digits. `None` if the ROM finds it too large.
    pub fn literal(family: Family, whole: &[u8], fraction: &[u8], exponent: i32) -> Option<Self> {
        let ten = Float::whole(10);
        let mut value = Float::ZERO;
        for &digit in whole {
            value = value.times(ten)?.plus(Float::whole(digit.into()))?;
        }
        let mut place = Float::whole(1);
        for &digit in fraction {
            place = place.over(ten, family)?;
            value = value.plus(Float::whole(digit.into()).times(place)?)?;
        }
        for factor in Float::powers_of_ten(family, exponent.unsigned_abs()) {
            value = if exponent < 0 {
                value.over(factor?, family)?
            } else {
                value.times(factor?)?
            };
        }
        // Whole-number arithmetic keeps the small form, and any other step loses it for good.
        let is_whole = exponent >= 0 && fraction.iter().all(|&digit| digit == 0);
        if is_whole {
            Self::from_f64(family, value.packed().to_f64())
        } else {
            Some(value.packed())
        }
    }
}

/// The fewest digits that [`Number::from_f64`] turns back into the same value.
impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exact = self.to_f64();
        let same =
            |short: &f64| Self::from_f64(Family::Zx81, *short).map(Self::to_f64) == Some(exact);
        let value = (0..12)
            .filter_map(|places| format!("{exact:.places$e}").parse().ok())
            .find(same)
            .unwrap_or(exact);
        if value == 0.0 || (1e-5..1e13).contains(&value.abs()) {
            write!(formatter, "{value}")
        } else {
            write!(formatter, "{value:E}")
        }
    }
}

/// `mantissa` times two to the `exponent`, never negative. Operations give `None` on overflow.
#[derive(Clone, Copy)]
struct Float {
    mantissa: u32,
    exponent: i32,
}

impl Float {
    const ZERO: Self = Self {
        mantissa: 0,
        exponent: -BIAS - 32,
    };

    fn whole(value: u32) -> Self {
        Self::rounded(value.into(), 0).unwrap_or(Self::ZERO)
    }

    fn nearest(value: f64) -> Option<Self> {
        const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
        let bits = value.to_bits();
        let mantissa = bits & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS;
        let exponent = (bits >> FRACTION_BITS) as i32 - (f64::MAX_EXP - 1) - FRACTION_BITS as i32;
        Self::rounded(mantissa.into(), exponent)
    }

    /// Brings a mantissa to 32 bits, rounding half up.
    fn rounded(mantissa: u128, exponent: i32) -> Option<Self> {
        let Some(top) = mantissa.checked_ilog2() else {
            return Some(Self::ZERO);
        };
        let excess = top as i32 - 31;
        if excess > 0 {
            return Self::rounded(shifted_down(mantissa, excess), exponent + excess);
        }
        let float = Self {
            mantissa: (mantissa << -excess) as u32,
            exponent: exponent + excess,
        };
        match float.exponent_byte() {
            ..0 => Some(Self::ZERO),
            0 => Some(Self {
                mantissa: TOP_BIT,
                exponent: float.exponent + 1,
            }),
            1..=255 => Some(float),
            _ => None,
        }
    }

    fn exponent_byte(self) -> i32 {
        self.exponent + 32 + BIAS
    }

    fn packed(self) -> Number {
        let mut bytes = [self.exponent_byte() as u8; Number::SIZE];
        bytes[1..].copy_from_slice(&(self.mantissa & !TOP_BIT).to_be_bytes());
        Number(bytes)
    }

    fn plus(self, other: Self) -> Option<Self> {
        let (large, small) = if self.exponent < other.exponent {
            (other, self)
        } else {
            (self, other)
        };
        let aligned = shifted_down(small.mantissa.into(), large.exponent - small.exponent);
        Self::rounded(u128::from(large.mantissa) + aligned, large.exponent)
    }

    fn times(self, other: Self) -> Option<Self> {
        let product = u128::from(self.mantissa) * u128::from(other.mantissa);
        Self::rounded(product, self.exponent + other.exponent)
    }

    fn over(self, divisor: Self, family: Family) -> Option<Self> {
        // The ZX81 works out one bit too few, so it cannot round a quotient that is below 1.
        let bits = if family == Family::Zx81 { 32 } else { 33 };
        let quotient = (u128::from(self.mantissa) << bits) / u128::from(divisor.mantissa);
        Self::rounded(quotient, self.exponent - divisor.exponent - bits)
    }

    /// The factors by which the ROM applies a decimal exponent, in its order.
    fn powers_of_ten(family: Family, power: u32) -> Vec<Option<Self>> {
        let ten = Some(Self::whole(10));
        match family {
            Family::Zx81 => {
                let mut factors = vec![Some(Self::whole(10_000_000)); power as usize / 7];
                factors.extend(vec![ten; power as usize % 7]);
                factors
            }
            Family::Ts2068 => {
                std::iter::successors(Some(ten), |&last| Some(last.and_then(|x| x.times(x))))
                    .zip(0..u32::BITS)
                    .filter_map(|(square, bit)| (power >> bit & 1 == 1).then_some(square))
                    .collect()
            }
        }
    }
}

/// Drops `places` bits, rounding half up.
fn shifted_down(value: u128, places: i32) -> u128 {
    ((value << 1).checked_shr(places as u32).unwrap_or(0) + 1) >> 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_round_as_the_roms_do() {
        let stored = |family, whole, fraction, exponent| {
            Number::literal(family, whole, fraction, exponent).map(|n| n.0)
        };
        assert_eq!(
            stored(Family::Zx81, &[1, 5, 6], &[], 0),
            Some([0x88, 0x1C, 0, 0, 0])
        );
        assert_eq!(
            stored(Family::Zx81, &[], &[5], 0),
            Some([0x7F, 0x7F, 0xFF, 0xFF, 0xFF])
        );
        assert_eq!(
            stored(Family::Zx81, &[0], &[1], 0),
            Some([0x7D, 0x4C, 0xCC, 0xCC, 0xCC])
        );
        assert_eq!(
            stored(Family::Zx81, &[5], &[], -1),
            Some([0x80, 0, 0, 0, 0])
        );
        assert_eq!(stored(Family::Zx81, &[0], &[], 0), Some([0; 5]));
        assert_eq!(stored(Family::Zx81, &[2], &[], 38), None);
        assert_eq!(
            stored(Family::Ts2068, &[1], &[5], 1),
            Some([0x84, 0x70, 0, 0, 0])
        );
        assert_eq!(
            stored(Family::Ts2068, &[], &[5], 0),
            Some([0x80, 0, 0, 0, 0])
        );
        assert_eq!(
            stored(Family::Ts2068, &[0], &[1], 0),
            Some([0x7D, 0x4C, 0xCC, 0xCC, 0xCD])
        );
        assert_eq!(
            stored(Family::Ts2068, &[2, 5, 8], &[], 0),
            Some([0, 0, 2, 1, 0])
        );
        assert_eq!(
            stored(Family::Ts2068, &[6, 5, 5, 3, 6], &[], 0),
            Some([0x91, 0, 0, 0, 0])
        );
    }

    #[test]
    fn values_print_with_the_digits_they_were_given() {
        for family in [Family::Zx81, Family::Ts2068] {
            for text in [
                "0",
                "-1",
                "0.1",
                "-65535",
                "4294967295",
                "1.5E38",
                "-2.5E-9",
            ] {
                let number = Number::from_f64(family, text.parse().unwrap()).unwrap();
                assert_eq!(number.to_string(), text);
            }
        }
    }
}
