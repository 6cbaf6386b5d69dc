//! Keeps a spreadsheet from taking a cell of CSV or TSV for a formula, by an apostrophe before it.

/// Whether a cell gets an apostrophe. One that looks escaped already does too, so that it can be undone.
#[inline]
pub(crate) fn needs_escape(cell: &str) -> bool {
    let first = cell.bytes().find(|byte| !matches!(byte, b'\'' | b' '));
    matches!(first, Some(b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r'))
}

#[inline]
pub(crate) fn unescaped(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_escape(rest)).unwrap_or(cell)
}
