//! The labels of a corpus in a few bytes a sentence, which each breakdown reads again.
//!
//! Groups' sizes, words' frequencies and topics are known only at the end. Keeping the labels saves labelling
//! twice, and keeping them in a file bounds the memory.

use std::io::{self, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::packing::{pack, unpack};
use crate::interner::NONE;

/// A store up to this size needs no temporary file.
const IN_MEMORY: usize = 16 << 20;

/// Words of one language in an utterance. It is a single word if it has a tag or a form.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub language: u32,
    pub words: u32,
    pub tag: u32,
    pub form: u32,
}

/// How many of a chunk's metadata and segments belong to an utterance.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct UtteranceHeader {
    pub starts_document: bool,
    pub metadata: u32,
    pub segments: u32,
}

/// Consecutive utterances.
#[derive(Debug, Default)]
pub(super) struct Chunk {
    pub headers: Vec<UtteranceHeader>,
    /// A slot and the value that it has from this utterance on.
    pub metadata: Vec<(u32, u32)>,
    pub segments: Vec<Segment>,
}

/// An utterance with at least one word.
pub(super) struct Utterance<'a> {
    /// Its document's number, from 0, among those that have a word.
    pub document: u64,
    /// Its own number, from 0.
    pub number: u64,
    /// The value in each slot.
    pub metadata: &'a [u32],
    pub segments: &'a [Segment],
}

impl Utterance<'_> {
    pub fn words(&self) -> u64 {
        words(self.segments)
    }
}

pub(super) fn words(segments: &[Segment]) -> u64 {
    segments.iter().map(|segment| u64::from(segment.words)).sum()
}

pub(super) struct LabelStore {
    file: SpooledTempFile,
    sizes: Vec<usize>,
    bytes: Vec<u8>,
    slots: usize,
    /// The number under which each language is replayed.
    pub ranks: Vec<u32>,
}

impl LabelStore {
    pub fn new(slots: usize) -> Self {
        let file = SpooledTempFile::new(IN_MEMORY);
        Self { file, sizes: Vec::new(), bytes: Vec::new(), slots, ranks: Vec::new() }
    }

    pub fn push(&mut self, chunk: &Chunk) -> io::Result<()> {
        self.bytes.clear();
        let Chunk { headers, metadata, segments } = chunk;
        pack(
            headers.iter().map(|header| [header.starts_document.into(), header.metadata, header.segments]),
            &mut self.bytes,
        );
        pack(metadata.iter().map(|&(slot, value)| [slot, value]), &mut self.bytes);
        pack(
            segments.iter().map(|found| [found.language, found.words, found.tag, found.form]),
            &mut self.bytes,
        );
        self.sizes.push(self.bytes.len());
        self.file.write_all(&self.bytes)
    }

    pub fn replay(&mut self, mut visit: impl FnMut(&Utterance<'_>)) -> io::Result<()> {
        self.file.rewind()?;
        let (mut metadata, mut documents, mut number, mut new_document) =
            (vec![NONE; self.slots], 0, 0, true);
        let mut all = Vec::new();
        for &size in &self.sizes {
            self.bytes.resize(size, 0);
            self.file.read_exact(&mut self.bytes)?;
            let bytes = &mut &self.bytes[..];
            let (headers, mut changes) = (unpack(bytes), unpack(bytes));
            let segment = |[language, words, tag, form]: [u32; 4]| Segment {
                language: self.ranks[language as usize],
                words,
                tag,
                form,
            };
            all.clear();
            all.extend(unpack(bytes).map(segment));
            let mut rest = &all[..];
            for [starts_document, changed, length] in headers {
                if starts_document != 0 {
                    metadata.fill(NONE);
                    new_document = true;
                }
                changes
                    .by_ref()
                    .take(changed as usize)
                    .for_each(|[slot, value]| metadata[slot as usize] = value);
                let segments;
                (segments, rest) = rest.split_at(length as usize);
                if !segments.is_empty() {
                    documents += u64::from(std::mem::take(&mut new_document));
                    visit(&Utterance { document: documents - 1, number, metadata: &metadata, segments });
                    number += 1;
                }
            }
        }
        Ok(())
    }
}
