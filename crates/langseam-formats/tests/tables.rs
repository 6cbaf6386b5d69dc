//! Tables and JSON records, as people save them.

mod common;

use std::io::{Cursor, Write};

use common::{Read, config, read, read_with};
use langseam_formats::{InputFormat, ReadOptions, detect};
use proptest::prelude::*;
use rust_xlsxwriter::{Format, Formula, Worksheet, XlsxError};
use zip::write::SimpleFileOptions;

fn told(column: &str) -> ReadOptions {
    ReadOptions { text_column: Some(column.into()), ..ReadOptions::default() }
}

const CLEAN: [&str; 2] = ["a|ja, da|speaker = Ana|topic = food", "b|\"so\" ist es|speaker = Bo"];

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    let clean = "id,author,topic,text\na,Ana,food,\"ja, da\"\nb,Bo,,\"\"\"so\"\" ist es\"\n";
    let semicolons = "id;author;topic;text\na;Ana;food;ja, da\nb;Bo;;\"\"\"so\"\" ist es\"";
    let tabs = "id\tauthor\ttopic\ttext\na\tAna\tfood\tja, da\nb\tBo\t\t\"so\" ist es\n";
    let utf16: Vec<_> = format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [
        ("x.csv", clean.into()),
        ("X.CSV", semicolons.into()),
        ("x.tsv", semicolons.into()),
        ("x.tsv", tabs.into()),
        ("x.txt", utf16.clone()),
        ("x.txt", format!("Exported in May\n\n{clean}").into()),
        ("x.csv", utf16),
        ("x.csv", format!("\u{feff}sep=;\r\n{}", semicolons.replace('\n', "\r\n")).into()),
        ("x.csv", clean.replace('\n', "\r").into()),
        ("x.csv", format!("Text\nExported, 2024\n\n,,,\n{}", clean.replace('\n', "\n,,,\n\n")).into()),
        ("x.csv", clean.replace("id,author,topic,text", " ID , Author,\"Topic\",TEXT").into()),
        (
            "x.csv",
            clean.replace("text", "Tweet Text").replace("\nb", "\nid,author,topic,Tweet Text\nb").into(),
        ),
        ("x.csv", "id,author,message,topic\na,Ana,\"ja, da\",food,,\nb,Bo, \"\"\"so\"\" ist es\"\n".into()),
        (
            "x.jsonl",
            r#"{"id":"a","author":"Ana","topic":"food","text":"ja, da"}
                       {"Text":"\"so\" ist es","id":"b","user":{"name":"Bo"},"topic":null}"#
                .into(),
        ),
        (
            "x.json",
            r#"[{"id":"a","author":"Ana","topic":"food",
                        "body":"ja, da"}, {"id":"b","author":"Bo","body":"\"so\" ist es"}]"#
                .into(),
        ),
    ] {
        assert_eq!(read(name, &bytes).ok(), CLEAN, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn the_text_column_is_obvious_or_asked_for() {
    let unclear =
        "n,said,comment\n1,ja das ist so und nicht anders als es gestern war und morgen sein wird,too long\n";
    read("x.csv", unclear).fails(&["line 1", "`n`, `said`, `comment`", "`text_column`"]);
    read_with("x.csv", unclear, &told("sad")).fails(&["no column `sad`", "`said`"]);
    let expected =
        ["1|ja das ist so und nicht anders als es gestern war und morgen sein wird|n = 1|comment = too long"];
    assert_eq!(read_with("x.csv", unclear, &told("SAID")).ok(), expected);
    read("x.csv", "utterance,sentence\nja da,yes yes\n").fails(&["`utterance`, `sentence`"]);
    read("x.csv", "id,text,Text\n1,ja da,so ist\n").fails(&["`text`, `Text`"]);
    for title in ["Text", "Text,", "Comment,"] {
        read("x.csv", format!("{title}\nid,said\n1,ja da\n")).fails(&["`id`, `said`"]);
    }
    assert_eq!(read("x.csv", "Made,in,May\nspeaker,text\nA,ja\n").ok(), ["1|ja|speaker = A"]);
    read("x.csv", "type,said\ntext,ja da\n").fails(&["`type`, `said`"]);
    read("x.jsonl", r#"{"a":"ja da"}"#).fails(&["line 1", "`a`", "`text_column`"]);
    assert_eq!(read_with("x.txt", "n\tsaid\n7\tja\n", &told("said")).ok(), ["1|ja|n = 7"]);
    assert_eq!(read("x.csv", "text\nja, da; so\n").ok(), ["1|ja, da; so"]);
    assert_eq!(
        read_with("x.csv", "7,ja da\n8,so\n", &told("2")).ok(),
        ["1|ja da|column1 = 7", "2|so|column1 = 8"]
    );
    assert_eq!(read_with("x.jsonl", r#"{"a":{"b":"ja"},"c":[1]}"#, &told("a.b")).ok(), ["1|ja|c = [1]"]);
}

#[test]
fn what_would_shift_or_swallow_text_is_reported() {
    read("x.csv", "id,text\n1,ja\n2,\"da\n3,so\n").fails(&["line 3", "never closed"]);
    read("x.csv", "id,text\n1,\"da\n2,so\n3,\"ja\"\n").fails(&["line 2", "closing quote"]);
    let Read { documents, problems, .. } = read("x.csv", "id,text\n1,\"a\nb\"\n2,ja, da\n3,so\n");
    assert_eq!(documents, ["1|a\nb", "3|so"]);
    assert!(problems[0].contains("line 4") && problems[0].contains("3 cells"), "{problems:?}");
    let Read { documents, problems, .. } =
        read("x.jsonl", "{\"n\":1}\n{\"text\":\"a\"}\n{\"text\":\"b\n{\"text\":\"c\"}");
    assert_eq!(documents, ["2|a", "4|c"]);
    assert!(problems[0].contains("line 1") && problems[1].contains("line 3"), "{problems:?}");
    assert_eq!(read("x.jsonl", "{\"text\":\"a\"}\n{\"text\":\n{\"text\":\"c\"}\n").documents, ["1|a", "3|c"]);
    read("x.json", "[{\"text\":\"a\"},").fails(&["never closed"]);
}

#[test]
fn a_line_break_outside_quotes_is_reported() {
    for table in [
        "id\ttext\n1\tja\nund so weiter\n2\tda\n",
        "id\ttext\n1\tja\ndanke\n2\tda\n",
        "id,text\n1,ja\nund so, weiter\n2,da\n",
        "n,text,author\n1,ja\nund so,Ana\n2,da\n",
    ] {
        let found = read("x.csv", table);
        assert_eq!(found.documents.len(), 2, "{table}");
        found.fails(&["line 3", "line break"]);
    }
    assert_eq!(read("x.tsv", "id\ttext\n1\t\"ja\tda\"\n2\tso\n").ok(), ["1|ja\tda", "2|so"]);
    assert_eq!(read("x.csv", "id,author,text\n1,Ana\n2\n3,Bo,ja\n").ok().len(), 3);
}

#[test]
fn a_full_text_wins_over_a_cut_one() {
    let records = r#"{"text":"so ist…","extended_tweet":{"full_text":"so ist es"}}
        {"text":"ja"}
        {"full_text":"da"}
        {"full_text":"na gut","text":"na…"}"#;
    assert_eq!(
        read("x.jsonl", records).ok(),
        ["1|so ist es|text = so ist…", "2|ja", "3|da", "4|na gut|text = na…"]
    );
    let table = "text,full_text\nna…,na gut\nja,\n";
    assert_eq!(read("x.csv", table).ok(), ["1|na gut|text = na…", "2|ja"]);
    assert_eq!(read_with("x.csv", table, &told("text")).ok(), ["1|na…|full_text = na gut", "2|ja"]);
}

#[test]
fn a_long_record_is_read_wherever_a_block_ends_in_its_numbers() {
    for shift in 1..=8 {
        let record =
            format!("{{\"text\":\"{}\",\n\"n\":[{}0]}}", "a".repeat(shift), "-1.5e+3,".repeat(10_000));
        assert_eq!(read("x.jsonl", record).ok().len(), 1);
    }
}

#[test]
fn text_with_tabs_or_commas_is_no_table() {
    for text in
        ["Ana\tsend me a message\nBo\tja\n", "1\tja da\n2\tso\n", "word, sentence, and more\nja, da\n"]
    {
        let format = detect(Box::new(text.as_bytes()), "x.txt".as_ref(), &ReadOptions::default());
        assert_ne!(format.unwrap(), InputFormat::Tsv, "{text:?}");
    }
}

#[test]
fn our_tsv_reads_the_same_raw_as_release_0_1_wrote_it_and_quoted() {
    let table = |speaker: &str, forms: [&str; 7]| {
        let row = |(at, (form, length)): (usize, (&str, usize))| {
            format!("d\t{speaker}\t{}\t{}\t{}\t{form}\t_\tother\t1.000\t\n", at + 1, 9 * at, 9 * at + length)
        };
        let rows: String = forms.into_iter().zip([1, 1, 2, 4, 2, 3, 5]).enumerate().map(row).collect();
        read(
            "x.tsv",
            format!("doc\tspeaker\tposition\tstart\tend\tform\tlabel\tkind\tconfidence\tsplit\n{rows}"),
        )
        .ok()
    };
    let expected = [r#"d|" " "" """" =1 '=1 "a,b"|speaker = "Bo, B""#];
    let raw = [r#"""#, r#"""#, r#""""#, r#""""""#, "=1", "'=1", r#""a,b""#];
    assert_eq!(table(r#""Bo, B""#, raw), expected);
    assert!(table("'@bo", raw)[0].ends_with("speaker = '@bo"));
    let quoted = raw.map(|form| match form.contains('"') {
        true => format!("\"{}\"", form.replace('"', "\"\"")),
        false => format!("'{form}"),
    });
    let quoted = quoted.each_ref().map(String::as_str);
    assert_eq!(table(r#""""Bo, B""""#, quoted), expected);
    let odd_header = "doc\t\"a\tposition\tform\tlabel\tkind\nd\t\t1\tja\tde\tword\n";
    assert_eq!(read("x.tsv", odd_header).ok(), ["d|ja"]);
    assert!(table("\"a\tb\nc\"", quoted)[0].ends_with("\"a,b\"|speaker = a\tb\nc"));
}

#[test]
fn a_tsv_file_is_a_table_only_if_it_looks_like_one() {
    let format =
        |text: &str| detect(Box::new(text.as_bytes()), "x.tsv".as_ref(), &ReadOptions::default()).unwrap();
    for tokens in [
        "text\ten\nme\ten\n",
        "text\tid\nsaya\tid\n",
        "message\ten\n,\tother\n",
        "word\ten\nNew York\tname\nja\tde\n",
        "# speaker = Ana B\n# text = ja da\nja\tde\n",
        "Form\tLabel\nja\tde\n",
        "# columns = form text\nja\tja da\n",
        "text\nja\nda\n",
        "",
    ] {
        assert_eq!(format(tokens), InputFormat::Tokens, "{tokens:?}");
    }
    for table in [
        "text\tlabel\nja\tde\n",
        "id\ttext\n1\tja\n",
        "1\tja da\n2\tso ist es\n",
        "text\nja da\n",
        "Token\tLanguage\nja\tde\n",
    ] {
        assert_eq!(format(table), InputFormat::Tsv, "{table:?}");
    }
}

#[test]
fn a_table_of_tokens_keeps_its_labels_sentences_and_speakers() {
    let table =
        "Doc,Sentence,Speaker,Word,Language\nd,1,A,ja,de\nd,1,A,'=1,other\nd,2,B,da,bg\ne,1,B,so,de\n";
    let found = read("x.csv", table);
    assert_eq!(found.labels, ["de", "other", "bg", "de"]);
    assert_eq!(found.ok(), ["d|ja =1\nda|speaker = A|speaker = B", "e|so|speaker = B"]);
    let saved_again = "doc\tposition\tstart\tend\tform\tlabel\tkind\n1\t1\t0\t1\t\"\"\"\"\t_\tother\n1\t2\t1\t5\t\"\"\"\"\t_\tother\n";
    assert_eq!(read("x.tsv", saved_again).ok(), ["1|\" \"\"\"\""]);
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let huge = "a".repeat((64 << 20) + 1);
    read("x.csv", format!("id,text\n1,{huge}")).fails(&["line 2", "64 MiB"]);
    read("x.tokens", &huge[..2 << 20]).fails(&["line 1", "1 MiB"]);
    read("x.csv", format!("form,label\n{},de", &huge[..2 << 20])).fails(&["line 2", "1 MiB"]);
    read("x.csv", format!("id,text\n{}", ",".repeat(20_000))).fails(&["line 2", "16,384"]);
    read("x.tokens", format!("ja\nda{}", "\tx".repeat(300))).fails(&["line 2", "256 columns"]);
    let nested =
        |depth: usize| format!(r#"{{"text":"a",{}"b":1{}}}"#, r#""b":{"#.repeat(depth), "}".repeat(depth));
    assert_eq!(read("x.jsonl", nested(127)).ok().len(), 1);
    read("x.jsonl", nested(128)).fails(&["nested more than 128"]);
}

/// A workbook of these sheets. Style 1 is a date and style 2 a time.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: &str| {
        archive.start_file(name, SimpleFileOptions::DEFAULT).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    };
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut names, mut links) = (String::new(), String::new());
    for (n, (name, rows)) in sheets.iter().enumerate() {
        names += &format!(r#"<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>"#);
        links +=
            &format!(r#"<Relationship Id="r{n}" Type="{kinds}/worksheet" Target="worksheets/{n}.xml"/>"#);
        let cell = |cell: &str| match cell.split_once('#') {
            Some((style, number)) => format!(r#"<c s="{style}"><v>{number}</v></c>"#),
            None => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
        };
        let rows: String = rows
            .lines()
            .map(|row| format!("<row>{}</row>", row.split(',').map(cell).collect::<String>()))
            .collect();
        add(
            &format!("xl/worksheets/{n}.xml"),
            &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        );
    }
    add(
        "_rels/.rels",
        &format!(
            r#"<Relationships><Relationship Id="r" Type="{kinds}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
        ),
    );
    add("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{kinds}"><sheets>{names}</sheets></workbook>"#));
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>"));
    add(
        "xl/styles.xml",
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="21"/></cellXfs></styleSheet>"#,
    );
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_gives_dates_and_numbers_as_text() {
    let rows = "My corpus\nid,date,n,text\n0#7,1#45319,0#0.30000000000000004,ja\n0#8,1#45319.75,2#0.5,0#12";
    let expected = ["7|ja|date = 2024-01-28|n = 0.3", "8|12|date = 2024-01-28T18:00:00|n = 12:00:00"];
    assert_eq!(read("x.xlsx", workbook(&[("A", rows), ("Empty", "")])).ok(), expected);
}

/// A workbook with the columns `author`, `text` and `topic`, whose rows `fill` writes.
fn made_workbook(fill: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    fill(workbook.add_worksheet().write_row(1, 0, ["author", "text", "topic"]).unwrap()).unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_merged_cell_holds_for_its_rows_but_a_text_is_read_once() {
    let plain = Format::new();
    let bytes = made_workbook(|sheet| {
        sheet.merge_range(0, 0, 0, 2, "Survey", &plain)?.merge_range(2, 0, 3, 0, "Ana", &plain)?;
        sheet.merge_range(3, 2, 4, 2, "food", &plain)?.write_column(2, 1, ["ja", "da", "so"])?;
        sheet.merge_range(5, 1, 6, 1, "na", &plain)?.write_column(5, 0, ["Bo", "Cy"])
    });
    assert_eq!(
        read("x.xlsx", bytes).ok(),
        [
            "1|ja|speaker = Ana",
            "2|da|speaker = Ana|topic = food",
            "3|so|topic = food",
            "4|na|speaker = Bo",
            "5||speaker = Cy"
        ]
    );
}

#[test]
fn a_formula_without_a_result_is_reported() {
    let formula = |result| Formula::new("=A1&B1").set_result(result);
    let found = read(
        "x.xlsx",
        made_workbook(|sheet| {
            sheet.write_column(2, 1, ["ja", "", "#NAME?"].map(formula))?.write(2, 0, formula("#REF!"))
        }),
    );
    assert!(
        found.documents.len() == 1 && found.notes[0].contains("`author` has formulas"),
        "{:?}",
        found.notes
    );
    found.fails(&["line 4", "line 5", "without a result"]);
}

#[test]
fn every_sheet_is_read_or_named() {
    let found =
        read("x.xlsx", workbook(&[("Notes", "made in May"), ("A", "text\nja"), ("B", "n,Text\nx,da")]));
    assert!(found.notes[0].contains("sheet `Notes` is left out"), "{:?}", found.notes);
    assert_eq!(found.ok(), ["A:1|ja|sheet = A", "B:1|da|n = x|sheet = B"]);
    read("x.xlsx", workbook(&[("A", "a,b\nja,da")])).fails(&["`a`, `b`"]);
    read("x.xlsx", "id,text\n").fails(&["workbook", "save it again"]);
}

#[test]
fn a_document_of_ours_goes_on_in_the_next_sheet() {
    let sheet = |row: &str| format!("label,doc,speaker,position,form,kind\n{row},word");
    let found = read("x.xlsx", workbook(&[("A", &sheet("de,d,A,0#1,ja")), ("B", &sheet("bg,d,A,0#2,da"))]));
    assert_eq!(found.labels, ["de", "bg"]);
    assert_eq!(found.ok(), ["d|ja da|speaker = A"]);
}

#[test]
fn a_workbook_is_held_to_the_size_that_it_states() {
    let stating = |size: u32| {
        let mut bytes = workbook(&[("A", &format!("text\n{}", "ja\n".repeat(1000)))]);
        let entries: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"PK\x01\x02")).collect();
        for &at in &entries[..if size > 1000 { 2 } else { 1 }] {
            bytes[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
        }
        read("x.xlsx", bytes)
    };
    stating(3 << 30).fails(&["more than 4 GiB"]);
    stating(1000).fails(&["workbook"]);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_cell_survives_quoting(
        texts in prop::collection::vec("[a я\",;\t\n\r😀']{0,12}", 1..6),
        repeats in prop_oneof![Just(1usize), 3000..4000usize],
        separator in "[,;\t|]",
        end in "\n|\r\n|\r",
    ) {
        let mut table = format!("\"id\"{separator}\"text\"{end}");
        let mut expected = Vec::new();
        for (id, text) in texts.iter().cycle().take(texts.len() * repeats).enumerate() {
            table += &format!("{id}{separator}\"{}\"{end}", text.replace('"', "\"\""));
            expected.push(format!("{id}|{text}"));
        }
        prop_assert!(read("x.csv", table).ok() == expected);
    }

    #[test]
    fn any_string_survives_json(texts in prop::collection::vec(("\\PC{0,12}\n", prop_oneof![1..3usize, 9000..9999usize]), 1..4)) {
        let texts: Vec<_> = texts.iter().map(|(line, count)| line.repeat(*count)).collect();
        let lines: String = texts.iter().map(|text| format!("{}\n", serde_json::json!({ "text": text }))).collect();
        let expected: Vec<_> = (1..).zip(texts).map(|(id, text)| format!("{id}|{text}")).collect();
        prop_assert!(read("x.jsonl", lines).ok() == expected);
    }
}
