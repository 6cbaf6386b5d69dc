//! Finds the white space and line ends of a text, 64 bytes at a time.

use std::ops::Range;

use wide::u8x16;

use crate::block::{BLOCK, Block};
use crate::indices::Indices;
use crate::lanes::vectorised;

/// The chunks of a text: its runs of bytes above 0x20.
#[derive(Debug, Default)]
pub(crate) struct Chunks {
    /// The start and the end of each, in turn.
    edges: Indices,
    /// Whether a line ends in the gap before each.
    after_line_ends: Vec<bool>,
}

impl Chunks {
    #[inline(always)]
    pub(crate) fn ranges(&self) -> &[[u32; 2]] {
        self.edges.all().as_chunks().0
    }

    #[inline(always)]
    pub(crate) fn after_line_ends(&self) -> &[bool] {
        &self.after_line_ends
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.edges.all().len() / 2
    }

    /// Adds those of `text`, which is shorter than 4 GB.
    pub(crate) fn scan(&mut self, text: &str) {
        assert!(u32::try_from(text.len() + BLOCK).is_ok(), "text too long to scan");
        self.after_line_ends.resize(self.len() + text.len() / 2 + BLOCK, false);
        scan(self, text);
        self.after_line_ends.truncate(self.len());
    }

    pub(crate) fn clear(&mut self) {
        self.edges.clear();
        self.after_line_ends.clear();
    }

    /// Adds one that was not found by scanning.
    pub(crate) fn push(&mut self, range: Range<usize>, after_line_end: bool) {
        self.edges.push(range.start, 1);
        self.edges.push(range.end, 1);
        self.after_line_ends.push(after_line_end);
    }
}

vectorised! {
    fn scan(chunks: &mut Chunks, text: &str) {
        // The loop always marks this many line starts, even if there are fewer, which seldom leaves a branch to
        // predict.
        const LINES: usize = 3;
        let mut edges = Edges::default();
        for (at, block) in blocks(text) {
            let Masks { starts, ends, mut line_starts } = edges.of(&block);
            let marks = &mut chunks.after_line_ends[chunks.edges.all().len().div_ceil(2)..][..BLOCK / 2 + 1];
            chunks.edges.push(at, starts | ends);
            loop {
                for _ in 0..LINES {
                    let below = !line_starts & line_starts.wrapping_sub(1);
                    marks[(starts & below).count_ones() as usize] = line_starts != 0;
                    line_starts &= line_starts.wrapping_sub(1);
                }
                if line_starts == 0 {
                    break;
                }
            }
        }
    }
}

vectorised! {
    /// The offset just after line end number `count`, from 1. A line ends at LF, CRLF or a lone CR; a CR that
    /// is the last byte may yet prove to be half of a CRLF, so it does not count.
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
}

/// The blocks of a text with their offsets. The last one ends in at least one added space.
#[inline(always)]
pub(crate) fn blocks(text: &str) -> impl Iterator<Item = (usize, Block)> {
    let bytes = text.as_bytes();
    (0..=bytes.len() / BLOCK).map(move |index| {
        let rest = &bytes[index * BLOCK..];
        let block = rest.first_chunk().map(Block::new).unwrap_or_else(|| {
            let mut padded = [b' '; BLOCK];
            padded[..rest.len()].copy_from_slice(rest);
            Block::new(&padded)
        });
        (index * BLOCK, block)
    })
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
    #[inline(always)]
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn plain_chunks(text: &str) -> (Vec<[u32; 2]>, Vec<bool>) {
        let (mut ranges, mut marks, mut after_line_end) = (Vec::<[u32; 2]>::new(), Vec::new(), false);
        for (at, byte) in (0..).zip(text.bytes()) {
            match ranges.last_mut() {
                _ if byte <= b' ' => after_line_end |= byte == b'\n' || byte == b'\r',
                Some([_, end]) if *end == at => *end += 1,
                _ => {
                    ranges.push([at, at + 1]);
                    marks.push(std::mem::take(&mut after_line_end));
                }
            }
        }
        (ranges, marks)
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn chunks_and_lines_are_those_of_a_plain_loop(
            text in "([a!я😀 \t\r\n\\x00\\x7f]{0,90}|(a[ \n]){0,150}| {0,140}|a{0,140}){0,6}",
        ) {
            let mut found = Chunks::default();
            found.scan("earlier\ntext\nhere");
            found.clear();
            found.scan(&text);
            prop_assert_eq!((found.ranges().to_vec(), found.after_line_ends().to_vec()), plain_chunks(&text));

            let ends_line = |&at: &usize| matches!(text.as_bytes()[at - 1..], [b'\n', ..] | [b'\r', 0..=9 | 11.., ..]);
            let mut ends = (1..=text.len()).filter(ends_line);
            for count in 1..60 {
                prop_assert_eq!(after_lines(&text, count), ends.next());
            }
        }
    }
}
