//! Writes rendered rows under their header, as text or into a workbook.

use std::io::{self, Write};

use langseam_core::{Setting, message};

use super::cell::{CSV, Cell, TSV, XLSX, XLSX_ROW_END, header_row};
use super::header::Header;
use super::table::Repeat;
use super::xlsx::Workbook;
use crate::limits::MAX_COLUMNS;

pub(super) enum TableJoiner {
    /// With the header row, until it is written.
    Delimited(Vec<u8>),
    /// With whether each column holds numbers, and the row that is being put together.
    Workbook(Box<Workbook>, Vec<bool>, Vec<u8>),
}

impl TableJoiner {
    pub fn new(header: &Header, separator: u8) -> io::Result<Self> {
        let names = header.names();
        if names.len() > MAX_COLUMNS {
            let cause = format!("the tokens need more than a table's {MAX_COLUMNS} columns; pass ");
            return Err(io::Error::other(message![cause, Setting::To.is("jsonl")]));
        }
        Ok(match separator {
            CSV => Self::Delimited(header_row::<CSV>(&names)),
            TSV => Self::Delimited(header_row::<TSV>(&names)),
            _ => {
                let is_numeric =
                    |name: &String| matches!(&name[..], "position" | "start" | "end" | "confidence");
                let numeric = names.iter().map(is_numeric).collect();
                Self::Workbook(Box::new(Workbook::new(names, &[])?), numeric, Vec::new())
            }
        })
    }

    pub fn write(&mut self, bytes: &[u8], repeats: &[Repeat], out: &mut impl Write) -> io::Result<()> {
        let mut done = 0;
        for (at, repeated) in repeats {
            self.put(&bytes[std::mem::replace(&mut done, *at)..*at], out)?;
            self.put(&bytes[repeated.clone()], out)?;
        }
        self.put(&bytes[done..], out)
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Delimited(header) => out.write_all(&header),
            Self::Workbook(workbook, ..) => workbook.finish(out),
        }
    }

    fn put(&mut self, bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
        let (workbook, numeric, row) = match self {
            Self::Delimited(_) if bytes.is_empty() => return Ok(()),
            Self::Delimited(header) => {
                return out.write_all(&std::mem::take(header)).and_then(|()| out.write_all(bytes));
            }
            Self::Workbook(workbook, numeric, row) => (workbook, numeric, row),
        };
        for part in bytes.split_inclusive(|&byte| byte == XLSX_ROW_END) {
            row.extend(part);
            if row.pop_if(|last| *last == XLSX_ROW_END).is_some() {
                let texts = row.split(|&byte| byte == XLSX).map(String::from_utf8_lossy);
                let cells = texts.zip(&*numeric).map(|(text, is_number)| {
                    is_number.then(|| text.parse().ok()).flatten().map_or(Cell::Text(text), Cell::Number)
                });
                workbook.write_row(cells, out)?;
                row.clear();
            }
        }
        Ok(())
    }
}
