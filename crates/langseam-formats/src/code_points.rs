//! Turns byte offsets into code points.

use wide::i8x16;

/// The bytes in a block: one for each bit of a mask.
const BLOCK: usize = 64;

/// How many blocks are counted at a time. More take fewer branches, and longer to set up for a short text.
const BLOCKS: usize = 8;

/// Turns rising byte offsets of a piece into code points of its document.
pub struct CodePoints<'a> {
    text: &'a [u8],
    /// How many bytes have been counted, and the code points up to there.
    counted: usize,
    total: u64,
    /// For each of the last blocks: the code points before it, and a bit for each byte that starts one.
    blocks: [(u64, u64); BLOCKS],
}

impl<'a> CodePoints<'a> {
    /// For a piece that `offset` code points precede.
    #[inline]
    pub fn new(text: &'a str, offset: u64) -> Self {
        Self { text: text.as_bytes(), counted: 0, total: offset, blocks: [(0, 0); BLOCKS] }
    }

    /// The code point at a byte offset, which is no lower than the last.
    #[inline(always)]
    pub fn at(&mut self, byte: usize) -> u64 {
        while byte >= self.counted {
            self.count_on();
        }
        let (before, starts) = self.blocks[byte / BLOCK % BLOCKS];
        before + u64::from((starts & ((1 << (byte % BLOCK)) - 1)).count_ones())
    }

    fn count_on(&mut self) {
        let mut rest = &self.text[self.counted..];
        self.counted += BLOCKS * BLOCK;
        for block in &mut self.blocks {
            let Some((bytes, later)) = rest.split_first_chunk() else {
                let mut padded = [0; BLOCK];
                padded[..rest.len()].copy_from_slice(rest);
                *block = (self.total, starts(&padded));
                return;
            };
            (*block, rest) = ((self.total, starts(bytes)), later);
            self.total += u64::from(block.1.count_ones());
        }
    }
}

#[inline(always)]
fn starts(bytes: &[u8; BLOCK]) -> u64 {
    // As signed numbers, the bytes that continue a character are the lowest.
    let test = |bytes: &[u8; 16]| i8x16::from_array(bytes.map(u8::cast_signed)).simd_gt(i8x16::splat(-0x41));
    bytes.as_chunks().0.iter().rev().fold(0, |mask, bytes| mask << 16 | u64::from(test(bytes).to_bitmask()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_are_those_of_counting_characters() {
        for (letters, step) in [("a", 1), ("😀", 1), ("aя中😀 ", 1), ("aя中😀 ", 150)] {
            for length in 0..600 {
                let text: String = letters.chars().cycle().take(length).collect();
                let mut points = CodePoints::new(&text, 7);
                let found = text.char_indices().step_by(step).map(|(byte, _)| points.at(byte));
                assert!(found.eq((7..7 + length as u64).step_by(step)));
                assert_eq!(points.at(text.len()), 7 + length as u64);
            }
        }
    }
}
