//! The review table as a file.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use langseam_core::code::{long_code, short_code};
use langseam_core::{Answer, BuiltinLanguage, Languages, Summary};
use langseam_formats::{Cell, Cells, Encoding, Error, write_csv, write_xlsx};

use super::choices::{choices, is_unnamed};
use super::columns::COLUMNS;

/// The columns' widths in a workbook, in characters.
const WIDTHS: [u8; 10] = [10, 8, 48, 18, 48, 10, 7, 11, 7, 80];

/// How many of the first columns a table must have.
const NEEDED: usize = 6;

/// How many rows of a title may stand above the header.
const TITLE_ROWS: usize = 32;

/// A word to ask about.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// Its document's id.
    pub doc: String,
    /// Its number among the words of its document, from 1.
    pub position: u64,
    /// The text before it.
    pub before: String,
    /// The word.
    pub word: String,
    /// The text after it.
    pub after: String,
    /// Our language for it, or its kind if that is `name` or `mixed`.
    pub label: String,
    /// The probability that our language is right.
    pub confidence: f32,
    /// The input's own label, where we disagree with it.
    pub given: String,
}

/// Writes a table with an empty answer column, as a `workbook` or as CSV.
pub fn write(rows: &[Row], summary: &Summary, workbook: bool, out: &mut impl Write) -> io::Result<()> {
    let choices = choices(summary);
    let rows = rows.iter().map(|row| {
        [
            Cell::Text(row.doc.as_str().into()),
            Cell::Integer(row.position),
            Cell::Text(row.before.as_str().into()),
            Cell::Text(row.word.as_str().into()),
            Cell::Text(row.after.as_str().into()),
            Cell::Text("".into()),
            Cell::Text(row.label.as_str().into()),
            Cell::Number((f64::from(row.confidence) * 1000.0).round() / 1000.0),
            Cell::Text(row.given.as_str().into()),
            Cell::Text(choices.as_str().into()),
        ]
    });
    if workbook { write_xlsx(&COLUMNS, &WIDTHS, rows, out) } else { write_csv(&COLUMNS, rows, out) }
}

/// A row that has an answer.
#[derive(Clone, Debug)]
pub struct Correction {
    /// Its table's name.
    pub(super) table: Arc<str>,
    pub(super) line: u64,
    pub(super) row: Row,
    pub(super) reply: Reply,
    pub(super) choices: String,
}

/// An answer before it is known which class a language is.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reply {
    Label(String),
    Kind(Answer),
}

impl Reply {
    fn parse(cell: &str) -> Option<Self> {
        static CODES_BY_NAME: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
            BuiltinLanguage::all().map(|language| (language.name.to_lowercase(), language.code)).collect()
        });
        Some(match cell.to_lowercase().as_str() {
            "name" => Self::Kind(Answer::Name),
            "mixed" => Self::Kind(Answer::Mixed),
            "either" => Self::Kind(Answer::Either),
            label if is_unnamed(label) => Self::Label(label.to_uppercase()),
            code if Languages::is_code(code) => Self::Label(code.into()),
            other => match CODES_BY_NAME.get(other) {
                Some(&code) => Self::Label(code.into()),
                None => Self::Label(Languages::is_tag(other).then(|| short_code(other))?),
            },
        })
    }
}

/// Whether an answer may add a language to a model. A slip such as `dee` mostly may not.
pub(super) fn is_language(code: &str) -> bool {
    long_code(code).is_some()
}

