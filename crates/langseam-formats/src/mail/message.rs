//! One message, from its bytes to its writer's own words.

use encoding_rs::{Encoding, UTF_8};
use mail_parser::HeaderName;

use super::fault::{Fault, MAX_MESSAGE_BYTES};
use super::mbox::{is_separator, without_preamble};
use super::mime::{Part, Style};
use super::{decode, html, plain, quotes, wrap};
use crate::Metadata;

/// What is kept of a message.
#[derive(Debug, Default)]
pub(super) struct Message {
    /// The writer's own words, a paragraph a line.
    pub text: String,
    /// `speaker`, `date` and `subject`, where the message has them.
    pub metadata: Vec<Metadata>,
}

impl Message {
    /// Reads a message. `encoding` serves for text that does not declare its own.
    pub fn parse(bytes: &[u8], encoding: &'static Encoding) -> Result<Self, Fault> {
        if bytes.len() > MAX_MESSAGE_BYTES {
            return Err(Fault::TooLarge);
        }
        if Encoding::for_bom(bytes).is_some_and(|(marked, _)| marked != UTF_8) {
            return Err(Fault::Utf16);
        }
        let bytes = without_preamble(bytes);
        if bytes.is_empty() {
            return Err(Fault::Empty);
        }
        let first_line = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        let root = Part::new(if is_separator(first_line) { &bytes[first_line.len()..] } else { bytes })?;
        if root.headers.iter().all(|header| matches!(header.name, HeaderName::Other(_))) {
            return Err(Fault::NoHeaders);
        }
        let mut text = String::new();
        for part in root.body()? {
            let decoded = decode::text(&part, encoding)?;
            let style = part.style();
            let lines = match style {
                Style::Fixed => plain::fixed(&decoded),
                Style::Flowed { delete_space } => plain::flowed(&decoded, delete_space),
                Style::Html => html::lines(&decoded),
            };
            let own = quotes::own_lines(&lines);
            wrap::append(&mut text, &own.lines, style == Style::Fixed);
            // A picture in a forwarded message splits it into parts, which are no more the writer's than its start.
            if own.ends_in_other_message {
                break;
            }
        }
        Ok(Self { text, metadata: metadata(&root, encoding) })
    }
}

fn metadata(root: &Part, encoding: &'static Encoding) -> Vec<Metadata> {
    let speaker = decode::header(root, HeaderName::From, encoding, |stream| {
        let from = stream.parse_address();
        let author = from.as_address()?.first()?;
        author.name().or(author.address()).map(str::to_owned)
    });
    let date = decode::header(root, HeaderName::Date, encoding, |stream| {
        stream.parse_date().as_datetime().filter(|date| date.is_valid()).map(|date| date.to_rfc3339())
    });
    let subject = decode::header(root, HeaderName::Subject, encoding, |stream| {
        stream.parse_unstructured().as_text().map(str::to_owned)
    });
    [("speaker", speaker), ("date", date), ("subject", subject)]
        .into_iter()
        .filter_map(|(key, value)| Some((key, one_line(&value?))))
        .filter(|(_, value)| !value.is_empty())
        .map(|(key, value)| Metadata::new(0, key, &value))
        .collect()
}

/// An encoded header can hold tabs and line ends, which would break out of a metadata line.
fn one_line(value: &str) -> String {
    let words = value.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
