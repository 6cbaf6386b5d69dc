//! Rows of cells, whichever kind of table they come from.

use std::borrow::Cow;
use std::ops::Range;

use crate::Error;
use crate::verbatim::{Container, Layout};
use crate::write::csv_row;

/// Why a workbook's cell does not simply hold its own value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    /// It is merged with the cell above, whose value it has.
    Merged,
    /// It is a formula that was saved without a result, or with an error for one.
    Unevaluated,
}

/// One row. Reading into it again reuses its buffers.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// Its cells end to end, and then the one that is being added.
    pub text: String,
    ends: Vec<usize>,
    /// The line on which it starts, or its number in its sheet.
    pub line: u64,
    /// The columns whose cells have an unusual origin.
    pub origins: Vec<(usize, Origin)>,
    /// Its line or lines in CSV or TSV, if records are copied.
    pub source: String,
}

impl Row {
    pub fn clear(&mut self, line: u64) {
        self.text.clear();
        self.ends.clear();
        self.origins.clear();
        self.source.clear();
        self.line = line;
    }

    #[inline]
    pub fn end_cell(&mut self) {
        self.ends.push(self.text.len());
    }

    /// Appends some of another's cells.
    pub fn extend(&mut self, other: &Self, cells: Range<usize>) {
        let end = |cells: usize| cells.checked_sub(1).map_or(0, |last| other.ends[last]);
        let (start, before) = (end(cells.start), self.text.len());
        self.text.push_str(&other.text[start..end(cells.end)]);
        self.ends.extend(other.ends[cells].iter().map(|end| end - start + before));
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// A missing cell is empty.
    #[inline]
    pub fn cell(&self, index: usize) -> &str {
        let start = || index.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.ends.get(index).map_or("", |&end| &self.text[start()..end])
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.cell(index))
    }

    /// How many cells it has without the blank ones at its end.
    pub fn width(&self) -> usize {
        (0..self.len()).rfind(|&index| !self.cell(index).trim().is_empty()).map_or(0, |index| index + 1)
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty() && self.origins.is_empty()
    }

    /// As it stands in CSV or TSV, or would.
    pub fn verbatim(&self) -> Cow<'_, str> {
        if self.source.is_empty() { csv_row(self.cells()).into() } else { self.source.as_str().into() }
    }

    pub fn origin(&self, column: usize) -> Option<Origin> {
        self.origins.iter().find(|(at, _)| *at == column).map(|&(_, origin)| origin)
    }
}

/// A table of one or more sheets.
pub(super) trait Grid: Send {
    /// Moves to the next sheet, and returns its name, which is empty if it is the only one.
    fn next_sheet(&mut self) -> Result<Option<String>, Error>;

    /// Reads the sheet's next row; `false` at its end.
    fn next_row(&mut self, row: &mut Row) -> Result<bool, Error>;

    /// What separates the cells, where a stray one could shift them.
    fn separator(&self) -> Option<char> {
        None
    }

    /// How a table of this width is stored. A workbook's rows are copied as CSV.
    fn layout(&self, width: usize) -> Layout {
        Layout::new(Container::Table { separator: Some(b','), width }, (encoding_rs::UTF_8, false))
    }

    /// Whether the input has paused after the last row that was read.
    fn is_idle(&self) -> bool {
        false
    }

    /// Whether our writer guards the cells of such a table with apostrophes.
    fn is_escaped(&self) -> bool {
        false
    }
}
