//! What every reader gives and every writer takes.

use std::ops::Range;
use std::sync::Arc;

use langseam_core::{Fix, Passage};

use crate::{Original, Verbatim, short};

/// A document, or a piece of a long one. It borrows from its reader or batch.
#[derive(Clone, Copy, Debug)]
pub struct Document<'a> {
    /// Its name, or its number within its input. Empty for the comments that precede a file's first document.
    pub id: &'a str,
    /// Its text. Ready-made tokens are joined by spaces, and their sentences by line feeds.
    pub text: &'a str,
    /// Ready-made tokens, as byte ranges of the text.
    pub tokens: Option<&'a [Range<usize>]>,
    /// Metadata and comments, in order of their places.
    pub metadata: &'a [Metadata],
    /// What else the input says of each ready-made token.
    pub columns: Option<Columns<'a>>,
    /// Which part of the whole document this is.
    pub piece: Piece,
    /// Its source, in a format that gets its labels written back.
    pub original: Option<&'a Arc<Original>>,
    /// Whether its text is a source with the markup blanked out, so that its runs of spaces mean nothing.
    pub is_blanked: bool,
    /// Its record, if that was asked for and its format has records that can be copied.
    pub verbatim: Option<&'a Verbatim>,
    /// A person's corrections of its words, in order. No reader gives any.
    pub fixes: &'a [Fix],
}

impl<'a> Document<'a> {
    /// A whole document of running text, without metadata.
    pub fn new(id: &'a str, text: &'a str) -> Self {
        Self {
            id,
            text,
            tokens: None,
            metadata: &[],
            columns: None,
            piece: Piece::WHOLE,
            original: None,
            is_blanked: false,
            verbatim: None,
            fixes: &[],
        }
    }

    /// The same with the row or JSON record that it is from. That is not copied for each piece, but goes with the last.
    pub(crate) fn with_record(self, record: Option<&'a Verbatim>) -> Self {
        Self { verbatim: record.filter(|_| self.piece.last), ..self }
    }

    /// All that learning and labelling may see of it.
    pub fn passage(&self) -> Passage<'a> {
        let passage = match self.tokens {
            Some(tokens) => Passage::tokens(self.text, tokens),
            None => Passage::text(self.text),
        };
        passage.with_fixes(self.fixes)
    }
}

/// Where a piece stands in its document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Whether it starts the document.
    pub first: bool,
    /// Whether it ends the document.
    pub last: bool,
}

impl Piece {
    /// The only piece of a document.
    pub const WHOLE: Self = Self { first: true, last: true };
}

/// A fact such as the speaker, which holds until it is changed or the document ends; or a plain comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Metadata {
    /// The byte offset in the text from which it holds.
    pub at: usize,
    /// `key = value`, or the comment.
    pub line: String,
}

impl Metadata {
    /// A fact that holds from the byte offset `at`.
    pub fn new(at: usize, key: &str, value: &str) -> Self {
        Self { at, line: [key, " = ", value].concat() }
    }

    /// The key and the value; `None` for a plain comment.
    pub fn entry(&self) -> Option<(&str, &str)> {
        entry(&self.line)
    }
}

pub(crate) fn entry(line: &str) -> Option<(&str, &str)> {
    let (key, rest) = line.split_at(short::find([b'='], line.as_bytes()));
    Some((key.trim(), rest.get(1..)?.trim()))
}

/// The input's columns other than the form, its own labels among them.
#[derive(Clone, Copy, Debug)]
pub struct Columns<'a> {
    /// Their names in the input, such as `label` and `upos`.
    pub names: &'a Arc<[String]>,
    /// A line for each token, with its cells separated by tabs. Cells may be missing at a line's end.
    pub cells: &'a str,
}

impl<'a> Columns<'a> {
    /// Where the column of this name stands in a row, whatever its letter case.
    pub fn position(self, name: &str) -> Option<usize> {
        self.names.iter().position(|found| found.eq_ignore_ascii_case(name))
    }

    /// For each token, one cell for each name; a missing one is `_`.
    #[inline]
    pub fn rows(self) -> impl Iterator<Item = impl Iterator<Item = &'a str> + Clone> {
        let width = self.names.len();
        let rows = Some(self.cells).filter(|cells| !cells.is_empty()).into_iter();
        let rows = rows.flat_map(|cells| short::split(cells.strip_suffix('\n').unwrap_or(cells), b'\n'));
        rows.map(move |row| {
            let cells = short::split(row, b'\t').map(|cell| if cell.is_empty() { "_" } else { cell });
            cells.chain(std::iter::repeat("_")).take(width)
        })
    }
}
