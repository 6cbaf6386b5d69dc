//! Writes a text in each of the formats that langseam reads.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use langseam_analysis::chart::escape;
use langseam_formats::{Cell, Compression, Compressor, write_csv, write_xlsx};

use crate::text::Lines;

const COLUMNS: [&str; 4] = ["id", "speaker", "date", "text"];
const SPEAKERS: usize = 50;
/// The lines in a paragraph, a mail, a small file or a treebank's document.
const DOCUMENT_LINES: usize = 20;

/// Writes the text at `path` in the form that the end of its name tells. Each form holds the same words.
pub fn write(path: &Path, lines: &dyn Fn() -> Lines) -> io::Result<()> {
    let (compression, bare) = Compression::split(path);
    let form = bare.extension().and_then(|form| form.to_str()).unwrap_or_default();
    if form == "folder" {
        fs::create_dir(path)?;
        return documents(lines()).try_for_each(|(at, text)| fs::write(path.join(format!("{at}.txt")), text));
    }
    let mut file = BufWriter::new(Compressor::new(File::create(path)?, compression)?);
    let out = &mut file;
    let mut rows = lines().enumerate();
    match form {
        "txt" => documents(lines()).try_for_each(|(_, text)| writeln!(out, "{text}")),
        "lines" => rows.try_for_each(|(_, line)| writeln!(out, "{line}")),
        "line" => rows.try_for_each(|(_, line)| write!(out, "{line} ")),
        "tokens" => rows.try_for_each(|(_, line)| writeln!(out, "{}\n", tokens(&line).join("\n"))),
        "csv" => write_csv(&COLUMNS, rows.map(|row| cells(row).map(|cell| Cell::Text(cell.into()))), out),
        // With widths it is not as langseam writes one, and is read as a spreadsheet's own would be.
        "xlsx" => {
            write_xlsx(&COLUMNS, &[8], rows.map(|row| cells(row).map(|cell| Cell::Text(cell.into()))), out)
        }
        "tsv" => {
            writeln!(out, "{}", COLUMNS.join("\t"))?;
            rows.try_for_each(|row| {
                writeln!(out, "{}", cells(row).map(|cell| cell.replace(['\t', '"'], "'")).join("\t"))
            })
        }
        "jsonl" => rows.map(cells).try_for_each(|[id, speaker, date, text]| {
            let text = serde_json::to_string(&text)?;
            writeln!(out, r#"{{"id":{id},"speaker":"{speaker}","date":"{date}","text":{text}}}"#)
        }),
        "whatsapp" => whatsapp(lines(), out),
        "mbox" => documents(lines()).try_for_each(|(at, text)| mail(at, &text, out)),
        "conllu" => rows.try_for_each(|(at, line)| conllu(at, &line, out)),
        "cha" => chat(lines(), out),
        "eaf" => eaf(lines, out),
        "TextGrid" => textgrid(lines, out),
        "interview" => rows.try_for_each(|(at, line)| writeln!(out, "{}", turn(at, &line))),
        "srt" => rows.try_for_each(|(at, line)| {
            let time = format!("{:02}:{:02}:{:02}", at / 3600, at / 60 % 60, at % 60);
            writeln!(out, "{at}\n{time},000 --> {time},900\n<i>{line}</i>\n")
        }),
        "telegram" => telegram(lines(), out),
        "md" => rows.try_for_each(|(at, line)| writeln!(out, "{line} [{at}](notes/{at}.md)\n")),
        "html" => rows.try_for_each(|(_, line)| writeln!(out, r#"<p class="a">{}</p>"#, escape(&line))),
        "xml" => {
            writeln!(out, "<TEI><text><body>")?;
            rows.try_for_each(|(at, line)| {
                writeln!(out, r#"<u who="S{}">{}</u>"#, at % SPEAKERS, escape(&line))
            })?;
            writeln!(out, "</body></text></TEI>")
        }
        "docx" => archive("word/document.xml", out, |part| {
            write!(part, "<w:document><w:body>")?;
            rows.try_for_each(|(at, line)| {
                write!(part, "<w:p><w:r><w:t>{}</w:t></w:r></w:p>", escape(&turn(at, &line)))
            })?;
            write!(part, "</w:body></w:document>")
        }),
        "zip" => archive("_chat.txt", out, |chat| whatsapp(lines(), chat)),
        _ => unreachable!("no row has the form {form}"),
    }?;
    file.into_inner()?.finish().map(drop)
}

fn documents(mut lines: Lines) -> impl Iterator<Item = (usize, String)> {
    let next = move || lines.by_ref().take(DOCUMENT_LINES).map(|line| line + "\n").collect::<String>();
    std::iter::repeat_with(next).take_while(|text| !text.is_empty()).enumerate()
}

fn tokens(line: &str) -> Vec<&str> {
    langseam::tokenize(line).into_iter().map(|at| &line[at]).collect()
}

fn cells((at, line): (usize, String)) -> [String; 4] {
    let date = format!("2024-{:02}-{:02}", 1 + at / 28 % 12, 1 + at % 28);
    [(at + 1).to_string(), format!("Speaker {}", at % SPEAKERS), date, line]
}

fn turn(at: usize, line: &str) -> String {
    format!("Speaker {}: {line} [laughs]", at % 3)
}

fn archive(
    member: &str,
    out: &mut impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut archive = zip::ZipWriter::new(tempfile::tempfile()?);
    archive.start_file(member, zip::write::SimpleFileOptions::default())?;
    let mut buffered = BufWriter::new(archive);
    fill(&mut buffered)?;
    let mut file = buffered.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
    file.rewind()?;
    io::copy(&mut file, out).map(drop)
}

fn whatsapp(lines: Lines, out: &mut dyn Write) -> io::Result<()> {
    lines.enumerate().try_for_each(|(at, line)| {
        writeln!(out, "28/01/2024, 15:{} - Speaker {}: {line}", 10 + at % 50, at % SPEAKERS)
    })
}

fn telegram(lines: Lines, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"{{"name":"A","type":"private_group","id":1,"messages":[{{"id":0,"type":"service"}}"#)?;
    for [id, speaker, date, text] in lines.enumerate().map(cells) {
        let text = serde_json::to_string(&text)?;
        writeln!(
            out,
            r#",{{"id":{id},"type":"message","date":"{date}T10:00:00","from":"{speaker}","text":{text}}}"#
        )?;
    }
    writeln!(out, "]}}")
}

fn textgrid(lines: &dyn Fn() -> Lines, out: &mut impl Write) -> io::Result<()> {
    let count = lines().count();
    writeln!(out, r#""ooTextFile" "TextGrid" 0 {count} <exists> 1 "IntervalTier" "A" 0 {count} {count}"#)?;
    lines()
        .enumerate()
        .try_for_each(|(at, line)| writeln!(out, "{at}\n{}\n\"{}\"", at + 1, line.replace('"', "\"\"")))
}

fn mail(at: usize, text: &str, out: &mut impl Write) -> io::Result<()> {
    let from = format!("speaker{}@example.org", at % SPEAKERS);
    writeln!(
        out,
        "From {from} Mon Oct  4 21:12:00 2004\nFrom: {from}\nTo: list@example.org\nSubject: Mail {at}"
    )?;
    writeln!(out, "Date: Mon, 4 Oct 2004 21:12:00 +0200\nMessage-ID: <{at}@example.org>\nMIME-Version: 1.0")?;
    writeln!(out, "Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: 8bit")?;
    writeln!(out, "{}", format!("\n{text}").replace("\nFrom ", "\n>From "))
}

fn conllu(at: usize, line: &str, out: &mut impl Write) -> io::Result<()> {
    if at.is_multiple_of(DOCUMENT_LINES) {
        writeln!(out, "# newdoc id = {at}")?;
    }
    writeln!(out, "# sent_id = {at}\n# text = {line}")?;
    for (head, token) in tokens(line).into_iter().enumerate() {
        let tag = ["NOUN", "VERB", "DET", "ADJ"][token.len() % 4];
        writeln!(out, "{}\t{token}\t_\t{tag}\t_\t_\t{head}\tdep\t_\t_", head + 1)?;
    }
    writeln!(out)
}

fn chat(lines: Lines, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "@UTF8\n@Begin\n@Languages:\teng\n@Participants:\tCHI Target_Child, MOT Mother")?;
    for (line, speaker) in lines.zip(["CHI", "MOT"].iter().cycle()) {
        // Most marks mean something in CHAT.
        writeln!(
            out,
            "*{speaker}:\t{} .",
            line.replace(|c: char| !c.is_alphabetic() && c != ' ', "").trim()
        )?;
    }
    writeln!(out, "@End")
}

fn eaf(lines: &dyn Fn() -> Lines, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<ANNOTATION_DOCUMENT FORMAT="3.0" VERSION="3.0"><HEADER TIME_UNITS="milliseconds"/><TIME_ORDER>"#
    )?;
    for at in 0..=lines().count() {
        writeln!(out, r#"<TIME_SLOT TIME_SLOT_ID="ts{at}" TIME_VALUE="{at}000"/>"#)?;
    }
    writeln!(out, r#"</TIME_ORDER><TIER LINGUISTIC_TYPE_REF="speech" PARTICIPANT="A" TIER_ID="A">"#)?;
    for (at, line) in lines().enumerate() {
        let place = format!(r#"ANNOTATION_ID="a{at}" TIME_SLOT_REF1="ts{at}" TIME_SLOT_REF2="ts{}""#, at + 1);
        let value = format!("<ANNOTATION_VALUE>{}</ANNOTATION_VALUE>", escape(&line));
        writeln!(
            out,
            "<ANNOTATION><ALIGNABLE_ANNOTATION {place}>{value}</ALIGNABLE_ANNOTATION></ANNOTATION>"
        )?;
    }
    writeln!(
        out,
        r#"</TIER><LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="speech" TIME_ALIGNABLE="true"/></ANNOTATION_DOCUMENT>"#
    )
}
