//! The source that a document was read from.

use encoding_rs::Encoding;

/// The text of an input that gets its labels written back. Each piece of a treebank has its own stretch; the last
/// piece of a transcript has the whole file.
#[derive(Debug)]
pub struct Original {
    pub(super) text: String,
    pub(super) encoding: &'static Encoding,
    /// Whether a byte-order mark stood before it.
    pub(super) has_bom: bool,
    pub(super) syntax: Syntax,
}

/// A source's format, with the options that it was read by.
#[derive(Clone, Debug)]
pub(super) enum Syntax {
    Chat,
    Conllu { language: Option<String> },
    Eaf { tiers: Vec<String> },
    TextGrid { tiers: Vec<String> },
}

impl Original {
    pub(crate) fn bytes(&self) -> usize {
        self.text.len()
    }
}
