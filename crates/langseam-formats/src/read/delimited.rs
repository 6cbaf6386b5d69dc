//! Tells the syntax of CSV or TSV from its first rows, and reads it as a grid.

use super::grid::{Grid, Row};
use super::own_tsv::OwnTsv;
use super::roles::{self, SAMPLE_ROWS, Shape, TITLE_ROWS};
use super::syntax::{Quotes, Stop, Syntax};
use crate::decode::Window;
use crate::limits::{MAX_DOCUMENT_BYTES, too_large};
use crate::verbatim::{Container, Layout};
use crate::{Error, ReadOptions, Source};

const COMMAS_FIRST: [u8; 4] = *b",;\t|";
const TABS_FIRST: [u8; 4] = *b"\t;,|";
/// For a table of one column, whose text may hold any separator.
const NO_SEPARATOR: u8 = b'\n';

impl Syntax {
    /// The syntax under which the table has a header, or else most rows of one width.
    fn of(text: &str, ended: bool, separators: &[u8], told: Option<&str>) -> Self {
        let mut best = (0, Self { separator: NO_SEPARATOR, quotes: Quotes::Open });
        for &separator in separators.iter().chain(&[NO_SEPARATOR]) {
            let all_quoted = || {
                text.lines()
                    .take(SAMPLE_ROWS)
                    .find(|line| line.contains('\t'))
                    .is_some_and(|line| line.starts_with('"') && line.contains("\"\t\""))
            };
            let quotes = if separator == b'\t' && !all_quoted() { Quotes::WhereNeeded } else { Quotes::Open };
            let (syntax, single) = (Self { separator, quotes }, separator == NO_SEPARATOR);
            let sample = syntax.sample(text, ended);
            let sample: Vec<_> = sample.iter().collect();
            // One name over rows without spaces that split evenly is the title of a wider table.
            let is_whole = |header: usize| {
                let is_split = |row: &&Row| {
                    best.0 > 1 && !row.text.contains(' ') && row.text.contains(char::from(best.1.separator))
                };
                !sample[header].text.contains([',', ';', '\t', '|'])
                    && !sample.get(header + 1).is_some_and(is_split)
            };
            if let Some(found) = roles::header(&sample, told)
                && found.header.is_some_and(|header| sample[header].len() > 1 || single && is_whole(header))
            {
                let raw = quotes == Quotes::WhereNeeded && roles::is_ours(&found.keys);
                return if raw { Self { quotes: Quotes::Text, ..syntax } } else { syntax };
            }
            let alike = |row: &&Row| sample.iter().filter(|other| other.len() == row.len()).count();
            let even = sample.iter().filter(|row| row.len() > 1).map(alike).max().unwrap_or(0);
            if even > best.0 && 2 * even > sample.len() {
                best = (even, syntax);
            }
        }
        best.1
    }
}

