//! Language identification by the built-in profiles alone: which languages a document holds, and which one a
//! class of words is.

mod candidates;
mod chain;
mod document;
mod labels;
mod naming;
mod presence;
mod scores;
mod search;
mod shortlist;
#[cfg(all(test, feature = "builtin"))]
mod tests;
mod told;

pub(crate) use candidates::{Candidates, Restrictions};
pub(crate) use document::{Document, DocumentLanguage};
pub(crate) use labels::Unlabelled;
pub(crate) use naming::{LanguageName, name_class};
pub(crate) use shortlist::has_rival;
pub(crate) use told::is_reliable;
