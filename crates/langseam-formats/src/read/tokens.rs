//! Reads a token a line, with tab-separated columns and `# ` comments.

use std::sync::Arc;

use langseam_core::{Setting, message};

use super::rows::{Layout, is_header, take_cell, unquoted};
use super::text::WHOLE_BYTES;
use crate::decode::Window;
use crate::document::entry;
use crate::limits::{MAX_TOKEN_BYTES, MAX_TOKEN_COLUMNS, too_large, too_many_columns};
use crate::token_table::Table;
use crate::{Document, Error, Piece, ReadOptions, Reader, Source, short};

/// How many lines may stand above a spreadsheet's header row.
const TITLE_LINES: u64 = 8;

/// Whether a file's first line that is not blank names its columns.
pub(super) fn starts_with_columns(head: &str) -> bool {
    head.trim_start().get(..9).is_some_and(|start| start.eq_ignore_ascii_case("# columns"))
}

/// A line that ends what has been gathered so far.
enum Boundary {
    Document(String),
    End,
    /// A token under other columns than those before it.
    Columns,
}

pub(super) struct TokensReader<'a> {
    window: Window<'a>,
    line: u64,
    layout: Layout,
    /// Columns that were named but have had no token yet.
    next_layout: Option<Layout>,
    /// The id of the document being gathered, if it has a `# doc` line.
    next_id: Option<String>,
    gathered: Table,
    boundary: Option<Boundary>,
    /// The line of the first token, while no token has had a second cell.
    untabbed_since: Option<u64>,
    seen_token: bool,
    id: String,
    current: Table,
    names: Arc<[String]>,
    piece: Piece,
}

impl<'a> TokensReader<'a> {
    pub fn new(source: Source<'a>, options: &ReadOptions) -> Self {
        Self {
            window: Window::new(source, options.encoding),
            line: 0,
            layout: Layout::default(),
            next_layout: None,
            next_id: None,
            gathered: Table::default(),
            boundary: None,
            untabbed_since: None,
            seen_token: false,
            id: String::new(),
            current: Table::default(),
            names: Arc::default(),
            piece: Piece::WHOLE,
        }
    }

    /// Reads lines up to the next boundary, or until `enough` text is gathered.
    fn gather(&mut self, enough: usize) -> Result<(), Error> {
        while self.boundary.is_none() && self.gathered.text_len() < enough {
            let text = self.window.text().as_bytes();
            let end = short::find(*b"\n\r", text);
            if end > MAX_TOKEN_BYTES {
                let remedy =
                    message!["write a token a line, or pass ", Setting::From.is("text"), " for running text"];
                return Err(too_large(self.line + 1, "the line", MAX_TOKEN_BYTES, remedy));
            }
            if end + 1 >= text.len() && !self.window.ended() {
                self.window.extend()?;
            } else if text.is_empty() {
                self.boundary = Some(Boundary::End);
            } else {
                let length = text.len().min(end + 1 + usize::from(text[end..].starts_with(b"\r\n")));
                self.boundary = self.read_line(end)?;
                if !matches!(self.boundary, Some(Boundary::Columns)) {
                    self.window.consume(length);
                    self.line += 1;
                }
            }
        }
        Ok(())
    }

