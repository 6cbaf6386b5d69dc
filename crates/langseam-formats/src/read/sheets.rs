//! Reads a table: a document a row, or a token a row.

use std::collections::VecDeque;

use langseam_core::{Message, message};

use super::grid::{Grid, Origin, Row};
use super::record::{Record, Role};
use super::roles::{self, SAMPLE_ROWS, Shape};
use super::token_rows::{TokenColumns, TokenRows};
use crate::{Document, Error, ReadOptions, Reader, Verbatim, formula};

const RECALCULATE: &str = "open the workbook in a spreadsheet, mend any errors and save it";

pub(super) struct SheetReader<G> {
    grid: G,
    told: Option<String>,
    is_verbatim: bool,
    /// Rows that were read to find the header.
    ahead: VecDeque<Row>,
    row: Row,
    /// Whether `row` is yet to be used.
    held: bool,
    sheet: Option<Sheet>,
    /// The sheet that starts once the tokens of the one before are handed on.
    next_sheet: Option<Sheet>,
    /// The sheets that hold no text that we can tell, with a row's number and the reason.
    left_out: Vec<(String, u64, Message)>,
    /// The first formula without a result outside the text, by its row and its column's name.
    unevaluated: Option<(u64, String)>,
    ended: bool,
    record: Record,
    tokens: TokenRows,
}

struct Sheet {
    name: String,
    header: Option<Row>,
    keys: Vec<String>,
    shape: Shape,
    roles: Vec<Role>,
    escaped: bool,
    rows: u64,
    /// Whether the last row had too few cells, and whether its first cell was a single word or number.
    last: (bool, bool),
    verbatim: Option<Verbatim>,
}

impl<G: Grid> SheetReader<G> {
    pub fn new(grid: G, options: &ReadOptions) -> Self {
        Self {
            grid,
            told: options.text_column.clone(),
            is_verbatim: options.verbatim,
            ahead: VecDeque::new(),
            row: Row::default(),
            held: false,
            sheet: None,
            next_sheet: None,
            left_out: Vec::new(),
            unevaluated: None,
            ended: false,
            record: Record::default(),
            tokens: TokenRows::default(),
        }
    }

    /// Finds the next sheet that has a header, and leaves its first rows waiting.
    fn find_sheet(&mut self) -> Result<Option<Sheet>, Error> {
        while let Some(name) = self.grid.next_sheet()? {
            self.ahead.clear();
            let (mut row, mut filled) = (Row::default(), 0);
            // A live input is not waited for once it has given a header and a row.
            while filled < SAMPLE_ROWS
                && !(filled > 1 && self.grid.is_idle())
                && self.grid.next_row(&mut row)?
            {
                filled += usize::from(!row.is_blank());
                if !row.is_blank() || self.ahead.back().is_some_and(|last| !last.is_blank()) {
                    self.ahead.push_back(row.clone());
                }
            }
            let sample: Vec<_> = self.ahead.iter().filter(|row| !row.is_blank()).collect();
            let Some(found) = roles::header(&sample, self.told.as_deref()) else {
                if !sample.is_empty() {
                    let (line, problem) = roles::no_header(&sample, self.told.as_deref());
                    self.left_out.push((name, line, problem));
                }
                continue;
            };
            let header = found.header.map(|index| sample[index].clone());
            let verbatim = self.is_verbatim.then(|| {
                let mut layout = self.grid.layout(header.as_ref().map_or(found.keys.len(), Row::len));
                if let Some(header) = &header {
                    layout.title.extend(
                        self.ahead.iter().take_while(|row| row.line < header.line).map(Row::verbatim),
                    );
                    layout.header = header.verbatim().into_owned();
                }
                Verbatim::new(layout)
            });
            self.ahead.retain(|row| header.as_ref().is_none_or(|header| row.line > header.line));
            let text = if let Shape::Documents(text) = found.shape { Some(text) } else { None };
            let escaped = self.grid.is_escaped() && (text.is_none() || roles::is_ours(&found.keys));
            let (roles, keys, shape) =
                (Role::all(&found.keys, text, self.told.is_some()), found.keys, found.shape);
            return Ok(Some(Sheet {
                name,
                header,
                keys,
                shape,
                roles,
                escaped,
                rows: 0,
                last: (false, false),
                verbatim,
            }));
        }
        Ok(None)
    }

    /// Makes `row` the next one of the sheet; `false` at its end.
    fn next_row(&mut self) -> Result<bool, Error> {
        if std::mem::take(&mut self.held) {
            return Ok(true);
        }
        match self.ahead.pop_front() {
            Some(row) => self.row = row,
            None => return self.grid.next_row(&mut self.row),
        }
        Ok(true)
    }

    /// Moves on at a sheet's end. A table of tokens that was too long for one goes on under the same header.
    fn change_sheet(&mut self) -> Result<(), Error> {
        let next = self.find_sheet()?;
        let goes_on = |old: &Sheet, new: &Sheet| old.keys == new.keys && roles::is_ours(&old.keys);
        match (&self.sheet, next) {
            (Some(old), Some(new)) if goes_on(old, &new) => self.sheet = Some(new),
            (_, Some(new)) => self.next_sheet = Some(new),
            (None, None) if !self.left_out.is_empty() => {
                let (name, line, problem) = self.left_out.swap_remove(0);
                let problem =
                    if name.is_empty() { problem } else { message![format!("in sheet `{name}`, "), problem] };
                return Err(Error::Invalid { line, problem });
            }
            (_, None) => self.ended = true,
        }
        Ok(())
    }
}

