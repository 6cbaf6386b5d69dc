//! Sixty-four bytes, compared at once into a bit mask.

use wide::u8x16;

/// The bytes in a block: one for each bit of a mask.
pub(crate) const BLOCK: usize = 64;

pub(crate) struct Block([u8x16; 4]);

impl Block {
    #[inline(always)]
    pub(crate) fn new(bytes: &[u8; BLOCK]) -> Self {
        Self(std::array::from_fn(|lane| u8x16::from_array(bytes.as_chunks().0[lane])))
    }

    /// A bit for each byte from `low` to `high`, the first byte's lowest.
    #[inline(always)]
    pub(crate) fn between(&self, low: u8, high: u8) -> u64 {
        self.mask(|bytes| {
            let above = bytes - u8x16::splat(low);
            above.min(u8x16::splat(high - low)).simd_eq(above)
        })
    }

    #[inline(always)]
    pub(crate) fn equal(&self, byte: u8) -> u64 {
        self.mask(|bytes| bytes.simd_eq(u8x16::splat(byte)))
    }

    #[inline(always)]
    pub(crate) fn mask(&self, test: impl Fn(u8x16) -> u8x16) -> u64 {
        self.0.iter().rev().fold(0, |mask, &bytes| mask << 16 | u64::from(test(bytes).to_bitmask()))
    }
}