/// Whether a `.tsv` file that starts with `head` is a table, and not `tokens`. Any word may be a token, so a
/// column's name proves little without running text below it or other names beside it.
pub(super) fn is_table(head: &str, told: Option<&str>) -> bool {
    let syntax = Syntax::of(head, true, &TABS_FIRST, told);
    // A table with other separators may be called `.tsv` too.
    let has_tabs = head
        .lines()
        .find(|line| !line.is_empty())
        .is_some_and(|line| line.contains('\t') || line.starts_with('#'));
    let sample = if has_tabs && syntax.separator != b'\t' {
        Syntax { separator: b'\t', quotes: Quotes::WhereNeeded }
    } else {
        syntax
    }
    .sample(head, true);
    let is_comment = |row: &Row| row.width() == 1 && row.text.starts_with("# ");
    let sample: Vec<_> = sample.iter().filter(|row| !is_comment(row)).collect();
    let has_text = |column| {
        2 * sample.iter().filter(|row| roles::is_running_text(row.cell(column))).count() >= sample.len()
    };
    let width = sample.iter().map(|row| row.len()).max().unwrap_or(0);
    let Some(found) = roles::header(&sample, told) else {
        let is_header =
            |keys: Vec<String>| roles::speaker(&keys).and(roles::id(&keys)).is_some() && keys.len() > 2;
        let has_header = sample.first().is_some_and(|row| is_header(roles::keys(row.cells())));
        return told.is_some() || has_header || width > 1 && (0..width).any(has_text);
    };
    let keys = &found.keys;
    let beside = [roles::speaker(keys), roles::label(keys), roles::id(keys).filter(|&id| id == 0)];
    match found.shape {
        Shape::Documents(text) => {
            told.is_some()
                || has_text(text)
                || text > 0
                || beside.iter().flatten().any(|&other| other != text)
        }
        Shape::Tokens(_) if roles::is_ours(keys) || !has_tabs && width > 1 => true,
        // `form` and `label` alone head a `tokens` file too.
        Shape::Tokens(form) => {
            let placed = roles::id(keys).or(roles::sentence(keys)).is_some_and(|at| keys[at] != "id");
            placed && form > 0 || keys[form] != "form" && beside.iter().any(Option::is_some)
        }
    }
}

/// Whether a file that would pass for text is a table, as Excel's "Unicode Text" is. It is if its header has the
/// column `told`, or else if it has well-known names and most rows below it have several cells.
pub(super) fn is_table_in_text(head: &str, told: Option<&str>) -> bool {
    let syntax = Syntax::of(head, true, &TABS_FIRST, told);
    let sample = syntax.sample(head, true);
    if told.is_some() {
        let found = roles::header(&sample.iter().collect::<Vec<_>>(), told);
        return found.is_some_and(|found| found.header.is_some() && found.keys.len() > 1);
    }
    let is_header = |row: &Row| {
        let keys = roles::keys(row.cells());
        // Prose has commas, and may list such words, but it has no tabs.
        let is_sure = |key: &String| syntax.separator == b'\t' && roles::is_text(key);
        let known = keys.iter().filter(|key| roles::is_known(key)).count();
        row.len() > 1 && keys.iter().any(is_sure)
            || known > 1 && (syntax.separator == b'\t' || roles::has_text(&keys))
    };
    sample.iter().take(TITLE_ROWS).position(is_header).is_some_and(|header| {
        let below = &sample[header + 1..];
        2 * below.iter().filter(|row| row.len() > 1).count() >= below.len()
    })
}

/// Whether a file without a telling name, such as a pipe, starts as the tables do that we write.
pub(super) fn is_our_table(head: &str, separator: u8) -> bool {
    let names = head.lines().next().unwrap_or_default().split(char::from(separator));
    head.starts_with("doc") && roles::is_ours(&roles::keys(names))
}

pub(super) struct Delimited<'a> {
    window: Window<'a>,
    syntax: Syntax,
    told: Option<String>,
    tabs: bool,
    own: Option<OwnTsv>,
    is_verbatim: bool,
    /// The line that names the separator, if there is one.
    preamble: Row,
    /// The header's number of cells, in TSV that may or may not be quoted.
    width: Option<usize>,
    line: u64,
}

impl<'a> Delimited<'a> {
    /// The usual separator is a tab if `tabs`, and else a comma. The file may prove to have another.
    pub fn new(source: Source<'a>, tabs: bool, options: &ReadOptions) -> Self {
        let syntax = Syntax { separator: NO_SEPARATOR, quotes: Quotes::Open };
        let window = Window::new(source, options.encoding);
        Self {
            window,
            syntax,
            told: options.text_column.clone(),
            tabs,
            own: None,
            width: None,
            is_verbatim: options.verbatim,
            preamble: Row::default(),
            line: 0,
        }
    }
}

