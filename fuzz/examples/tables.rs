//! CSV, TSV, JSON, WhatsApp and workbooks, and the telling of one from another, through to the table writers.

#![no_main]

use langseam_formats::{InputFormat, OutputFormat, ReadOptions};
use langseam_fuzz::{archive, read, write};

const FIXED_PARTS: [(&str, &str); 3] = [
    (
        "_rels/.rels",
        r#"<Relationships><Relationship Id="r" Target="xl/workbook.xml"
        Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>"#,
    ),
    ("xl/workbook.xml", r#"<workbook><sheets><sheet name="A" sheetId="1" r:id="r"/></sheets></workbook>"#),
    (
        "xl/_rels/workbook.xml.rels",
        r#"<Relationships><Relationship Id="r" Target="worksheets/sheet1.xml"
        Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>"#,
    ),
];

/// A workbook of a sheet, its strings and its styles, with form feeds between them.
fn workbook(bytes: &[u8]) -> Vec<u8> {
    let names = ["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/styles.xml"];
    let fixed = FIXED_PARTS.map(|(name, part)| (name, part.as_bytes()));
    archive(names.into_iter().zip(bytes.split(|&byte| byte == 0x0c)).chain(fixed))
}

libfuzzer_sys::fuzz_target!(init: langseam_fuzz::prepare(), |bytes: &[u8]| {
    let to =
        [OutputFormat::Csv, OutputFormat::Tsv, OutputFormat::Jsonl, OutputFormat::Tokens][bytes.len() % 4];
    let text_column = [None, None, None, Some("text"), Some("2")][bytes.len() % 5].map(str::to_owned);
    let label = |bytes: &[u8], name: &str, format| {
        let options = ReadOptions { format, text_column: text_column.clone(), ..ReadOptions::default() };
        read(bytes, name, &options).map(|batch| write(&batch, to, false));
    };
    if bytes.starts_with(b"<worksheet") {
        return label(&workbook(bytes), "a.xlsx", None);
    }
    for format in [InputFormat::Csv, InputFormat::Tsv, InputFormat::Jsonl, InputFormat::WhatsApp] {
        label(bytes, "", Some(format));
    }
    label(bytes, ["a.tsv", "a.txt", "-"][bytes.len() % 3], None);
});
