//! Writes a JSON object for each document.

use std::io::{self, Seek, Write};

use langseam_core::Tagged;
use tempfile::SpooledTempFile;

use super::Seam;
use super::put::{LabelCache, Put, length_before, marked_split};
use super::spans::{self, OpenSpan};
use crate::{CodePoints, Document};

/// How much of a long document's text, spans or metadata waits in memory before it moves to an unlinked file.
pub(super) const HELD_BYTES: usize = 4 << 20;

pub(super) fn whole(out: &mut Vec<u8>, document: &Document<'_>, tagged: Tagged<'_>, labels: &mut LabelCache) {
    out.put("{\"id\":\"");
    put_escaped(out, document.id);
    out.put("\",\"text\":\"");
    put_escaped(out, document.text);
    out.put("\",\"tokens\":[");
    put_tokens(out, document, 0, tagged, labels);
    out.put("],\"spans\":[");
    spans::whole(out, tagged, span);
    if !document.metadata.is_empty() {
        out.put("],\"metadata\":[");
        put_metadata(out, document, 0);
    }
    out.put("]}\n");
}

/// What a piece adds to its document's object.
#[derive(Debug, Default)]
pub(super) struct Deferred {
    /// The length of its tokens in the rendered bytes.
    pub token_bytes: usize,
    text: Vec<u8>,
    metadata: Vec<u8>,
}

/// Appends a piece's tokens, and returns the parts that must wait.
pub(super) fn piece(
    out: &mut Vec<u8>,
    document: &Document<'_>,
    offset: u64,
    tagged: Tagged<'_>,
    labels: &mut LabelCache,
) -> Deferred {
    let start = out.len();
    put_tokens(out, document, offset, tagged, labels);
    let mut parts = Deferred { token_bytes: out.len() - start, ..Deferred::default() };
    put_escaped(&mut parts.text, document.text);
    put_metadata(&mut parts.metadata, document, offset);
    parts
}

/// The object of a long document. Its tokens, by far the largest member, are written first and as they come.
#[derive(Debug)]
pub(super) struct OpenObject {
    text: SpooledTempFile,
    spans: SpooledTempFile,
    metadata: SpooledTempFile,
    has_tokens: bool,
    has_metadata: bool,
}

impl OpenObject {
    pub fn new() -> Self {
        let held = || SpooledTempFile::new(HELD_BYTES);
        Self { text: held(), spans: held(), metadata: held(), has_tokens: false, has_metadata: false }
    }

    pub fn join(
        &mut self,
        seam: &Seam,
        tokens: &[u8],
        open: &mut OpenSpan,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if seam.piece.first {
            let mut id = Vec::new();
            put_escaped(&mut id, &seam.id);
            out.write_all(&[b"{\"id\":\"", &id[..], b"\",\"tokens\":["].concat())?;
        }
        extend_list(out, &mut self.has_tokens, tokens)?;
        extend_list(&mut self.metadata, &mut self.has_metadata, &seam.parts.metadata)?;
        self.text.write_all(&seam.parts.text)?;
        open.join(&seam.runs, seam.piece.last, &mut self.spans, span)?;
        if seam.piece.last {
            let done = std::mem::replace(self, Self::new());
            let metadata = done.has_metadata.then_some(("],\"metadata\":[", done.metadata));
            let members = [("],\"text\":\"", done.text), ("\",\"spans\":[", done.spans)];
            for (opening, mut held) in members.into_iter().chain(metadata) {
                out.write_all(opening.as_bytes())?;
                held.rewind()?;
                io::copy(&mut held, out)?;
            }
            out.write_all(b"]}\n")?;
        }
        Ok(())
    }
}

fn extend_list(out: &mut impl Write, started: &mut bool, items: &[u8]) -> io::Result<()> {
    if !items.is_empty() && std::mem::replace(started, true) {
        out.write_all(b",")?;
    }
    out.write_all(items)
}

