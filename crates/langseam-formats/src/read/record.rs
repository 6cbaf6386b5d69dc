//! A document of running text with metadata, as a row or a JSON object gives it.

use std::ops::Range;

use langseam_core::Passage;

use super::roles;
use super::text::WHOLE_BYTES;
use crate::{Document, Metadata, Piece};

/// Filling it again reuses its buffers. A long one is lent in pieces.
#[derive(Default)]
pub(super) struct Record {
    pub id: String,
    pub text: String,
    metadata: Vec<Metadata>,
    used: usize,
    /// The current piece, once there is one.
    piece: Option<Range<usize>>,
}

impl Record {
    pub fn clear(&mut self) {
        self.id.clear();
        self.text.clear();
        (self.used, self.piece) = (0, None);
    }

    /// Adds a fact about the whole document, unless its value is blank.
    pub fn add(&mut self, key: &str, value: &str) {
        let value = value.trim();
        if !value.is_empty() {
            if self.used == self.metadata.len() {
                self.metadata.push(Metadata { at: 0, line: String::new() });
            }
            let line = &mut self.metadata[self.used].line;
            line.clear();
            line.extend([key, " = ", value]);
            self.used += 1;
        }
    }

    /// Takes a row's or an object's fields. Of several that may hold the text, a full text that is not blank is
    /// the text, and the others are metadata.
    pub fn fill<V: AsRef<str>>(&mut self, roles: &[Role], values: impl Iterator<Item = V> + Clone) {
        let is_full = |(role, value): (&Role, V)| {
            matches!(role, Role::FullText(_)) && !value.as_ref().trim().is_empty()
        };
        let may_be_cut = roles.iter().any(|role| matches!(role, Role::FullText(_)));
        let full = may_be_cut.then(|| roles.iter().zip(values.clone()).position(is_full)).flatten();
        for (column, (role, value)) in roles.iter().zip(values).enumerate() {
            let value = value.as_ref();
            match role {
                Role::Id => self.id.push_str(value.trim()),
                Role::Text(_) if full.is_none() => self.text.push_str(value),
                _ if full == Some(column) => self.text.push_str(value),
                Role::Text(key) | Role::FullText(key) | Role::Metadata(key) => self.add(key, value),
            }
        }
    }

    /// Makes the first piece current. A document without an id gets its `number`.
    pub fn start(&mut self, number: u64) {
        if self.id.is_empty() {
            self.id.push_str(itoa::Buffer::new().format(number));
        }
        self.cut(0);
    }

    /// Makes the next piece current; `false` if there is none.
    pub fn next_piece(&mut self) -> bool {
        let next = self.piece.as_ref().map(|piece| piece.end).filter(|&end| end < self.text.len());
        next.map(|start| self.cut(start)).is_some()
    }

    fn cut(&mut self, start: usize) {
        let rest = &self.text[start..];
        let cut = if rest.len() > WHOLE_BYTES { Passage::text(rest).first_cut() } else { None };
        self.piece = Some(start..start + cut.unwrap_or(rest.len()));
    }

    pub fn document(&self) -> Document<'_> {
        let range = self.piece.clone().unwrap_or_default();
        let piece = Piece { first: range.start == 0, last: range.end == self.text.len() };
        let metadata = &self.metadata[..if piece.first { self.used } else { 0 }];
        Document { metadata, piece, ..Document::new(&self.id, &self.text[range]) }
    }
}

/// What a field of a record is for.
#[derive(Clone)]
pub(super) enum Role {
    Text(String),
    /// The text in full, in the records whose `Text` is cut short.
    FullText(String),
    Id,
    Metadata(String),
}

impl Role {
    /// The role of each column, given the one with the text. If the user `told` which that is, no other is.
    pub fn all(keys: &[String], text: Option<usize>, told: bool) -> Vec<Self> {
        let (id, speaker) = (roles::id(keys), roles::speaker(keys));
        let role = |(column, key): (usize, &String)| match Some(column) {
            column if column == text => Self::Text(key.clone()),
            _ if text.is_some() && !told && roles::is_full_text(key) => Self::FullText(key.clone()),
            column if column == id => Self::Id,
            column if column == speaker => Self::Metadata("speaker".into()),
            _ => Self::Metadata(key.clone()),
        };
        keys.iter().enumerate().map(role).collect()
    }
}
