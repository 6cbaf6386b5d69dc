//! Documents gathered into flat buffers, so that one thread can read while others label.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use langseam_core::Fix;

use crate::abbreviation::abbreviation;
use crate::limits::MAX_COLUMNS;
use crate::{Columns, Document, Metadata, Original, Piece, Verbatim};

/// Enough work to make handing it over cheap, and little enough to stay in a core's cache.
const BATCH_BYTES: usize = 192 << 10;
/// What a document weighs beside its text, so that a batch of empty ones is bounded too.
const DOCUMENT_BYTES: usize = 16;
/// The longest line of metadata whose buffer is used again.
const REUSED_LINE_BYTES: usize = 256;

/// Consecutive documents and pieces. Clearing it keeps its buffers.
#[derive(Debug, Default)]
pub struct Batch {
    strings: String,
    tokens: Vec<Range<usize>>,
    /// Only the first `metadata_len` are in use; the others are kept for their buffers.
    metadata: Vec<Metadata>,
    metadata_len: usize,
    fixes: Vec<Fix>,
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
    is_blanked: bool,
    verbatim: Option<Box<Verbatim>>,
    fixes: Range<usize>,
    offset: u64,
    new_columns: bool,
    earlier: Range<usize>,
}

/// What a writer must know of all that came before a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place<'a> {
    /// How many code points of its document precede it.
    pub offset: u64,
    /// Whether its columns differ from those of the piece before.
    pub new_columns: bool,
    /// The metadata that still holds from the pieces before, with long values abbreviated.
    pub metadata: &'a [Metadata],
}

impl Batch {
    /// Empties it.
    pub fn clear(&mut self) {
        self.strings.clear();
        self.tokens.clear();
        self.metadata_len = 0;
        self.fixes.clear();
        self.entries.clear();
        self.weight = 0;
    }

    /// Whether it is large enough to hand over.
    pub fn is_full(&self) -> bool {
        self.weight >= BATCH_BYTES
    }

    /// Whether one long line has made it many times as large.
    pub fn is_giant(&self) -> bool {
        self.weight >= 4 * BATCH_BYTES
    }

    /// Its documents and pieces, in order.
    #[inline]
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
            is_blanked: entry.is_blanked,
            verbatim: entry.verbatim.as_deref(),
            fixes: &self.fixes[entry.fixes.clone()],
        })
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = Place<'_>> {
        self.entries.iter().map(|entry| Place {
            offset: entry.offset,
            new_columns: entry.new_columns,
            metadata: &self.metadata[entry.earlier.clone()],
        })
    }

    #[inline]
    fn keep_metadata<'a>(&mut self, all: impl Iterator<Item = &'a Metadata>) -> Range<usize> {
        let start = self.metadata_len;
        for metadata in all {
            match self.metadata.get_mut(self.metadata_len) {
                // A long line would otherwise keep its room for good.
                Some(kept) if kept.line.capacity() <= REUSED_LINE_BYTES => {
                    kept.at = metadata.at;
                    kept.line.clone_from(&metadata.line);
                }
                Some(kept) => *kept = metadata.clone(),
                None => self.metadata.push(metadata.clone()),
            }
            self.metadata_len += 1;
        }
        start..self.metadata_len
    }

    #[inline]
    fn keep(&mut self, prefix: &str, text: &str) -> Range<usize> {
        let start = self.strings.len();
        if !prefix.is_empty() {
            self.strings.push_str(prefix);
        }
        self.strings.push_str(text);
        start..self.strings.len()
    }
}

#[inline]
fn append<T: Clone>(all: &mut Vec<T>, more: &[T]) -> Range<usize> {
    if !more.is_empty() {
        all.extend_from_slice(more);
    }
    all.len() - more.len()..all.len()
}

/// Fills the batches of one output, and remembers what carries over from each to the next.
#[derive(Debug, Default)]
pub struct Batcher {
    offset: u64,
    columns: Option<Vec<String>>,
    /// The last line for each key in the pieces so far of a long document.
    metadata: BTreeMap<String, Metadata>,
}

impl Batcher {
    /// Copies the next document or piece into `batch`, with `prefix` before its id.
    pub fn push(&mut self, batch: &mut Batch, prefix: &str, document: &Document<'_>) {
        let names = document.columns.map_or(&[][..], |columns| columns.names);
        let new_columns = self.columns.as_deref() != Some(names);
        if new_columns {
            self.columns = Some(names.to_vec());
        }
        let (offset, earlier) = (self.offset, batch.keep_metadata(self.metadata.values()));
        if document.piece.last {
            if !self.metadata.is_empty() {
                self.metadata.clear();
            }
        } else {
            for (key, value) in document.metadata.iter().filter_map(Metadata::entry) {
                if self.metadata.len() < MAX_COLUMNS || self.metadata.contains_key(key) {
                    let repeated = Metadata::new(0, key, abbreviation(value).as_deref().unwrap_or(value));
                    self.metadata.insert(key.to_owned(), repeated);
                }
            }
        }
        self.offset =
            if document.piece.last { 0 } else { self.offset + document.text.chars().count() as u64 };
        let before = batch.strings.len();
        let entry = Entry {
            id: batch.keep(if document.id.is_empty() { "" } else { prefix }, document.id),
            text: batch.keep("", document.text),
            tokens: document.tokens.map(|tokens| append(&mut batch.tokens, tokens)),
            metadata: batch.keep_metadata(document.metadata.iter()),
            columns: document.columns.map(|columns| (columns.names.clone(), batch.keep("", columns.cells))),
            piece: document.piece,
            original: document.original.cloned(),
            is_blanked: document.is_blanked,
            verbatim: document.verbatim.cloned().map(Box::new),
            fixes: append(&mut batch.fixes, document.fixes),
            offset,
            new_columns,
            earlier,
        };
        let metadata: usize = document.metadata.iter().map(|metadata| metadata.line.len()).sum();
        batch.weight += batch.strings.len() - before + metadata + DOCUMENT_BYTES;
        batch.weight += document.original.map_or(0, |original| original.bytes());
        batch.weight += document.verbatim.map_or(0, |record| record.text.len());
        batch.entries.push(entry);
    }
}
