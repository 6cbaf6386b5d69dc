//! Adds a document's languages to its record: as a JSON member, or as a table's cells.

use langseam_core::Identification;

use super::put::Put;
use crate::read::member_range;
use crate::verbatim::{Container, Layout, Verbatim};

const MEMBER: &str = "langseam";
/// The columns' names after `langseam_`, which are also the member's keys. The last is there only if it is asked for.
const FIELDS: [&str; 6] = ["language", "confidence", "shares", "mixed", "alternatives", "spans"];

/// What is written of a document.
pub(super) struct Answer<'a> {
    pub found: &'a Identification<'a>,
    /// The inside of a JSON array.
    pub spans: Option<&'a [u8]>,
}

impl Answer<'_> {
    /// Appends the record with this answer in it, in the place of any earlier one.
    pub fn add_to(&self, record: &Verbatim, out: &mut Vec<u8>) {
        match record.layout.container {
            Container::Table { separator, .. } => {
                let line_end = put_row(out, &record.text, record.cells, &record.layout);
                for field in 0..fields(self.spans.is_some()).len() {
                    out.push(separator.unwrap_or(b','));
                    self.put_cell(field, out);
                }
                out.put(line_end);
            }
            container => {
                let text = &record.text[..];
                let close = text.rfind('}').unwrap_or(text.len());
                let earlier = text.contains("\"langseam\"").then(|| member_range(&text[..=close], MEMBER));
                let end = text[..close].trim_ascii_end().len();
                let place = earlier.clone().flatten().unwrap_or(end..end);
                out.put(&text[..place.start]);
                if place.is_empty() {
                    out.put(",\"langseam\":");
                }
                self.put_object(out);
                out.put(&text[place.end..]);
                if container == Container::JsonLines && !text.ends_with(['\n', '\r']) {
                    out.push(b'\n');
                }
            }
        }
    }

    fn put_object(&self, out: &mut Vec<u8>) {
        for (field, name) in fields(self.spans.is_some()).iter().enumerate() {
            [if field == 0 { "{\"" } else { ",\"" }, name, "\":"].into_iter().for_each(|part| out.put(part));
            self.put_value(field, out);
        }
        out.push(b'}');
    }

    /// The language stands bare, and the lists are JSON in quotes.
    fn put_cell(&self, field: usize, out: &mut Vec<u8>) {
        match FIELDS[field] {
            "language" => out.put(self.found.language.code()),
            "confidence" | "mixed" => self.put_value(field, out),
            _ => {
                let mut json = Vec::new();
                self.put_value(field, &mut json);
                out.push(b'"');
                json.iter()
                    .for_each(|&byte| out.extend(std::iter::repeat_n(byte, 1 + usize::from(byte == b'"'))));
                out.push(b'"');
            }
        }
    }

    fn put_value(&self, field: usize, out: &mut Vec<u8>) {
        let found = self.found;
        let scored = |out: &mut Vec<u8>, at: usize, parts: [&str; 3], number: f64| {
            out.extend((at > 0).then_some(b','));
            parts.into_iter().for_each(|part| out.put(part));
            out.put_probability(number as f32);
        };
        match FIELDS[field] {
            "language" => ["\"", found.language.code(), "\""].into_iter().for_each(|part| out.put(part)),
            "confidence" => out.put_probability(found.confidence as f32),
            "shares" => {
                out.push(b'{');
                for (at, (language, share)) in found.shares.iter().enumerate() {
                    scored(out, at, ["\"", language.code(), "\":"], *share);
                }
                out.push(b'}');
            }
            "mixed" => out.put(if found.mixed { "true" } else { "false" }),
            "alternatives" => {
                out.push(b'[');
                for (at, (language, confidence)) in found.alternatives.iter().enumerate() {
                    scored(out, at, ["{\"language\":\"", language.code(), "\",\"confidence\":"], *confidence);
                    out.push(b'}');
                }
                out.push(b']');
            }
            _ => [b"[", self.spans.unwrap_or_default(), b"]"].into_iter().for_each(|part| out.extend(part)),
        }
    }
}

fn fields(with_spans: bool) -> &'static [&'static str] {
    &FIELDS[..FIELDS.len() - usize::from(!with_spans)]
}

/// Appends a table's header row with our columns.
pub(super) fn put_header(out: &mut Vec<u8>, layout: &Layout, with_spans: bool) {
    if let Container::Table { separator, width } = layout.container
        && !layout.header.is_empty()
    {
        let line_end = put_row(out, &layout.header, width, layout);
        for name in fields(with_spans) {
            out.push(separator.unwrap_or(b','));
            out.put(&format!("{MEMBER}_{name}"));
        }
        out.put(line_end);
    }
}

/// Appends a row of so many `cells` at the header's width, without our columns of an earlier run. Returns its line end.
fn put_row<'a>(out: &mut Vec<u8>, row: &'a str, cells: usize, layout: &Layout) -> &'a str {
    let (mut kept, line_end) = row.split_at(row.trim_end_matches(['\n', '\r']).len());
    match layout.container {
        Container::Table { separator: Some(separator), width } => {
            let names = layout.header.trim_end().rsplit(char::from(separator));
            let width =
                width - names.take_while(|name| name.trim_matches('"').starts_with("langseam_")).count();
            for _ in width..cells {
                let mut quoted = false;
                let last = kept.bytes().rposition(|byte| {
                    quoted ^= byte == b'"';
                    byte == separator && !quoted
                });
                kept = &kept[..last.unwrap_or(kept.len())];
            }
            out.put(kept);
            out.extend((cells..width).map(|_| separator));
        }
        // The only cell may hold commas, which now separate.
        _ if kept.trim_start().starts_with('"') => out.put(kept),
        _ => out.put(&format!("\"{}\"", kept.replace('"', "\"\""))),
    }
    if line_end.is_empty() { "\n" } else { line_end }
}
