//! The tokens that could be asked about. Few of them are, so making one is cheap and its row is made last.

use std::ops::Range;

use langseam_core::{Kind, Token};
use langseam_formats::Document;

use super::columns::CONTEXT_WORDS;
use super::context::Side;
use super::table::Row;

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    /// Its document's id, what stands before it, the word, what stands after it, our label and the input's.
    texts: String,
    lengths: [usize; 6],
    pub position: u64,
    pub confidence: f32,
    /// Its number among all the words, which settles ties.
    pub number: u64,
    /// Whether its position still lacks the words of its document's pieces in earlier batches.
    pub continued: bool,
}

impl Candidate {
    pub fn row(&self) -> Row {
        let mut rest = &self.texts[..];
        let [doc, before, word, after, label, given] = self.lengths.map(|length| {
            let text;
            (text, rest) = rest.split_at(length);
            text
        });
        Row {
            doc: doc.into(),
            position: self.position,
            before: Side::Before.shown(before),
            word: word.replace(char::is_control, ""),
            after: Side::After.shown(after),
            label: label.into(),
            confidence: self.confidence,
            given: given.into(),
        }
    }
}

/// A document's words, and what precedes them.
pub(super) struct DocumentWords<'a> {
    pub document: Document<'a>,
    /// Where they stand among those of their batch.
    pub tokens: Range<usize>,
    pub earlier: u64,
    pub in_document: (u64, bool),
}

impl DocumentWords<'_> {
    pub fn candidate(&self, batch: &[Token<'_>], at: usize, given: &str) -> Candidate {
        let (tokens, at) = (&batch[self.tokens.clone()], at - self.tokens.start);
        let (text, token) = (self.document.text, tokens[at]);
        let start = at.checked_sub(CONTEXT_WORDS).map_or(0, |first| tokens[first].start);
        let end = tokens.get(at + CONTEXT_WORDS).map_or(text.len(), |last| last.end);
        let language = token.language.filter(|_| token.kind == Kind::Word);
        let label = language.map_or(token.kind.as_str(), |language| language.code());
        let (before, after) =
            (Side::Before.kept(&text[start..token.start]), Side::After.kept(&text[token.end..end]));
        let texts = [self.document.id, before, token.text, after, label, given];
        Candidate {
            texts: texts.concat(),
            lengths: texts.map(str::len),
            position: self.in_document.0 + at as u64 + 1,
            confidence: token.confidence,
            number: self.earlier + at as u64,
            continued: self.in_document.1,
        }
    }
}
