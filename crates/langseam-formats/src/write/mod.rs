//! From labelled documents to bytes.
//!
//! Any thread renders a batch. What depends on the pieces before it is left as a seam, which the joiner closes.

mod cell;
mod cells;
mod color;
mod header;
mod jsonl;
mod languages;
mod put;
mod records;
mod spans;
mod table;
mod table_joiner;
mod tokens;
mod xlsx;

use std::io::{self, Write};
use std::path::Path;

use langseam_core::Tagged;

use crate::transcript::{self, Outcome};
use crate::{Batch, Compression, Piece};
pub use cell::Cell;
pub(crate) use cell::csv_row;
use cell::{CSV, TSV, XLSX};
pub use cells::{write_csv, write_xlsx};
pub use color::Legend;
pub use header::Header;
use put::{LabelCache, Snippet};
pub use put::{marked_split, thousandths};
pub use records::{RecordJoiner, RecordRenderer, RecordTask, RenderedRecords};
use table::{Repeat, RowWriter};
use table_joiner::TableJoiner;

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    /// The text with a colour for each language.
    Color,
    /// A token a line, with tab-separated columns.
    Tokens,
    /// A JSON object for each document.
    Jsonl,
    /// A line for each run of one language.
    Spans,
    /// A table with a row for each token, safe to open in a spreadsheet.
    Csv,
    /// The same with tabs.
    Tsv,
    /// The same as an Excel workbook.
    Xlsx,
    /// The input's CHAT transcript, with language marks.
    Chat,
    /// A CoNLL-U treebank with `Lang` attributes: the input's own, or one without trees.
    Conllu,
    /// The input's ELAN file, with word and language tiers.
    Eaf,
    /// The input's Praat TextGrid, with language tiers.
    TextGrid,
}

impl OutputFormat {
    /// Every format, by its name on the command line.
    pub const NAMES: &[(&str, Self)] = &[
        ("color", Self::Color),
        ("tokens", Self::Tokens),
        ("jsonl", Self::Jsonl),
        ("spans", Self::Spans),
        ("csv", Self::Csv),
        ("tsv", Self::Tsv),
        ("xlsx", Self::Xlsx),
        ("chat", Self::Chat),
        ("conllu", Self::Conllu),
        ("eaf", Self::Eaf),
        ("textgrid", Self::TextGrid),
    ];

    /// Its usual extension, without the dot.
    pub fn extension(self) -> &'static str {
        let name = Self::NAMES.iter().find(|(_, format)| *format == self).map_or("", |(name, _)| name);
        if self == Self::Chat { "cha" } else { name }
    }

    /// Whether it needs a [`Header`].
    pub fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::Xlsx)
    }

    /// The format that a file's extension shows.
    pub fn of(path: &Path) -> Option<Self> {
        match Compression::split(path).1.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "tokens" => Some(Self::Tokens),
            "csv" => Some(Self::Csv),
            "tsv" => Some(Self::Tsv),
            "xlsx" => Some(Self::Xlsx),
            "jsonl" | "ndjson" | "json" => Some(Self::Jsonl),
            "spans" => Some(Self::Spans),
            "cha" => Some(Self::Chat),
            "conllu" => Some(Self::Conllu),
            "eaf" => Some(Self::Eaf),
            "textgrid" => Some(Self::TextGrid),
            _ => None,
        }
    }
}

/// How to write. All threads share one.
#[derive(Clone, Debug)]
pub struct Renderer {
    /// The format.
    pub format: OutputFormat,
    /// The labels that `color` explains above the text.
    pub legend: Legend,
    /// Whether the model gives any label but `und`. If not, a treebank is left as it is.
    pub has_languages: bool,
    /// Whether `color` may use colours; without them it uses brackets.
    pub colors: bool,
    /// Whether the output is a terminal, where even ready-made tokens must not pass unchanged.
    pub terminal: bool,
    /// Whether `color` leaves out the blank line between documents.
    pub compact: bool,
    /// Whether our labels take the place of those that a transcript or treebank has.
    pub replace: bool,
    /// The columns of a table. What the documents have beside them is left out.
    pub header: Header,
}

/// The output for one batch. Rendering into it again reuses its buffer.
#[derive(Debug, Default)]
pub struct Rendered {
    bytes: Vec<u8>,
    seams: Vec<Seam>,
    repeats: Vec<Repeat>,
    outcome: Outcome,
}

/// What a piece of a long document adds to the output once the pieces before it are known.
#[derive(Debug)]
struct Seam {
    /// Its place in the rendered bytes.
    at: usize,
    id: String,
    piece: Piece,
    runs: spans::Runs,
    parts: jsonl::Deferred,
}

