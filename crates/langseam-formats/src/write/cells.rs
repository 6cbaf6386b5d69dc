//! Writes a table of plain cells, such as figures or questions.

use std::io::{self, Write};

use super::cell::{CSV, Cell, header_row, row};
use super::xlsx::Workbook;

/// Writes CSV under a header of these columns' names.
pub fn write_csv<'a>(
    names: &[impl AsRef<str>],
    mut rows: impl Iterator<Item = impl AsRef<[Cell<'a>]>>,
    out: &mut impl Write,
) -> io::Result<()> {
    out.write_all(&header_row::<CSV>(names))?;
    rows.try_for_each(|cells| out.write_all(&row::<CSV>(cells.as_ref())))
}

/// Writes a workbook whose columns have these names, and the first of them these widths in characters.
pub fn write_xlsx<'a>(
    names: &[impl AsRef<str>],
    widths: &[u8],
    mut rows: impl Iterator<Item = impl AsRef<[Cell<'a>]>>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut workbook = Workbook::new(names.iter().map(|name| name.as_ref().to_owned()).collect(), widths)?;
    rows.try_for_each(|cells| workbook.write_row(cells.as_ref().iter().cloned(), out))?;
    workbook.finish(out)
}
