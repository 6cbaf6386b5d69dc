//! Labels text with a model.

use std::ops::Range;

use crate::context::{MOST_CLASSES, Scratch, Words};
use crate::reading::{Reader, Reading};
use crate::table::Table;
use crate::{Model, Passage, Tagged, text};

/// How much a tagger remembers of the words that it has met. More saves judging a word again, and spreads
/// the frequent ones over more of the cache.
const MOST_REMEMBERED: usize = 24 << 20;

/// Labels text with one model, reusing its buffers and remembering the words it has met. Make one per thread.
#[derive(Debug)]
pub struct Tagger {
    pub(crate) model: Model,
    pub(crate) reader: Reader,
    /// For each form met, by its number.
    emissions: Table,
    pub(crate) familiarities: Vec<f32>,
    /// The batch.
    pub(crate) reading: Reading,
    pub(crate) pieces: Vec<PieceRead>,
    /// For each word of the batch: its class, and the probability of that.
    pub(crate) classes: Vec<u8>,
    pub(crate) sure: Vec<f32>,
    key: String,
    scratch: Scratch,
}

/// Where a piece lies in its passage and in the batch.
#[derive(Clone, Debug)]
pub(crate) struct PieceRead {
    pub(crate) offset: usize,
    pub(crate) chunks: Range<usize>,
    pub(crate) words: Range<usize>,
}

impl Tagger {
    pub(crate) fn new(model: Model) -> Self {
        Self {
            emissions: Table::filled(0, model.0.classes(), 0.0),
            familiarities: Vec::new(),
            model,
            reader: Reader::default(),
            reading: Reading::default(),
            pieces: Vec::new(),
            classes: Vec::new(),
            sure: Vec::new(),
            key: String::new(),
            scratch: Scratch::default(),
        }
    }

    /// Labels one document.
    pub fn tag<'a>(&'a mut self, passage: impl Into<Passage<'a>>) -> Tagged<'a> {
        self.tag_batch([passage.into()]).next().expect("one result for each passage")
    }

    /// Labels each passage as [`Tagger::tag`] would, but faster when they are short. Some hundred kilobytes
    /// make a good batch.
    pub fn tag_batch<'a, I: IntoIterator<Item = Passage<'a>>>(
        &'a mut self,
        passages: I,
    ) -> impl Iterator<Item = Tagged<'a>> + use<'a, I> {
        if self.reader.bytes() > MOST_REMEMBERED {
            self.reader.forget();
            self.emissions.resize(0);
            self.familiarities.clear();
        }
        self.reading.clear();
        self.pieces.clear();
        let passages: Vec<_> = passages.into_iter().map(|passage| (passage, self.read(passage))).collect();
        let Reading { numbers, gaps, .. } = &self.reading;
        self.classes.resize(numbers.len(), 0);
        self.sure.resize(numbers.len(), 0.0);
        let words = Words { rows: numbers, gaps, emissions: &self.emissions };
        self.model.0.context.decide(words, &mut self.scratch, &mut self.classes, &mut self.sure);
        let tagger = &*self;
        passages.into_iter().map(move |(passage, pieces)| Tagged {
            text: passage.text,
            ready_made: passage.tokens.is_some(),
            tagger,
            pieces: &tagger.pieces[pieces],
        })
    }

    /// The probability that the language of the batch's word at `at` is right.
    #[inline]
    pub(crate) fn confidence(&self, at: usize) -> f32 {
        let familiarity = self.familiarities[self.reading.numbers[at] as usize];
        self.model
            .0
            .calibration
            .map_or(self.sure[at], |calibration| calibration.confidence(self.sure[at], familiarity))
    }

    /// Adds a passage to the batch, and returns which pieces are its own.
    fn read(&mut self, passage: Passage<'_>) -> Range<usize> {
        let Self { model, reader, emissions, familiarities, reading, pieces, key, .. } = self;
        let first = pieces.len();
        let mut number = |word: &str| {
            let mut row = [0.0; MOST_CLASSES];
            text::key(word, key);
            familiarities.push(model.0.judge(key, &mut row[..emissions.columns()]));
            emissions.push(&row);
            emissions.len() as u32 - 1
        };
        for piece in passage.pieces() {
            let (chunk, word) = (reading.chunks.len(), reading.numbers.len());
            reader.read(piece, reading, &mut number);
            let (chunks, words) = (chunk..reading.chunks.len(), word..reading.numbers.len());
            pieces.push(PieceRead { offset: piece.offset, chunks, words });
        }
        first..pieces.len()
    }
}
