//! Writes a row for each token, with its document's metadata.

use std::io;

use langseam_core::{Setting, Tagged, message};

use super::put::{Labels, Put, Snippet, length_before, marked_split};
use super::{Header, Renderer};
use crate::batch::Place;
use crate::limits::MAX_COLUMNS;
use crate::visible::{has_odd_controls, visible_lines};
use crate::{CodePoints, Document, Metadata, formula, visible};

/// How one kind of table spells its rows and cells.
pub(super) trait Dialect {
    /// What stands before a row, between two cells, and after a row.
    const ROW: [&str; 3];
    /// What stands before and after a number.
    const NUMBER: [&str; 2] = ["", ""];
    /// What stands before and after a word of ours, which needs no escaping.
    const WORD: [&str; 2] = ["", ""];
    /// A cell with nothing in it.
    const EMPTY: &str = "";

    /// Appends a cell of the user's text, and says whether it fits into one.
    fn text(out: &mut Vec<u8>, cell: &str) -> bool;

    /// How much of a running text's start holds only tokens that are their own cells.
    fn plain_length(_text: &[u8]) -> usize {
        0
    }

    /// Appends a cell with control characters kept from a terminal.
    fn shown(out: &mut Vec<u8>, cell: &str) -> bool {
        Self::text(out, &if has_odd_controls(cell) { visible_lines(cell) } else { cell.into() })
    }
}

pub(super) struct Csv;

impl Dialect for Csv {
    const ROW: [&str; 3] = ["", ",", "\n"];

    #[inline]
    fn plain_length(text: &[u8]) -> usize {
        length_before(text, |byte| {
            b"\",;=+-@".iter().fold(false, |found, &special| found | (byte == special))
        })
    }

    #[inline]
    fn text(out: &mut Vec<u8>, cell: &str) -> bool {
        // Some spreadsheets split at semicolons and tabs too, and would find a formula after one.
        let quoted = cell.bytes().any(|byte| matches!(byte, b'"' | b',' | b';' | b'\t' | b'\n' | b'\r'));
        if quoted {
            out.push(b'"');
        }
        if formula::needs_escape(cell) {
            out.push(b'\'');
        }
        if quoted {
            for part in cell.split_inclusive('"') {
                out.put(part);
                out.extend(part.ends_with('"').then_some(b'"'));
            }
            out.push(b'"');
        } else {
            out.put(cell);
        }
        true
    }
}

pub(super) struct Tsv;

impl Dialect for Tsv {
    const ROW: [&str; 3] = ["", "\t", "\n"];

    fn plain_length(text: &[u8]) -> usize {
        text.len()
    }

    #[inline]
    fn text(out: &mut Vec<u8>, cell: &str) -> bool {
        let breaks = |byte| matches!(byte, b'\t' | b'\n' | b'\r');
        if cell.bytes().any(breaks) {
            out.extend(cell.bytes().map(|byte| if breaks(byte) { b' ' } else { byte }));
        } else {
            out.put(cell);
        }
        true
    }
}

/// The first row of a table.
pub(super) fn header_row<D: Dialect>(header: &Header) -> io::Result<Vec<u8>> {
    let (names, mut out) = (header.names(), Vec::new());
    let mut fits = names.len() <= MAX_COLUMNS;
    for (index, name) in names.iter().enumerate() {
        out.put(D::ROW[usize::from(index > 0)]);
        fits &= D::text(&mut out, &visible(name));
    }
    out.put(D::ROW[2]);
    let refusal = || {
        message![
            format!("the metadata needs more than a table's {MAX_COLUMNS} columns; pass "),
            Setting::To.is("jsonl")
        ]
    };
    fits.then_some(out).ok_or_else(|| io::Error::other(refusal()))
}

/// Writes the rows of a batch, with buffers that serve all its documents.
pub(super) struct RowWriter<'a> {
    header: &'a Header,
    terminal: bool,
    values: Vec<&'a str>,
    /// The cells that the rows share: the id and the metadata.
    shared: Snippet,
    labels: Labels,
    given: Vec<&'a str>,
    places: Vec<Option<usize>>,
    /// Whether a cell was too long for its format.
    pub overflowed: bool,
}

