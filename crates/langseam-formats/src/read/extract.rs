//! A file that is read as one document of running text, with who speaks and when.

use std::ops::Range;

use langseam_core::{Message, Passage};

use super::text::WHOLE_BYTES;
use crate::speech::Turn;
use crate::{Document, Error, Metadata, Piece, Reader};

/// The text that a reader has taken out of a file so far, and its metadata.
#[derive(Default)]
pub(super) struct Extract {
    pub text: String,
    /// Whether the text is a source with its markup blanked out.
    pub is_blanked: bool,
    pub notes: Vec<Message>,
    /// Who speaks the text that is pushed next, and when.
    pub turn: Turn,
    /// The lines of metadata, end to end; and for each, its place in `text` and its end in `lines`.
    lines: String,
    places: Vec<[usize; 2]>,
}

impl Extract {
    /// Appends text, which the current turn holds for.
    pub fn push(&mut self, text: &str) {
        self.turn.changes(|line| {
            self.lines.push_str(line);
            self.places.push([self.text.len(), self.lines.len()]);
        });
        self.text.push_str(text);
    }

    /// Appends a line, unless it is empty.
    pub fn push_line(&mut self, line: &str) {
        if !line.is_empty() {
            self.text.extend((!self.text.is_empty()).then_some('\n'));
            self.push(line);
        }
    }

    pub fn into_reader<'a>(self) -> Box<dyn Reader + 'a> {
        Box::new(ExtractReader { extract: self, piece: 0..0, next_place: 0, metadata: Vec::new() })
    }
}

/// Lends an extract in pieces.
struct ExtractReader {
    extract: Extract,
    piece: Range<usize>,
    next_place: usize,
    metadata: Vec<Metadata>,
}

impl Reader for ExtractReader {
    fn advance(&mut self) -> Result<bool, Error> {
        let Extract { text, lines, places, .. } = &self.extract;
        let (start, rest) = (self.piece.end, &text[self.piece.end..]);
        let cut = if rest.len() > WHOLE_BYTES { Passage::text(rest).first_cut() } else { None };
        self.piece = start..start + cut.unwrap_or(rest.len());
        self.metadata.clear();
        while let Some(&[at, end]) = places.get(self.next_place).filter(|[at, _]| *at < self.piece.end) {
            let from = self.next_place.checked_sub(1).map_or(0, |last| places[last][1]);
            self.metadata.push(Metadata { at: at - start, line: lines[from..end].to_owned() });
            self.next_place += 1;
        }
        Ok(!rest.is_empty())
    }

    fn document(&self) -> Document<'_> {
        let text = &self.extract.text;
        let piece = Piece { first: self.piece.start == 0, last: self.piece.end == text.len() };
        Document {
            metadata: &self.metadata,
            piece,
            is_blanked: self.extract.is_blanked,
            ..Document::new("1", &text[self.piece.clone()])
        }
    }

    fn notes(&self) -> Vec<Message> {
        self.extract.notes.clone()
    }
}
