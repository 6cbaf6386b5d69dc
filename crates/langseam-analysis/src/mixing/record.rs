//! The labels of a corpus in a few bytes a sentence, to be gone through once for each question.
//!
//! Groups' sizes, words' frequencies and topics are known only at the end. Keeping the labels saves labelling
//! twice, and keeping them in a file bounds the memory.

use std::io::{self, Read, Seek, Write};

use serde::{Deserialize, Serialize};
use tempfile::SpooledTempFile;

use super::strings::NONE;

/// A record up to this size needs no temporary file.
const IN_MEMORY: usize = 16 << 20;

/// Words of one language in an utterance. It is a single word if it has a tag or a form.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Stretch {
    pub language: u32,
    pub words: u32,
    pub tag: u32,
    pub form: u32,
}

/// How much of a chunk belongs to an utterance.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Head {
    pub starts_document: bool,
    pub facts: u32,
    pub stretches: u32,
}

/// Consecutive utterances.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Chunk {
    pub heads: Vec<Head>,
    /// A slot and the value that it has from this utterance on.
    pub facts: Vec<(u32, u32)>,
    pub stretches: Vec<Stretch>,
}

/// An utterance with at least one word.
pub(super) struct Utterance<'a> {
    /// Its document's number, from 0, among those that have a word.
    pub document: u64,
    /// Its own number, from 0.
    pub number: u64,
    /// The value in each slot.
    pub facts: &'a [u32],
    pub stretches: &'a [Stretch],
}

impl Utterance<'_> {
    pub fn words(&self) -> u64 {
        words(self.stretches)
    }
}

pub(super) fn words(stretches: &[Stretch]) -> u64 {
    stretches.iter().map(|stretch| u64::from(stretch.words)).sum()
}

pub(super) struct Record {
    file: SpooledTempFile,
    sizes: Vec<usize>,
    bytes: Vec<u8>,
    slots: usize,
    /// The number under which each language is replayed.
    pub ranks: Vec<u32>,
}

impl Record {
    pub fn new(slots: usize) -> Self {
        let file = SpooledTempFile::new(IN_MEMORY);
        Self { file, sizes: Vec::new(), bytes: Vec::new(), slots, ranks: Vec::new() }
    }

    pub fn push(&mut self, chunk: &Chunk) -> io::Result<()> {
        self.bytes.clear();
        self.bytes = postcard::to_extend(chunk, std::mem::take(&mut self.bytes)).map_err(io::Error::other)?;
        self.sizes.push(self.bytes.len());
        self.file.write_all(&self.bytes)
    }

    pub fn replay(&mut self, mut visit: impl FnMut(&Utterance<'_>)) -> io::Result<()> {
        self.file.rewind()?;
        let (mut facts, mut documents, mut number, mut new_document) = (vec![NONE; self.slots], 0, 0, true);
        for &size in &self.sizes {
            self.bytes.resize(size, 0);
            self.file.read_exact(&mut self.bytes)?;
            let mut chunk: Chunk = postcard::from_bytes(&self.bytes).map_err(io::Error::other)?;
            chunk.stretches.iter_mut().for_each(|found| found.language = self.ranks[found.language as usize]);
            let (mut changes, mut rest) = (chunk.facts.iter(), &chunk.stretches[..]);
            for head in &chunk.heads {
                if head.starts_document {
                    facts.fill(NONE);
                    new_document = true;
                }
                changes
                    .by_ref()
                    .take(head.facts as usize)
                    .for_each(|&(slot, value)| facts[slot as usize] = value);
                let stretches;
                (stretches, rest) = rest.split_at(head.stretches as usize);
                if !stretches.is_empty() {
                    documents += u64::from(std::mem::take(&mut new_document));
                    visit(&Utterance { document: documents - 1, number, facts: &facts, stretches });
                    number += 1;
                }
            }
        }
        Ok(())
    }
}
