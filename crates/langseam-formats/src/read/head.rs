//! The start of an input, by which its format is told.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;

use super::archive::is_zip;
use crate::pause::peek;
use crate::{Compression, ReadOptions, Source, Unit, decompressed};

/// How much is looked at: enough for several long turns of an interview.
const HEAD_BYTES: usize = 16 << 10;
/// How much of that the other signatures need.
const START_BYTES: usize = 4 << 10;

/// A decompressed input.
pub(super) struct Input<'a> {
    /// All its bytes.
    pub source: Source<'a>,
    /// A copy of the first ones.
    pub head: Vec<u8>,
    /// Its path, without an extension that tells of compression.
    pub path: PathBuf,
}

impl<'a> Input<'a> {
    pub fn new(source: Source<'a>, path: &Path) -> io::Result<Self> {
        let (head, source) = peek(decompressed(source, path)?, HEAD_BYTES)?;
        Ok(Self { source, head, path: Compression::split(path).1 })
    }
}

/// All that a signature may look at.
pub(super) struct Head<'a> {
    pub path: &'a Path,
    /// In small letters.
    pub extension: String,
    pub bytes: &'a [u8],
    /// The same bytes as text, with what cannot be decoded replaced.
    pub text: Cow<'a, str>,
    pub options: &'a ReadOptions,
}

impl<'a> Head<'a> {
    pub fn new(Input { path, head: bytes, .. }: &'a Input<'_>, options: &'a ReadOptions) -> Self {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        Self { path, extension, bytes, text: options.encoding.unwrap_or(UTF_8).decode(bytes).0, options }
    }

    /// The first lines of its text.
    pub fn start(&self) -> &str {
        &self.text[..self.text.floor_char_boundary(START_BYTES)]
    }

    /// Whether it is a zip archive, one of whose first members has a path that starts so.
    pub fn is_zip_with(&self, path: &str) -> bool {
        // A member's path follows the 30 bytes of its header.
        let has_path =
            |at: usize| self.bytes.get(at + 30..).is_some_and(|rest| rest.starts_with(path.as_bytes()));
        is_zip(self.bytes) && memchr::memmem::find_iter(self.bytes, b"PK\x03\x04").any(has_path)
    }

    /// Whether the caller asked for each line as a document, and so takes the input for plain text.
    pub fn is_by_line(&self) -> bool {
        self.options.unit == Unit::Line
    }

    /// Whether the caller asked for neither labels nor a column.
    pub fn may_be_running_text(&self) -> bool {
        !self.options.labelled && self.options.text_column.is_none()
    }
}
