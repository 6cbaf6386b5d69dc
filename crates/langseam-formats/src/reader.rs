//! What every reader takes and offers.

use std::io::Read;

use encoding_rs::Encoding;
use langseam_core::Message;

use crate::{DateOrder, Document, Error, InputFormat, LeftOut};

/// The bytes of one input. One that fails once with [`Interrupted`](std::io::ErrorKind::Interrupted) says that it has
/// paused: a reader of lines, paragraphs, rows or JSON then gives the documents that it has, before it reads on.
pub type Source<'a> = Box<dyn Read + Send + 'a>;

/// Streams the documents of one input. It lends each, so that short ones cost no allocation.
pub trait Reader: Send {
    /// Moves to the next document or piece; `false` at the end. After [`Error::Skipped`] it may be called again.
    fn advance(&mut self) -> Result<bool, Error>;

    /// The document or piece that [`Reader::advance`] moved to.
    fn document(&self) -> Document<'_>;

    /// What the user should know of an input that has been read to its end.
    fn notes(&self) -> Vec<Message> {
        Vec::new()
    }

    /// What has been left out of mail so far. Unlike the notes, it is to be summed over all inputs.
    fn left_out(&self) -> LeftOut {
        LeftOut::default()
    }
}

/// How to read an input.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Its format. Left out, it goes by the file's start and extension, and is otherwise `text`.
    pub format: Option<InputFormat>,
    /// What a document is in `text`.
    pub unit: Unit,
    /// The names or types of the tiers that hold the speech in `eaf` and `textgrid`. Left out, the obvious ones.
    pub tiers: Vec<String>,
    /// The language of the words without `Lang` in `conllu`. Left out, the one in a file name of UD's kind.
    pub default_language: Option<String>,
    /// Whether mail keeps its quotations and signatures.
    pub keep_quoted: bool,
    /// The name or number of the column that holds the text in a table or JSON. Left out, the obvious one.
    pub text_column: Option<String>,
    /// The order of the numbers in a chat's dates. Left out, what its dates show.
    pub date_order: Option<DateOrder>,
    /// Its encoding, unless it has a byte-order mark. Left out, UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// How many threads may parse a mailbox. Left out, one.
    pub threads: usize,
    /// Whether it must hold labels, so that what would pass for `text` is read as `tokens`.
    pub labelled: bool,
    /// Whether documents come with their [`Verbatim`](crate::Verbatim) records.
    pub verbatim: bool,
}

/// What a document is in running text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    /// The lines between two blank ones.
    #[default]
    Paragraph,
    /// A line that is not blank. Its id is its line number.
    Line,
    /// The whole input.
    File,
}

impl Unit {
    /// Every unit, by its name on the command line.
    pub const NAMES: &[(&str, Self)] =
        &[("paragraph", Self::Paragraph), ("line", Self::Line), ("file", Self::File)];
}