/// Reads the answered rows of a table in CSV, TSV or a workbook.
pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Vec<Correction>, Error> {
    let (table, mut corrections) = (Arc::<str>::from(path.display().to_string()), Vec::new());
    let is_table = answered_rows(path, encoding, |line, cells| {
        let [doc, position, before, word, after, answer, .., choices] = cells;
        let invalid = |problem: String| Error::Invalid { line, problem: problem.into() };
        let position = number(position).ok_or_else(|| {
            invalid(format!("`{position}` is no position; restore the whole number that the row had"))
        })?;
        let reply = Reply::parse(answer).ok_or_else(|| {
            invalid(format!(
                "`{answer}` is no answer; write one of the row's choices, a language code, name, mixed or either"
            ))
        })?;
        let [doc, before, word, after, choices] = [doc, before, word, after, choices].map(str::to_owned);
        let row = Row { doc, position, before, word, after, ..Row::default() };
        corrections.push(Correction { table: table.clone(), line, row, reply, choices });
        Ok(())
    })?;
    if !is_table {
        let columns = COLUMNS[..NEEDED].join(", ");
        let problem = format!("no header has the columns {columns}; fill in a table from `langseam review`");
        return Err(Error::Invalid { line: 1, problem: problem.into() });
    }
    Ok(corrections)
}

/// Whether a review table has anything in its answer column; `None` if the file is no such table.
pub fn holds_answers(path: &Path) -> Result<Option<bool>, Error> {
    let mut answered = false;
    // Every byte is a character in this encoding, so it reads the header and sees answers in any other.
    let is_table = answered_rows(path, Encoding::for_label(b"windows-1252"), |_, _| {
        answered = true;
        Ok(())
    });
    if answered { Ok(Some(true)) } else { Ok(is_table?.then_some(false)) }
}

/// Gives `visit` the line and cells of each answered row, and returns whether any sheet had the header.
fn answered_rows(
    path: &Path,
    encoding: Option<&'static Encoding>,
    mut visit: impl FnMut(u64, [&str; COLUMNS.len()]) -> Result<(), Error>,
) -> Result<bool, Error> {
    let (mut table, mut is_table) =
        (Cells::open(Box::new(File::open(path)?), path, "answer", encoding)?, false);
    while table.next_sheet()? {
        let (mut header, mut title_rows) = (None, 0);
        while title_rows <= TITLE_ROWS
            && let Some((line, cells)) = table.next_row()?
        {
            // A header may come again, as in tables that were joined.
            if let Some(places) = places(&cells, line)? {
                (header, is_table) = (Some(places), true);
            } else if let Some(places) = header {
                let row =
                    places.map(|place| place.and_then(|at| cells.get(at)).map_or("", |cell| cell.trim()));
                if !row[NEEDED - 1].is_empty() {
                    visit(line, row)?;
                }
            } else {
                title_rows += 1;
            }
        }
        if !is_table && title_rows > TITLE_ROWS {
            break;
        }
    }
    Ok(is_table)
}

/// Where each column is, if this row is a header.
fn places(cells: &[&str], line: u64) -> Result<Option<[Option<usize>; COLUMNS.len()]>, Error> {
    let named = |name: &'static str| {
        let is_named =
            move |cell: &str| cell.trim_start_matches('\u{feff}').trim().eq_ignore_ascii_case(name);
        (0..cells.len()).filter(move |&at| is_named(cells[at]))
    };
    let places = COLUMNS.map(|name| named(name).next());
    if places[..NEEDED].contains(&None) {
        return Ok(None);
    }
    match COLUMNS[..NEEDED].iter().find(|name| named(name).count() > 1) {
        Some(name) => {
            Err(Error::Invalid { line, problem: format!("two columns are called {name}; rename one").into() })
        }
        None => Ok(Some(places)),
    }
}

/// A whole number as a spreadsheet may show it: `1234`, `1234.00`, `1,234` or `1 234`.
pub(super) fn number(cell: &str) -> Option<u64> {
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell);
    let groups: Vec<_> = whole.split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}']).collect();
    groups[1..].iter().all(|group| group.len() == 3).then(|| groups.concat().parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_spreadsheets_show_them() {
        for cell in ["1234", "01234", "1234.0", "1234,00", "1,234", "1.234", "1 234", "1,234.00"] {
            assert_eq!(number(cell), Some(1234), "{cell}");
        }
        assert_eq!(["", "1.5", "-1", "12,34", "x"].map(number), [None; 5]);
    }
}
