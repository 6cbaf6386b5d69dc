//! Documents gathered into flat buffers, so that one thread can read while others label.

use std::ops::Range;
use std::sync::Arc;

use crate::{Columns, Document, Metadata, Original, Piece};

/// Enough work to make handing it over cheap, and little enough to stay in a core's cache.
const BATCH_BYTES: usize = 192 << 10;
/// What a document weighs beside its text, so that a batch of empty ones is bounded too.
const DOCUMENT_BYTES: usize = 16;

/// Consecutive documents and pieces. Clearing it keeps its buffers.
#[derive(Debug, Default)]
pub struct Batch {
    strings: String,
    tokens: Vec<Range<usize>>,
    metadata: Vec<Metadata>,
    entries: Vec<Entry>,
    weight: usize,
}

#[derive(Debug)]
struct Entry {
    id: Range<usize>,
    text: Range<usize>,
    tokens: Option<Range<usize>>,
    metadata: Range<usize>,
    columns: Option<(Arc<[String]>, Range<usize>)>,
    piece: Piece,
    original: Option<Arc<Original>>,
    place: Place,
}

/// What a writer must know of all that came before a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    /// How many code points of its document precede it.
    pub offset: u64,
    /// Whether its columns differ from those of the piece before.
    pub new_columns: bool,
}

impl Batch {
    /// Empties it.
    pub fn clear(&mut self) {
        self.strings.clear();
        self.tokens.clear();
        self.metadata.clear();
        self.entries.clear();
        self.weight = 0;
    }

    /// Whether it is large enough to hand over.
    pub fn is_full(&self) -> bool {
        self.weight >= BATCH_BYTES
    }

    /// Its documents and pieces, in order.
    pub fn documents(&self) -> impl Iterator<Item = Document<'_>> {
        self.entries.iter().map(|entry| Document {
            id: &self.strings[entry.id.clone()],
            text: &self.strings[entry.text.clone()],
            tokens: entry.tokens.clone().map(|range| &self.tokens[range]),
            metadata: &self.metadata[entry.metadata.clone()],
            columns: (entry.columns.as_ref())
                .map(|(names, cells)| Columns { names, cells: &self.strings[cells.clone()] }),
            piece: entry.piece,
            original: entry.original.as_ref(),
        })
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = Place> {
        self.entries.iter().map(|entry| entry.place)
    }

    fn keep(&mut self, prefix: &str, text: &str) -> Range<usize> {
        let start = self.strings.len();
        if !prefix.is_empty() {
            self.strings.push_str(prefix);
        }
        self.strings.push_str(text);
        start..self.strings.len()
    }
}

fn append<T: Clone>(all: &mut Vec<T>, more: &[T]) -> Range<usize> {
    all.extend_from_slice(more);
    all.len() - more.len()..all.len()
}

/// Fills the batches of one output, and remembers what carries over from each to the next.
#[derive(Debug, Default)]
pub struct Batcher {
    offset: u64,
    columns: Option<Vec<String>>,
}

impl Batcher {
    /// Copies the next document or piece into `batch`, with `prefix` before its id.
    pub fn push(&mut self, batch: &mut Batch, prefix: &str, document: &Document<'_>) {
        let names = document.columns.map_or(&[][..], |columns| columns.names);
        let new_columns = self.columns.as_deref() != Some(names);
        if new_columns {
            self.columns = Some(names.to_vec());
        }
        let place = Place { offset: self.offset, new_columns };
        self.offset =
            if document.piece.last { 0 } else { self.offset + document.text.chars().count() as u64 };
        let before = batch.strings.len();
        let entry = Entry {
            id: batch.keep(if document.id.is_empty() { "" } else { prefix }, document.id),
            text: batch.keep("", document.text),
            tokens: document.tokens.map(|tokens| append(&mut batch.tokens, tokens)),
            metadata: append(&mut batch.metadata, document.metadata),
            columns: document.columns.map(|columns| (columns.names.clone(), batch.keep("", columns.cells))),
            piece: document.piece,
            original: document.original.cloned(),
            place,
        };
        let metadata: usize = document.metadata.iter().map(|metadata| metadata.line.len()).sum();
        batch.weight += batch.strings.len() - before + metadata + DOCUMENT_BYTES;
        batch.weight += document.original.map_or(0, |original| original.bytes());
        batch.entries.push(entry);
    }
}
