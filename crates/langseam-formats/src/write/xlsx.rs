//! Writes a workbook as a stream, so that its size costs neither memory nor a temporary file.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender, channel};

use langseam_core::{Setting, message};
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, XlsxError};

use super::cell::Cell;
use crate::formula;

/// The rows of a sheet, its header among them.
const SHEET_ROWS: u32 = 1 << 20;
/// A sheet is ended early at about this size, since not every spreadsheet opens the ZIP64 that 4 GiB would need.
const SHEET_BYTES: usize = 2 << 30;
/// About how much XML a cell has beside its text.
const CELL_BYTES: usize = 50;
/// The XML repeats so much that a higher level saves little.
const DEFLATE_LEVEL: u8 = 2;

/// The library must own its writer, so the bytes come back through a channel.
struct Pipe(Sender<Vec<u8>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // The receiver is gone only when the workbook is dropped unfinished.
        let _ = self.0.send(bytes.to_vec());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A workbook being written. Rows that a sheet cannot hold go on in the next, under the same header.
pub(super) struct Workbook {
    inner: rust_xlsxwriter::Workbook,
    written: Receiver<Vec<u8>>,
    names: Vec<String>,
    widths: Vec<u8>,
    /// Keeps a cell text even after it is edited.
    quote_prefix: Format,
    sheets: usize,
    /// The rows and bytes of the last sheet so far.
    size: (u32, usize),
}

impl Workbook {
    /// Its columns have these names, and the first of them these widths in characters.
    pub fn new(names: Vec<String>, widths: &[u8]) -> io::Result<Self> {
        let (mut inner, (sender, written)) = (rust_xlsxwriter::Workbook::new(), channel());
        // With the present time, the same input would not give the same bytes.
        let created = ExcelDateTime::from_ymd(2000, 1, 1).map_err(failure)?;
        inner.set_properties(&DocProperties::new().set_creation_datetime(&created));
        inner.set_zip_compression_level(DEFLATE_LEVEL).save_to_writer_start(Pipe(sender)).map_err(failure)?;
        let (widths, quote_prefix) = (widths.to_vec(), Format::new().set_quote_prefix());
        let mut workbook = Self { inner, written, names, widths, quote_prefix, sheets: 0, size: (0, 0) };
        workbook.start_sheet().map_err(failure)?;
        Ok(workbook)
    }

    pub fn write_row<'a>(
        &mut self,
        cells: impl Iterator<Item = Cell<'a>>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if self.size.0 == SHEET_ROWS || self.size.1 > SHEET_BYTES {
            self.start_sheet().map_err(failure)?;
        }
        self.push(cells).map_err(failure)?;
        self.written.try_iter().try_for_each(|bytes| out.write_all(&bytes))
    }

    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        self.inner.save_to_writer_finish().map_err(failure)?;
        self.written.try_iter().try_for_each(|bytes| out.write_all(&bytes))
    }

    fn start_sheet(&mut self) -> Result<(), XlsxError> {
        (self.sheets, self.size) = (self.sheets + 1, (0, 0));
        let name = if self.sheets == 1 { "tokens".to_owned() } else { format!("tokens {}", self.sheets) };
        let sheet = self.inner.add_worksheet_with_streaming()?.set_name(name)?.set_freeze_panes(1, 0)?;
        (0..)
            .zip(&self.widths)
            .try_for_each(|(column, &width)| sheet.set_column_width(column, width).map(drop))?;
        self.push(self.names.clone().into_iter().map(|name| Cell::Text(name.into())))
    }

    fn push<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>>) -> Result<(), XlsxError> {
        let (sheet, (row, bytes)) = (self.inner.worksheet_from_index(self.sheets - 1)?, &mut self.size);
        for (column, cell) in (0..).zip(cells) {
            *bytes += CELL_BYTES + if let Cell::Text(text) = &cell { text.len() } else { 0 };
            match cell {
                Cell::Text(text) if formula::needs_escape(&text) => {
                    sheet.write_string_with_format(*row, column, text, &self.quote_prefix)
                }
                Cell::Text(text) => sheet.write_string(*row, column, text),
                Cell::Integer(number) => sheet.write_number(*row, column, number as f64),
                Cell::Number(number) => sheet.write_number(*row, column, number),
            }?;
        }
        *row += 1;
        Ok(())
    }
}

fn failure(error: XlsxError) -> io::Error {
    match error {
        XlsxError::MaxStringLengthExceeded => io::Error::other(message![
            "a token or value has over 32767 characters, which a cell cannot hold; pass ",
            Setting::To.is("csv")
        ]),
        error => io::Error::other(error.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use calamine::{Reader, Xlsx};

    use super::*;

    #[test]
    fn rows_past_a_sheets_last_go_on_under_a_second_header() {
        let (mut workbook, mut bytes) = (Workbook::new(vec!["n".into()], &[]).unwrap(), Vec::new());
        workbook.size.0 = SHEET_ROWS - 1;
        (1..=3)
            .for_each(|number| workbook.write_row([Cell::Integer(number)].into_iter(), &mut bytes).unwrap());
        workbook.finish(&mut bytes).unwrap();
        let mut read = Xlsx::new(io::Cursor::new(bytes)).unwrap();
        let mut cells = |name| {
            let sheet = read.worksheet_range(name).unwrap();
            sheet.used_cells().map(|(row, _, value)| format!("{row}:{value}")).collect::<Vec<_>>()
        };
        assert_eq!(cells("tokens"), ["0:n", "1048575:1"]);
        assert_eq!(cells("tokens 2"), ["0:n", "1:2", "2:3"]);
    }
}
