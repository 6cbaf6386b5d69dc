//! The unit of input: a document, as running text or as ready-made tokens.

use std::ops::Range;

/// A document, or a piece of one. Context never crosses from one passage to the next.
#[derive(Clone, Copy, Debug)]
pub struct Passage<'a> {
    pub(crate) text: &'a str,
    pub(crate) tokens: Option<&'a [Range<usize>]>,
}

impl<'a> Passage<'a> {
    /// Running text, which is split into tokens for you.
    pub fn text(text: &'a str) -> Self {
        Self { text, tokens: None }
    }

    /// Ready-made tokens, as byte ranges of `text`; they are never split again. A line feed between two
    /// tokens ends a sentence.
    ///
    /// # Panics
    /// If the ranges are out of order, overlap or do not slice `text`.
    pub fn tokens(text: &'a str, tokens: &'a [Range<usize>]) -> Self {
        let ordered = tokens.windows(2).all(|pair| pair[0].end <= pair[1].start);
        assert!(ordered && tokens.iter().all(|token| text.get(token.clone()).is_some()), "bad token ranges");
        Self { text, tokens: Some(tokens) }
    }

    /// Where context is first cut in a document that starts with this passage, as a byte offset; `None`
    /// if the passage is too short to hold a cut.
    ///
    /// The answer depends only on the text before it, or on a few megabytes after it in a giant line, so a
    /// reader can stream a long document in pieces and get the labels that the whole would get.
    pub fn first_cut(&self) -> Option<usize> {
        let (at, _) = self.text.match_indices('\n').nth(1023)?;
        Some(at + 1)
    }
}

impl<'a> From<&'a str> for Passage<'a> {
    fn from(text: &'a str) -> Self {
        Self::text(text)
    }
}

impl<'a> From<&'a String> for Passage<'a> {
    fn from(text: &'a String) -> Self {
        Self::text(text)
    }
}
