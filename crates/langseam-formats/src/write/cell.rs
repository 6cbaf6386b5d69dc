//! One cell of a table, and how CSV and TSV quote it.

use std::borrow::Cow;

use super::put::Put;
use crate::formula;
use crate::visible::{has_odd_controls, visible_lines};

/// A cell to write.
#[derive(Clone, Debug)]
pub enum Cell<'a> {
    /// Text, which a spreadsheet will never evaluate.
    Text(Cow<'a, str>),
    /// A count.
    Integer(u64),
    /// A finite number. CSV gives it a decimal point even if it is whole, since Polars takes a column's type from
    /// its first rows.
    Number(f64),
}

/// What separates the cells of a rendered row. A workbook's rows wait for the library with bytes that no UTF-8
/// has between their cells and at their ends, and so need no quotes.
pub(super) const CSV: u8 = b',';
pub(super) const TSV: u8 = b'\t';
pub(super) const XLSX: u8 = 0xff;
pub(super) const XLSX_ROW_END: u8 = 0xfe;

/// Appends a cell of the user's text, quoted as in RFC 4180 and guarded against being taken for a formula.
#[inline]
pub(super) fn put_text<const SEPARATOR: u8>(out: &mut Vec<u8>, cell: &str) {
    if SEPARATOR == XLSX {
        return out.put(cell);
    }
    // Some spreadsheets split CSV at semicolons and tabs too, and would find a formula after one.
    let splits = |byte| {
        matches!(byte, b'"' | b'\t' | b'\n' | b'\r') || SEPARATOR == CSV && matches!(byte, b',' | b';')
    };
    let guard = if formula::needs_escape(cell) { "'" } else { "" };
    if cell.bytes().any(splits) {
        ["\"", guard, &cell.replace('"', "\"\""), "\""].into_iter().for_each(|part| out.put(part));
    } else {
        out.extend(guard.bytes());
        out.put(cell);
    }
}

/// The same with control characters kept from a terminal.
pub(super) fn put_visible<const SEPARATOR: u8>(out: &mut Vec<u8>, cell: &str) {
    let hide = SEPARATOR != XLSX && has_odd_controls(cell);
    put_text::<SEPARATOR>(out, &if hide { visible_lines(cell) } else { cell.into() });
}

/// A whole row of CSV or TSV.
pub(super) fn row<const SEPARATOR: u8>(cells: &[Cell<'_>]) -> Vec<u8> {
    let mut out = Vec::new();
    for cell in cells {
        match cell {
            Cell::Text(text) => put_visible::<SEPARATOR>(&mut out, text),
            Cell::Integer(number) => out.put_number(*number),
            Cell::Number(number) if number.fract() == 0.0 => out.put(&format!("{number:.1}")),
            Cell::Number(number) => out.put(&number.to_string()),
        }
        out.push(SEPARATOR);
    }
    out.pop();
    out.push(b'\n');
    out
}

pub(super) fn header_row<const SEPARATOR: u8>(names: &[impl AsRef<str>]) -> Vec<u8> {
    row::<SEPARATOR>(&names.iter().map(|name| Cell::Text(name.as_ref().into())).collect::<Vec<_>>())
}

/// A workbook's row as CSV.
pub(crate) fn csv_row<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    let cells: Vec<_> = cells.map(|cell| Cell::Text(cell.into())).collect();
    String::from_utf8(row::<CSV>(&cells)).expect("only text was appended")
}
