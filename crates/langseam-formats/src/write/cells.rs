//! Writes a table of plain cells, such as figures or questions.

use std::borrow::Cow;
use std::io::{self, Write};

use super::put::Put;
use super::table::{Csv, Dialect};
use super::xlsx::{Workbook, Xlsx};

/// A cell to write.
#[derive(Clone, Debug)]
pub enum Cell<'a> {
    /// Text, which a spreadsheet will never evaluate.
    Text(Cow<'a, str>),
    /// A finite number.
    Number(f64),
}

/// Writes CSV under a header of these columns' names.
pub fn write_csv<'a>(
    names: &[impl AsRef<str>],
    mut rows: impl Iterator<Item = impl AsRef<[Cell<'a>]>>,
    out: &mut impl Write,
) -> io::Result<()> {
    out.write_all(&header::<Csv>(names))?;
    rows.try_for_each(|row| out.write_all(&render::<Csv>(row.as_ref())))
}

/// Writes a workbook whose columns have these names, and the first of them these widths in characters.
pub fn write_xlsx<'a>(
    names: &[impl AsRef<str>],
    widths: &[u8],
    mut rows: impl Iterator<Item = impl AsRef<[Cell<'a>]>>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut workbook = Workbook::with_widths(header::<Xlsx>(names), widths)?;
    rows.try_for_each(|row| workbook.write(&render::<Xlsx>(row.as_ref())))?;
    workbook.finish(out)
}

fn header<D: Dialect>(names: &[impl AsRef<str>]) -> Vec<u8> {
    render::<D>(&names.iter().map(|name| Cell::Text(name.as_ref().into())).collect::<Vec<_>>())
}

fn render<D: Dialect>(row: &[Cell<'_>]) -> Vec<u8> {
    let mut out = Vec::new();
    for (index, cell) in row.iter().enumerate() {
        out.put(D::ROW[usize::from(index > 0)]);
        match cell {
            Cell::Text(text) => _ = D::shown(&mut out, text),
            Cell::Number(number) => out.put(&format!("{}{number}{}", D::NUMBER[0], D::NUMBER[1])),
        }
    }
    out.put(D::ROW[2]);
    out
}
