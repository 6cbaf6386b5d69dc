//! Appends text and numbers to a buffer, without the cost of `fmt`.
//!
//! A copy whose length varies is a call and an unforeseeable branch. So short things are copied with what
//! follows them, in one move, and the buffer is then cut back.

use std::ops::Range;

use langseam_core::{Kind, Language, Token};

pub(super) trait Put {
    fn put(&mut self, text: &str);
    /// A part of a text, which is usually short.
    fn put_part(&mut self, text: &[u8], part: Range<usize>);
    fn put_snippet(&mut self, snippet: &Snippet);
    /// A language's code.
    fn put_code(&mut self, code: &str);
    fn put_number(&mut self, number: u64);
    /// Three decimals.
    fn put_probability(&mut self, probability: f32);
}

impl Put for Vec<u8> {
    #[inline(always)]
    fn put(&mut self, text: &str) {
        self.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    fn put_part(&mut self, text: &[u8], part: Range<usize>) {
        match text[part.start..].first_chunk::<32>() {
            Some(bytes) if part.end - part.start <= bytes.len() => {
                put_first(self, bytes, part.end - part.start)
            }
            _ => self.extend_from_slice(&text[part]),
        }
    }

    #[inline(always)]
    fn put_snippet(&mut self, snippet: &Snippet) {
        match snippet.bytes.first_chunk::<SNIPPET_BYTES>() {
            Some(bytes) if snippet.length <= bytes.len() => put_first(self, bytes, snippet.length),
            _ => self.extend_from_slice(&snippet.bytes[..snippet.length]),
        }
    }

    #[inline(always)]
    fn put_code(&mut self, code: &str) {
        match *code.as_bytes() {
            [first, second] => self.extend_from_slice(&[first, second]),
            _ => self.put(code),
        }
    }

    #[inline(always)]
    fn put_number(&mut self, number: u64) {
        const EIGHT_DIGITS: u64 = 100_000_000;
        let zeros = u64::from_le_bytes([b'0'; 8]);
        let put = |out: &mut Self, digits: u64| {
            let leading = (digits | 1 << 56).trailing_zeros() & !7;
            put_first(out, &((digits + zeros) >> leading).to_le_bytes(), 8 - leading as usize / 8);
        };
        if number < EIGHT_DIGITS {
            put(self, digits(number));
        } else if number < EIGHT_DIGITS * EIGHT_DIGITS {
            put(self, digits(number / EIGHT_DIGITS));
            self.extend_from_slice(&(digits(number % EIGHT_DIGITS) + zeros).to_le_bytes());
        } else {
            self.put(&number.to_string());
        }
    }

    #[inline(always)]
    fn put_probability(&mut self, probability: f32) {
        let [whole, tenths, hundredths, last] =
            (DIGITS[usize::from(thousandths(probability))] + 0x3030_3030).to_le_bytes();
        self.extend_from_slice(&[whole, b'.', tenths, hundredths, last]);
    }
}

#[inline(always)]
fn put_first<const N: usize>(out: &mut Vec<u8>, bytes: &[u8; N], length: usize) {
    let end = out.len() + length;
    out.extend_from_slice(bytes);
    out.truncate(end);
}

/// The four digits of each number below 10,000, a byte for each and the first lowest.
static DIGITS: [u32; 10_000] = {
    let (mut all, mut n) = ([0; 10_000], 0);
    while n < 10_000 {
        all[n as usize] =
            u32::from_le_bytes([(n / 1000) as u8, (n / 100 % 10) as u8, (n / 10 % 10) as u8, (n % 10) as u8]);
        n += 1;
    }
    all
};

/// The same for a number of up to eight digits.
#[inline(always)]
fn digits(number: u64) -> u64 {
    let number = number as u32 as usize;
    u64::from(DIGITS[number / 10_000]) | u64::from(DIGITS[number % 10_000]) << 32
}

const SNIPPET_BYTES: usize = 64;

/// Bytes that are appended again and again.
#[derive(Debug, Default)]
pub(super) struct Snippet {
    bytes: Vec<u8>,
    length: usize,
}

impl Snippet {
    /// Replaces it with what `write` appends.
    #[inline]
    pub fn set<T>(&mut self, write: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        self.bytes.clear();
        let result = write(&mut self.bytes);
        self.length = self.bytes.len();
        self.bytes.extend_from_slice(&[0; SNIPPET_BYTES]);
        result
    }
}

/// What a format writes for each language and kind, worked out when first needed.
#[derive(Debug, Default)]
pub(super) struct LabelCache(Vec<Option<Snippet>>);

impl LabelCache {
    /// `write` appends the text for a language's code and a kind's name.
    #[inline(always)]
    pub fn get(
        &mut self,
        language: Option<Language<'_>>,
        kind: Kind,
        write: impl FnOnce(&mut Vec<u8>, &str, &str),
    ) -> &Snippet {
        let place = 4 * language.map_or(0, |language| language.number().map_or(1, |number| number + 2))
            + kind as usize;
        if place >= self.0.len() {
            self.0.resize_with(place + 1, || None);
        }
        self.0[place].get_or_insert_with(|| {
            let mut snippet = Snippet::default();
            snippet.set(|out| write(out, language.map_or("_", Language::code), kind.as_str()));
            snippet
        })
    }
}

/// How many bytes come before the first that is `special`. A test without branches passes over them in bulk.
#[inline(always)]
pub(super) fn length_before(text: &[u8], special: impl Fn(u8) -> bool) -> usize {
    let is_plain = |block: &&[u8; 16]| !block.iter().fold(false, |found, &byte| found | special(byte));
    let plain = 16 * text.as_chunks().0.iter().take_while(is_plain).count();
    plain + text[plain..].iter().take_while(|&&byte| !special(byte)).count()
}

/// A confidence as it is written: in thousandths.
#[inline]
pub fn thousandths(probability: f32) -> u16 {
    ((probability * 1000.0 + 0.5) as u16).min(1000)
}

/// A mixed word as `Prüfung§um`.
#[inline(always)]
pub fn marked_split(token: &Token<'_>) -> Option<String> {
    token.split.map(|at| [&token.text[..at], "§", &token.text[at..]].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_those_of_the_standard_library() {
        let edges =
            (0..20).flat_map(|power| [10_u64.pow(power) - 1, 10_u64.pow(power), 10_u64.pow(power) + 1]);
        for number in edges.chain((0..40).map(|power| 3_u64.pow(power))) {
            let mut out = b"n".to_vec();
            out.put_number(number);
            assert_eq!(out, format!("n{number}").as_bytes());
        }
        for thousandths in 0..=1000 {
            let (mut out, probability) = (Vec::new(), thousandths as f32 / 1000.0);
            out.put_probability(probability);
            assert_eq!(out, format!("{probability:.3}").as_bytes());
        }
    }
}
