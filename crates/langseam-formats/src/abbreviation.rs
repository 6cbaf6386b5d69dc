//! A table repeats a document's metadata in each of its rows. A long value is written in full once and
//! abbreviated after that, or the table would grow as the text times the metadata.

/// The longest value that is repeated in full. Most titles, links and translated sentences are shorter.
const MAX_REPEATED_BYTES: usize = 500;
/// How much of a longer one stands before the ellipsis.
const KEPT_BYTES: usize = 40;

/// What stands for `value` after its first row; `None` if it is short enough to repeat.
pub(crate) fn abbreviation(value: &str) -> Option<String> {
    (value.len() > MAX_REPEATED_BYTES)
        .then(|| [&value[..value.floor_char_boundary(KEPT_BYTES)], "…"].concat())
}

/// Whether a cell repeats `value`, in full or abbreviated.
#[inline]
pub(crate) fn repeats(cell: &str, value: &str) -> bool {
    cell == value
        || value.len() > MAX_REPEATED_BYTES
            && cell.strip_suffix('…').is_some_and(|start| value.starts_with(start))
}
