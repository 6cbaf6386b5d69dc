//! Streams a treebank, sentence by sentence.

use std::sync::Arc;

use langseam_core::{Message, Setting, message};

use super::Place;
use super::misc::Stated;
use crate::document::entry;
use crate::limits::{MAX_DOCUMENT_BYTES, MAX_TOKEN_BYTES, too_large};
use crate::lines::lines;
use crate::read::{Table, Window};
use crate::transcript::original::{Original, Places};
use crate::{Document, Error, Piece, ReadOptions, Reader, Source, short};

/// The sentences in a piece. [`langseam_core::Passage::first_cut`] cuts context there anyway.
const PIECE_SENTENCES: usize = 1024;
/// Only giant sentences fill a piece sooner.
const PIECE_BYTES: usize = 16 << 20;

pub(crate) struct ConlluReader<'a> {
    window: Window<'a>,
    /// How many lines and documents have been read.
    line: u64,
    documents: u64,
    names: Arc<[String]>,
    id: String,
    table: Table,
    piece: Piece,
    original: Option<Arc<Original>>,
    cells: String,
}

/// The lines up to the empty one that ends the next sentence.
#[derive(Default)]
struct Block {
    length: usize,
    has_tokens: bool,
    /// The id that a `# newdoc` line gives, which may be empty.
    new_document: Option<String>,
}

/// A token whose parts may still be to come.
struct Open<'a> {
    form: &'a str,
    upos: &'a str,
    stated: Stated<'a>,
    /// The number of its last word.
    last: u64,
    /// The label that its parts have, `mixed` if they differ.
    of_parts: Option<&'a str>,
}

impl<'a> ConlluReader<'a> {
    pub fn new(source: Source<'a>, options: &ReadOptions) -> Self {
        Self {
            window: Window::new(source, options.encoding),
            line: 0,
            documents: 0,
            names: ["label", "split", "upos"].map(str::to_owned).into(),
            id: String::new(),
            table: Table::default(),
            piece: Piece::WHOLE,
            original: None,
            cells: String::new(),
        }
    }

    /// Brings the next block into the window.
    fn next_block(&mut self) -> Result<Block, Error> {
        loop {
            let (text, mut block) = (self.window.text(), Block::default());
            for (number, (line, next)) in (self.line + 1..).zip(lines(text)) {
                let line = content(&text[line]);
                block.length = next;
                if let Some(comment) = line.strip_prefix('#') {
                    block.new_document = new_document(comment).map(str::to_owned).or(block.new_document);
                } else if !line.is_empty() {
                    // Another format is refused now, not after a search for its first empty line.
                    if !std::mem::replace(&mut block.has_tokens, true) && next < text.len() {
                        cells(line).map_err(|problem| Error::Invalid { line: number, problem })?;
                    }
                } else if block.has_tokens && next < text.len() {
                    return Ok(block);
                }
            }
            if text.len() > MAX_DOCUMENT_BYTES {
                let remedy = "end each with an empty line";
                return Err(too_large(self.line + 1, "the sentence", MAX_DOCUMENT_BYTES, remedy));
            }
            if !self.window.extend()? {
                return Ok(block);
            }
        }
    }

    /// Reads the block at the window's start, which will stand at `offset` in the piece's source.
    fn read_block(&mut self, length: usize, offset: usize, places: &mut Vec<Place>) -> Result<(), Error> {
        let (text, mut open) = (&self.window.text()[..length], None::<Open<'_>>);
        for (range, _) in lines(text) {
            self.line += 1;
            let invalid = |problem: Message| Error::Invalid { line: self.line, problem };
            let line = content(&text[range.clone()]);
            if let Some(comment) = line.strip_prefix('#') {
                push_comment(&mut self.table, comment.trim_ascii());
                continue;
            } else if line.is_empty() {
                continue;
            }
            let [id, form, _, upos, .., misc] = cells(line).map_err(invalid)?;
            let Some((first, last)) = numbers(id).map_err(invalid)? else { continue };
            let stated = Stated::of(misc);
            let end = offset + range.start + text[range].trim_ascii_end().len();
            let mut place =
                Place { misc: end - misc.len()..end, is_part: false, is_labelled: stated.is_any() };
            match &mut open {
                Some(token) if token.last > 0 && first <= token.last && !id.contains('-') => {
                    place.is_part = true;
                    token.add_part(upos, stated, first);
                }
                Some(_) if first <= 1 => {
                    return Err(invalid("a sentence starts here; put an empty line before it".into()));
                }
                _ => {
                    let next = Open { form, upos, stated, last, of_parts: None };
                    open.replace(next).inspect(|token| token.push(&mut self.table, &mut self.cells));
                }
            }
            places.push(place);
        }
        open.inspect(|token| token.push(&mut self.table, &mut self.cells));
        self.table.end_sentence();
        Ok(())
    }
}

impl<'a> Open<'a> {
    fn add_part(&mut self, upos: &'a str, stated: Stated<'a>, number: u64) {
        if self.upos == "_" {
            self.upos = upos;
        }
        self.of_parts = match (self.of_parts, stated.label()) {
            (Some(one), Some(other)) if !one.eq_ignore_ascii_case(other) => Some("mixed"),
            (one, other) => one.or(other),
        };
        if number == self.last {
            self.last = 0;
        }
    }

