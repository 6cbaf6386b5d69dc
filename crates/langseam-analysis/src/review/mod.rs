//! The correction loop: ask a person about the words that matter most, and use the answers.
//!
//! [`Questions`] picks the rows of a table, [`write()`] writes it and [`read`] reads it filled in. A [`Search`]
//! finds each answered word in the text again, and gives the [`Fixes`] and the training examples for the model.

mod candidate;
mod choices;
mod columns;
mod context;
mod questions;
mod search;
mod table;

pub(crate) use choices::choices;
pub(crate) use columns::{COLUMNS, CONTEXT_WORDS};
pub use questions::Questions;
pub use search::{Fixes, Found, Search};
pub use table::{Correction, Row, holds_answers, read, write};
