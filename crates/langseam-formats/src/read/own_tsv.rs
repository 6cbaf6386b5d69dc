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
    /// Whether a form near the start shows that the whole file is raw.
    is_raw: bool,
    decoded: Row,
}

impl OwnTsv {
    /// `None` unless this is our header. `start` is the start of the file.
    pub fn of(header: &Row, start: &str) -> Option<Self> {
        let keys = roles::keys(header.cells());
        let place = |name: &str| keys.iter().position(|key| key == name);
        let form = place("form")?;
        let is_raw_row = |line: &str| {
            let cells: Vec<_> = line.split('\t').collect();
            cells.len() == keys.len()
                && (cells[form] == "\"" || cells[form].starts_with(['=', '+', '-', '@']))
        };
        Some(Self {
            width: keys.len(),
            position: place("position")?,
            form,
            kind: place("kind")?,
            offsets: place("start").zip(place("end")),
            is_raw: start.lines().any(is_raw_row),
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
        let has_position = number(self.position).is_some() || row.cell(self.position) == "position";
        if row.len() > self.width || !has_position || row.cell(self.kind).is_empty() {
            return false;
        }
        let form_length = self.offsets.and_then(|(start, end)| number(end)?.checked_sub(number(start)?));
        self.decoded.clear(row.line);
        for (column, cell) in row.cells().enumerate() {
            let length = form_length.filter(|_| column == self.form);
            let is_raw = length.map_or(self.is_raw, |length| length == cell.chars().count());
            // We quote only a cell that has a quote. A spreadsheet quotes more, which a form's offsets show.
            let is_quoted = |inside: &&str| {
                !is_raw
                    && (length.is_some() || inside.contains('"'))
                    && !inside.replace("\"\"", "").contains('"')
            };
            let text = &mut self.decoded.text;
            text.extend((is_raw && formula::needs_escape(cell)).then_some('\''));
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
