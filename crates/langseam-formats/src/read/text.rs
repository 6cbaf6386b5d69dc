//! Reads running text.

use langseam_core::Passage;
use memchr::memchr2;

use crate::decode::Window;
use crate::verbatim::{Container, Layout, Verbatim, blank_line_length};
use crate::{Document, Error, Piece, ReadOptions, Reader, Source, Unit};

/// A document up to this size is not worth cutting into pieces.
pub(super) const WHOLE_BYTES: usize = 32 << 10;

pub(super) struct TextReader<'a> {
    window: Window<'a>,
    unit: Unit,
    id: Counter,
    /// The current piece's length; it starts where the window does.
    length: usize,
    piece: Piece,
    /// How much of the window is known to belong to the current document.
    searched: usize,
    is_verbatim: bool,
    verbatim: Option<Verbatim>,
}

impl<'a> TextReader<'a> {
    pub fn new(source: Source<'a>, options: &ReadOptions) -> Self {
        let id = Counter(String::from(if options.unit == Unit::Line { "1" } else { "0" }));
        let window = Window::new(source, options.encoding);
        Self {
            window,
            unit: options.unit,
            id,
            length: 0,
            piece: Piece::WHOLE,
            searched: 0,
            is_verbatim: options.verbatim,
            verbatim: None,
        }
    }

    /// Moves to the start of the next document; `false` if there is none.
    fn start_document(&mut self) -> Result<bool, Error> {
        loop {
            let text = self.window.text().as_bytes();
            match blank_line(text) {
                Blank::Unknown => {
                    if !self.window.extend()? {
                        return Ok(false);
                    }
                }
                Blank::Yes(length) if self.unit != Unit::File => {
                    self.window.consume(length);
                    if self.unit == Unit::Line {
                        self.id.increment();
                    }
                }
                _ => break,
            }
        }
        if self.unit != Unit::Line {
            self.id.increment();
        }
        Ok(true)
    }

    /// Copies the current piece; the last with its line end and, in a paragraph, the blank line after that.
    fn copy_record(&mut self) -> Result<(), Error> {
        // A line feed may yet follow a carriage return.
        if &self.window.text()[self.length..] == "\r" {
            self.window.extend()?;
        }
        let (text, paragraphs) = (self.window.text(), self.unit == Unit::Paragraph);
        let line_ends = usize::from(self.piece.last) * (1 + usize::from(paragraphs));
        let end = (0..line_ends).fold(self.length, |end, _| end + blank_line_length(&text[end..]));
        let container = if paragraphs { Container::Paragraphs } else { Container::Lines };
        let record = || Verbatim::new(Layout::new(container, self.window.stored_as()));
        self.verbatim.get_or_insert_with(record).set(&text[..end]);
        Ok(())
    }

    /// How much of the window belongs to the document, and whether that is all of it. A document's last line end
    /// is no part of it, unless it is a whole file.
    fn extent(&self) -> (usize, bool) {
        let (text, ended) = (self.window.text().as_bytes(), self.window.ended());
        let rest = &text[self.searched..];
        let end = match self.unit {
            Unit::File => None,
            Unit::Line => memchr2(b'\n', b'\r', rest).map(|at| (at, true)),
            Unit::Paragraph => paragraph_end(rest, ended),
        };
        let (at, whole) = end.unwrap_or((rest.len(), ended));
        (self.searched + at, whole)
    }
}

impl Reader for TextReader<'_> {
    fn advance(&mut self) -> Result<bool, Error> {
        self.window.consume(std::mem::take(&mut self.length));
        let first = self.piece.last;
        if first && !self.start_document()? {
            return Ok(false);
        }
        loop {
            let (known, whole) = self.extent();
            let passage = Passage::text(&self.window.text()[..known]);
            let cut = if known > WHOLE_BYTES { passage.first_cut().filter(|&cut| cut < known) } else { None };
            if cut.is_some() || whole {
                self.length = cut.unwrap_or(known);
                self.piece = Piece { first, last: cut.is_none() };
                self.searched = known - self.length;
                if self.is_verbatim {
                    self.copy_record()?;
                }
                return Ok(true);
            }
            self.searched = known;
            self.window.extend()?;
        }
    }

    fn document(&self) -> Document<'_> {
        Document {
            piece: self.piece,
            verbatim: self.verbatim.as_ref(),
            ..Document::new(&self.id.0, &self.window.text()[..self.length])
        }
    }
}

/// The first line end that a blank line follows or may yet follow, and whether that is certain.
fn paragraph_end(text: &[u8], ended: bool) -> Option<(usize, bool)> {
    const BLOCK: usize = 128;
    // Most lines start with a visible character, and a test without branches passes over those in bulk.
    let doubtful = |end: u8, next: u8| (next <= b' ') & ((end == b'\n') | (end == b'\r') & (next != b'\n'));
    let mut from = 0;
    loop {
        while let Some(block) = text[from..].first_chunk::<{ BLOCK + 1 }>()
            && block[BLOCK - 1] != b'\r'
            && !(0..BLOCK).fold(false, |found, at| found | doubtful(block[at], block[at + 1]))
        {
            from += BLOCK;
        }
        let at = from + memchr2(b'\n', b'\r', &text[from..])?;
        from = at + 1 + usize::from(text[at..].starts_with(b"\r\n"));
        match blank_line(&text[from..]) {
            Blank::No => {}
            Blank::Yes(_) => return Some((at, true)),
            Blank::Unknown => return Some((at, ended)),
        }
    }
}

/// Whether a text starts with a blank line.
enum Blank {
    No,
    /// Yes, of this length with its line end.
    Yes(usize),
    /// The text ends before that is clear.
    Unknown,
}

#[inline]
fn blank_line(text: &[u8]) -> Blank {
    let at = text.iter().position(|byte| !matches!(byte, b' ' | b'\t')).unwrap_or(text.len());
    match text[at..] {
        [] | [b'\r'] => Blank::Unknown,
        [b'\r', b'\n', ..] => Blank::Yes(at + 2),
        [b'\n' | b'\r', ..] => Blank::Yes(at + 1),
        _ => Blank::No,
    }
}

/// A number kept as its digits, since it is printed as often as it changes.
struct Counter(String);

impl Counter {
    fn increment(&mut self) {
        let mut nines = 0;
        let raised = loop {
            match self.0.pop() {
                Some('9') => nines += 1,
                Some(digit) => break char::from(digit as u8 + 1),
                None => break '1',
            }
        };
        self.0.push(raised);
        (0..nines).for_each(|_| self.0.push('0'));
    }
}
