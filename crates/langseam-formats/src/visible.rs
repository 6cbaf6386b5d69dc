//! Keeps control characters from acting on a terminal.

use std::borrow::Cow;

/// `text` with each control character, tabs and line ends included, replaced by a visible sign: its
/// picture (`␛`), or `\u{9b}` for one that has none.
#[inline]
pub fn visible(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    replace_controls(text, |_| false)
}

/// As [`visible`], but tabs and line feeds stay, and other line ends become line feeds.
pub(crate) fn visible_lines(text: &str) -> Cow<'_, str> {
    let layout = |c| c == '\n' || c == '\t';
    if text.contains('\r') {
        return replace_controls(&text.replace("\r\n", "\n").replace('\r', "\n"), layout).into_owned().into();
    }
    replace_controls(text, layout)
}

/// Whether there is a control character that is not ASCII white space. It has no early exit, so it vectorises.
pub(crate) fn has_odd_controls(text: &str) -> bool {
    let bytes = text.as_bytes();
    let low = |byte: u8| (byte < 0x20) & (byte != b'\n') & (byte != b'\r') & (byte != b'\t') | (byte == 0x7f);
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    pairs.fold(false, |found, (&a, &b)| found | low(a) | (a == 0xc2) & (b < 0xa0))
        || bytes.last().is_some_and(|&byte| low(byte))
}

fn replace_controls(text: &str, keep: impl Fn(char) -> bool) -> Cow<'_, str> {
    let hidden = |c: char| c.is_control() && !keep(c);
    if !text.contains(hidden) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        match c {
            _ if !hidden(c) => shown.push(c),
            '\0'..' ' => shown.extend(char::from_u32(0x2400 + c as u32)),
            '\x7f' => shown.push('␡'),
            _ => shown.extend(c.escape_unicode()),
        }
    }
    shown.into()
}
