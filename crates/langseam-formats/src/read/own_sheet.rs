//! Reads a sheet that is still as we wrote it, several times as fast as a parser of any XML can.

use std::io::{Read, Seek};

use zip::ZipArchive;

use super::decode::Window;
use super::grid::Row;
use crate::limits::{MAX_COLUMNS, MAX_DOCUMENT_BYTES};
use crate::short;
use crate::write::xlsx::{OTHER_PARTS, SHEET_END, other_parts, sheet_file, sheet_start};

/// A spreadsheet shows a number of no more digits than these as it is written.
const EXACT_DIGITS: usize = 15;

/// How many sheets a workbook has, if all its other parts are as we write them.
pub(super) fn count(archive: &mut ZipArchive<impl Read + Seek>) -> Option<usize> {
    let count = archive.len().checked_sub(OTHER_PARTS).filter(|&count| count > 0)?;
    let is_ours = |(name, content): &(&str, String)| {
        archive
            .by_name(name)
            .is_ok_and(|mut part| part.size() == content.len() as u64 && starts_with(&mut part, content))
    };
    other_parts(count).iter().all(is_ours).then_some(count)
}

fn starts_with(part: &mut impl Read, expected: &str) -> bool {
    let mut start = vec![0; expected.len()];
    part.read_exact(&mut start).is_ok() && start == expected.as_bytes()
}

/// The rows of a sheet's XML, for as long as they are written as we write them.
pub(super) struct OwnSheet<'a> {
    xml: Window<'a>,
}

impl<'a> OwnSheet<'a> {
    pub fn open(archive: &'a mut ZipArchive<impl Read + Seek + Send>, number: usize) -> Option<Self> {
        let mut part = archive.by_name(&sheet_file(number)).ok()?;
        let is_ours = starts_with(&mut part, &(sheet_start() + "<sheetData>"));
        is_ours.then(|| Self { xml: Window::new(Box::new(part), None) })
    }

    /// Adds the next row's cells to `row`; `false` at the sheet's end, and `None` at anything else.
    pub fn next_row(&mut self, row: &mut Row) -> Option<bool> {
        let length = loop {
            let text = self.xml.text();
            match memchr::memchr(b'\n', text.as_bytes()) {
                Some(end) if end < MAX_DOCUMENT_BYTES => break end + 1,
                _ if self.xml.ended() || text.len() > MAX_DOCUMENT_BYTES => {
                    return (text == SHEET_END).then_some(false);
                }
                _ => self.xml.extend().ok()?,
            };
        };
        let (mut rest, first, mut empty) = (self.xml.text()[..length].strip_prefix("<row>")?, row.len(), 0);
        while rest != "</row>\n" {
            if let Some(after) = rest.strip_prefix("<c/>") {
                (rest, empty) = (after, empty + 1);
                continue;
            }
            // Empty cells at a row's end are no part of it.
            (0..std::mem::take(&mut empty)).for_each(|_| row.end_cell());
            rest = match rest.strip_prefix("<c><v>") {
                Some(rest) => number(rest, &mut row.text)?,
                None => string(rest, &mut row.text)?,
            };
            row.end_cell();
        }
        self.xml.consume(length);
        (1..=MAX_COLUMNS).contains(&(row.len() - first)).then_some(true)
    }
}

/// Appends the number that `xml` starts with, and returns what follows its cell.
#[inline]
fn number<'a>(xml: &'a str, out: &mut String) -> Option<&'a str> {
    let digits =
        |from: usize| from + xml.as_bytes()[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let whole = digits(0);
    let (mut end, mut shown) = (whole, whole);
    if xml[whole..].starts_with('.') {
        end = digits(whole + 1);
        shown = xml[..end].trim_end_matches('0').trim_end_matches('.').len();
    }
    if whole == 0 || whole > 1 && xml.starts_with('0') || end > EXACT_DIGITS {
        return None;
    }
    short::push(out, xml, 0..shown);
    xml[end..].strip_prefix("</v></c>")
}

