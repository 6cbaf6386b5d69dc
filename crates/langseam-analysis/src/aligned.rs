//! Tables for a terminal.

use std::fmt;

use langseam_formats::visible;
use unicode_width::UnicodeWidthStr;

/// Writes rows of equal length, the first column to the left and the others to the right.
pub(crate) fn table(f: &mut impl fmt::Write, rows: impl IntoIterator<Item = Vec<String>>) -> fmt::Result {
    let shown = |row: Vec<String>| row.iter().map(|cell| visible(cell).into_owned()).collect();
    let rows: Vec<Vec<String>> = rows.into_iter().map(shown).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    for row in &rows {
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let padding = " ".repeat(width - cell.width());
            if column == 0 { write!(f, "{cell}{padding}") } else { write!(f, "  {padding}{cell}") }?;
        }
        writeln!(f)?;
    }
    Ok(())
}

/// A row of names.
pub(crate) fn heading(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_after_wide_letters_and_accents() {
        let mut out = String::new();
        table(&mut out, [["太郎", "1"], ["e\u{301}", "22"]].map(|row| heading(&row))).unwrap();
        assert_eq!(out, "太郎   1\ne\u{301}     22\n");
    }
}
