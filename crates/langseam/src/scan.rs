//! Finds the white space and line ends of a text, 64 bytes at a time.
//!
//! The vectors are 16 bytes wide, which every x86-64 and ARM64 processor has, so nothing is chosen at run
//! time; `wide` falls back to plain code elsewhere.

use std::ops::Range;

use wide::u8x16;

/// The bytes in a block: one for each bit of a mask.
pub(crate) const BLOCK: usize = 64;

/// A run of bytes above 0x20.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Chunk {
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// Whether a line ends in the gap before it.
    pub(crate) after_line_end: bool,
}

impl Chunk {
    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Appends the chunks of `text`, which is shorter than 4 GB, to `out`.
pub(crate) fn chunks(text: &str, out: &mut Vec<Chunk>) {
    // Edges are written in whole batches, needed or not, so that their number seldom costs a branch.
    const BATCH: usize = 16;
    const ROOM: usize = 128;
    assert!(u32::try_from(text.len() + BLOCK).is_ok(), "text too long to scan");
    let mut found = [Chunk::default(); ROOM];
    let (mut started, mut ended) = (0, 0);
    let mut edges = Edges::default();
    for (at, block) in blocks(text) {
        let Masks { mut starts, mut ends, line_starts } = edges.of(&block);
        let (start_count, end_count) = (starts.count_ones() as usize, ends.count_ones() as usize);
        let mut write = |batch: usize| {
            for chunk in &mut found[started + batch..][..BATCH] {
                let bit = take_lowest(&mut starts);
                (chunk.start, chunk.after_line_end) = (at as u32 + bit, line_starts >> bit & 1 == 1);
            }
            for chunk in &mut found[ended + batch..][..BATCH] {
                chunk.end = at as u32 + take_lowest(&mut ends);
            }
        };
        write(0);
        if start_count.max(end_count) > BATCH {
            write(BATCH);
        }
        (started, ended) = (started + start_count, ended + end_count);
        if started > ROOM - 2 * BATCH - 1 {
            out.extend_from_slice(&found[..ended]);
            found[0] = found[ended];
            (started, ended) = (started - ended, 0);
        }
    }
    out.extend_from_slice(&found[..ended]);
}

/// The offset just after line end number `count`, from 1. A line ends at LF, CRLF or a lone CR; a CR that is
/// the last byte may yet prove to be half of a CRLF, so it does not count.
pub(crate) fn after_lines(text: &str, mut count: u32) -> Option<usize> {
    let mut pending_return = 0;
    for (at, block) in blocks(text) {
        let (feeds, returns) = (block.equal(b'\n'), block.equal(b'\r'));
        // A lone CR is marked at the byte after it.
        let lone = (returns << 1 | pending_return) & !feeds;
        pending_return = returns >> 63;
        let mut ends = feeds | lone;
        if ends.count_ones() < count {
            count -= ends.count_ones();
            continue;
        }
        (1..count).for_each(|_| ends &= ends - 1);
        let bit = ends.trailing_zeros();
        let mark = at + bit as usize;
        return (mark < text.len()).then_some(mark + (feeds >> bit & 1) as usize);
    }
    None
}

/// The blocks of a text with their offsets. The last one ends in at least one added space.
#[inline]
pub(crate) fn blocks(text: &str) -> impl Iterator<Item = (usize, Block)> {
    let bytes = text.as_bytes();
    (0..=bytes.len() / BLOCK).map(move |index| {
        let rest = &bytes[index * BLOCK..];
        let block = rest.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [b' '; BLOCK];
            padded[..rest.len()].copy_from_slice(rest);
            padded
        });
        (index * BLOCK, Block(std::array::from_fn(|lane| u8x16::from_array(block.as_chunks().0[lane]))))
    })
}

pub(crate) struct Block([u8x16; 4]);

impl Block {
    /// A bit for each byte from `low` to `high`, the first byte's lowest.
    #[inline]
    pub(crate) fn between(&self, low: u8, high: u8) -> u64 {
        self.mask(|bytes| {
            let above = bytes - u8x16::splat(low);
            above.min(u8x16::splat(high - low)).simd_eq(above)
        })
    }

    #[inline]
    fn equal(&self, byte: u8) -> u64 {
        self.mask(|bytes| bytes.simd_eq(u8x16::splat(byte)))
    }

    #[inline]
    fn mask(&self, test: impl Fn(u8x16) -> u8x16) -> u64 {
        self.0.iter().rev().fold(0, |mask, &bytes| mask << 16 | u64::from(test(bytes).to_bitmask()))
    }
}

/// Where chunks start and end in one block.
pub(crate) struct Masks {
    pub(crate) starts: u64,
    ends: u64,
    /// The starts with a line end in the gap before them.
    pub(crate) line_starts: u64,
}

/// What one block hands on to the next.
#[derive(Default)]
pub(crate) struct Edges {
    in_chunk: u64,
    line_ended: bool,
}

impl Edges {
    #[inline]
    pub(crate) fn of(&mut self, block: &Block) -> Masks {
        let spaces = block.between(0, b' ');
        let line_ends =
            block.mask(|bytes| bytes.simd_eq(u8x16::splat(b'\n')) | bytes.simd_eq(u8x16::splat(b'\r')));
        let after_chunk = !spaces << 1 | self.in_chunk;
        self.in_chunk = !spaces >> 63;
        // Adding a line end to its run of spaces carries a bit to the first byte beyond the run.
        let (sum, carry) = spaces.carrying_add(line_ends, self.line_ended);
        self.line_ended = carry;
        Masks { starts: !spaces & !after_chunk, ends: spaces & after_chunk, line_starts: sum & !spaces }
    }
}

/// Clears the lowest set bit and returns its index; 63 if there is none.
#[inline]
fn take_lowest(mask: &mut u64) -> u32 {
    let bit = (*mask | 1 << 63).trailing_zeros();
    *mask &= mask.wrapping_sub(1);
    bit
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn plain_chunks(text: &str) -> Vec<Chunk> {
        let (mut found, mut after_line_end) = (Vec::<Chunk>::new(), false);
        for (at, byte) in (0..).zip(text.bytes()) {
            match found.last_mut() {
                _ if byte <= b' ' => after_line_end |= byte == b'\n' || byte == b'\r',
                Some(last) if last.end == at => last.end += 1,
                _ => found.push(Chunk {
                    start: at,
                    end: at + 1,
                    after_line_end: std::mem::take(&mut after_line_end),
                }),
            }
        }
        found
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn chunks_and_lines_are_those_of_a_plain_loop(
            text in "([a!я😀 \t\r\n\\x00\\x7f]{0,90}|(a ){0,150}| {0,140}|a{0,140}){0,6}",
        ) {
            let mut found = vec![Chunk::default()];
            chunks(&text, &mut found);
            prop_assert_eq!(&found[1..], plain_chunks(&text));

            let ends_line = |&at: &usize| matches!(text.as_bytes()[at - 1..], [b'\n', ..] | [b'\r', 0..=9 | 11.., ..]);
            let mut ends = (1..=text.len()).filter(ends_line);
            for count in 1..60 {
                prop_assert_eq!(after_lines(&text, count), ends.next());
            }
        }
    }
}
