//! One input: a path, bytes or documents.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use langseam_formats::{Document, Error, Header, InputFormat, Reader, Source};

use crate::error::{About, Result};
use crate::own_files::Opening;
use crate::settings::Reading;

/// A pipe's text up to this size is kept in memory, so that a sentence needs no temporary folder.
const SPOOL_IN_MEMORY: u64 = 1 << 20;

/// Documents that are in no file.
pub trait Documents: Send + Sync {
    /// Starts a pass over them. Only training without corrections makes just one.
    fn reader(&self) -> Box<dyn Reader + '_>;
}

/// What a job reads. A string or a path converts to one.
#[derive(Clone)]
pub enum Input {
    /// A file, a folder, or `-` for standard input.
    Path(PathBuf),
    /// A file's name, which tells its format, and its content.
    Bytes(PathBuf, Arc<[u8]>),
    /// Documents that need no parsing.
    Documents(Arc<dyn Documents>),
}

impl Input {
    /// A file that is in memory.
    pub fn bytes(name: impl Into<PathBuf>, content: impl AsRef<[u8]>) -> Self {
        Self::Bytes(name.into(), content.as_ref().into())
    }

    /// A document for each text, numbered from 1.
    pub fn texts(texts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::Documents(Arc::new(Texts(texts.into_iter().map(Into::into).collect())))
    }

    pub(super) fn name(&self) -> &Path {
        match self {
            Self::Path(path) | Self::Bytes(path, _) => path,
            Self::Documents(_) => Path::new("the texts"),
        }
    }
}

impl<P: AsRef<Path>> From<P> for Input {
    fn from(path: P) -> Self {
        Self::Path(path.as_ref().to_owned())
    }
}

struct Texts(Vec<String>);

impl Documents for Texts {
    fn reader(&self) -> Box<dyn Reader + '_> {
        Box::new(TextsReader { texts: &self.0, count: 0, id: String::new() })
    }
}

struct TextsReader<'a> {
    texts: &'a [String],
    count: usize,
    id: String,
}

impl Reader for TextsReader<'_> {
    fn advance(&mut self) -> Result<bool, Error> {
        self.count += 1;
        self.id = self.count.to_string();
        Ok(self.count <= self.texts.len())
    }

    fn document(&self) -> Document<'_> {
        Document::new(&self.id, &self.texts[self.count - 1])
    }
}

/// One file or stream that is to be read.
pub(super) struct Found {
    pub path: PathBuf,
    pub content: Content,
    /// `None` for what can be read only once.
    pub size: Option<u64>,
    /// Its format, or `None` if it cannot be read.
    pub format: OnceLock<Option<InputFormat>>,
    /// The columns that a table of its tokens needs, once a pass has gathered them.
    pub header: OnceLock<Header>,
}

pub(super) enum Content {
    File,
    Stdin,
    Bytes(Arc<[u8]>),
    Documents(Arc<dyn Documents>),
    /// A copy of a short stream.
    Buffered(Vec<u8>),
    /// A copy of a long stream, in a private file without a name.
    Spooled(File),
    /// Why it could not even be listed.
    Unreadable(String),
}

impl Found {
    pub fn new(path: PathBuf, content: Content, size: Option<u64>) -> Self {
        Self { path, content, size, format: OnceLock::new(), header: OnceLock::new() }
    }

    pub fn name(&self) -> String {
        if self.path == Path::new("-") { "standard input".into() } else { self.path.display().to_string() }
    }

    /// Whether the caller gave its content, so that its path is only a name.
    pub fn is_given(&self) -> bool {
        matches!(self.content, Content::Bytes(_) | Content::Documents(_))
    }

    pub fn open(&self) -> io::Result<Source<'_>> {
        Ok(match &self.content {
            Content::File => Box::new(File::open(&self.path)?),
            Content::Unreadable(cause) => return Err(io::Error::other(cause.clone())),
            Content::Documents(_) => Box::new(io::empty()),
            Content::Stdin => Box::new(io::stdin()),
            Content::Bytes(bytes) => Box::new(&bytes[..]),
            Content::Buffered(bytes) => Box::new(&bytes[..]),
            Content::Spooled(file) => {
                let mut file = file;
                file.rewind()?;
                Box::new(file)
            }
        })
    }

    /// Its start, in so many letters; nothing if it cannot be read.
    pub fn opening(&self, reading: &Reading, letters: usize, labelled: bool) -> Opening {
        let read = |reader| Opening::read(reader, letters, labelled);
        self.reader(reading, labelled).map(read).unwrap_or_default()
    }

    /// Its documents, if it can be opened.
    pub fn reader(&self, reading: &Reading, labelled: bool) -> Option<Box<dyn Reader + '_>> {
        langseam_formats::open(self.open().ok()?, &self.path, &reading.options(&self.path, labelled)).ok()
    }

    /// Keeps a copy of it, if it could not be read twice.
    pub fn spool(&mut self) -> Result<()> {
        if self.size.is_some() {
            return Ok(());
        }
        let (mut source, mut start) = (self.open()?, Vec::new());
        let mut size = source.by_ref().take(SPOOL_IN_MEMORY).read_to_end(&mut start)? as u64;
        let content = if size < SPOOL_IN_MEMORY {
            Content::Buffered(start)
        } else {
            let remedy = "cannot keep a copy for the second pass; set TMPDIR to a folder with room";
            let mut file = tempfile::tempfile().about(remedy)?;
            size = io::copy(&mut start.chain(&mut source), &mut file).about(remedy)?;
            Content::Spooled(file)
        };
        drop(source);
        (self.content, self.size) = (content, Some(size));
        Ok(())
    }
}
