//! Reads the TSV that we write. It is quoted and guarded as CSV is, but release 0.1.0 wrote it raw, and the two
//! have the same header. So each row is judged by itself.

use super::grid::Row;
use super::roles;
use crate::formula;

/// Where the columns are that tell a raw row from a quoted one.
pub(super) struct OwnTsv {
    width: usize,
    position: usize,
    form: usize,
    kind: usize,
    offsets: Option<(usize, usize)>,
    decoded: Row,
}

impl OwnTsv {
    /// `None` unless this is our header.
    pub fn of(header: &Row) -> Option<Self> {
        let keys = roles::keys(header.cells());
        let place = |name: &str| keys.iter().position(|key| key == name);
        Some(Self {
            width: keys.len(),
            position: place("position")?,
            form: place("form")?,
            kind: place("kind")?,
            offsets: place("start").zip(place("end")),
            decoded: Row::default(),
        })
    }

    /// Turns a line that was split at every tab into the cells that CSV would give. Returns `false` if it is not
    /// one whole row, because a quoted cell has a tab or a line break in it; no raw row has.
    pub fn decode(&mut self, row: &mut Row) -> bool {
        if memchr::memchr2(b'"', b'\'', row.text.as_bytes()).is_none() {
            return true;
        }
        let number = |column: usize| row.cell(column).parse::<usize>().ok();
        if row.len() > self.width || number(self.position).is_none() || row.cell(self.kind).is_empty() {
            return false;
        }
        let form_length = self.offsets.and_then(|(start, end)| number(end)?.checked_sub(number(start)?));
        self.decoded.clear(row.line);
        for (column, cell) in row.cells().enumerate() {
            let length = form_length.filter(|_| column == self.form);
            let is_raw_form = length == Some(cell.chars().count());
            // We quote only a cell that has a quote. A spreadsheet quotes more, which a form's offsets show.
            let is_quoted = |inside: &&str| {
                !is_raw_form
                    && (length.is_some() || inside.contains('"'))
                    && !inside.replace("\"\"", "").contains('"')
            };
            let text = &mut self.decoded.text;
            text.extend((is_raw_form && formula::needs_escape(cell)).then_some('\''));
            match cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).filter(is_quoted) {
                Some(inside) => text.push_str(&inside.replace("\"\"", "\"")),
                None => text.push_str(cell),
            }
            self.decoded.end_cell();
        }
        std::mem::swap(row, &mut self.decoded);
        true
    }
}
