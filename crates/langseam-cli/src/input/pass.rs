//! One reading of all the inputs.

use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail};
use langseam_formats::{Document, Error, Header, Piece, Reader, Source};

use super::{Content, Input, Inputs};
use crate::console::{Console, Progress, worded};

/// Why [`Pass::visit`] returned.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stop {
    /// The visitor asked for it.
    Asked,
    /// An input ended, in a pass that keeps them apart. It is not `whole` if it proved unreadable.
    Input {
        whole: bool,
    },
    End,
}

/// Of several inputs, one that proves unreadable is reported, and the pass goes on with the next.
pub(crate) struct Pass<'a> {
    inputs: &'a Inputs,
    console: Option<&'a Console>,
    progress: &'a Progress,
    total: Option<u64>,
    apart: bool,
    next: usize,
    failures: usize,
    /// How many documents and pieces have been read.
    pieces: u64,
    reader: Option<Box<dyn Reader + 'a>>,
    prefix: String,
    /// The id of a document whose last piece is yet to come.
    unfinished: Option<String>,
    header: Option<Header>,
}

impl<'a> Pass<'a> {
    pub(super) fn new(inputs: &'a Inputs, console: Option<&'a Console>, progress: &'a Progress) -> Self {
        inputs.bytes_read.store(0, Ordering::Relaxed);
        Self {
            inputs,
            console,
            progress,
            total: inputs.inputs.iter().map(|input| input.size).sum(),
            apart: false,
            next: 0,
            failures: 0,
            pieces: 0,
            reader: None,
            prefix: String::new(),
            unfinished: None,
            header: None,
        }
    }

    /// Makes it stop after each input, and leave ids as they are.
    pub fn apart(self) -> Self {
        Self { apart: true, ..self }
    }

    /// The number of the input that the next document is looked for in.
    pub fn input(&self) -> usize {
        self.next
    }

    /// Gives `visit` each further document or piece, with the prefix that makes its id unique, for as long as it
    /// returns `true`.
    pub fn visit(&mut self, mut visit: impl FnMut(&str, &Document<'_>) -> bool) -> Result<Stop> {
        let inputs = &self.inputs.inputs;
        while let Some(input) = inputs.get(self.next) {
            let whole = match self.read(input, &mut visit) {
                Ok(true) => return Ok(Stop::Asked),
                Ok(false) => true,
                Err(error @ Error::Invalid { .. }) if inputs.len() == 1 => {
                    bail!("{}: {}", input.name(), worded(&(&error).into()))
                }
                Err(error) if inputs.len() == 1 => return Err(error).context(input.name()),
                Err(error) => {
                    self.report(input, &error);
                    self.failures += 1;
                    if let Some(id) = self.unfinished.take().filter(|_| !self.apart) {
                        let piece = Piece { first: false, last: true };
                        visit(&self.prefix, &Document { piece, ..Document::new(&id, "") });
                    }
                    false
                }
            };
            if let Some(header) = self.header.take() {
                input.header.get_or_init(|| header);
            }
            (self.reader, self.next) = (None, self.next + 1);
            if self.apart {
                return Ok(Stop::Input { whole });
            }
        }
        if self.failures == inputs.len() && self.console.is_some() {
            bail!("none of the {} inputs could be read", inputs.len());
        }
        Ok(Stop::End)
    }

    /// Gives `visit` every further document or piece.
    pub fn for_each(mut self, mut visit: impl FnMut(&Document<'_>)) -> Result<()> {
        let always = |_: &str, document: &Document<'_>| {
            visit(document);
            true
        };
        self.visit(always).map(drop)
    }

    /// Reads on in one input, and returns whether it was `visit` that stopped.
    fn read(
        &mut self,
        input: &'a Input,
        visit: &mut impl FnMut(&str, &Document<'_>) -> bool,
    ) -> Result<bool, Error> {
        let mut reader = match self.reader.take() {
            Some(reader) => reader,
            None => self.open(input)?,
        };
        loop {
            match reader.advance() {
                Ok(true) => {}
                Ok(false) => break,
                Err(error @ Error::Skipped { .. }) => {
                    self.report(input, &error);
                    continue;
                }
                Err(error) => return Err(error),
            }
            let document = Document { fixes: self.inputs.fixes.of(self.pieces), ..reader.document() };
            self.pieces += 1;
            self.unfinished = (!document.piece.last).then(|| document.id.to_owned());
            if let Some(header) = &mut self.header {
                header.add(&document);
            }
            if !visit(&self.prefix, &document) {
                self.reader = Some(reader);
                return Ok(true);
            }
        }
        if let Some(console) = self.console {
            reader
                .notes()
                .iter()
                .for_each(|note| console.note(&format!("{}: {}", input.name(), worded(note))));
        }
        Ok(false)
    }

    fn report(&self, input: &Input, error: &Error) {
        if let Some(console) = self.console {
            console.problem(&format!("{}: {}", input.name(), worded(&error.into())));
        }
    }

    fn open(&mut self, input: &'a Input) -> Result<Box<dyn Reader + 'a>, Error> {
        let Self { inputs, progress, total, .. } = *self;
        if inputs.inputs.len() > 1 && !self.apart {
            self.prefix = format!("{}:", input.path.display());
        }
        self.header = (inputs.surveyed && input.header.get().is_none()).then(Header::default);
        if let Content::Documents(documents) = &input.content {
            return Ok(documents.reader());
        }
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
        self.progress.check()?;
        let read = self.source.read(buffer)?;
        self.progress.bytes(self.count.fetch_add(read as u64, Ordering::Relaxed), self.total);
        Ok(read)
    }
}
