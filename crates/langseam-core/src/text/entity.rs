//! HTML's character references, such as `&ntilde;` and `&#241;`. Scraped text and tweets have them too.

use std::ops::Range;

/// The longest reference: `&CounterClockwiseContourIntegral;`.
const LONGEST: usize = 33;

/// HTML reads `&#128;` to `&#159;` as Windows-1252, where `&#146;` is an apostrophe.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// The characters of `text` with their byte ranges. A reference is the one character that it stands for.
pub(super) fn char_ranges(text: &str) -> impl Iterator<Item = (Range<usize>, char)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, mut c) = (end, text[end..].chars().next()?);
        end += c.len_utf8();
        // Text that was escaped twice has `&amp;ntilde;`.
        while c == '&'
            && let Some((length, decoded)) = reference(&text[end..])
        {
            (end, c) = (end + length, decoded);
        }
        Some((start..end, c))
    })
}

/// The characters of `text`, with references decoded.
pub(super) fn chars(text: &str) -> impl Iterator<Item = char> {
    char_ranges(text).map(|(_, c)| c)
}

/// The length and the character of the reference that `rest` completes after an ampersand.
fn reference(rest: &str) -> Option<(usize, char)> {
    let last = rest.bytes().take(LONGEST).position(|byte| !byte.is_ascii_alphanumeric() && byte != b'#')?;
    let escaped = ["&", rest.get(..=last).filter(|name| name.ends_with(';'))?].concat();
    let decoded = html_escape::decode_html_entities(&escaped);
    let c = decoded.chars().next().filter(|_| decoded != escaped)?;
    let windows = (c as usize).checked_sub(0x80).and_then(|at| WINDOWS_1252.chars().nth(at));
    Some((last + 1, windows.unwrap_or(c)))
}
