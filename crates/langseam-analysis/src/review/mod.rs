//! The correction loop: ask a person about the words that matter most, and use the answers.

mod choices;

pub use choices::choices;

/// The header of a review table.
pub const COLUMNS: [&str; 10] =
    ["doc", "position", "before", "word", "after", "answer", "label", "confidence", "given", "choices"];

/// How many words on each side of a word a row shows.
pub const CONTEXT_WORDS: usize = 8;
