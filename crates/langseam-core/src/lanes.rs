//! Sixteen numbers worked on at once.
//!
//! These are plain loops that the compiler turns into the vector instructions of the function they are
//! inlined in; [`vectorised!`] compiles that function for several processors and picks one at run time.
//! Nothing here fuses or reorders arithmetic, so every processor gives the same bits.

use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Sub};

pub(crate) const WIDTH: usize = 16;

/// Compiles a function once for each width of vector.
macro_rules! vectorised {
    ($function:item) => {
        #[multiversion::multiversion(targets(
            "x86_64+avx512f+avx512bw+avx512dq+avx512vl+bmi1+bmi2+popcnt",
            "x86_64+avx2+bmi1+bmi2+popcnt"
        ))]
        $function
    };
}
pub(crate) use vectorised;

/// Starts to fetch an item that will be needed soon. A place past the end does nothing.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], at: usize) {
    let _item = items.get(at);
    #[cfg(target_arch = "x86_64")]
    _item.inspect(|&item| safe_arch::prefetch_t0(item));
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Lanes(pub(crate) [f32; WIDTH]);

impl Lanes {
    pub(crate) const ZERO: Self = Self([0.0; WIDTH]);
    pub(crate) const ONE: Self = Self([1.0; WIDTH]);

    #[inline(always)]
    pub(crate) fn splat(value: f32) -> Self {
        Self([value; WIDTH])
    }

    #[inline(always)]
    pub(crate) fn from_fn(mut value: impl FnMut(usize) -> f32) -> Self {
        let mut lanes = Self::ZERO;
        for lane in 0..WIDTH {
            lanes.0[lane] = value(lane);
        }
        lanes
    }

    /// `yes` in the lanes where `self` is at least `threshold`, else `no`.
    #[inline(always)]
    pub(crate) fn at_least(self, threshold: f32, yes: Self, no: Self) -> Self {
        Self::from_fn(|lane| {
            std::hint::select_unpredictable(self.0[lane] >= threshold, yes.0[lane], no.0[lane])
        })
    }

    /// `yes` in the lanes where `self` has these bits, else `no`.
    #[inline(always)]
    pub(crate) fn with_bits(self, bits: u32, yes: Self, no: Self) -> Self {
        Self::from_fn(|lane| {
            std::hint::select_unpredictable(self.0[lane].to_bits() == bits, yes.0[lane], no.0[lane])
        })
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self::from_fn(|lane| if self.0[lane] > other.0[lane] { self.0[lane] } else { other.0[lane] })
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        Self::from_fn(|lane| if self.0[lane] < other.0[lane] { self.0[lane] } else { other.0[lane] })
    }

    #[inline(always)]
    pub(crate) fn sqrt(self) -> Self {
        Self::from_fn(|lane| self.0[lane].sqrt())
    }

    #[inline(always)]
    pub(crate) fn ln(self) -> Self {
        Self::from_fn(|lane| ln(self.0[lane]))
    }

    #[inline(always)]
    pub(crate) fn exp(self) -> Self {
        Self::from_fn(|lane| exp(self.0[lane]))
    }

    #[inline(always)]
    pub(crate) fn powf(self, power: f32) -> Self {
        (self.ln() * power).exp()
    }

    #[inline(always)]
    pub(crate) fn sum(self) -> f32 {
        self.0.iter().sum()
    }

    /// The sum of several, lane by lane.
    #[inline(always)]
    pub(crate) fn total(all: &[Self]) -> Self {
        let mut total = Self::ZERO;
        for &lanes in all {
            total += lanes;
        }
        total
    }

    /// Scales several so that they add up to one in each lane.
    #[inline(always)]
    pub(crate) fn normalise(all: &mut [Self]) {
        let scale = Self::ONE / Self::total(all);
        for lanes in all {
            *lanes *= scale;
        }
    }

    /// Turns log scores into probabilities in each lane, and returns the logarithm of the sum that they had.
    #[inline(always)]
    pub(crate) fn softmax(all: &mut [Self]) -> Self {
        let mut best = all[0];
        for &lanes in all.iter() {
            best = best.max(lanes);
        }
        for lanes in all.iter_mut() {
            *lanes = (*lanes - best).exp();
        }
        let total = Self::total(all);
        Self::normalise(all);
        best + total.ln()
    }
}

/// The natural logarithm of a positive number, to about six digits; zero gives -88.
#[inline(always)]
pub(crate) fn ln(x: f32) -> f32 {
    // x = 2^exponent * m with m between the square roots of 1/2 and 2, and ln m = 2 atanh((m - 1) / (m + 1)).
    let exponent = (x.to_bits() as i32).wrapping_sub(std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let m = f32::from_bits((x.to_bits() as i32).wrapping_sub(exponent << 23) as u32);
    let z = (m - 1.0) / (m + 1.0);
    let square = z * z;
    exponent as f32 * std::f32::consts::LN_2
        + z * (2.0 + square * (2.0 / 3.0 + square * (0.4 + square * 0.3)))
}

/// The exponential, to about five digits. It stays within e^±40, so that a product of two is never one of
/// the subnormal numbers that processors are slow at.
#[inline(always)]
pub(crate) fn exp(x: f32) -> f32 {
    // Adding this leaves the nearest whole number in the lowest bits.
    const ROUND: f32 = 12_582_912.0;
    let x = if x > -40.0 { x } else { -40.0 };
    let x = if x < 40.0 { x } else { 40.0 };
    let shifted = x * std::f32::consts::LOG2_E + ROUND;
    let r = x - (shifted - ROUND) * std::f32::consts::LN_2;
    let series = 1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0)))));
    f32::from_bits(series.to_bits().wrapping_add(shifted.to_bits() << 23))
}

macro_rules! operator {
    ($name:ident, $method:ident, $sign:tt) => {
        impl $name for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|lane| self.0[lane] $sign other.0[lane])
            }
        }
        impl $name<f32> for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                Self::from_fn(|lane| self.0[lane] $sign other)
            }
        }
    };
}
operator!(Add, add, +);
operator!(Sub, sub, -);
operator!(Mul, mul, *);
operator!(Div, div, /);

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl MulAssign for Lanes {
    #[inline(always)]
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn logarithm_and_exponential_match_the_standard_ones(x in -40f32..40.0) {
            prop_assert!((super::exp(x) / x.exp() - 1.0).abs() < 1e-5);
            prop_assert!((super::ln(x.exp()) - x).abs() < 1e-5);
        }
    }
}