/// The same for a cell of text.
#[inline]
fn string<'a>(xml: &'a str, out: &mut String) -> Option<&'a str> {
    let plain = xml.strip_prefix(r#"<c t="inlineStr"><is><t"#);
    let tag = plain.or_else(|| xml.strip_prefix(r#"<c s="1" t="inlineStr"><is><t"#))?;
    let xml = tag.strip_prefix('>').or_else(|| tag.strip_prefix(r#" xml:space="preserve">"#))?;
    let (start, mut end) = (out.len(), short::find(*b"<&_", xml.as_bytes()));
    if xml[end..].starts_with('<') {
        short::push(out, xml, 0..end);
    } else {
        end = xml.find('<')?;
        push_unescaped(out, &quick_xml::escape::unescape(&xml[..end]).ok()?)?;
    }
    // We write no empty string, and no space at an end without saying that it counts.
    let is_trimmed = || out[start..].trim_ascii().len() == out.len() - start;
    xml[end..].strip_prefix("</t></is></c>").filter(|_| end > 0 && (!tag.starts_with('>') || is_trimmed()))
}

/// Turns escapes such as `_x001B_` back.
fn push_unescaped(out: &mut String, mut text: &str) -> Option<()> {
    while let Some((before, rest)) = text.split_once("_x") {
        out.push_str(before);
        let is_hex = |digits: &&str| digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        text = match rest.get(..4).filter(is_hex).filter(|_| rest[4..].starts_with('_')) {
            Some(digits) => {
                out.push(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?);
                &rest[5..]
            }
            None => {
                out.push_str("_x");
                rest
            }
        };
    }
    out.push_str(text);
    Some(())
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::super::grid::Grid;
    use super::super::xlsx::Workbook;
    use super::*;
    use crate::{Cell, write_xlsx};

    fn written(rows: &[Vec<Cell<'_>>], widths: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        write_xlsx(&["a", "b"], widths, rows.iter(), &mut bytes).unwrap();
        bytes
    }

    fn read(bytes: &[u8]) -> Vec<(u64, Vec<String>)> {
        let (mut workbook, mut row, mut rows) =
            (Workbook::new(Box::new(bytes)).unwrap(), Row::default(), Vec::new());
        assert_eq!(workbook.next_sheet().unwrap().as_deref(), Some(""));
        while workbook.next_row(&mut row).unwrap() {
            rows.push((row.line, row.cells().map(str::to_owned).collect()));
        }
        assert_eq!(workbook.next_sheet().unwrap(), None);
        rows
    }

    /// How many rows are known by sight.
    fn known(bytes: &[u8]) -> usize {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
        assert_eq!(count(&mut archive), Some(1));
        let Some(mut sheet) = OwnSheet::open(&mut archive, 1) else { return 0 };
        std::iter::repeat_with(|| sheet.next_row(&mut Row::default()))
            .take_while(|more| *more == Some(true))
            .count()
    }

    #[test]
    fn rows_are_those_of_the_library_which_goes_on_from_any_other_row() {
        let texts = [
            "",
            "é",
            "=1",
            " a\t",
            "<&>",
            "\r\n\u{1b}",
            "_x0041_",
            "_x004_x0041_",
            "_x0041\u{1}",
            "a_x",
            "\u{ffff}",
        ];
        let text =
            |text: &'static str| vec![Cell::Text(text.into()), Cell::Number(100.0), Cell::Text(text.into())];
        let mut rows: Vec<_> = texts.map(text).into();
        rows.extend([0.0, 0.25, 10.5, 123_456_789.125].map(|number| vec![Cell::Number(number)]));
        let plain = rows.len() + 1;
        for odd in [vec![Cell::Number(-1.0)], vec![Cell::Number(0.1 + 0.2)], vec![Cell::Text("".into())]] {
            let rows = [&rows[..], &[odd], &rows[..]].concat();
            let (ours, other) = (written(&rows, &[]), written(&rows, &[9]));
            assert_eq!((known(&ours), known(&other)), (plain, 0));
            assert_eq!(read(&ours), read(&other));
        }
    }
}
