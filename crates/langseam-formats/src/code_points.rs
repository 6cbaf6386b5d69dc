//! Turns byte offsets into code points.

/// How many bytes are counted at a time. No more would let each count fit in a byte.
const WINDOW: usize = 256;

const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);

/// Turns rising byte offsets of a piece into code points of its document.
pub struct CodePoints<'a> {
    text: &'a [u8],
    /// The bytes that have been counted last, and the code points before them.
    start: usize,
    end: usize,
    before: u64,
    /// For each of those bytes, how many before it in the window continue a character; and how many do in all.
    continuing: [u8; WINDOW],
    total: u8,
}

impl<'a> CodePoints<'a> {
    /// For a piece that `offset` code points precede.
    #[inline]
    pub fn new(text: &'a str, offset: u64) -> Self {
        Self { text: text.as_bytes(), start: 0, end: 0, before: offset, continuing: [0; WINDOW], total: 0 }
    }

    /// The code point at a byte offset, which is no lower than the last.
    #[inline(always)]
    pub fn at(&mut self, byte: usize) -> u64 {
        while byte >= self.end {
            self.count_on();
        }
        let within = byte - self.start;
        self.before + within as u64 - u64::from(self.continuing[within % WINDOW])
    }

    fn count_on(&mut self) {
        self.before += (self.end - self.start) as u64 - u64::from(self.total);
        (self.start, self.end) = (self.end, self.end + WINDOW);
        let rest = &self.text[self.start..];
        let (words, tail) = rest[..rest.len().min(WINDOW)].as_chunks();
        let mut earlier = 0;
        // A bit for each byte that continues a character, and their running sums by one multiplication.
        let mut count = |word: u64| {
            let bits = word >> 7 & !word >> 6 & LOW_BITS;
            let sums = bits.wrapping_mul(LOW_BITS);
            let before = earlier + sums - bits;
            earlier += (sums >> 56) * LOW_BITS;
            before.to_le_bytes()
        };
        let counts = self.continuing.as_chunks_mut().0;
        counts.iter_mut().zip(words).for_each(|(counts, &word)| *counts = count(u64::from_le_bytes(word)));
        if let Some(counts) = counts.get_mut(words.len()) {
            *counts = count(match rest.last_chunk() {
                Some(&last) => u64::from_le_bytes(last).unbounded_shr(64 - 8 * tail.len() as u32),
                None => tail.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
            });
        }
        self.total = earlier as u8;
    }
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