    fn push(&self, table: &mut Table, cells: &mut String) {
        let label = if self.upos == "PROPN" { Some("name") } else { self.stated.label().or(self.of_parts) };
        if label.is_none() && self.stated.split.is_none() {
            return table.push_token(self.form, ["_\t_\t", self.upos]);
        }
        cells.clear();
        cells.push_str(label.unwrap_or("_"));
        cells.make_ascii_lowercase();
        cells.extend(["\t", self.stated.split.unwrap_or("_"), "\t"]);
        table.push_token(self.form, [cells, self.upos]);
    }
}

/// Whether a file's first characters are those of a treebank.
pub(crate) fn starts(head: &str) -> bool {
    let first = head.lines().map(content).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.is_some_and(|line| (line.starts_with("1\t") || line.starts_with("1-")) && cells(line).is_ok())
        || ["# sent_id", "# newdoc", "# global.columns"].iter().any(|start| head.starts_with(start))
            && first.is_none()
}

/// A line without what spreadsheets and the joining of files leave around it.
#[inline]
fn content(line: &str) -> &str {
    line.strip_prefix('\u{feff}').unwrap_or(line).trim_ascii()
}

fn new_document(comment: &str) -> Option<&str> {
    let (key, id) = entry(comment).unwrap_or((comment.trim(), ""));
    ["newdoc", "newdoc id", "newdoc_id"].iter().any(|name| key.eq_ignore_ascii_case(name)).then_some(id)
}

fn push_comment(table: &mut Table, comment: &str) {
    match entry(comment).map(|(key, value)| (key.to_ascii_lowercase(), value)) {
        _ if comment.is_empty() || new_document(comment).is_some() => {}
        Some((key, _)) if key == "text" => {}
        Some((key, name)) if key == "speaker" || key == "speaker_id" => {
            table.push_comment(&["speaker = ", name].concat());
        }
        // In `tokens` these two would be orders.
        Some((key, _)) if key == "doc" || key == "columns" => {
            table.push_comment(&["given_", comment].concat())
        }
        _ => table.push_comment(comment),
    }
}

#[inline]
fn cells(line: &str) -> Result<[&str; 10], Message> {
    let (mut cells, mut count, mut start) = ([""; 10], 0, 0);
    let mut end_cell = |end: usize| {
        if let Some(cell) = cells.get_mut(count) {
            *cell = &line[start..end];
        }
        (count, start) = (count + 1, end + 1);
    };
    short::each(b'\t', line.as_bytes(), &mut end_cell);
    end_cell(line.len());
    if count != cells.len() {
        return Err(message![
            format!("CoNLL-U has 10 columns with tabs between them, and this line has {count}; "),
            "write `_` in an empty cell and `#` before a comment, or name the file's real format with ",
            Setting::From
        ]);
    }
    match cells[1].len() {
        0 => Err("the token's form is empty; fill it in".into()),
        1..=MAX_TOKEN_BYTES => Ok(cells),
        _ => Err(format!("the token is over {} MiB; split it", MAX_TOKEN_BYTES >> 20).into()),
    }
}

/// A line's first word and, for a multiword token, its last, else 0. `None` for an empty node.
#[inline]
fn numbers(id: &str) -> Result<Option<(u64, u64)>, Message> {
    if let Ok(word) = id.parse() {
        return Ok(Some((word, 0)));
    }
    let (first, last) = id.split_once(['-', '.']).unwrap_or((id, "0"));
    match (first.parse(), last.parse()) {
        (Ok(first), Ok(last)) => Ok((!id.contains('.')).then_some((first, last))),
        _ => {
            Err("the line does not start with an ID such as 3, 3-4 or 3.1; mend it, or remove any quotes"
                .into())
        }
    }
}

impl Reader for ConlluReader<'_> {
    fn advance(&mut self) -> Result<bool, Error> {
        let (mut text, mut places, mut sentences) = (String::new(), Vec::new(), 0);
        let first = self.piece.last;
        self.table.clear();
        let last = loop {
            let block = self.next_block()?;
            if block.length == 0 {
                break true;
            }
            if block.has_tokens && sentences > 0 {
                if block.new_document.is_some() {
                    break true;
                } else if sentences == PIECE_SENTENCES || text.len() >= PIECE_BYTES {
                    self.table.close_gap();
                    break false;
                }
            }
            if first && text.is_empty() {
                self.documents += 1;
                let named = block.new_document.filter(|id| !id.is_empty());
                self.id = named.unwrap_or_else(|| self.documents.to_string());
            }
            self.read_block(block.length, text.len(), &mut places)?;
            text.push_str(&self.window.text()[..block.length]);
            self.window.consume(block.length);
            sentences += 1;
        };
        let (encoding, has_bom) = self.window.stored_as();
        let has_bom = has_bom && self.original.is_none();
        if text.is_empty() && !has_bom {
            return Ok(false);
        }
        self.piece = Piece { first, last };
        self.original = Some(Arc::new(Original { text, encoding, has_bom, places: Places::Conllu(places) }));
        Ok(true)
    }

    fn document(&self) -> Document<'_> {
        Document {
            original: self.original.as_ref(),
            fixes: &[],
            ..self.table.document(&self.id, &self.names, self.piece)
        }
    }
}
