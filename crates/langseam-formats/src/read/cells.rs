//! The plain cells of a table whose columns the caller knows.

use std::io::{Cursor, Read};
use std::path::Path;

use encoding_rs::Encoding;

use super::delimited::Delimited;
use super::grid::{Grid, Row};
use super::xlsx::Workbook;
use crate::{Error, ReadOptions, Source, decompressed, formula};

/// How a workbook starts, and how one of Excel 97 does, which is refused with the remedy.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// Reads CSV, TSV or a workbook, whichever it proves to be, a row at a time.
pub struct Cells<'a> {
    grid: Box<dyn Grid + 'a>,
    row: Row,
}

impl<'a> Cells<'a> {
    /// Starts to read `source`, which may be compressed. The separator is the one under which the header has
    /// a `column` of this name.
    pub fn open(
        source: Source<'a>,
        path: &Path,
        column: &str,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Error> {
        let (mut source, mut head) = (decompressed(source, path)?, Vec::new());
        source.by_ref().take(4).read_to_end(&mut head)?;
        let is_workbook = WORKBOOKS.contains(&&head[..]);
        let source = Box::new(Cursor::new(head).chain(source));
        let options = ReadOptions { text_column: Some(column.into()), encoding, ..ReadOptions::default() };
        let grid: Box<dyn Grid> = match is_workbook {
            true => Box::new(Workbook::new(source)?),
            false => Box::new(Delimited::new(source, false, &options)),
        };
        Ok(Self { grid, row: Row::default() })
    }

    /// Moves to the first or next sheet; `false` at the end.
    pub fn next_sheet(&mut self) -> Result<bool, Error> {
        Ok(self.grid.next_sheet()?.is_some())
    }

    /// The line and the cells of the sheet's next row that is not blank.
    pub fn next_row(&mut self) -> Result<Option<(u64, Vec<&str>)>, Error> {
        while self.grid.next_row(&mut self.row)? {
            if !self.row.is_blank() {
                return Ok(Some((self.row.line, self.row.cells().map(formula::unescaped).collect())));
            }
        }
        Ok(None)
    }
}
