//! Searches and copies for cells and tokens, which are so short that a call costs more than the work.

use std::ops::Range;

const ONES: u64 = u64::from_le_bytes([1; 8]);
const LOW_BITS: u64 = 0x7f * ONES;

/// The top bit of each of eight bytes that is one of the `wanted`.
#[inline(always)]
fn matches<const N: usize>(wanted: [u8; N], bytes: [u8; 8]) -> u64 {
    let zeros = |word: u64| !(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
    wanted.iter().fold(0, |found, &byte| found | zeros(u64::from_le_bytes(bytes) ^ (u64::from(byte) * ONES)))
}

/// Where the first of the `wanted` bytes stands, of which there are one to three; else the end.
#[inline(always)]
pub(crate) fn find<const N: usize>(wanted: [u8; N], bytes: &[u8]) -> usize {
    let Some(start) = bytes.first_chunk::<16>() else {
        return bytes.iter().position(|byte| wanted.contains(byte)).unwrap_or(bytes.len());
    };
    let halves = start.as_chunks().0;
    match u128::from(matches(wanted, halves[0])) | u128::from(matches(wanted, halves[1])) << 64 {
        0 => match wanted[..] {
            [one] => memchr::memchr(one, bytes),
            _ => memchr::memchr3(wanted[0], wanted[N / 2], wanted[N - 1], bytes),
        }
        .unwrap_or(bytes.len()),
        found => found.trailing_zeros() as usize / 8,
    }
}

/// Gives `visit` each place of the `wanted` byte, which is not 0.
#[inline(always)]
pub(crate) fn each(wanted: u8, bytes: &[u8], mut visit: impl FnMut(usize)) {
    let (words, rest) = bytes.as_chunks();
    let last = rest.iter().rev().fold(0u64, |word, &byte| word << 8 | u64::from(byte)).to_le_bytes();
    for (at, word) in words.iter().copied().chain([last]).enumerate() {
        let mut found = matches([wanted], word);
        while found != 0 {
            visit(8 * at + found.trailing_zeros() as usize / 8);
            found &= found - 1;
        }
    }
}

/// As `text.split`, for an ASCII separator.
#[inline(always)]
pub(crate) fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> + Clone {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let (part, after) = text.split_at(find([separator], text.as_bytes()));
        rest = after.get(1..);
        Some(part)
    })
}

/// Appends a part of `text`, where it can by one move of a fixed length.
#[inline(always)]
pub(crate) fn push(out: &mut String, text: &str, part: Range<usize>) {
    match text.get(part.start..part.start + 16) {
        Some(more) if part.len() <= 16 => {
            let length = out.len() + part.len();
            out.push_str(more);
            out.truncate(length);
        }
        _ => out.push_str(&text[part]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_standard_library_at_every_place() {
        let text = format!("\tä\t\t\u{8}\u{289}a,{}\r\n{}\tb\n", "é".repeat(7), "x".repeat(40));
        let places = || (0..=text.len()).filter(|&at| text.is_char_boundary(at));
        for part in places().flat_map(|end| places().take_while(move |&at| at <= end).map(move |at| at..end))
        {
            let (slice, mut copy) = (&text[part.clone()], "ü".to_owned());
            assert_eq!(find(*b"\n\r", slice.as_bytes()), slice.find(['\n', '\r']).unwrap_or(slice.len()));
            assert_eq!(find(*b"b\n,", slice.as_bytes()), slice.find(['b', '\n', ',']).unwrap_or(slice.len()));
            assert!(split(slice, b'\t').eq(slice.split('\t')));
            let mut tabs = Vec::new();
            each(b'\t', slice.as_bytes(), |at| tabs.push(at));
            assert!(tabs.into_iter().eq(slice.match_indices('\t').map(|found| found.0)));
            push(&mut copy, &text, part);
            assert_eq!(copy, format!("ü{slice}"));
        }
    }
}
