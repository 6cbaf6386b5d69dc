//! Lines with their places, however they end.

use std::ops::Range;

use langseam_core::Message;

use crate::Error;

/// Each line's range without its line end, and where the next line starts.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (Range<usize>, usize)> + Clone {
    let (bytes, mut next) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = Some(next).filter(|&start| start < bytes.len())?;
        let end = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(bytes.len(), |at| start + at);
        next = bytes.len().min(end + 1 + usize::from(bytes[end..].starts_with(b"\r\n")));
        Some((start..end, next))
    })
}

/// How the first line ends, which is how the lines that we add must end.
pub(crate) fn line_end(text: &str) -> &str {
    lines(text).next().map(|(line, next)| &text[line.end..next]).filter(|end| !end.is_empty()).unwrap_or("\n")
}

/// An error at a byte offset of a whole input.
pub(crate) fn invalid_at(text: &str, at: usize, problem: impl Into<Message>) -> Error {
    let before = lines(text).take_while(|(line, next)| line.end < *next && *next <= at).count();
    Error::Invalid { line: before as u64 + 1, problem: problem.into() }
}
