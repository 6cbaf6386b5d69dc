//! Splits CSV (RFC 4180) and TSV into rows. A quote that is left open is an error, where the usual parsers
//! would silently swallow the rows after it.

use langseam_core::{Message, Setting, message};
use memchr::memchr;

use super::grid::Row;
use super::roles::SAMPLE_ROWS;
use crate::limits::MAX_COLUMNS;
use crate::short;

/// What a quote at the start of a cell means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quotes {
    /// It opens the cell.
    Open,
    /// TSV is written with and without quoting: it opens the cell if the cell is closed and needed quotes.
    WhereNeeded,
    /// It is text, as in the first reading of a row of our own TSV.
    Text,
}

#[derive(Clone, Copy)]
pub(super) struct Syntax {
    pub separator: u8,
    pub quotes: Quotes,
}

pub(super) enum Stop {
    /// More text is needed.
    Short,
    Fault(Message),
}

impl Syntax {
    /// Reads the row at the start of `text`, and returns its length with its line end.
    pub fn split(self, text: &str, ended: bool, row: &mut Row) -> Result<usize, Stop> {
        let (bytes, mut at) = (text.as_bytes(), 0);
        // Most rows have no quote, and are split in one sweep.
        if let Some(end) = memchr::memchr3(b'"', b'\n', b'\r', bytes)
            && let [b'\n', ..] | [b'\r', b'\n', ..] = bytes[end..]
            && end < MAX_COLUMNS
            && self.separator != 0
        {
            let mut end_cell = |end: usize| {
                short::push(&mut row.text, text, std::mem::replace(&mut at, end + 1)..end);
                row.end_cell();
            };
            short::each(self.separator, &bytes[..end], &mut end_cell);
            end_cell(end);
            return Ok(end + 1 + usize::from(bytes[end] == b'\r'));
        }
        loop {
            at = match self.quoted(text, at, ended, &mut row.text)? {
                Some(end) => end,
                None => {
                    let end = at + short::find([self.separator, b'\n', b'\r'], &bytes[at..]);
                    short::push(&mut row.text, text, at..end);
                    end
                }
            };
            row.end_cell();
            match bytes[at..] {
                [] | [b'\r'] if !ended => return Err(Stop::Short),
                [] => return Ok(at),
                [b'\r', b'\n', ..] => return Ok(at + 2),
                [b'\n' | b'\r', ..] => return Ok(at + 1),
                _ if row.len() >= MAX_COLUMNS => {
                    return Err(Stop::Fault(message![
                        "the row has more than 16,384 cells; if it is running text, pass ",
                        Setting::From.is("text")
                    ]));
                }
                _ => at += 1,
            }
        }
    }

    /// If the cell at `start` is in quotes, appends its content and returns its end.
    #[inline]
    fn quoted(self, text: &str, start: usize, ended: bool, cell: &mut String) -> Result<Option<usize>, Stop> {
        let bytes = text.as_bytes();
        let after_spaces = |at: usize| at + bytes[at..].iter().take_while(|&&byte| byte == b' ').count();
        let open = after_spaces(start);
        if bytes.get(open) != Some(&b'"') || self.quotes == Quotes::Text {
            return Ok(None);
        }
        let (strict, before) = (self.quotes == Quotes::Open, cell.len());
        let mut at = open + 1;
        let fault = loop {
            let rest = &bytes[at..];
            let found = if strict { memchr(b'"', rest) } else { memchr::memchr2(b'"', b'\t', rest) };
            let Some(quote) = found.map(|length| at + length) else {
                if !ended {
                    return Err(Stop::Short);
                }
                break "a cell's opening quote is never closed; close it, or write a quote in the text as \"\"";
            };
            cell.push_str(&text[at..quote]);
            at = quote + 2;
            if bytes[quote..].starts_with(b"\"\"") {
                cell.push('"');
                continue;
            }
            let end = after_spaces(quote + 1);
            let closes = bytes.get(end).is_none_or(|next| [self.separator, b'\n', b'\r'].contains(next));
            if end == bytes.len() && !ended {
                return Err(Stop::Short);
            }
            if closes
                && (strict || bytes[quote] == b'"' && cell[before..].contains(['"', '\n', '\r', ',', ';']))
            {
                return Ok(Some(end));
            }
            break "text follows a cell's closing quote; put the whole cell in quotes, and write a quote in it as \"\"";
        };
        cell.truncate(before);
        if strict { Err(Stop::Fault(fault.into())) } else { Ok(None) }
    }

    /// The first rows that are not blank, as far as they can be read.
    pub fn sample(self, mut text: &str, ended: bool) -> Vec<Row> {
        let (mut rows, mut row) = (Vec::new(), Row::default());
        while rows.len() < SAMPLE_ROWS
            && !text.is_empty()
            && let Ok(length) = self.split(text, ended, &mut row)
        {
            text = &text[length..];
            rows.extend(Some(std::mem::take(&mut row)).filter(|row| !row.is_blank()));
        }
        rows
    }
}
