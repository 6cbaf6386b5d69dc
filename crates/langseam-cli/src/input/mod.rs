//! The inputs of a command, as one stream of documents that can be read more than once.

mod companions;
pub(crate) mod copies;
mod find;
mod pass;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail};
use langseam_analysis::review::Fixes;
use langseam_formats::{Header, InputFormat, ReadOptions, Source, detect};

use crate::Usage;
use crate::call::Documents;
use crate::console::{Console, Progress};
pub(crate) use pass::{Pass, Stop};

/// A pipe's text up to this size is kept in memory, so that a sentence needs no temporary folder.
const SPOOL_IN_MEMORY: u64 = 1 << 20;

struct Input {
    path: PathBuf,
    content: Content,
    /// `None` for what can be read only once.
    size: Option<u64>,
    /// Its format, or `None` if it cannot be read.
    format: OnceLock<Option<InputFormat>>,
    /// The columns that a table of its tokens needs, once a pass has gathered them.
    header: OnceLock<Header>,
}

enum Content {
    Path,
    Stdin,
    Memory(Vec<u8>),
    /// A calling program's, which need no parsing.
    Documents(Arc<dyn Documents>),
    /// A private file without a name.
    Spooled(File),
    /// Why it could not even be listed.
    Unreadable(String),
}

impl Input {
    fn new(path: PathBuf, content: Content, size: Option<u64>) -> Self {
        Self { path, content, size, format: OnceLock::new(), header: OnceLock::new() }
    }

    fn name(&self) -> String {
        if self.path == Path::new("-") { "standard input".into() } else { self.path.display().to_string() }
    }

    fn open(&self) -> io::Result<Source<'_>> {
        Ok(match &self.content {
            Content::Path => Box::new(File::open(&self.path)?),
            Content::Unreadable(cause) => return Err(io::Error::other(cause.clone())),
            Content::Documents(_) => Box::new(io::empty()),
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
    /// What their folders hold that is not read.
    companions: Vec<PathBuf>,
    options: ReadOptions,
    bytes_read: AtomicU64,
    /// Whether passes gather each input's header.
    surveyed: bool,
    /// What passes give their documents.
    pub fixes: Fixes,
}

impl Inputs {
    /// What messages call a calling program's documents.
    pub const IN_MEMORY: &str = "the texts";

    /// The files that `paths` name or hold; standard input for `-` or for none.
    pub fn find(paths: &[PathBuf], options: ReadOptions) -> Result<Self> {
        Self::find_outside(paths, None, options)
    }

    /// The same, without what a folder holds in the folder `output`.
    pub fn find_outside(paths: &[PathBuf], output: Option<&Path>, options: ReadOptions) -> Result<Self> {
        if paths.is_empty() && io::stdin().is_terminal() {
            bail!(Usage("there is no input; name a file or pipe text in, or try `langseam demo`".into()));
        }
        let stdin = [PathBuf::from("-")];
        let (inputs, companions) = find::inputs(if paths.is_empty() { &stdin } else { paths }, output)?;
        Ok(Self { companions, ..Self::new(inputs, options) })
    }

    /// No input, for a command that reads none.
    pub fn none() -> Self {
        Self::new(Vec::new(), ReadOptions::default())
    }

    /// One input that is built in. Its name tells its format.
    pub fn built_in(name: &str, bytes: &[u8]) -> Self {
        let input = Input::new(name.into(), Content::Memory(bytes.into()), Some(bytes.len() as u64));
        Self::new(vec![input], ReadOptions::default())
    }

    pub fn in_memory(documents: Arc<dyn Documents>) -> Self {
        let input = Input::new(Self::IN_MEMORY.into(), Content::Documents(documents), Some(0));
        Self::new(vec![input], ReadOptions::default())
    }

    fn new(inputs: Vec<Input>, options: ReadOptions) -> Self {
        Self {
            inputs,
            companions: Vec::new(),
            options,
            bytes_read: AtomicU64::new(0),
            surveyed: false,
            fixes: Fixes::default(),
        }
    }

    /// The format of each; `None` for one that cannot be read, which a pass will report.
    pub fn formats(&mut self) -> Result<Vec<Option<InputFormat>>> {
        if let Some(format) = self.options.format {
            return Ok(vec![Some(format); self.inputs.len()]);
        }
        self.spool()?;
        let format = |input: &Input| detect(input.open().ok()?, &input.path, &self.options).ok();
        Ok(self.inputs.iter().map(|input| *input.format.get_or_init(|| format(input))).collect())
    }

    /// Has the next pass gather the headers of those inputs that are `wanted`.
    pub fn survey(&mut self, wanted: impl Fn(usize) -> bool) -> Result<()> {
        let formats = self.formats()?;
        for (index, input) in self.inputs.iter().enumerate() {
            if !wanted(index) || formats[index] == Some(InputFormat::Text) {
                input.header.get_or_init(Header::default);
            } else {
                self.surveyed = true;
            }
        }
        if self.surveyed { self.spool() } else { Ok(()) }
    }

    /// The header of each input, by a pass of its own if none has gathered them since [`Self::survey`].
    pub fn headers(&self, console: &Console) -> Result<Vec<Header>> {
        if self.surveyed && self.inputs.iter().any(|input| input.header.get().is_none()) {
            self.pass(None, &console.progress("Reading", true)).for_each(|_| {})?;
        }
        Ok(self.inputs.iter().map(|input| input.header.get().cloned().unwrap_or_default()).collect())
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

    /// Starts a pass over every document. Broken items and files are reported to `console`, which only one pass
    /// should do.
    pub fn pass<'a>(&'a self, console: Option<&'a Console>, progress: &'a Progress) -> Pass<'a> {
        if let Some((console, note)) = console.zip(companions::note(&self.companions)) {
            console.note(&note);
        }
        Pass::new(self, console, progress)
    }
}
