//! Renders a row for each token, with its document's metadata.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use langseam_core::Tagged;

use super::cell::{XLSX, XLSX_ROW_END, put_text, put_visible};
use super::header::{Header, Names};
use super::put::{LabelCache, Put, Snippet, length_before, marked_split};
use crate::abbreviation::abbreviation;
use crate::batch::Place;
use crate::visible::has_odd_controls;
use crate::{CodePoints, Document, Metadata};

/// A row's id and metadata are rendered once if they are longer than this, and copied only as they are written.
/// That keeps a batch's memory in proportion to its text, however wide the table.
const MAX_RENDERED_BYTES: usize = 128;

/// Where a row starts in the rendered bytes, and which earlier bytes belong there.
pub(super) type Repeat = (usize, Range<usize>);

/// Renders the rows of a batch, with buffers that serve all its documents.
pub(super) struct RowWriter<'a> {
    header: &'a Header,
    terminal: bool,
    keys: Names,
    /// The document's id, and then the value for each of `keys`.
    values: Vec<Cow<'a, str>>,
    /// The metadata that starts at the next row and has no column of its own, if the table has any such.
    others: Option<BTreeMap<&'a str, &'a str>>,
    /// Both of those as cells.
    prefix: Snippet,
    labels: LabelCache,
    given: Vec<&'a str>,
    given_places: Vec<Option<usize>>,
    pub repeats: Vec<Repeat>,
}

impl<'a> RowWriter<'a> {
    pub fn new(header: &'a Header, terminal: bool) -> Self {
        let (keys, has_others) = header.key_columns();
        Self {
            header,
            terminal,
            values: vec!["".into(); 1 + keys.list.len()],
            keys,
            others: has_others.then(BTreeMap::new),
            prefix: Snippet::default(),
            labels: LabelCache::default(),
            given: vec![""; header.given.list.len()],
            given_places: Vec::new(),
            repeats: Vec::new(),
        }
    }

    pub fn write<const SEPARATOR: u8>(
        &mut self,
        out: &mut Vec<u8>,
        document: &Document<'a>,
        place: Place<'a>,
        tagged: Tagged<'_>,
    ) {
        let (text, ready_made) = (document.text, document.tokens.is_some());
        let hide = self.terminal || !ready_made && has_odd_controls(text);
        let put_cell = if hide { put_visible::<SEPARATOR> } else { put_text::<SEPARATOR> };
        self.start(document, place);
        let mut rows = document.columns.map(|columns| columns.rows());
        let (mut metadata, mut points) = (document.metadata, CodePoints::new(text, place.offset));
        let (mut position, mut end, mut plain_until, mut changed, mut prefix) = (0, 0, 0, true, 0..0);
        for token in tagged.tokens() {
            while let [next, later @ ..] = metadata
                && next.at < token.end
            {
                self.set(next);
                (metadata, changed) = (later, true);
            }
            if changed {
                changed = self.render_prefix::<SEPARATOR>();
                let start = out.len();
                out.put_snippet(&self.prefix);
                prefix = start..out.len();
            } else if prefix.len() > MAX_RENDERED_BYTES {
                self.repeats.push((out.len(), prefix.clone()));
            } else {
                out.put_snippet(&self.prefix);
            }
            let after_break = || text.as_bytes()[end..token.start].contains(&b'\n');
            let starts_sentence = if ready_made { after_break() } else { token.starts_sentence };
            (position, end) = (if starts_sentence { 1 } else { position + 1 }, token.end);
            for number in [position, points.at(token.start), points.at(token.end)] {
                out.put_number(number);
                out.push(SEPARATOR);
            }
            if token.end <= plain_until {
                out.put_part(text.as_bytes(), token.start..token.end);
            } else {
                put_cell(out, token.text);
                if !hide && !ready_made {
                    plain_until = token.end + plain_length(&text.as_bytes()[token.end..]);
                }
            }
            out.put_snippet(self.labels.get(token.language, token.kind, |out, code, kind| {
                out.extend([b"", code.as_bytes(), kind.as_bytes(), b""].join(&SEPARATOR));
            }));
            out.put_probability(token.confidence);
            out.push(SEPARATOR);
            if let Some(split) = marked_split(&token) {
                put_cell(out, &split);
            }
            if let Some(cells) = rows.as_mut().and_then(Iterator::next) {
                for (cell, &place) in cells.zip(&self.given_places) {
                    place.into_iter().for_each(|place| self.given[place] = cell);
                }
            }
            for cell in &self.given {
                out.push(SEPARATOR);
                put_cell(out, cell);
            }
            out.push(if SEPARATOR == XLSX { XLSX_ROW_END } else { b'\n' });
        }
    }

    fn start(&mut self, document: &Document<'a>, place: Place<'a>) {
        self.values.fill("".into());
        self.values[0] =
            abbreviation(document.id).filter(|_| !document.piece.first).map_or(document.id.into(), Cow::from);
        self.given.fill("");
        place.metadata.iter().for_each(|metadata| self.set(metadata));
        self.others.iter_mut().for_each(BTreeMap::clear);
        let names = document.columns.iter().flat_map(|columns| columns.names.iter());
        self.given_places.clear();
        self.given_places.extend(names.map(|name| self.header.given.place(name)));
    }

    fn set(&mut self, metadata: &'a Metadata) {
        let Some((key, value)) = metadata.entry() else { return };
        match self.keys.place(key) {
            Some(place) => self.values[1 + place] = value.into(),
            None => self.others.iter_mut().for_each(|others| _ = others.insert(key, value)),
        }
    }

    /// Renders the id and the metadata for the next row, and returns whether the row after it needs others.
    fn render_prefix<const SEPARATOR: u8>(&mut self) -> bool {
        self.prefix.set(|out| {
            let mut changes = false;
            for value in &mut self.values {
                put_visible::<SEPARATOR>(out, value);
                out.push(SEPARATOR);
                if let Some(short) = abbreviation(value) {
                    (*value, changes) = (short.into(), true);
                }
            }
            if let Some(others) = self.others.as_mut().map(std::mem::take) {
                if !others.is_empty() {
                    put_visible::<SEPARATOR>(
                        out,
                        &serde_json::to_string(&others).expect("its keys are strings"),
                    );
                    changes = true;
                }
                out.push(SEPARATOR);
            }
            changes
        })
    }
}

/// How much of a running text's start holds only tokens that need neither quotes nor a guard.
#[inline]
fn plain_length(text: &[u8]) -> usize {
    length_before(text, |byte| b"\",;=+-@".iter().fold(false, |found, &special| found | (byte == special)))
}
