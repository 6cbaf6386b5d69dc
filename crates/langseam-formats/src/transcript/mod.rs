//! The formats that get their labels written back into the input: CHAT, CoNLL-U and ELAN.
//!
//! A reader hands on its source with each document, and the places where labels belong. A writer copies that
//! source and edits it only there, so what it does not understand it cannot harm.

pub(crate) mod chat;
mod check;
pub(crate) mod conllu;
pub(crate) mod eaf;
mod mixture;
mod original;
#[cfg(test)]
mod tests;
mod whole;

pub use original::Original;
pub(crate) use original::{Outcome, write_back};
