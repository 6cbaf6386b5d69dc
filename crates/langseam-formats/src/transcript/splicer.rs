//! Copies a source with edits, in the encoding that it was stored in.

use std::io::{self, Write};
use std::ops::Range;

use encoding_rs::UTF_8;

use super::original::Original;
use crate::verbatim::encode;
use crate::visible::visible_lines;

/// How much text is gathered before it is encoded and written.
const BUFFER_BYTES: usize = 64 << 10;

/// Writes a source from its start to its end. Edits must come in the order of their places.
pub(super) struct Splicer<'a> {
    original: &'a Original,
    /// Whether the output is a terminal. CHAT's time bullets are control characters, and any input may hold others.
    terminal: bool,
    out: &'a mut dyn Write,
    /// How much of the source has been copied or left out.
    done: usize,
    buffer: String,
}

impl<'a> Splicer<'a> {
    pub fn new(original: &'a Original, terminal: bool, out: &'a mut dyn Write) -> Self {
        let buffer = if original.has_bom && !terminal { "\u{feff}" } else { "" }.to_owned();
        Self { original, terminal, out, done: 0, buffer }
    }

    pub fn source(&self) -> &'a str {
        &self.original.text
    }

    /// Whether the output's encoding has every character.
    pub fn is_unicode(&self) -> bool {
        self.original.encoding.output_encoding() == UTF_8
    }

    /// Copies up to `range` and leaves that out. What is appended to the result takes its place.
    pub fn cut(&mut self, range: Range<usize>) -> io::Result<&mut String> {
        let source = self.source();
        loop {
            // A line end is never split, since a terminal would get two.
            if self.buffer.len() >= BUFFER_BYTES && !self.buffer.ends_with('\r') {
                self.flush()?;
            }
            if self.done >= range.start {
                break;
            }
            let end = source.ceil_char_boundary(range.start.min(self.done + BUFFER_BYTES));
            self.buffer.push_str(&source[self.done..end]);
            self.done = end;
        }
        self.done = self.done.max(range.end);
        Ok(&mut self.buffer)
    }

    /// Replaces each range. Insertions at one place keep their order.
    pub fn edit(&mut self, edits: &mut Vec<(Range<usize>, String)>) -> io::Result<()> {
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        edits.drain(..).try_for_each(|(range, text)| self.cut(range).map(|buffer| buffer.push_str(&text)))
    }

    /// Copies the rest.
    pub fn finish(mut self) -> io::Result<()> {
        self.cut(self.source().len()..self.source().len())?;
        self.flush()
    }

    fn flush(&mut self) -> io::Result<()> {
        let (text, encoding) = (&self.buffer, self.original.encoding);
        if self.terminal {
            self.out.write_all(visible_lines(text).as_bytes())?;
        } else {
            self.out.write_all(&encode(text, encoding).0)?;
        }
        self.buffer.clear();
        Ok(())
    }
}