    fn read_line(&mut self, length: usize) -> Result<Option<Boundary>, Error> {
        let invalid = |problem: &str| Error::Invalid { line: self.line + 1, problem: problem.into() };
        // Files that were joined end to end have byte-order marks inside, and spreadsheets pad rows with tabs.
        let line = &self.window.text()[..length];
        let line = unquoted(line.strip_prefix("\u{feff}#").map_or(line, |_| &line[3..]).trim_ascii_end());
        let line = line.trim_ascii_end();
        if line.is_empty() {
            self.gathered.end_sentence();
            return Ok(None);
        }
        if let Some(comment) = line.strip_prefix("# ").filter(|comment| !comment.contains('\t')) {
            match entry(comment) {
                Some((key, id)) if key.eq_ignore_ascii_case("doc") => {
                    if id.is_empty() {
                        return Err(invalid("the document has no id; write `# doc = ID`"));
                    }
                    return Ok(Some(Boundary::Document(id.to_owned())));
                }
                Some((key, names)) if key.eq_ignore_ascii_case("columns") => {
                    let problem = "no column is called `form`; write, say, `# columns = form label`";
                    self.next_layout = Some(Layout::parse(names).ok_or_else(|| invalid(problem))?);
                }
                _ => self.gathered.push_comment(comment),
            }
            return Ok(None);
        }
        let after_title = self.untabbed_since.is_some() && self.line < TITLE_LINES;
        if (!self.seen_token || after_title) && is_header(line) {
            self.gathered.make_tokens_comments();
            (self.seen_token, self.untabbed_since) = (false, None);
            self.next_layout = Layout::parse(line);
            return Ok(None);
        }
        if let Some(layout) =
            self.next_layout.take_if(|new| !self.gathered.has_tokens() || *new == self.layout)
        {
            self.layout = layout;
        } else if self.next_layout.is_some() {
            return Ok(Some(Boundary::Columns));
        }
        let (form, cells) = take_cell(line, self.layout.form);
        if form.is_empty() {
            return Err(invalid("the token's form is empty; fill it in or delete the line"));
        }
        let width = line.bytes().filter(|&byte| byte == b'\t').count();
        if width.max(self.layout.names.len()) > MAX_TOKEN_COLUMNS {
            return Err(too_many_columns(self.line + 1));
        }
        if width > self.layout.names.len() {
            self.layout.widen(width);
        }
        if !std::mem::replace(&mut self.seen_token, true) {
            self.untabbed_since = Some(self.line + 1);
        }
        if width > 0 {
            self.untabbed_since = None;
        }
        let trimmed = form.trim_ascii();
        self.gathered.push_token(if trimmed.is_empty() { form } else { trimmed }, cells);
        Ok(None)
    }

    /// Refuses a table whose cells are separated by something else, whose whole rows would pass for tokens.
    fn check_separator(&mut self) -> Result<(), Error> {
        let Some(line) = self.untabbed_since.take() else { return Ok(()) };
        let rows = self.current.forms().count();
        for (separator, name) in [(';', "semicolons"), (',', "commas"), ('|', "bars"), (' ', "spaces")] {
            let split =
                self.current.forms().filter(|form| form.len() > 2 && form.contains(separator)).count();
            if split > 1 && 2 * split > rows {
                let problem = message![
                    format!("the lines hold {name} and no tab; "),
                    "write a token a line with tabs between its columns, or pass ",
                    Setting::From.is("text"),
                    " for running text"
                ];
                return Err(Error::Invalid { line, problem });
            }
        }
        Ok(())
    }

    /// Makes the next piece current, and says whether it ends its document.
    fn next_piece(&mut self) -> Result<bool, Error> {
        let mut enough = WHOLE_BYTES;
        loop {
            self.gather(enough)?;
            let long = self.gathered.text_len() >= WHOLE_BYTES;
            if let Some(count) = long.then(|| self.gathered.first_cut()).flatten() {
                self.gathered.move_head(count, &mut self.current);
                return Ok(false);
            }
            if self.boundary.is_some() {
                self.gathered.move_all(&mut self.current);
                let goes_on = self.boundary.take_if(|found| matches!(found, Boundary::Columns)).is_some();
                if goes_on {
                    self.current.close_gap();
                }
                return Ok(!goes_on);
            }
            enough = self.gathered.text_len() * 3 / 2;
        }
    }
}

impl Reader for TokensReader<'_> {
    fn advance(&mut self) -> Result<bool, Error> {
        loop {
            let first = self.piece.last;
            if first
                && let Some(Boundary::Document(id)) = self.boundary.take_if(|b| !matches!(b, Boundary::End))
            {
                self.next_id = Some(id);
            }
            self.piece = Piece { first, last: self.next_piece()? };
            self.check_separator()?;
            if !self.seen_token
                && let Some(layout) = &self.next_layout
            {
                self.layout = layout.clone();
            }
            self.names = self.layout.names.clone();
            if first {
                let unnamed = || String::from(if self.current.has_tokens() { "1" } else { "" });
                self.id = self.next_id.take().unwrap_or_else(unnamed);
            }
            if !self.id.is_empty() || self.current.has_comments() {
                return Ok(true);
            }
            if matches!(self.boundary, Some(Boundary::End)) {
                return Ok(false);
            }
        }
    }

    fn document(&self) -> Document<'_> {
        self.current.document(&self.id, &self.names, self.piece)
    }
}
