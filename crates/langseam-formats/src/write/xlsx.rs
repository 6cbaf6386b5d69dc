//! Writes a workbook (ECMA-376) as a stream, so that its size costs no memory.

use std::fmt::Write as _;
use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::put::Put;
use super::table::Dialect;
use crate::formula;

/// The rows of a sheet, its header among them.
const SHEET_ROWS: usize = 1 << 20;
/// The UTF-16 units that a cell holds.
pub(super) const CELL_UNITS: usize = 32_767;
/// A sheet is ended early at this size, since not every spreadsheet opens the ZIP64 that 4 GiB would need.
const SHEET_BYTES: usize = 2 << 30;
/// How much of the archive waits in memory before it moves to an unlinked file.
const HELD_BYTES: usize = 16 << 20;
/// The XML repeats so much that a higher level saves little.
const DEFLATE_LEVEL: i64 = 2;

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
const SCHEMAS: &str = "http://schemas.openxmlformats.org";
/// The header row stays in view.
const SHEET_START: &str = r#"<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>"#;
/// Style 1 keeps a cell text even after it is edited.
const STYLES: &str = r#"<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="2"><xf xfId="0"/><xf xfId="0" quotePrefix="1"/></cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#;

/// Rows of a sheet, one a line. A cell of the user's text is a string, which is never evaluated.
pub(super) struct Xlsx;

impl Dialect for Xlsx {
    const ROW: [&str; 3] = ["<row>", "", "</row>\n"];
    const NUMBER: [&str; 2] = ["<c><v>", "</v></c>"];
    const WORD: [&str; 2] = [r#"<c t="inlineStr"><is><t>"#, "</t></is></c>"];
    const EMPTY: &str = "<c/>";

    #[inline]
    fn text(out: &mut Vec<u8>, cell: &str) -> bool {
        if cell.is_empty() {
            out.put(Self::EMPTY);
            return true;
        }
        out.put(if formula::needs_escape(cell) {
            r#"<c s="1" t="inlineStr">"#
        } else {
            r#"<c t="inlineStr">"#
        });
        out.put(if cell.trim_ascii().len() < cell.len() {
            r#"<is><t xml:space="preserve">"#
        } else {
            "<is><t>"
        });
        if cell.bytes().any(|byte| matches!(byte, ..0x20 | b'&' | b'<' | b'>' | b'_' | 0xef)) {
            put_escaped(out, cell);
        } else {
            out.put(cell);
        }
        out.put(Self::WORD[1]);
        cell.len() <= CELL_UNITS || cell.encode_utf16().count() <= CELL_UNITS
    }

    fn shown(out: &mut Vec<u8>, cell: &str) -> bool {
        Self::text(out, cell)
    }
}

/// What XML cannot hold is written as `_x001B_`, and so is an underscore that would pass for such an escape.
fn put_escaped(out: &mut Vec<u8>, text: &str) {
    let starts_escape = |rest: &[u8]| {
        rest.get(1) == Some(&b'x') && rest.get(2..6).is_some_and(|hex| hex.iter().all(u8::is_ascii_hexdigit))
    };
    for (at, c) in text.char_indices() {
        match c {
            '&' => out.put("&amp;"),
            '<' => out.put("&lt;"),
            '>' => out.put("&gt;"),
            '\t' => out.put("&#9;"),
            '\n' => out.put("&#10;"),
            '\r' => out.put("&#13;"),
            '_' if starts_escape(&text.as_bytes()[at..]) => out.put("_x005F_"),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => out.put(&format!("_x{:04X}_", u32::from(c))),
            _ => out.put(&text[at..at + c.len_utf8()]),
        }
    }
}

/// A workbook being written. Rows that a sheet cannot hold go on in the next, under the same header.
#[derive(Debug)]
pub(super) struct Workbook {
    archive: ZipWriter<SpooledTempFile>,
    /// What stands before each sheet's rows.
    header: Vec<u8>,
    sheets: usize,
    /// The rows and bytes that the last sheet has room for.
    room: (usize, usize),
}

impl Workbook {
    pub fn new(header: Vec<u8>) -> io::Result<Self> {
        Self::with_widths(header, &[])
    }

