//! The correction loop: ask a person about the words that matter most, and use the answers.
//!
//! [`Questions`] picks the rows of a table, [`write()`] writes it and [`read`] reads it filled in. A [`Search`]
//! finds each answered word in the text again, and gives the [`Fixes`] and the lessons for the model.

mod candidate;
mod choices;
mod context;
mod questions;
mod search;
mod table;

pub(crate) use choices::choices;
pub use questions::Questions;
pub use search::{Fixes, Found, Search};
pub use table::{Correction, Row, holds_answers, read, write};

/// The header of a review table.
pub(crate) const COLUMNS: [&str; 10] =
    ["doc", "position", "before", "word", "after", "answer", "label", "confidence", "given", "choices"];

/// How many words on each side of a word a row shows.
pub(crate) const CONTEXT_WORDS: usize = 8;