#[inline(always)]
pub(super) fn span(out: &mut Vec<u8>, start: u64, end: u64, language: &str) {
    out.put(if start == 0 { "{\"start\":" } else { ",{\"start\":" });
    out.put_number(start);
    out.put(",\"end\":");
    out.put_number(end);
    out.put(",\"language\":\"");
    out.put_code(language);
    out.put("\"}");
}

fn put_tokens(
    out: &mut Vec<u8>,
    document: &Document<'_>,
    offset: u64,
    tagged: Tagged<'_>,
    labels: &mut LabelCache,
) {
    let mut points = CodePoints::new(document.text, offset);
    let mut rows = document.columns.map(|columns| (columns.names, columns.rows()));
    let (text, mut plain_until) = (document.text.as_bytes(), 0);
    for (index, token) in tagged.tokens().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        out.put("{\"text\":\"");
        if token.end <= plain_until {
            out.put_part(text, token.start..token.end);
        } else {
            put_escaped(out, token.text);
            plain_until = token.end + plain_length(&text[token.end..], document.tokens.is_none());
        }
        out.put("\",\"start\":");
        out.put_number(points.at(token.start));
        out.put(",\"end\":");
        out.put_number(points.at(token.end));
        out.put_snippet(labels.get(token.language, token.kind, |out, code, kind| {
            out.put(&format!(",\"language\":\"{code}\",\"kind\":\"{kind}\",\"confidence\":"));
        }));
        out.put_probability(token.confidence);
        if let Some(split) = marked_split(&token) {
            put_member(out, ",", "split", &split);
        }
        if let Some((names, rows)) = &mut rows {
            out.put(",\"given\":{");
            for (index, (name, cell)) in names.iter().zip(rows.next().into_iter().flatten()).enumerate() {
                put_member(out, if index == 0 { "" } else { "," }, name, cell);
            }
            out.push(b'}');
        }
        out.push(b'}');
    }
}

fn put_metadata(out: &mut Vec<u8>, document: &Document<'_>, offset: u64) {
    let mut points = CodePoints::new(document.text, offset);
    for (index, metadata) in document.metadata.iter().enumerate() {
        let (key, value) = metadata.entry().unwrap_or(("comment", &metadata.line));
        out.put(if index == 0 { "{\"start\":" } else { ",{\"start\":" });
        out.put_number(points.at(metadata.at));
        put_member(out, ",", "key", key);
        put_member(out, ",", "value", value);
        out.push(b'}');
    }
}

fn put_member(out: &mut Vec<u8>, before: &str, name: &str, value: &str) {
    out.put(before);
    out.push(b'"');
    put_escaped(out, name);
    out.put("\":\"");
    put_escaped(out, value);
    out.push(b'"');
}

/// How many bytes come before the first that may start a character which needs an escape. Between tokens that
/// were split at white space, `line_ends_pass`.
#[inline]
fn plain_length(text: &[u8], line_ends_pass: bool) -> usize {
    length_before(text, |byte| {
        let control = (byte < 0x20) & !(line_ends_pass & ((byte == b'\n') | (byte == b'\r')));
        control | (byte == b'"') | (byte == b'\\') | (byte == 0x7f) | (byte == 0xc2) | (byte == 0xe2)
    })
}

/// Appends the inside of a JSON string. Beyond what JSON demands, it escapes the other control characters,
/// which terminals obey, and the separators that some line splitters break at.
#[inline]
pub(super) fn put_escaped(out: &mut Vec<u8>, mut text: &str) {
    while let at = plain_length(text.as_bytes(), false)
        && at < text.len()
    {
        out.put(&text[..at]);
        let mut rest = text[at..].chars();
        match rest.next().expect("a suspect byte starts a character") {
            '"' => out.put("\\\""),
            '\\' => out.put("\\\\"),
            '\n' => out.put("\\n"),
            '\r' => out.put("\\r"),
            '\t' => out.put("\\t"),
            c if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') => {
                out.put("\\u");
                out.extend([12, 8, 4, 0].map(|shift| b"0123456789abcdef"[c as usize >> shift & 15]));
            }
            c => out.put(&text[at..at + c.len_utf8()]),
        }
        text = rest.as_str();
    }
    out.put(text);
}