impl Renderer {
    /// Replaces `rendered` with the output for `batch`, whose documents were labelled as `labelled`.
    pub fn render<'a>(
        &self,
        batch: &Batch,
        labelled: impl Iterator<Item = Tagged<'a>>,
        rendered: &mut Rendered,
    ) {
        let Rendered { bytes, seams, repeats, outcome } = rendered;
        *outcome = Outcome::default();
        bytes.clear();
        seams.clear();
        let (mut rows, mut labels, mut id) =
            (RowWriter::new(&self.header, self.terminal), LabelCache::default(), Snippet::default());
        for ((document, place), tagged) in batch.documents().zip(batch.places()).zip(labelled) {
            let (whole, at) = (document.piece == Piece::WHOLE, bytes.len());
            let mut seam = |runs, parts| {
                seams.push(Seam { at, id: document.id.to_owned(), piece: document.piece, runs, parts })
            };
            match self.format {
                OutputFormat::Tokens => {
                    tokens::write(bytes, &document, place, tagged, self.terminal, &mut labels)
                }
                OutputFormat::Color => color::write(bytes, &document, tagged, self),
                OutputFormat::Chat | OutputFormat::Conllu | OutputFormat::Eaf | OutputFormat::TextGrid => {
                    transcript::write_back(bytes, &document, place.offset, tagged.tokens(), self, outcome);
                }
                _ if document.id.is_empty() => {}
                OutputFormat::Csv => rows.write::<CSV>(bytes, &document, place, tagged),
                OutputFormat::Tsv => rows.write::<TSV>(bytes, &document, place, tagged),
                OutputFormat::Xlsx => rows.write::<XLSX>(bytes, &document, place, tagged),
                OutputFormat::Spans if whole => {
                    spans::whole(bytes, tagged, spans::line(document.id, &mut id))
                }
                OutputFormat::Jsonl if whole => jsonl::whole(bytes, &document, tagged, &mut labels),
                OutputFormat::Spans => {
                    seam(
                        spans::Runs::of(tagged, place.offset, spans::line(document.id, &mut id)),
                        jsonl::Deferred::default(),
                    );
                }
                OutputFormat::Jsonl => {
                    let parts = jsonl::piece(bytes, &document, place.offset, tagged, &mut labels);
                    seam(spans::Runs::of(tagged, place.offset, jsonl::span), parts);
                }
            }
        }
        *repeats = rows.repeats;
    }

    /// The writer of what this renders.
    pub fn joiner(&self) -> io::Result<Joiner> {
        let (mut legend, mut table) = (Vec::new(), None);
        match self.format {
            OutputFormat::Color => legend = color::legend(self),
            OutputFormat::Csv => table = Some(TableJoiner::new(&self.header, CSV)?),
            OutputFormat::Tsv => table = Some(TableJoiner::new(&self.header, TSV)?),
            OutputFormat::Xlsx => table = Some(TableJoiner::new(&self.header, XLSX)?),
            _ => {}
        }
        Ok(Joiner {
            table,
            format: self.format,
            legend,
            kept: false,
            transcript: transcript::Pending::new(self),
            open: spans::OpenSpan::default(),
            object: jsonl::OpenObject::new(),
        })
    }
}

/// Writes rendered batches, which must come in input order, and joins the pieces of long documents.
pub struct Joiner {
    format: OutputFormat,
    /// The legend, until it is written.
    legend: Vec<u8>,
    table: Option<TableJoiner>,
    kept: bool,
    transcript: transcript::Pending,
    open: spans::OpenSpan,
    object: jsonl::OpenObject,
}

impl Joiner {
    /// Whether labels that the input had stand where ours would have, for want of [`Renderer::replace`].
    pub fn kept_labels(&self) -> bool {
        self.kept
    }

    /// Writes the next batch.
    pub fn write(&mut self, rendered: &Rendered, out: &mut impl Write) -> io::Result<()> {
        if let Some(refusal) = &rendered.outcome.refusal {
            return Err(io::Error::other(refusal.clone()));
        }
        self.kept |= self.transcript.join(&rendered.outcome, out)?;
        if let Some(table) = &mut self.table {
            return table.write(&rendered.bytes, &rendered.repeats, out);
        }
        if !rendered.bytes.is_empty() {
            out.write_all(&std::mem::take(&mut self.legend))?;
        }
        let mut done = 0;
        for seam in &rendered.seams {
            out.write_all(&rendered.bytes[done..seam.at])?;
            done = seam.at;
            if self.format == OutputFormat::Spans {
                self.open.join(
                    &seam.runs,
                    seam.piece.last,
                    out,
                    spans::line(&seam.id, &mut Snippet::default()),
                )?;
            } else {
                done += seam.parts.token_bytes;
                self.object.join(seam, &rendered.bytes[seam.at..done], &mut self.open, out)?;
            }
        }
        out.write_all(&rendered.bytes[done..])
    }

    /// Writes what follows the last batch.
    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        self.table.map_or(Ok(()), |table| table.finish(out))
    }
}
