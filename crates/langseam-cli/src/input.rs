//! The inputs of a command, as one stream of documents that can be read more than once.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail};
use langseam_formats::{Document, Error, ReadOptions, Reader, Source, is_maildir_bookkeeping};
use walkdir::WalkDir;

use crate::Usage;
use crate::console::{Console, Progress};

/// A pipe's text up to this size is kept in memory, so that a sentence needs no temporary folder.
const SPOOL_IN_MEMORY: u64 = 1 << 20;

struct Input {
    path: PathBuf,
    content: Content,
    /// `None` for what can be read only once.
    size: Option<u64>,
}

enum Content {
    Path,
    Stdin,
    Memory(Vec<u8>),
    /// A private file without a name.
    Spooled(File),
}

impl Input {
    fn name(&self) -> String {
        if self.path == Path::new("-") { "standard input".into() } else { self.path.display().to_string() }
    }

    fn open(&self) -> io::Result<Source<'_>> {
        Ok(match &self.content {
            Content::Path => Box::new(File::open(&self.path)?),
            Content::Stdin => Box::new(io::stdin()),
            Content::Memory(bytes) => Box::new(&bytes[..]),
            Content::Spooled(file) => {
                let mut file = file;
                file.rewind()?;
                Box::new(file)
            }
        })
    }

    fn spool(&mut self) -> Result<()> {
        let (mut source, mut start) = (self.open()?, Vec::new());
        let mut size = source.by_ref().take(SPOOL_IN_MEMORY).read_to_end(&mut start)? as u64;
        let content = if size < SPOOL_IN_MEMORY {
            Content::Memory(start)
        } else {
            let remedy = "cannot keep a copy for the second pass; set TMPDIR to a folder with room";
            let mut file = tempfile::tempfile().context(remedy)?;
            size = io::copy(&mut start.chain(&mut source), &mut file).context(remedy)?;
            Content::Spooled(file)
        };
        drop(source);
        (self.content, self.size) = (content, Some(size));
        Ok(())
    }
}

pub(crate) struct Inputs {
    inputs: Vec<Input>,
    options: ReadOptions,
    bytes_read: AtomicU64,
}

impl Inputs {
    /// The files that `paths` name or hold; standard input for `-` or for none.
    pub fn find(paths: &[PathBuf], options: ReadOptions) -> Result<Self> {
        if paths.is_empty() && io::stdin().is_terminal() {
            bail!(Usage("there is no input; name a file or pipe text in, or try `langseam demo`".into()));
        }
        let mut inputs = Vec::new();
        let stdin = [PathBuf::from("-")];
        for path in if paths.is_empty() { &stdin } else { paths } {
            if *path == stdin[0] {
                inputs.push(Input { path: path.clone(), content: Content::Stdin, size: None });
                continue;
            }
            let found = fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
            if found.is_dir() {
                inputs.extend(files_in(path)?);
            } else {
                // Where `/dev/stdin` shares its position with the descriptor, it too can be read only once.
                let size = (found.is_file() && !path.starts_with("/dev")).then_some(found.len());
                inputs.push(Input { path: path.clone(), content: Content::Path, size });
            }
        }
        Ok(Self { inputs, options, bytes_read: AtomicU64::new(0) })
    }

    /// One input that is built in. Its name tells its format.
    pub fn built_in(name: &str, bytes: &[u8]) -> Self {
        let input = Input {
            path: name.into(),
            content: Content::Memory(bytes.into()),
            size: Some(bytes.len() as u64),
        };
        Self { inputs: vec![input], options: ReadOptions::default(), bytes_read: AtomicU64::new(0) }
    }

    /// Their paths, with `-` for standard input.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().map(|input| input.path.as_path())
    }

    /// Keeps a copy of each input that could not be read twice.
    pub fn spool(&mut self) -> Result<()> {
        let mut once = self.inputs.iter_mut().filter(|input| input.size.is_none());
        once.try_for_each(|input| input.spool().with_context(|| input.name()))
    }

    /// Starts a pass over every document. Broken items are reported to `console`, which only one pass should do.
    pub fn pass<'a>(&'a self, console: Option<&'a Console>, progress: &'a Progress) -> Pass<'a> {
        self.bytes_read.store(0, Ordering::Relaxed);
        let total = self.inputs.iter().map(|input| input.size).sum();
        Pass { inputs: self, console, progress, total, next: 0, reader: None, prefix: String::new() }
    }
}

/// The files in a folder and below it, sorted, without hidden ones or a Maildir's indexes.
fn files_in(folder: &Path) -> Result<Vec<Input>> {
    let shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || !entry.file_name().as_encoded_bytes().starts_with(b".")
                && !is_maildir_bookkeeping(entry.path())
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(shown) {
        let entry = entry.map_err(|error| anyhow::anyhow!("cannot read {}: {error}", folder.display()))?;
        if entry.file_type().is_file() {
            let size = Some(entry.metadata()?.len());
            files.push(Input { path: entry.into_path(), content: Content::Path, size });
        }
    }
    if files.is_empty() {
        bail!("{}: the folder holds no files", folder.display());
    }
    Ok(files)
}

/// One reading of all the inputs.
pub(crate) struct Pass<'a> {
    inputs: &'a Inputs,
    console: Option<&'a Console>,
    progress: &'a Progress,
    total: Option<u64>,
    next: usize,
    reader: Option<Box<dyn Reader + 'a>>,
    prefix: String,
}

impl<'a> Pass<'a> {
    /// Gives `visit` each further document or piece, with the prefix that makes its id unique, for as long as it
    /// returns `true`. Returns whether it was `visit` that stopped.
    pub fn visit(&mut self, mut visit: impl FnMut(&str, &Document<'_>) -> bool) -> Result<bool> {
        let inputs = &self.inputs.inputs;
        loop {
            let Some(reader) = &mut self.reader else {
                let Some(input) = inputs.get(self.next) else { return Ok(false) };
                self.reader = Some(self.open(input).with_context(|| input.name())?);
                if inputs.len() > 1 {
                    self.prefix = format!("{}:", input.path.display());
                }
                continue;
            };
            match reader.advance() {
                Ok(true) if !visit(&self.prefix, &reader.document()) => return Ok(true),
                Ok(true) => {}
                Ok(false) => (self.reader, self.next) = (None, self.next + 1),
                Err(error @ Error::Skipped { .. }) => {
                    if let Some(console) = self.console {
                        console.problem(&format!("{}: {error}", inputs[self.next].name()));
                    }
                }
                Err(error) => return Err(error).context(inputs[self.next].name()),
            }
        }
    }

    /// Gives `visit` every further document or piece.
    pub fn for_each(mut self, mut visit: impl FnMut(&Document<'_>)) -> Result<()> {
        let always = |_: &str, document: &Document<'_>| {
            visit(document);
            true
        };
        self.visit(always).map(drop)
    }

    fn open(&self, input: &'a Input) -> Result<Box<dyn Reader + 'a>, Error> {
        let Self { inputs, progress, total, .. } = *self;
        let source = Counted { source: input.open()?, count: &inputs.bytes_read, total, progress };
        langseam_formats::open(Box::new(source), &input.path, &inputs.options)
    }
}

/// Moves the progress bar as its source is read.
struct Counted<'a> {
    source: Source<'a>,
    count: &'a AtomicU64,
    total: Option<u64>,
    progress: &'a Progress,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(buffer)?;
        self.progress.bytes(self.count.fetch_add(read as u64, Ordering::Relaxed), self.total);
        Ok(read)
    }
}
