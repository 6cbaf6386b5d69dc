//! Language identification by the built-in profiles alone: which languages a document holds, and which one a
//! class of words is.

mod candidates;
mod chain;
mod document;
mod evidence;
mod labels;
mod naming;
mod presence;
mod search;
mod shortlist;
#[cfg(all(test, feature = "builtin"))]
mod tests;

pub(crate) use candidates::{Candidates, Restrictions};
pub(crate) use document::{Document, Found};
pub(crate) use labels::{Unlabelled, is_reliable};
pub(crate) use naming::{Name, recognise};
pub(crate) use shortlist::has_rival;