impl Sheet {
    /// The column of the text or the token.
    fn main_column(&self) -> usize {
        let (Shape::Documents(column) | Shape::Tokens(column)) = self.shape;
        column
    }

    /// Why a row must be left out, if reading it would cut its text short or take text for something else.
    fn fault(&mut self, row: &Row, separator: Option<char>) -> Option<String> {
        let (width, text) = (self.keys.len(), self.main_column());
        if row.origin(text) == Some(Origin::Unevaluated) {
            return Some(format!("its text is a formula without a result; {RECALCULATE}"));
        }
        let separator = separator?;
        if row.len() > width && row.width() > width {
            let cells = row.width();
            return Some(format!(
                "it has {cells} cells and the header {width}; put quotes round a cell that holds {separator:?}"
            ));
        }
        // After a line break outside quotes, the rest of the text stands in the first column.
        let (first, is_short) = (row.cell(0).trim_ascii(), row.len() < width);
        let is_word = !first.bytes().any(|byte| byte == b' ');
        let (was_short, was_word) = std::mem::replace(&mut self.last, (is_short, is_word));
        let is_prose = || roles::is_running_text(first);
        let is_continuation = match self.shape {
            Shape::Documents(0) | Shape::Tokens(_) => false,
            _ if row.len() <= text => is_prose() || row.len() == 1 && !first.contains(char::is_numeric),
            _ => {
                !is_word
                    && was_word
                    && (was_short && is_short || matches!(self.roles[0], Role::Id))
                    && is_prose()
            }
        };
        is_continuation.then(|| {
            "it seems to continue the text of the row above; put quotes round a cell that holds a line break".into()
        })
    }

    fn fill(&mut self, record: &mut Record, row: &Row) {
        // In a workbook, a column may have no name.
        while self.roles.len() < row.len() {
            self.roles.push(Role::Metadata(format!("column{}", self.roles.len() + 1)));
        }
        record.clear();
        // A text that is merged over several rows was written once.
        let repeated = Some(self.main_column()).filter(|&text| row.origin(text) == Some(Origin::Merged));
        let cells = row.cells().enumerate().map(|(column, cell)| match cell {
            _ if Some(column) == repeated => "",
            cell if self.escaped => formula::unescaped(cell),
            cell => cell,
        });
        record.fill(&self.roles, cells);
        record.start(self.rows);
        if let Some(verbatim) = &mut self.verbatim {
            verbatim.set(&row.verbatim());
            verbatim.cells = row.len();
        }
        if !self.name.is_empty() {
            record.id = format!("{}:{}", self.name, record.id);
            record.add("sheet", &self.name);
        }
    }
}

impl<G: Grid> Reader for SheetReader<G> {
    fn advance(&mut self) -> Result<bool, Error> {
        if self.record.next_piece() {
            return Ok(true);
        }
        loop {
            if self.tokens.next_piece(self.ended || self.next_sheet.is_some()) {
                return Ok(true);
            }
            if self.ended {
                return Ok(false);
            }
            if let Some(sheet) = self.next_sheet.take() {
                if let Shape::Tokens(form) = sheet.shape {
                    self.tokens.columns = TokenColumns::new(&sheet.keys, form, sheet.escaped);
                }
                self.sheet = Some(sheet);
            }
            let more = self.sheet.is_some() && self.next_row()?;
            let (Some(sheet), row) = (self.sheet.as_mut().filter(|_| more), &self.row) else {
                self.change_sheet()?;
                continue;
            };
            // Files that were joined end to end have their header again.
            let is_header =
                |header: &Row| header.len() > 1 && header.text == row.text.trim_start_matches('\u{feff}');
            if row.is_blank() || sheet.header.as_ref().is_some_and(is_header) {
                self.tokens.blank_row();
                continue;
            }
            sheet.rows += 1;
            if let Some(fault) = sheet.fault(row, self.grid.separator()) {
                return Err(Error::Skipped {
                    line: row.line,
                    problem: message!["the row is left out: ", fault],
                });
            }
            let lost = |&&(column, origin): &&(usize, Origin)| {
                origin == Origin::Unevaluated && row.cell(column) != "0"
            };
            if let Some((column, _)) = row.origins.iter().find(lost) {
                self.unevaluated
                    .get_or_insert_with(|| (row.line, sheet.keys.get(*column).cloned().unwrap_or_default()));
            }
            match sheet.shape {
                Shape::Documents(_) => sheet.fill(&mut self.record, row),
                Shape::Tokens(_) if self.tokens.ends_before(row) => self.held = self.tokens.next_piece(true),
                Shape::Tokens(_) => {
                    self.tokens.push(row, if sheet.name.is_empty() { "1" } else { &sheet.name })?;
                    continue;
                }
            }
            return Ok(true);
        }
    }

    fn document(&self) -> Document<'_> {
        match self.sheet.as_ref().map(|sheet| sheet.shape) {
            Some(Shape::Tokens(_)) => self.tokens.document(),
            _ => self
                .record
                .document()
                .with_record(self.sheet.as_ref().and_then(|sheet| sheet.verbatim.as_ref())),
        }
    }

    fn notes(&self) -> Vec<Message> {
        let sheets = self.left_out.iter();
        let sheets =
            sheets.map(|(name, _, cause)| message![format!("sheet `{name}` is left out: "), cause.clone()]);
        let formulas = self.unevaluated.iter().map(|(line, key)| {
            format!("`{key}` has formulas without a result, first in row {line}; {RECALCULATE}").into()
        });
        sheets.chain(formulas).collect()
    }
}
