//! Gathers the rows of a table of tokens into documents.

use std::borrow::Cow;
use std::sync::Arc;

use langseam_core::{Setting, message};

use super::grid::Row;
use super::record::Role;
use super::roles;
use super::text::WHOLE_BYTES;
use crate::abbreviation::repeats;
use crate::limits::{MAX_TOKEN_BYTES, MAX_TOKEN_COLUMNS, too_large, too_many_columns};
use crate::token_table::Table;
use crate::{Document, Error, Piece, formula};

/// What each column of a table of tokens is for.
#[derive(Default)]
pub(super) struct TokenColumns {
    form: usize,
    doc: Option<usize>,
    sentence: Option<usize>,
    /// The token's number in its sentence, and its offset in its document.
    position: Option<usize>,
    start: Option<usize>,
    metadata: Vec<(usize, String)>,
    cells: Vec<usize>,
    names: Arc<[String]>,
    escaped: bool,
}

impl TokenColumns {
    pub fn new(keys: &[String], form: usize, escaped: bool) -> Self {
        let ours = |name: &str| keys.iter().position(|key| key == name).filter(|_| roles::is_ours(keys));
        let (position, start, label) = (ours("position"), ours("start"), roles::label(keys));
        // Beside a token, a plain `id` is the token's own.
        let doc = roles::id(keys).filter(|&column| keys[column] != "id");
        let sentence = roles::sentence(keys).filter(|_| position.is_none());
        let is_label =
            |key: &str| matches!(key, "label" | "kind" | "confidence" | "split") || key.starts_with("given");
        let (mut metadata, mut cells, mut names) = (Vec::new(), Vec::new(), Vec::new());
        for (column, (key, role)) in keys.iter().zip(Role::all(keys, None, false)).enumerate() {
            match role {
                _ if [Some(form), doc, position, start, ours("end")].contains(&Some(column)) => {}
                _ if position.is_some_and(|position| column < position) && !is_label(key) => {
                    metadata.push((column, key.clone()))
                }
                Role::Metadata(key) if matches!(&key[..], "speaker" | "date") => {
                    metadata.push((column, key));
                }
                _ => {
                    cells.push(column);
                    names.push(if Some(column) == label { "label".into() } else { key.clone() });
                }
            }
        }
        Self { form, doc, sentence, position, start, metadata, cells, names: names.into(), escaped }
    }

    #[inline(always)]
    fn cell<'a>(&self, row: &'a Row, column: usize) -> &'a str {
        let cell = row.cell(column).trim_ascii();
        if self.escaped { formula::unescaped(cell) } else { cell }
    }

    #[inline(always)]
    fn optional<'a>(&self, row: &'a Row, column: Option<usize>) -> &'a str {
        let Some(column) = column else { return "" };
        self.cell(row, column)
    }
}

/// The document that is being gathered, and the piece of it that was last handed on.
#[derive(Default)]
pub(super) struct TokenRows {
    pub columns: TokenColumns,
    gathered: Table,
    /// The id of the document being gathered, and whether a piece of it has been handed on.
    open: Option<(String, bool)>,
    /// How much text must be gathered before a cut is looked for again.
    enough: usize,
    sentence: String,
    start: u64,
    values: Vec<String>,
    cells: String,
    current: Table,
    id: String,
    names: Arc<[String]>,
    piece: Option<Piece>,
}

impl TokenRows {
    /// Whether `row` is of another document than the one being gathered. Two may have the same id.
    pub fn ends_before(&self, row: &Row) -> bool {
        let columns = &self.columns;
        let id = columns.optional(row, columns.doc);
        let restarts = || {
            columns.optional(row, columns.position) == "1"
                && columns.optional(row, columns.start).parse().is_ok_and(|start: u64| start <= self.start)
        };
        self.open.as_ref().is_some_and(|(open, _)| !id.is_empty() && !repeats(id, open) || restarts())
    }

    /// An empty row ends a sentence, unless a column says where they end.
    pub fn blank_row(&mut self) {
        if self.columns.position.or(self.columns.sentence).is_none() {
            self.gathered.end_sentence();
        }
    }

    /// Adds a token. `unnamed` is the id of a document that has none.
    pub fn push(&mut self, row: &Row, unnamed: &str) -> Result<(), Error> {
        let columns = &self.columns;
        let form = columns.cell(row, columns.form);
        if columns.cells.len() > MAX_TOKEN_COLUMNS {
            return Err(too_many_columns(row.line));
        }
        if form.is_empty() {
            let problem = "the row is left out: its form is empty; fill it in or delete the row".into();
            return Err(Error::Skipped { line: row.line, problem });
        }
        if form.len() > MAX_TOKEN_BYTES {
            return Err(too_large(
                row.line,
                "the token",
                MAX_TOKEN_BYTES,
                message!["if it is running text, pass ", Setting::TextColumn],
            ));
        }
        if self.open.is_none() {
            let id = Some(columns.optional(row, columns.doc)).filter(|id| !id.is_empty()).unwrap_or(unnamed);
            (self.open, self.enough) = (Some((id.to_owned(), false)), WHOLE_BYTES);
            self.values.resize(columns.metadata.len(), String::new());
            self.values.iter_mut().for_each(String::clear);
        }
        let sentence = columns.optional(row, columns.sentence);
        if columns.optional(row, columns.position) == "1" || !sentence.is_empty() && sentence != self.sentence
        {
            self.gathered.end_sentence();
            sentence.clone_into(&mut self.sentence);
        }
        self.start = columns.optional(row, columns.start).parse().unwrap_or(0);
        for ((column, key), value) in columns.metadata.iter().zip(&mut self.values) {
            let cell = columns.cell(row, *column);
            if !repeats(cell, value) {
                cell.clone_into(value);
                self.gathered.push_comment(&[key, " = ", cell].concat());
            }
        }
        self.cells.clear();
        for &column in &columns.cells {
            self.cells.push_str(&one_line(columns.cell(row, column)));
            self.cells.push('\t');
        }
        self.cells.pop();
        self.gathered.push_token(&one_line(form), [&self.cells, ""]);
        Ok(())
    }

    /// Makes a piece current if enough is gathered, or if the document `ends`; `false` if there is none.
    pub fn next_piece(&mut self, ends: bool) -> bool {
        let length = self.gathered.text_len();
        let Some((id, started)) = self.open.as_mut().filter(|_| ends || length >= self.enough) else {
            return false;
        };
        let cut = if length >= WHOLE_BYTES { self.gathered.first_cut() } else { None };
        self.enough = if cut.is_some() { WHOLE_BYTES } else { length * 3 / 2 };
        match cut {
            Some(count) => self.gathered.move_head(count, &mut self.current),
            None if ends => self.gathered.move_all(&mut self.current),
            None => return false,
        }
        self.piece = Some(Piece { first: !std::mem::replace(started, true), last: cut.is_none() });
        self.id.clone_from(id);
        self.names = self.columns.names.clone();
        self.open.take_if(|_| cut.is_none());
        true
    }

    pub fn document(&self) -> Document<'_> {
        self.current.document(&self.id, &self.names, self.piece.unwrap_or(Piece::WHOLE))
    }
}

/// A token's cells are kept with tabs and line feeds between them, so they can hold none.
#[inline(always)]
pub fn one_line(cell: &str) -> Cow<'_, str> {
    let breaks = cell.bytes().any(|byte| matches!(byte, b'\t' | b'\n' | b'\r'));
    if breaks { cell.replace(['\t', '\n', '\r'], " ").into() } else { cell.into() }
}
