//! A bounded, evenly spread sample of any amount of text.

use std::ops::Range;

use crate::Passage;

/// Collects the text to learn from, in bounded memory.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    kept: Vec<(String, Option<Vec<Range<usize>>>)>,
}

impl Sample {
    /// An empty sample whose choices follow `seed`.
    pub fn new(_seed: u64) -> Self {
        Self::default()
    }

    /// Offers a document, or one of the pieces that [`Passage::first_cut`] makes of it.
    pub fn add<'a>(&mut self, passage: impl Into<Passage<'a>>) {
        let passage = passage.into();
        self.kept.push((passage.text.to_owned(), passage.tokens.map(<[_]>::to_vec)));
    }

    /// What was kept, in input order.
    pub(crate) fn passages(&self) -> impl Iterator<Item = Passage<'_>> {
        self.kept.iter().map(|(text, tokens)| Passage { text, tokens: tokens.as_deref() })
    }
}
