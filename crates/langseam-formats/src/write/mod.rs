//! From labelled documents to bytes.
//!
//! Any thread renders a batch. What depends on the pieces before it is left as a seam, which the joiner closes.

mod color;
mod jsonl;
mod put;
mod spans;
mod tokens;

use std::io::{self, Write};
use std::path::Path;

use langseam::Tagged;

use crate::transcript::{self, Outcome};
use crate::{Batch, Piece};
pub use put::{marked_split, thousandths};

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
    /// The input's CHAT transcript, with language marks.
    Chat,
    /// A CoNLL-U treebank with `Lang` attributes: the input's own, or one without trees.
    Conllu,
    /// The input's ELAN file, with word and language tiers.
    Eaf,
}

impl OutputFormat {
    /// Every format, by its name on the command line.
    pub const NAMES: &[(&str, Self)] = &[
        ("color", Self::Color),
        ("tokens", Self::Tokens),
        ("jsonl", Self::Jsonl),
        ("spans", Self::Spans),
        ("chat", Self::Chat),
        ("conllu", Self::Conllu),
        ("eaf", Self::Eaf),
    ];

    /// The format that a file's extension shows.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "tokens" | "tsv" => Some(Self::Tokens),
            "jsonl" | "ndjson" | "json" => Some(Self::Jsonl),
            "spans" => Some(Self::Spans),
            "cha" => Some(Self::Chat),
            "conllu" => Some(Self::Conllu),
            "eaf" => Some(Self::Eaf),
            _ => None,
        }
    }
}

/// How to write. All threads share one.
#[derive(Clone, Debug)]
pub struct Renderer {
    /// The format.
    pub format: OutputFormat,
    /// The model's labels in order, for the legend.
    pub codes: Vec<String>,
    /// Whether `color` may use colours; without them it uses brackets.
    pub colors: bool,
    /// Whether the output is a terminal, where even ready-made tokens must not pass unchanged.
    pub terminal: bool,
    /// Whether `color` leaves out the blank line between documents.
    pub compact: bool,
    /// Whether our labels take the place of those that a transcript or treebank has.
    pub replace: bool,
}

/// The output for one batch. Rendering into it again reuses its buffer.
#[derive(Debug, Default)]
pub struct Rendered {
    bytes: Vec<u8>,
    seams: Vec<Seam>,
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
    parts: jsonl::Parts,
}

impl Renderer {
    /// Replaces `rendered` with the output for `batch`, whose documents were labelled as `labelled`.
    pub fn render<'a>(
        &self,
        batch: &Batch,
        labelled: impl Iterator<Item = Tagged<'a>>,
        rendered: &mut Rendered,
    ) {
        let Rendered { bytes, seams, outcome } = rendered;
        *outcome = Outcome::default();
        bytes.clear();
        seams.clear();
        for ((document, place), tagged) in batch.documents().zip(batch.places()).zip(labelled) {
            let (whole, at) = (document.piece == Piece::WHOLE, bytes.len());
            let mut seam = |runs, parts| {
                seams.push(Seam { at, id: document.id.to_owned(), piece: document.piece, runs, parts })
            };
            match self.format {
                OutputFormat::Tokens => tokens::write(bytes, &document, place, tagged, self.terminal),
                OutputFormat::Color => color::write(bytes, &document, tagged, self),
                OutputFormat::Chat | OutputFormat::Conllu | OutputFormat::Eaf => {
                    transcript::write_back(bytes, &document, place.offset, tagged, self, outcome);
                }
                _ if document.id.is_empty() => {}
                OutputFormat::Spans if whole => spans::whole(bytes, tagged, spans::line(document.id)),
                OutputFormat::Jsonl if whole => jsonl::whole(bytes, &document, tagged),
                OutputFormat::Spans => {
                    seam(
                        spans::Runs::of(tagged, place.offset, spans::line(document.id)),
                        jsonl::Parts::default(),
                    );
                }
                OutputFormat::Jsonl => {
                    let parts = jsonl::piece(bytes, &document, place.offset, tagged);
                    seam(spans::Runs::of(tagged, place.offset, jsonl::span), parts);
                }
            }
        }
    }

    /// The writer of what this renders.
    pub fn joiner(&self) -> Joiner {
        let legend = if self.format == OutputFormat::Color { color::legend(self) } else { Vec::new() };
        Joiner {
            format: self.format,
            legend,
            kept: false,
            open: spans::OpenSpan::default(),
            object: jsonl::OpenObject::new(),
        }
    }
}

/// Writes rendered batches, which must come in input order, and joins the pieces of long documents.
#[derive(Debug)]
pub struct Joiner {
    format: OutputFormat,
    legend: Vec<u8>,
    kept: bool,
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
        self.kept |= rendered.outcome.kept;
        if !rendered.bytes.is_empty() {
            out.write_all(&std::mem::take(&mut self.legend))?;
        }
        let mut done = 0;
        for seam in &rendered.seams {
            out.write_all(&rendered.bytes[done..seam.at])?;
            done = seam.at;
            if self.format == OutputFormat::Spans {
                self.open.join(&seam.runs, seam.piece.last, out, spans::line(&seam.id))?;
            } else {
                done += seam.parts.token_bytes;
                self.object.join(seam, &rendered.bytes[seam.at..done], &mut self.open, out)?;
            }
        }
        out.write_all(&rendered.bytes[done..])
    }
}
