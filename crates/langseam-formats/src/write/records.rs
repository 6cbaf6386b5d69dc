//! Writes a record for each document: with its languages, or unchanged if it passes a filter.

use std::io::{self, BufRead, Seek, Write};
use std::sync::Arc;

use encoding_rs::UTF_8;
use langseam_core::{Identification, LanguageCounts, Model, Setting, Tagged, message};
use tempfile::SpooledTempFile;

use super::cell::{CSV, TSV, put_visible};
use super::jsonl::{self, HELD_BYTES, put_escaped};
use super::languages::{Answer, put_header};
use super::put::Put;
use super::spans::{self, OpenSpan, Runs};
use crate::verbatim::{Container, Layout, Verbatim, encode};
use crate::visible::visible_lines;
use crate::{Batch, Document, OutputFormat, Piece};

/// What is done with each document.
#[derive(Clone, Copy)]
pub enum RecordTask<'a> {
    /// Its languages are added to its record. Without one, it gets a record of its id.
    Identify {
        /// Whether its spans are added too.
        spans: bool,
        /// The format of a record of an id: `jsonl`, `csv` or `tsv`.
        format: OutputFormat,
    },
    /// Its record is copied if this says that it passes.
    Filter(&'a (dyn Fn(&Identification<'_>) -> bool + Sync)),
}

/// How to write records. All threads share one. Its documents are read with
/// [`ReadOptions::verbatim`](crate::ReadOptions::verbatim).
#[derive(Clone, Copy)]
pub struct RecordRenderer<'a> {
    /// What is done with each document.
    pub task: RecordTask<'a>,
    /// The model that labels them.
    pub model: &'a Model,
    /// Whether the output is a terminal, where control characters must not pass unchanged.
    pub terminal: bool,
}

/// The records of one batch, in UTF-8. Rendering into it again reuses its buffer.
#[derive(Default)]
pub struct RenderedRecords {
    bytes: Vec<u8>,
    steps: Vec<Step>,
}

enum Step {
    /// The layout of the records that follow; `None` if they cannot be copied.
    Layout(Option<Arc<Layout>>),
    /// A record, by where it ends in the bytes.
    Record(usize),
    Piece(Box<Deferred>),
}

/// A piece of a long document, which is answered when its last piece has come.
struct Deferred {
    record: Option<Verbatim>,
    counts: LanguageCounts,
    runs: Runs,
    is_last: bool,
}

impl RecordRenderer<'_> {
    /// Replaces `rendered` with the records of `batch`, whose documents were labelled as `labelled`.
    pub fn render<'a>(
        &self,
        batch: &Batch,
        labelled: impl Iterator<Item = Tagged<'a>>,
        rendered: &mut RenderedRecords,
    ) {
        let RenderedRecords { bytes, steps } = rendered;
        bytes.clear();
        steps.clear();
        let (mut of_id, mut layout, mut spans) = (None, None, Vec::new());
        for ((document, place), tagged) in batch.documents().zip(batch.places()).zip(labelled) {
            let record = match (document.verbatim, self.task) {
                _ if document.id.is_empty() => continue,
                (record, RecordTask::Identify { format, .. })
                    if !record.is_some_and(Verbatim::has_fields) =>
                {
                    document.piece.last.then(|| record_of_id(&mut of_id, &document, format))
                }
                (None, _) if document.piece.last => return steps.push(Step::Layout(None)),
                (record, _) => record,
            };
            if let Some(record) = record
                && layout.replace(Arc::as_ptr(&record.layout)) != Some(Arc::as_ptr(&record.layout))
            {
                steps.push(Step::Layout(Some(record.layout.clone())));
            }
            let Some(record) = record.filter(|_| document.piece == Piece::WHOLE) else {
                let mut counts = LanguageCounts::default();
                counts.add(tagged);
                let runs = if self.has_spans() {
                    Runs::of(tagged, place.offset, jsonl::span)
                } else {
                    Runs::default()
                };
                let is_last = document.piece.last;
                steps.push(Step::Piece(Box::new(Deferred {
                    record: record.cloned(),
                    counts,
                    runs,
                    is_last,
                })));
                continue;
            };
            spans.clear();
            if self.has_spans() {
                spans::whole(&mut spans, tagged, jsonl::span);
            }
            if self.put(bytes, record, &tagged.identify(), &spans) {
                steps.push(Step::Record(bytes.len()));
            }
        }
    }

    fn has_spans(&self) -> bool {
        matches!(self.task, RecordTask::Identify { spans: true, .. })
    }

    /// Appends a record, and returns whether it passed.
    fn put(&self, out: &mut Vec<u8>, record: &Verbatim, found: &Identification<'_>, spans: &[u8]) -> bool {
        match self.task {
            RecordTask::Identify { .. } => {
                Answer { found, spans: self.has_spans().then_some(spans) }.add_to(record, out)
            }
            RecordTask::Filter(passes) if passes(found) => out.put(&record.text),
            RecordTask::Filter(_) => return false,
        }
        true
    }
}

