//! The text that the page shows: all of it, or evenly spread stretches of a corpus that is too large.

use std::sync::Arc;

use super::batch::Line;
use super::sample::SystematicSample;

/// The most that the text may add to the page, in bytes. More would make it slow to open and awkward to mail.
pub(super) const TEXT_BYTES: usize = 8_000_000;
/// About what a token and a line take there beside their own text.
const TOKEN_BYTES: usize = 8;
const LINE_BYTES: usize = 24;
/// Longer stretches give more context, shorter ones a finer spread.
pub(super) const STRETCH_TOKENS: usize = 500;

/// A line, and where it stands.
pub(super) struct PlacedLine {
    pub line: Line,
    /// Its document's number in the corpus, from 1.
    pub document: u64,
    pub id: Arc<str>,
    pub speaker: Arc<str>,
    /// How many numbered tokens of its document precede it.
    pub position: u64,
}

pub(super) struct Excerpt {
    pub stretches: SystematicSample<Vec<PlacedLine>>,
    /// The numbered tokens of the whole corpus.
    pub words: u64,
    /// How many more tokens the current stretch takes.
    room: usize,
    document: u64,
    id: Name,
    speaker: Name,
    position: u64,
}

/// A name that lines share. It is copied into an `Arc` only if one of them is kept.
#[derive(Default)]
struct Name(String, Option<Arc<str>>);

impl Name {
    fn shared(&mut self) -> Arc<str> {
        self.1.get_or_insert_with(|| self.0.as_str().into()).clone()
    }
}

impl Default for Excerpt {
    fn default() -> Self {
        let (id, speaker) = Default::default();
        Self {
            stretches: SystematicSample::new(TEXT_BYTES),
            words: 0,
            room: 0,
            document: 0,
            id,
            speaker,
            position: 0,
        }
    }
}

impl Excerpt {
    pub fn open(&mut self, document: u64, id: String) {
        (self.document, self.id, self.speaker, self.position) =
            (document, Name(id, None), Name::default(), 0);
    }

    pub fn add(&mut self, line: &mut Line) {
        if let Some(speaker) = line.speaker.take() {
            self.speaker = Name(speaker, None);
        }
        if line.tokens.is_empty() {
            return;
        }
        if self.room == 0 {
            self.stretches.begin(Vec::new);
            self.room = STRETCH_TOKENS;
        }
        self.room = self.room.saturating_sub(line.tokens.len());
        let words = line.tokens.iter().filter(|token| token.numbered).count() as u64;
        if let Some(stretch) = self.stretches.current() {
            let (id, speaker) = (self.id.shared(), self.speaker.shared());
            let mut weight = LINE_BYTES + line.text.len() + TOKEN_BYTES * line.tokens.len();
            let last = stretch.last();
            weight += if last.is_some_and(|last| Arc::ptr_eq(&last.id, &id)) { 0 } else { id.len() };
            weight +=
                if last.is_some_and(|last| Arc::ptr_eq(&last.speaker, &speaker)) { 0 } else { speaker.len() };
            stretch.push(PlacedLine {
                line: line.clone(),
                document: self.document,
                id,
                speaker,
                position: self.position,
            });
            self.stretches.weigh(weight);
        }
        self.position += words;
        self.words += words;
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.stretches.iter().flat_map(|(_, stretch)| stretch).map(|placed| &placed.line)
    }
}
