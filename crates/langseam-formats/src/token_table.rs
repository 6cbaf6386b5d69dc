//! Builds a document from ready-made tokens, for any format that has them.

use std::ops::Range;
use std::sync::Arc;

use langseam_core::Passage;

use crate::{Columns, Document, Metadata, Piece};

/// The tokens of a document that have been read and not yet handed on.
#[derive(Default)]
pub(crate) struct Table {
    text: String,
    tokens: Vec<Range<usize>>,
    cells: String,
    metadata: Vec<Metadata>,
    /// What will stand before the next token.
    gap: Option<char>,
    /// How many of the last metadata wait for the next token to give them their place.
    waiting: usize,
}

impl Table {
    /// Adds a token, with its other cells as parts to be put together.
    #[inline]
    pub fn push_token(&mut self, form: &str, cells: [&str; 2]) {
        self.text.extend(self.gap.replace(' '));
        let start = self.text.len();
        self.text.push_str(form);
        self.tokens.push(start..self.text.len());
        cells.iter().filter(|part| !part.is_empty()).for_each(|part| self.cells.push_str(part));
        self.cells.push('\n');
        let waiting = std::mem::take(&mut self.waiting);
        self.metadata.iter_mut().rev().take(waiting).for_each(|metadata| metadata.at = start);
    }

    pub fn push_comment(&mut self, line: &str) {
        self.metadata.push(Metadata { at: self.text.len(), line: line.to_owned() });
        self.waiting += 1;
    }

    /// Turns what was taken for tokens into comments, once it has proved to be a title.
    pub fn make_tokens_comments(&mut self) {
        let title = std::mem::take(self);
        let comments = title.metadata.iter().map(|metadata| metadata.line.as_str());
        comments.chain(title.forms()).for_each(|line| self.push_comment(line));
    }

    pub fn end_sentence(&mut self) {
        self.gap = self.gap.and(Some('\n'));
    }

    /// Leaves out the space before the next token.
    pub fn join_next(&mut self) {
        self.gap = None;
    }

    pub fn has_tokens(&self) -> bool {
        !self.tokens.is_empty()
    }

    pub fn has_comments(&self) -> bool {
        !self.metadata.is_empty()
    }

    pub fn text_len(&self) -> usize {
        self.text.len()
    }

    pub fn forms(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().map(|token| &self.text[token.clone()])
    }

    /// How many tokens precede the first place where context is cut.
    pub fn first_cut(&self) -> Option<usize> {
        let cut = Passage::tokens(&self.text, &self.tokens).first_cut()?;
        Some(self.tokens.partition_point(|token| token.start < cut))
            .filter(|&n| n > 0 && n < self.tokens.len())
    }

    /// Moves the first `count` tokens to `head`, with the gap after them.
    pub fn move_head(&mut self, count: usize, head: &mut Self) {
        self.move_all(head);
        let cut = head.tokens[count].start;
        let row = memchr::memchr_iter(b'\n', head.cells.as_bytes()).nth(count - 1).map_or(0, |at| at + 1);
        let kept = head.metadata.partition_point(|metadata| metadata.at < cut);
        self.text.push_str(head.text.drain(cut..).as_str());
        self.cells.push_str(head.cells.drain(row..).as_str());
        self.tokens.extend(head.tokens.drain(count..).map(|token| token.start - cut..token.end - cut));
        self.metadata.extend(head.metadata.drain(kept..).map(|old| Metadata { at: old.at - cut, ..old }));
        (self.gap, self.waiting) = (head.gap, head.waiting);
    }

    /// Moves everything to `head`.
    pub fn move_all(&mut self, head: &mut Self) {
        std::mem::swap(self, head);
        self.clear();
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.tokens.clear();
        self.cells.clear();
        self.metadata.clear();
        (self.gap, self.waiting) = (None, 0);
    }

    /// Writes the gap after the last token, since the document goes on in another piece.
    pub fn close_gap(&mut self) {
        self.text.extend(self.gap.take());
        let end = self.text.len();
        self.metadata.iter_mut().rev().take(self.waiting).for_each(|metadata| metadata.at = end);
    }

    pub fn document<'a>(&'a self, id: &'a str, names: &'a Arc<[String]>, piece: Piece) -> Document<'a> {
        let columns = (!names.is_empty()).then_some(Columns { names, cells: &self.cells });
        Document {
            id,
            text: &self.text,
            tokens: Some(&self.tokens),
            metadata: &self.metadata,
            columns,
            piece,
            original: None,
            is_blanked: false,
            verbatim: None,
            fixes: &[],
        }
    }
}