    /// The same with its first columns so many characters wide.
    pub fn with_widths(header: Vec<u8>, widths: &[u8]) -> io::Result<Self> {
        let column = |(at, width)| format!(r#"<col min="{at}" max="{at}" width="{width}" customWidth="1"/>"#);
        let columns: String = (1..).zip(widths).map(column).collect();
        let columns = if widths.is_empty() { columns } else { format!("<cols>{columns}</cols>") };
        let header = [columns.as_bytes(), b"<sheetData>", &header].concat();
        let archive = ZipWriter::new(SpooledTempFile::new(HELD_BYTES));
        let mut workbook = Self { archive, header, sheets: 0, room: (0, 0) };
        workbook.start_sheet()?;
        Ok(workbook)
    }

    pub fn write(&mut self, mut rows: &[u8]) -> io::Result<()> {
        while !rows.is_empty() {
            if self.room.0 == 0 || self.room.1 == 0 {
                self.end_sheet()?;
                self.start_sheet()?;
            }
            let ends = memchr::memchr_iter(b'\n', rows).take(self.room.0);
            let (count, length) = ends.fold((0, rows.len()), |(count, _), end| (count + 1, end + 1));
            self.archive.write_all(&rows[..length])?;
            self.room = (self.room.0 - count, self.room.1.saturating_sub(length));
            rows = &rows[length..];
        }
        Ok(())
    }

    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        self.end_sheet()?;
        let kind = "application/vnd.openxmlformats-officedocument.spreadsheetml";
        let relations = format!("{SCHEMAS}/officeDocument/2006/relationships");
        let part = |name: &str, of: &str| {
            format!(r#"<Override PartName="/xl/{name}.xml" ContentType="{kind}.{of}+xml"/>"#)
        };
        let link = |id: usize, of: &str, name: &str| {
            format!(r#"<Relationship Id="rId{id}" Type="{relations}/{of}" Target="{name}.xml"/>"#)
        };
        let mut types = r#"<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>"#.to_owned();
        types += &(part("workbook", "sheet.main") + &part("styles", "styles"));
        let (mut links, mut sheets) = (link(self.sheets + 1, "styles", "styles"), String::new());
        for number in 1..=self.sheets {
            let file = format!("worksheets/sheet{number}");
            types += &part(&file, "worksheet");
            links += &link(number, "worksheet", &file);
            let name = if number == 1 { "tokens".to_owned() } else { format!("tokens {number}") };
            let _ = write!(sheets, r#"<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>"#);
        }
        let sheets = format!(
            r#"<bookViews><workbookView/></bookViews><sheets xmlns:r="{relations}">{sheets}</sheets>"#
        );
        for (name, root, schema, content) in [
            ("[Content_Types].xml", "Types", "package/2006/content-types", &types[..]),
            (
                "_rels/.rels",
                "Relationships",
                "package/2006/relationships",
                &link(1, "officeDocument", "xl/workbook"),
            ),
            ("xl/_rels/workbook.xml.rels", "Relationships", "package/2006/relationships", &links),
            ("xl/workbook.xml", "workbook", "spreadsheetml/2006/main", &sheets),
            ("xl/styles.xml", "styleSheet", "spreadsheetml/2006/main", STYLES),
        ] {
            self.start_part(name, root, schema)?;
            write!(self.archive, "{content}</{root}>")?;
        }
        let mut file = self.archive.finish()?;
        file.rewind()?;
        io::copy(&mut file, out).map(drop)
    }

    fn start_part(&mut self, name: &str, root: &str, schema: &str) -> io::Result<()> {
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(DEFLATE_LEVEL));
        self.archive.start_file(name, options)?;
        self.archive.write_all(format!(r#"{DECLARATION}<{root} xmlns="{SCHEMAS}/{schema}">"#).as_bytes())
    }

    fn start_sheet(&mut self) -> io::Result<()> {
        self.sheets += 1;
        self.room = (SHEET_ROWS - 1, SHEET_BYTES);
        let name = format!("xl/worksheets/sheet{}.xml", self.sheets);
        self.start_part(&name, "worksheet", "spreadsheetml/2006/main")?;
        self.archive.write_all(SHEET_START.as_bytes())?;
        self.archive.write_all(&self.header)
    }

    fn end_sheet(&mut self) -> io::Result<()> {
        self.archive.write_all(b"</sheetData></worksheet>")
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, read_to_string};

    use super::*;

    #[test]
    fn rows_past_a_sheets_last_go_on_under_a_second_header() {
        let (mut workbook, mut bytes) = (Workbook::new(b"H\n".into()).unwrap(), Vec::new());
        workbook.write(&b"a\n".repeat(SHEET_ROWS - 2)).unwrap();
        workbook.write(b"b\nc\nd\n").unwrap();
        workbook.finish(&mut bytes).unwrap();
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        let mut part = |name: &str| read_to_string(archive.by_name(name).unwrap()).unwrap();
        let first = part("xl/worksheets/sheet1.xml");
        assert_eq!(first.matches('\n').count(), 1_048_576);
        assert!(first.ends_with("a\nb\n</sheetData></worksheet>"));
        assert!(part("xl/worksheets/sheet2.xml").ends_with("<sheetData>H\nc\nd\n</sheetData></worksheet>"));
        assert!(part("xl/workbook.xml").contains("tokens 2"));
    }
}
