//! The text of a Word document (ECMA-376), as it reads with its tracked changes accepted.
//!
//! The libraries for the format build the whole document in order to edit it, and only a few elements hold text.

use std::io;

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

use super::archive::Archive;
use super::interview;
use super::text::TextReader;
use crate::decode::read_whole;
use crate::limits::MAX_EXTRACTED_BYTES;
use crate::{Error, ReadOptions, Reader, Source, Unit};

/// Elements whose text is not shown: deleted or moved away, a drawing's second form, ruby and equations.
const HIDDEN: [&str; 7] = ["del", "moveFrom", "Fallback", "rt", "oMath", "pPr", "rPrChange"];

fn broken(cause: impl std::fmt::Display) -> Error {
    io::Error::other(format!("cannot read it as a Word document ({cause}); save it again as .docx")).into()
}

/// Reads a document as an interview or as running text: as the caller says, or else as its text shows.
pub(super) fn open<'a>(
    source: Source<'_>,
    is_interview: Option<bool>,
    options: &ReadOptions,
) -> Result<Box<dyn Reader + 'a>, Error> {
    let mut archive = Archive::new(source)?;
    let members = archive.members();
    let mut part = |names: &[&str]| -> Result<Option<String>, Error> {
        let Some((index, _)) = members.iter().find(|(_, path)| names.contains(&path.as_str())) else {
            return Ok(None);
        };
        let xml = read_whole(archive.read(*index, MAX_EXTRACTED_BYTES)?, None, MAX_EXTRACTED_BYTES)?;
        text(&xml).map(Some).map_err(broken)
    };
    // Word for the web gives its main part the second name.
    let body =
        part(&["word/document.xml", "word/document2.xml"])?.ok_or_else(|| broken("it has no text part"))?;
    if is_interview.unwrap_or_else(|| options.unit != Unit::Line && interview::is_document(&body)) {
        return Ok(interview::extract(&body).into_reader());
    }
    let parts = [Some(body), part(&["word/footnotes.xml"])?, part(&["word/endnotes.xml"])?];
    let text = io::Cursor::new(parts.into_iter().flatten().collect::<String>());
    Ok(Box::new(TextReader::new(Box::new(text), &ReadOptions { encoding: None, ..options.clone() })))
}

/// A part's paragraphs, with a blank line after each. A table's row is one, with tabs between its cells.
fn text(xml: &str) -> Result<String, quick_xml::Error> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut text, mut in_text, mut is_hidden_run, mut cells) = (String::new(), false, false, 0_usize);
    loop {
        match reader.read_event()? {
            Event::Start(element) => match element.local_name().as_ref() {
                name if HIDDEN.contains(&name) => _ = reader.read_to_end(element.name())?,
                "r" => is_hidden_run = false,
                "vanish" => is_hidden_run = is_on(&element),
                "tc" => cells += 1,
                _ if is_hidden_run => {}
                "t" => in_text = true,
                "tab" | "ptab" => text.push('\t'),
                "br" | "cr" | "txbxContent" => text.push('\n'),
                "noBreakHyphen" => text.push('-'),
                _ => {}
            },
            Event::End(element) => match element.local_name().as_ref() {
                "t" => in_text = false,
                "p" if cells > 0 => text.push('\n'),
                "p" | "tr" => end_with(&mut text, "\n\n"),
                "tc" => {
                    cells = cells.saturating_sub(1);
                    end_with(&mut text, "\t");
                }
                _ => {}
            },
            Event::Text(part) if in_text => text.push_str(&part.xml10_content()),
            Event::CData(part) if in_text => text.push_str(&part.xml10_content()),
            Event::GeneralRef(name) if in_text => match name.resolve_char_ref()? {
                Some(c) => text.push(c),
                None => text.push_str(resolve_xml_entity(&name).unwrap_or(" ")),
            },
            Event::Eof => return Ok(text),
            _ => {}
        }
    }
}

/// Puts `end` after the text of the current paragraph or cell, if it has any.
fn end_with(text: &mut String, end: &str) {
    if !text.is_empty() && !text.ends_with("\n\n") {
        text.truncate(text.strip_suffix(['\n', '\t']).unwrap_or(text).len());
        text.push_str(end);
    }
}

/// Whether a property such as `<w:vanish/>` is set, and not switched off by its value.
fn is_on(element: &BytesStart<'_>) -> bool {
    let value = element
        .attributes()
        .with_checks(false)
        .flatten()
        .find(|found| found.key.local_name().as_ref() == "val");
    let value = value.and_then(|value| value.normalized_value(XmlVersion::Implicit1_0).ok());
    !matches!(value.as_deref(), Some("0" | "false" | "off"))
}
