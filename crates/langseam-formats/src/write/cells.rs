//! Writes a small table for a person to fill in.

use std::io::{self, Write};

use super::put::Put;
use super::table::{Csv, Dialect};
use super::xlsx::{Workbook, Xlsx};

/// A cell to write.
#[derive(Clone, Copy, Debug)]
pub enum Cell<'a> {
    /// Text, which a spreadsheet will never evaluate.
    Text(&'a str),
    /// A finite number.
    Number(f64),
}

/// Writes CSV under a header of these columns' names.
pub fn write_csv<const N: usize>(
    names: [&str; N],
    rows: &[[Cell<'_>; N]],
    out: &mut impl Write,
) -> io::Result<()> {
    out.write_all(&render::<Csv, N>(&[names.map(Cell::Text)]))?;
    out.write_all(&render::<Csv, N>(rows))
}

/// Writes a workbook whose columns have these names, and these widths in characters.
pub fn write_xlsx<const N: usize>(
    names: [&str; N],
    widths: [u8; N],
    rows: &[[Cell<'_>; N]],
    out: &mut impl Write,
) -> io::Result<()> {
    let mut workbook = Workbook::with_widths(render::<Xlsx, N>(&[names.map(Cell::Text)]), &widths)?;
    workbook.write(&render::<Xlsx, N>(rows))?;
    workbook.finish(out)
}

fn render<D: Dialect, const N: usize>(rows: &[[Cell<'_>; N]]) -> Vec<u8> {
    let mut out = Vec::new();
    for row in rows {
        for (index, cell) in row.iter().enumerate() {
            out.put(D::ROW[usize::from(index > 0)]);
            match cell {
                Cell::Text(text) => _ = D::shown(&mut out, text),
                Cell::Number(number) => out.put(&format!("{}{number}{}", D::NUMBER[0], D::NUMBER[1])),
            }
        }
        out.put(D::ROW[2]);
    }
    out
}
