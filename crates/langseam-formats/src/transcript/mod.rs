//! The formats that get their labels written back into the input: CHAT, CoNLL-U, ELAN and TextGrid.
//!
//! A reader hands on its source as an [`Original`]. A writer parses that source again and copies it with edits, so
//! what it does not understand it cannot harm. A treebank is written piece by piece, on any thread. A transcript's
//! start depends on its end, so its labels are gathered and it is written when the last have come.

pub(crate) mod chat;
mod check;
pub(crate) mod conllu;
pub(crate) mod eaf;
mod labels;
mod original;
mod splicer;
#[cfg(test)]
mod tests;
pub(crate) mod textgrid;
mod whole;
mod write_back;

pub use original::Original;
pub(crate) use write_back::{Outcome, Pending, write_back};
