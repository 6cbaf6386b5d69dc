//! The layout of a review table, which the report shares.

/// The header of a review table.
pub(crate) const COLUMNS: [&str; 10] =
    ["doc", "position", "before", "word", "after", "answer", "label", "confidence", "given", "choices"];

/// How many words on each side of a word a row shows.
pub(crate) const CONTEXT_WORDS: usize = 8;
