//! The rows and columns of the `tokens` format.

use std::borrow::Cow;
use std::sync::Arc;

use crate::short;

/// Which cell of a row is the form, and what the others are called.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Layout {
    pub form: usize,
    pub names: Arc<[String]>,
}

impl Layout {
    pub fn parse(names: &str) -> Option<Self> {
        let names = names.split([' ', '\t', ',', ';']).filter(|name| !name.is_empty());
        let mut names: Vec<_> = names.map(str::to_owned).collect();
        let form = names.iter().position(|name| name.eq_ignore_ascii_case("form"))?;
        names.remove(form);
        Some(Self { form, names: names.into() })
    }

    /// Names the columns that a row has and the header lacks, so that no cell is lost.
    pub fn widen(&mut self, width: usize) {
        let name = |n: usize| if n == 0 { "label".to_owned() } else { format!("column{}", n + 2) };
        self.names = self.names.iter().cloned().chain((self.names.len()..width).map(name)).collect();
    }
}

/// Whether a row is a spreadsheet's header, such as `Form⇥Label`.
pub(super) fn is_header(line: &str) -> bool {
    ["form", "label"].iter().all(|name| line.split('\t').any(|cell| cell.trim().eq_ignore_ascii_case(name)))
}

/// A row's cell at `index`, and the two parts of the row that remain without it.
#[inline]
pub(super) fn take_cell(row: &str, index: usize) -> (&str, [&str; 2]) {
    let end_of = |start: usize| start + short::find([b'\t'], &row.as_bytes()[start..]);
    let start = (0..index).fold(0, |start, _| row.len().min(end_of(start) + 1));
    let end = end_of(start);
    (&row[start..end], [&row[..start], row.get(end + 1..).unwrap_or_default()])
}

/// A row without the quotes that an export may put round every cell. Any other quote is part of its token.
#[inline]
pub(super) fn unquoted(row: &str) -> Cow<'_, str> {
    if !row.starts_with('"') || !row.contains('\t') {
        return row.into();
    }
    let inside = |cell: &str| Some(cell.strip_prefix('"')?.strip_suffix('"')?.replace("\"\"", "\""));
    let cells: Option<Vec<_>> = row.split('\t').map(inside).collect();
    cells.map_or(row.into(), |cells| cells.join("\t").into())
}
