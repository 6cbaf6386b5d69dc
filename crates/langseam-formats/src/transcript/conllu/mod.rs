//! CoNLL-U treebanks, as <https://universaldependencies.org/format.html> defines them.

mod fresh;
mod guidelines;
mod misc;
mod read;
mod sentence;
mod write;

pub(super) use fresh::write_fresh;
pub(crate) use read::ConlluReader;
pub(crate) use sentence::starts;
pub(super) use write::write;