/// A record that holds only the document's id. `buffer` serves all such records of a batch.
fn record_of_id<'a>(
    buffer: &'a mut Option<Verbatim>,
    document: &Document<'_>,
    format: OutputFormat,
) -> &'a Verbatim {
    let separator =
        [(OutputFormat::Csv, CSV), (OutputFormat::Tsv, TSV)].into_iter().find(|table| table.0 == format);
    let record = buffer.get_or_insert_with(|| match separator {
        Some((_, separator)) => {
            let table = Container::Table { separator: Some(separator), width: 1 };
            Verbatim::new(Layout { header: "id\n".into(), ..Layout::new(table, (UTF_8, false)) })
        }
        None => Verbatim::new(Layout::new(Container::JsonLines, (UTF_8, false))),
    });
    let mut bytes = std::mem::take(&mut record.text).into_bytes();
    bytes.clear();
    match format {
        OutputFormat::Csv => put_visible::<CSV>(&mut bytes, document.id),
        OutputFormat::Tsv => put_visible::<TSV>(&mut bytes, document.id),
        _ => {
            bytes.put("{\"id\":\"");
            put_escaped(&mut bytes, document.id);
            bytes.put("\"}");
        }
    }
    (record.text, record.cells) = (String::from_utf8(bytes).expect("only text was appended"), 1);
    record
}

/// Writes rendered records, which must come in input order, as one file with the layout and encoding of the first.
pub struct RecordJoiner<'a> {
    renderer: RecordRenderer<'a>,
    layout: Option<Arc<Layout>>,
    /// What must be written before another record.
    gap: &'static str,
    /// Of the long document that is open: its counts, its spans and the text of its earlier pieces.
    counts: LanguageCounts,
    open_span: OpenSpan,
    spans: Vec<u8>,
    held: Option<SpooledTempFile>,
}

impl<'a> RecordJoiner<'a> {
    /// The writer of what `renderer` renders.
    pub fn new(renderer: RecordRenderer<'a>) -> Self {
        let (counts, open_span, spans) = Default::default();
        Self { renderer, layout: None, gap: "", counts, open_span, spans, held: None }
    }

    /// Writes the next batch.
    pub fn write(&mut self, rendered: &RenderedRecords, out: &mut impl Write) -> io::Result<()> {
        let mut done = 0;
        for step in &rendered.steps {
            match step {
                Step::Layout(layout) => self.start(layout.as_ref(), out)?,
                Step::Record(end) => {
                    self.record(&rendered.bytes[std::mem::replace(&mut done, *end)..*end], out)?
                }
                Step::Piece(piece) => self.piece(piece, out)?,
            }
        }
        Ok(())
    }