impl Grid for Delimited<'_> {
    fn next_sheet(&mut self) -> Result<Option<String>, Error> {
        if self.line > 0 {
            return Ok(None);
        }
        self.line = 1;
        self.window.extend()?;
        let mut separators = if self.tabs { TABS_FIRST } else { COMMAS_FIRST }.to_vec();
        // Excel's way to name the separator.
        let first = self.window.text().split(['\n', '\r']).next().unwrap_or_default();
        if let Some((key, rest)) = first.trim_start_matches('"').split_once('=')
            && key.eq_ignore_ascii_case("sep")
            && let Some(separator) = rest.bytes().next().filter(u8::is_ascii)
        {
            separators = vec![separator];
            self.syntax.quotes = Quotes::Text;
            let mut preamble = Row::default();
            self.next_row(&mut preamble)?;
            self.preamble = preamble;
        }
        self.syntax = Syntax::of(self.window.text(), self.window.ended(), &separators, self.told.as_deref());
        let sample = || self.syntax.sample(self.window.text(), self.window.ended());
        match self.syntax.quotes {
            Quotes::Text => self.own = sample().iter().find_map(|row| OwnTsv::of(row, self.window.text())),
            Quotes::WhereNeeded => {
                let found = roles::header(&sample().iter().collect::<Vec<_>>(), self.told.as_deref());
                self.width = found.map(|found| found.keys.len());
            }
            Quotes::Open => {}
        }
        Ok(Some(String::new()))
    }

    fn next_row(&mut self, row: &mut Row) -> Result<bool, Error> {
        loop {
            let (text, ended) = (self.window.text(), self.window.ended());
            row.clear(self.line);
            let (mut split, quoted) =
                (self.syntax.split(text, ended, row), Syntax { quotes: Quotes::Open, ..self.syntax });
            if split.is_ok() && self.own.as_mut().is_some_and(|own| !own.decode(row)) {
                row.clear(self.line);
                split = quoted.split(text, ended, row);
            } else if split.is_ok() && self.width.is_some_and(|width| row.len() > width) {
                // A tab between quotes is text only if that gives the row its width.
                let mut other = Row::default();
                other.clear(self.line);
                if let Ok(length) = quoted.split(text, ended, &mut other)
                    && Some(other.len()) == self.width
                {
                    (*row, split) = (other, Ok(length));
                }
            }
            match split {
                Ok(0) => return Ok(false),
                Ok(length) if length <= MAX_DOCUMENT_BYTES => {
                    // Only a row with quotes, which are not among its cells, can have several lines.
                    let has_quotes = length > row.text.len() + row.len() + 1;
                    let lines = || memchr::memchr_iter(b'\n', &text.as_bytes()[..length]).count().max(1);
                    self.line += if has_quotes { lines() as u64 } else { 1 };
                    row.source.push_str(if self.is_verbatim { &text[..length] } else { "" });
                    self.window.consume(length);
                    return Ok(true);
                }
                Err(Stop::Fault(problem)) => {
                    return Err(Error::Invalid { line: self.line, problem });
                }
                Err(Stop::Short) if text.len() <= MAX_DOCUMENT_BYTES => self.window.extend()?,
                _ => {
                    let remedy = "look for a quote that is not closed, or save its text as a text file";
                    return Err(too_large(self.line, "the row", MAX_DOCUMENT_BYTES, remedy));
                }
            };
        }
    }

    fn separator(&self) -> Option<char> {
        Some(char::from(self.syntax.separator))
    }

    fn layout(&self, width: usize) -> Layout {
        let separator = Some(self.syntax.separator).filter(|&separator| separator != NO_SEPARATOR);
        let layout = Layout::new(Container::Table { separator, width }, self.window.stored_as());
        Layout { title: self.preamble.source.clone(), ..layout }
    }

    fn is_idle(&self) -> bool {
        self.window.is_idle()
    }

    fn is_escaped(&self) -> bool {
        !self.tabs || self.own.is_some()
    }
}
