//! Texts in memory, in chunks that any thread can read.

use std::fmt::Write;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, PoisonError};

use arrow_array::LargeBinaryArray;
use arrow_buffer::OffsetBuffer;
use langseam::formats::{Document, Error, Reader};
use langseam::{Documents, JobError, Observer};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::strings::Strings;
use crate::text::Details;

/// Enough work to make handing it over cheap, and little enough to stay in a core's cache.
pub(crate) const CHUNK_BYTES: usize = 192 << 10;
/// What a text weighs beside its bytes, so that a chunk of empty ones is bounded too.
pub(crate) const ROW_BYTES: usize = 16;
/// Offsets are 32-bit integers in Arrow.
const MAX_TEXT_BYTES: usize = i32::MAX as usize;

pub(crate) type Chunks<'py> = Box<dyn Iterator<Item = PyResult<Arc<Chunk>>> + 'py>;

/// Reads all the chunks, and stops on Ctrl-C.
pub(crate) fn hold(py: Python<'_>, chunks: Chunks<'_>) -> PyResult<Vec<Arc<Chunk>>> {
    chunks.map(|chunk| py.check_signals().and(chunk)).collect()
}

/// Consecutive texts, of which any may be missing.
pub(crate) struct Chunk {
    /// How many come before it.
    pub first: usize,
    pub strings: Strings,
    /// By row, as far as any has them.
    details: Vec<Option<Arc<Details>>>,
    /// The strings that the texts were made from, by row, as far as any has one.
    originals: Vec<Option<Py<PyString>>>,
}

impl Chunk {
    pub fn new(first: usize, strings: Strings) -> Self {
        Self { first, strings, details: Vec::new(), originals: Vec::new() }
    }

    pub fn rows(&self) -> usize {
        self.strings.rows()
    }

    #[inline]
    pub fn text(&self, row: usize) -> Result<Option<&str>, JobError> {
        let Some(bytes) = self.strings.get(row) else { return Ok(None) };
        let index = self.first + row;
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(JobError::input(format!("the text at index {index} is larger than 2 GiB; split it")));
        }
        let text = str::from_utf8(bytes);
        text.map(Some).map_err(|_| {
            JobError::input(format!("the text at index {index} is not UTF-8; decode or mend it first"))
        })
    }

    #[inline]
    pub fn details(&self, row: usize) -> Option<&Arc<Details>> {
        self.details.get(row)?.as_ref()
    }

    pub fn original(&self, row: usize) -> Option<&Py<PyString>> {
        self.originals.get(row)?.as_ref()
    }
}

/// Fills one chunk after another.
#[derive(Default)]
pub(crate) struct Chunker {
    first: usize,
    bytes: Vec<u8>,
    /// By row; `None` for a missing text.
    lengths: Vec<Option<usize>>,
    details: Vec<Option<Arc<Details>>>,
    originals: Vec<Option<Py<PyString>>>,
}

impl Chunker {
    pub fn push(
        &mut self,
        text: Option<&str>,
        details: Option<Arc<Details>>,
        original: Option<Py<PyString>>,
    ) {
        fn put<T>(all: &mut Vec<Option<T>>, row: usize, value: Option<T>) {
            if value.is_some() {
                all.resize_with(row, || None);
                all.push(value);
            }
        }
        put(&mut self.details, self.lengths.len(), details);
        put(&mut self.originals, self.lengths.len(), original);
        self.bytes.extend_from_slice(text.unwrap_or_default().as_bytes());
        self.lengths.push(text.map(str::len));
    }

    /// How many texts it has been given.
    pub fn count(&self) -> usize {
        self.first + self.lengths.len()
    }

    pub fn is_full(&self) -> bool {
        self.bytes.len() + ROW_BYTES * self.lengths.len() >= CHUNK_BYTES
    }

    /// The texts since the last chunk, if there are any.
    pub fn take(&mut self) -> Option<Chunk> {
        if self.lengths.is_empty() {
            return None;
        }
        let next = Self { first: self.count(), ..Self::default() };
        let Self { first, bytes, lengths, details, originals } = std::mem::replace(self, next);
        let offsets = OffsetBuffer::from_lengths(lengths.iter().map(|length| length.unwrap_or(0)));
        let nulls = lengths.contains(&None).then(|| lengths.iter().map(Option::is_some).collect());
        let strings = Strings::Large(LargeBinaryArray::new(offsets, bytes.into(), nulls));
        Some(Chunk { first, strings, details, originals })
    }
}

/// Chunks as the input of a job.
pub(crate) struct Corpus {
    pub chunks: Supply,
    pub observer: Arc<dyn Observer>,
}

pub(crate) enum Supply {
    Held(Vec<Arc<Chunk>>),
    /// For a single pass.
    Streamed(Mutex<Receiver<Arc<Chunk>>>),
}

impl Documents for Corpus {
    fn reader(&self) -> Box<dyn Reader + '_> {
        let chunks: Box<dyn Iterator<Item = _> + Send> = match &self.chunks {
            Supply::Held(chunks) => Box::new(chunks.iter().cloned()),
            Supply::Streamed(chunks) => Box::new(std::iter::from_fn(|| {
                chunks.lock().unwrap_or_else(PoisonError::into_inner).recv().ok()
            })),
        };
        Box::new(ChunkReader {
            chunks,
            observer: &*self.observer,
            chunk: None,
            next: 0,
            number: String::new(),
        })
    }
}

/// Gives each text that is not missing, numbered from 1 by its place.
struct ChunkReader<'a> {
    chunks: Box<dyn Iterator<Item = Arc<Chunk>> + Send + 'a>,
    observer: &'a dyn Observer,
    chunk: Option<Arc<Chunk>>,
    next: usize,
    number: String,
}

impl ChunkReader<'_> {
    fn check(&self) -> std::io::Result<()> {
        if self.observer.is_cancelled() { Err(std::io::Error::other("cancelled")) } else { Ok(()) }
    }
}

impl Reader for ChunkReader<'_> {
    fn advance(&mut self) -> Result<bool, Error> {
        loop {
            self.check()?;
            match &self.chunk {
                Some(chunk) if self.next < chunk.rows() => {
                    self.next += 1;
                    if chunk.text(self.next - 1).map_err(std::io::Error::other)?.is_some() {
                        self.number.clear();
                        let _ = write!(self.number, "{}", chunk.first + self.next);
                        return Ok(true);
                    }
                }
                _ => {
                    (self.chunk, self.next) = (self.chunks.next(), 0);
                    if self.chunk.is_none() {
                        // A stream also ends when its source has failed.
                        return Ok(self.check().map(|()| false)?);
                    }
                }
            }
        }
    }

    fn document(&self) -> Document<'_> {
        let (chunk, row) = (self.chunk.as_ref().expect("it has advanced"), self.next - 1);
        let text = chunk.text(row).ok().flatten().unwrap_or_default();
        match chunk.details(row) {
            Some(details) => details.document(&self.number, text),
            None => Document::new(&self.number, text),
        }
    }
}
