//! Lists the indices that pass a test, 64 at a time and without a branch for each.

use std::ops::Range;

use crate::block::{BLOCK, Block};

/// For each byte, the places of its set bits.
static BITS: [[u32; 8]; 256] = {
    let (mut bits, mut byte) = ([[0; 8]; 256], 0);
    while byte < 256 {
        let (mut rest, mut count) = (byte as u32, 0);
        while rest != 0 {
            bits[byte][count] = rest.trailing_zeros();
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        byte += 1;
    }
    bits
};

/// Writes `first` plus the place of each set bit to `room`, which holds a block, and returns how many there are.
#[inline(always)]
pub(crate) fn list_bits(mask: u64, first: u32, room: &mut [u32]) -> usize {
    let (room, mut count) = (&mut room[..BLOCK], 0);
    for (index, byte) in (0..).zip(mask.to_le_bytes()) {
        let mut places = BITS[usize::from(byte)];
        for place in &mut places {
            *place += first + 8 * index;
        }
        room[count..][..8].copy_from_slice(&places);
        count += byte.count_ones() as usize;
    }
    count
}

/// A bit for each of at most a block of tests, the first one's lowest.
#[inline(always)]
pub(crate) fn mask(tests: impl Iterator<Item = bool>) -> u64 {
    let mut passed = [0; BLOCK];
    for (byte, test) in passed.iter_mut().zip(tests) {
        *byte = test.into();
    }
    Block::new(&passed).equal(1)
}

/// A list of indices, with spare capacity for one more block.
#[derive(Debug, Default)]
pub(crate) struct Indices {
    room: Vec<u32>,
    len: usize,
}

impl Indices {
    #[inline(always)]
    pub(crate) fn all(&self) -> &[u32] {
        &self.room[..self.len]
    }

    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    /// Appends `first` plus the place of each set bit.
    #[inline(always)]
    pub(crate) fn push(&mut self, first: usize, mask: u64) {
        if self.room.len() < self.len + BLOCK {
            self.room.resize(2 * self.len + BLOCK, 0);
        }
        self.len += list_bits(mask, first as u32, &mut self.room[self.len..]);
    }

    /// Replaces them with the indices below `count` that pass a test. `tests` evaluates it for a range of indices.
    #[inline(always)]
    pub(crate) fn find<I: Iterator<Item = bool>>(&mut self, count: usize, tests: impl Fn(Range<usize>) -> I) {
        self.clear();
        for first in (0..count).step_by(BLOCK) {
            self.push(first, mask(tests(first..count.min(first + BLOCK))));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn they_are_those_of_a_plain_filter(text in "(a{0,70}|b{0,70}|[ab]{0,70}){0,5}") {
            let mut places = Indices::default();
            places.push(7, u64::MAX);
            places.find(text.len(), |range| text.as_bytes()[range].iter().map(|&byte| byte == b'a'));
            let expected = text.match_indices('a').map(|(at, _)| at as u32);
            prop_assert_eq!(places.all(), expected.collect::<Vec<_>>());
        }
    }
}