    /// Writes what follows the last record.
    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        let is_array = self.layout.as_ref().is_some_and(|layout| layout.container == Container::JsonArray);
        self.put(if is_array { b"\n]\n" } else { b"" }, out)
    }

    fn start(&mut self, layout: Option<&Arc<Layout>>, out: &mut impl Write) -> io::Result<()> {
        let Some(layout) = layout else {
            return Err(io::Error::other(message![
                "only the documents of text, jsonl and tables can be copied one by one; convert this input first, \
                 as segment does with ",
                Setting::To.is("jsonl")
            ]));
        };
        if let Some(first) = &self.layout {
            if (first.container, first.header.trim_end()) == (layout.container, layout.header.trim_end()) {
                return Ok(());
            }
            let cause =
                "the inputs or sheets differ in their format or their columns, so they make no one file";
            return Err(io::Error::other(message![
                cause,
                "; give them one by one, or name a folder with ",
                Setting::Output
            ]));
        }
        let mut start = Vec::from(if layout.has_bom && !self.renderer.terminal { "\u{feff}" } else { "" });
        start.put(if layout.container == Container::JsonArray { "[\n" } else { &layout.title });
        match self.renderer.task {
            RecordTask::Identify { spans, .. } => put_header(&mut start, layout, spans),
            RecordTask::Filter(_) => start.put(&layout.header),
        }
        self.layout = Some(layout.clone());
        self.put(&start, out)
    }

    fn record(&mut self, record: &[u8], out: &mut impl Write) -> io::Result<()> {
        self.put(self.gap.as_bytes(), out)?;
        // An input's last record may lack its line end, and its last paragraph the empty line.
        let ending = &record[record.trim_ascii_end().len()..];
        let line_ends = [b'\n', b'\r'].map(|end| ending.iter().filter(|&&byte| byte == end).count());
        self.gap = match self.layout.as_ref().map(|layout| layout.container) {
            Some(Container::JsonArray) => ",\n",
            Some(Container::Paragraphs) => &"\n\n"[line_ends[0].max(line_ends[1]).min(2)..],
            _ => &"\n"[line_ends[0].max(line_ends[1]).min(1)..],
        };
        self.put(record, out)
    }

    fn piece(&mut self, piece: &Deferred, out: &mut impl Write) -> io::Result<()> {
        self.counts.append(&piece.counts);
        if self.renderer.has_spans() {
            self.open_span.join(&piece.runs, piece.is_last, &mut self.spans, jsonl::span)?;
        }
        let Some(last) = &piece.record else { return Ok(()) };
        if !piece.is_last {
            return self
                .held
                .get_or_insert_with(|| SpooledTempFile::new(HELD_BYTES))
                .write_all(last.text.as_bytes());
        }
        let (found, held, mut record) =
            (self.counts.identify(self.renderer.model), self.held.take(), Vec::new());
        if !self.renderer.put(&mut record, last, &found, &std::mem::take(&mut self.spans)) {
            return Ok(());
        }
        if let Some(mut held) = held {
            let gap = std::mem::take(&mut self.gap);
            self.put(gap.as_bytes(), out)?;
            held.rewind()?;
            let (mut lines, mut line) = (io::BufReader::new(held), Vec::new());
            while lines.read_until(b'\n', &mut line)? > 0 {
                self.put(&line, out)?;
                line.clear();
            }
        }
        self.record(&record, out)
    }

    /// Writes UTF-8 text in the output's encoding.
    fn put(&self, bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
        let encoding = self.layout.as_ref().map_or(UTF_8, |layout| layout.encoding);
        if self.renderer.terminal {
            return out.write_all(visible_lines(&String::from_utf8_lossy(bytes)).as_bytes());
        } else if encoding == UTF_8 {
            return out.write_all(bytes);
        }
        match encode(&String::from_utf8_lossy(bytes), encoding) {
            (bytes, false) => out.write_all(&bytes),
            (_, true) => Err(io::Error::other(message![
                format!("the first input is in {}, which lacks characters of a later one; ", encoding.name()),
                "name a folder with ",
                Setting::Output
            ])),
        }
    }
}