impl<'a> RowWriter<'a> {
    pub fn new(renderer: &'a Renderer) -> Self {
        let (header, terminal) = (&renderer.header, renderer.terminal);
        let (values, given) = (vec![""; header.keys.list.len()], vec![""; header.given.list.len()]);
        Self {
            header,
            terminal,
            values,
            shared: Snippet::default(),
            labels: Labels::default(),
            given,
            places: Vec::new(),
            overflowed: false,
        }
    }

    pub fn write<D: Dialect>(
        &mut self,
        out: &mut Vec<u8>,
        document: &Document<'a>,
        place: Place<'a>,
        tagged: Tagged<'_>,
    ) {
        let (text, ready_made) = (document.text, document.tokens.is_some());
        let hide = self.terminal || !ready_made && has_odd_controls(text);
        let put_text = |out: &mut Vec<u8>, cell: &str| {
            out.put(D::ROW[1]);
            if hide { D::shown(out, cell) } else { D::text(out, cell) }
        };
        self.start(document, place);
        let mut rows = document.columns.map(|columns| columns.rows());
        let (mut metadata, mut points) = (document.metadata, CodePoints::new(text, place.offset));
        let (mut position, mut end, mut plain_until, mut fits) = (0, 0, 0, true);
        for token in tagged.tokens() {
            let mut changed = position == 0;
            while let [next, later @ ..] = metadata
                && next.at < token.end
            {
                self.set(next);
                (metadata, changed) = (later, true);
            }
            if changed {
                fits &= self.share::<D>(document.id);
            }
            let after_break = || text.as_bytes()[end..token.start].contains(&b'\n');
            let starts_sentence = if ready_made { after_break() } else { token.starts_sentence };
            (position, end) = (if starts_sentence { 1 } else { position + 1 }, token.end);
            out.put_snippet(&self.shared);
            for number in [position, points.at(token.start), points.at(token.end)] {
                put_all(out, [D::ROW[1], D::NUMBER[0]]);
                out.put_number(number);
                out.put(D::NUMBER[1]);
            }
            if token.end <= plain_until && !ready_made {
                out.put(D::ROW[1]);
                out.put_part(text.as_bytes(), token.start..token.end);
            } else {
                fits &= put_text(out, token.text);
                if !hide && !ready_made {
                    plain_until = token.end + D::plain_length(&text.as_bytes()[token.end..]);
                }
            }
            out.put_snippet(self.labels.get(token.language, token.kind, |out, code, kind| {
                [code, kind].iter().for_each(|word| put_all(out, [D::ROW[1], D::WORD[0], word, D::WORD[1]]));
                put_all(out, [D::ROW[1], D::NUMBER[0]]);
            }));
            out.put_probability(token.confidence);
            out.put(D::NUMBER[1]);
            match marked_split(&token) {
                Some(split) => fits &= put_text(out, &split),
                None => put_all(out, [D::ROW[1], D::EMPTY]),
            }
            if let Some(cells) = rows.as_mut().and_then(Iterator::next) {
                for (cell, &place) in cells.zip(&self.places) {
                    place.into_iter().for_each(|place| self.given[place] = cell);
                }
            }
            self.given.iter().for_each(|cell| fits &= put_text(out, cell));
            out.put(D::ROW[2]);
        }
        self.overflowed |= !fits;
    }

    fn start(&mut self, document: &Document<'a>, place: Place<'a>) {
        self.values.fill("");
        self.given.fill("");
        place.metadata.iter().for_each(|metadata| self.set(metadata));
        let names = document.columns.iter().flat_map(|columns| columns.names.iter());
        self.places.clear();
        self.places.extend(names.map(|name| self.header.given.place(name)));
    }

    fn set(&mut self, metadata: &'a Metadata) {
        if let Some((key, value)) = metadata.entry()
            && let Some(place) = self.header.keys.place(key)
        {
            self.values[place] = value;
        }
    }

    fn share<D: Dialect>(&mut self, id: &str) -> bool {
        self.shared.set(|out| {
            out.put(D::ROW[0]);
            let mut fits = D::shown(out, id);
            for value in &self.values {
                out.put(D::ROW[1]);
                fits &= D::shown(out, value);
            }
            fits
        })
    }
}

#[inline(always)]
fn put_all<const N: usize>(out: &mut Vec<u8>, parts: [&str; N]) {
    for part in parts {
        out.put(part);
    }
}
