//! One reading of all the inputs.

use std::fs::File;
use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering};

use langseam_core::message;
use langseam_formats::{Document, Error, Header, LeftOut, Piece, ReadOptions, Reader, Source};

use super::Inputs;
use super::live::{Live, OnIdle};
use super::source::{Content, Found};
use crate::error::{JobError, Result};
use crate::observer::Stage;

/// Why [`Pass::visit`] returned, or a batch ended.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stop {
    /// The visitor asked for it.
    Asked,
    /// An input ended, in a pass that keeps them apart. It is not `whole` if it proved unreadable.
    Input {
        whole: bool,
    },
    /// A live input paused.
    Paused,
    End,
}

/// Of several inputs, one that proves unreadable is reported, and the pass goes on with the next.
pub(crate) struct Pass<'a> {
    inputs: &'a Inputs,
    stage: &'a Stage<'a>,
    /// Whether broken items and files are reported.
    reports: bool,
    total: Option<u64>,
    apart: bool,
    on_idle: Option<OnIdle<'a>>,
    next: usize,
    failures: usize,
    /// How many documents and pieces have been read.
    pieces: u64,
    reader: Option<Box<dyn Reader + 'a>>,
    prefix: String,
    /// The id of a document whose last piece is yet to come.
    unfinished: Option<String>,
    header: Option<Header>,
    left_out: LeftOut,
}

impl<'a> Pass<'a> {
    pub(super) fn new(inputs: &'a Inputs, stage: &'a Stage<'a>, reports: bool) -> Self {
        inputs.bytes_read.store(0, Ordering::Relaxed);
        Self {
            inputs,
            stage,
            reports,
            total: inputs.inputs.iter().map(|input| input.size).sum(),
            apart: false,
            on_idle: None,
            next: 0,
            failures: 0,
            pieces: 0,
            reader: None,
            prefix: String::new(),
            unfinished: None,
            header: None,
            left_out: LeftOut::default(),
        }
    }

    /// Makes it stop after each input, and leave ids as they are.
    pub fn apart(self) -> Self {
        Self { apart: true, ..self }
    }

    /// Makes it give the documents that a pipe has sent before it waits for more, and call `on_idle` as it does.
    pub fn live(self, on_idle: OnIdle<'a>) -> Self {
        Self { on_idle: Some(on_idle), ..self }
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
                Err(Failure::Refused(error)) => return Err(error),
                Err(Failure::Unreadable(error)) if inputs.len() == 1 => {
                    return Err(JobError::from(error).about_file(&input.path));
                }
                Err(Failure::Unreadable(error)) => {
                    self.report(input, error)?;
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
        if self.reports && self.failures == inputs.len().max(1) {
            return Err(JobError::input(format!("none of the {} inputs could be read", inputs.len())));
        }
        for note in std::mem::take(&mut self.left_out).notes().into_iter().filter(|_| self.reports) {
            self.stage.observer.advice(note);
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
        input: &'a Found,
        visit: &mut impl FnMut(&str, &Document<'_>) -> bool,
    ) -> Result<bool, Failure> {
        let mut reader = match self.reader.take() {
            Some(reader) => reader,
            None => self.open(input).map_err(Failure::Unreadable)?,
        };
        loop {
            match reader.advance() {
                Ok(true) => {}
                Ok(false) => break,
                Err(error @ Error::Skipped { .. }) => {
                    self.report(input, error).map_err(Failure::Refused)?;
                    continue;
                }
                Err(error) => return Err(Failure::Unreadable(error)),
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
        self.left_out += reader.left_out();
        for note in reader.notes().into_iter().filter(|_| self.reports) {
            self.stage.observer.advice(message![input.name(), ": ", note]);
        }
        Ok(false)
    }

    fn report(&self, input: &Found, error: Error) -> Result<()> {
        if self.reports {
            self.stage.observer.problem(JobError::from(error).about_file(&input.path))
        } else {
            Ok(())
        }
    }

    fn open(&mut self, input: &'a Found) -> Result<Box<dyn Reader + 'a>, Error> {
        let Self { inputs, stage, total, .. } = *self;
        if inputs.inputs.len() > 1 && !self.apart {
            self.prefix = format!("{}:", input.path.display());
        }
        self.header = (inputs.surveyed && input.header.get().is_none()).then(Header::default);
        if let Content::Documents(documents) = &input.content {
            return Ok(documents.reader());
        }
        let source: Source<'_> = match (self.on_idle.filter(|_| input.size.is_none()), &input.content) {
            (Some(on_idle), Content::Stdin) => Box::new(Live::new(io::stdin(), on_idle)?),
            (Some(on_idle), Content::File) => Box::new(Live::new(File::open(&input.path)?, on_idle)?),
            _ => input.open()?,
        };
        let options = inputs.reading.options(&input.path, inputs.labelled);
        let options = ReadOptions { verbatim: inputs.verbatim && self.reports, ..options };
        let source = Counted { source, count: &inputs.bytes_read, total, stage };
        langseam_formats::open(Box::new(source), &input.path, &options)
    }
}

/// Why an input was not read to its end.
enum Failure {
    Unreadable(Error),
    /// The observer would not go on after a broken item.
    Refused(JobError),
}

/// Reports progress as its source is read.
struct Counted<'a> {
    source: Source<'a>,
    count: &'a AtomicU64,
    total: Option<u64>,
    stage: &'a Stage<'a>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(buffer)?;
        self.stage.advance(self.count.fetch_add(read as u64, Ordering::Relaxed), self.total)?;
        Ok(read)
    }
}
