//! Appends numbers and offsets to a buffer, without the cost of `fmt`.

use langseam::{Language, Token};

pub(super) trait Put {
    fn put(&mut self, text: &str);
    fn put_number(&mut self, number: u64);
    /// Three decimals.
    fn put_probability(&mut self, probability: f32);
}

impl Put for Vec<u8> {
    #[inline(always)]
    fn put(&mut self, text: &str) {
        self.extend_from_slice(text.as_bytes());
    }

    #[inline]
    fn put_number(&mut self, number: u64) {
        self.put(itoa::Buffer::new().format(number));
    }

    #[inline]
    fn put_probability(&mut self, probability: f32) {
        let n = u32::from(thousandths(probability));
        let digit = |unit: u32| b'0' + (n / unit % 10) as u8;
        self.extend_from_slice(&[digit(1000), b'.', digit(100), digit(10), digit(1)]);
    }
}

/// A confidence as it is written: in thousandths.
#[inline]
pub fn thousandths(probability: f32) -> u16 {
    ((probability * 1000.0 + 0.5) as u16).min(1000)
}

#[inline]
pub(super) fn label<'a>(token: &Token<'a>) -> &'a str {
    token.language.map_or("_", Language::code)
}

/// A mixed word as `Prüfung§um`.
pub fn marked_split(token: &Token<'_>) -> Option<String> {
    token.split.map(|at| [&token.text[..at], "§", &token.text[at..]].concat())
}

/// Turns rising byte offsets of a piece into code points of its document.
pub struct CodePoints<'a> {
    text: &'a [u8],
    byte: usize,
    count: u64,
}

impl<'a> CodePoints<'a> {
    /// For a piece that `offset` code points precede.
    pub fn new(text: &'a str, offset: u64) -> Self {
        Self { text: text.as_bytes(), byte: 0, count: offset }
    }

    /// The code point at a byte offset, which is no lower than the last.
    #[inline]
    pub fn at(&mut self, byte: usize) -> u64 {
        const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);
        // Eight bytes at a time, a bit for each that continues a character, summed by the multiplication.
        let continuing = |word: u64| (word >> 7 & !word >> 6 & LOW_BITS).wrapping_mul(LOW_BITS) >> 56;
        let (words, tail) = self.text[self.byte..byte].as_chunks::<8>();
        let mut inner: u64 = words.iter().map(|&word| continuing(u64::from_le_bytes(word))).sum();
        inner += match self.text[byte - tail.len()..].first_chunk::<8>() {
            Some(&word) => continuing(u64::from_le_bytes(word) & ((1 << (8 * tail.len())) - 1)),
            None => tail.iter().filter(|&&byte| byte & 0xc0 == 0x80).count() as u64,
        };
        self.count += (byte - self.byte) as u64 - inner;
        self.byte = byte;
        self.count
    }
}
