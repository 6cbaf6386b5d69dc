//! A document as it stands in its input, for the writers that copy records.

use std::borrow::Cow;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// A line, paragraph, row or JSON record, with its line end. Each piece of running text has its own part; the last
/// piece of a row or record has it all.
#[derive(Clone, Debug)]
pub struct Verbatim {
    pub(crate) text: String,
    /// How many cells a row has.
    pub(crate) cells: usize,
    pub(crate) layout: Arc<Layout>,
}

/// What all the records of one input share.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub container: Container,
    /// What stands above the first record of a table: any title, and the header row.
    pub title: String,
    pub header: String,
    pub encoding: &'static Encoding,
    pub has_bom: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Container {
    Lines,
    Paragraphs,
    JsonLines,
    JsonArray,
    /// A table of one column has no separator.
    Table {
        separator: Option<u8>,
        width: usize,
    },
}

impl Layout {
    /// One without a header, given the input's encoding and whether it has a byte-order mark.
    pub fn new(container: Container, (encoding, has_bom): (&'static Encoding, bool)) -> Self {
        Self { container, title: String::new(), header: String::new(), encoding, has_bom }
    }
}

impl Verbatim {
    pub(crate) fn new(layout: Layout) -> Self {
        Self { text: String::new(), cells: 0, layout: Arc::new(layout) }
    }

    /// Whether it is a row or a JSON record, to which more can be added.
    pub(crate) fn has_fields(&self) -> bool {
        !matches!(self.layout.container, Container::Lines | Container::Paragraphs)
    }

    pub(crate) fn set(&mut self, text: &str) {
        self.text.clear();
        self.text.push_str(text);
    }
}

/// The length of the spaces and the line end that `text` starts with; 0 if more than spaces come before one.
pub(crate) fn blank_line_length(text: &str) -> usize {
    let rest = text.trim_start_matches([' ', '\t']);
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| rest.starts_with(end));
    line_end.map_or(0, |end| text.len() - rest.len() + end.len())
}

/// `text` in an input's encoding, and whether that lacks any of its characters.
pub(crate) fn encode<'a>(text: &'a str, encoding: &'static Encoding) -> (Cow<'a, [u8]>, bool) {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| (text.encode_utf16().flat_map(bytes).collect(), false);
    match encoding {
        _ if encoding == UTF_8 => (text.as_bytes().into(), false),
        _ if encoding == UTF_16LE => utf16(u16::to_le_bytes),
        _ if encoding == UTF_16BE => utf16(u16::to_be_bytes),
        _ => {
            let (bytes, _, lacks) = encoding.encode(text);
            (bytes, lacks)
        }
    }
}
