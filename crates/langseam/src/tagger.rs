//! Labels text with a model.

use std::ops::Range;

use crate::context::{MOST_CLASSES, Scratch, Words};
use crate::fix::Fixed;
use crate::kinds::{Form, Mixture};
use crate::reading::{Reader, Reading};
use crate::table::Table;
use crate::{Model, Passage, Tagged, text};

/// How much a tagger remembers of the words that it has met. More saves judging a word again, and spreads
/// the frequent ones over more of the cache.
const MOST_REMEMBERED: usize = 36 << 20;

/// How much likelier a mixed word is among words of its affix's language than among any others.
const AFFIX_PULL: f32 = 2.0;

/// Labels text with one model, reusing its buffers and remembering the words it has met. Make one per thread.
#[derive(Debug)]
pub struct Tagger {
    pub(crate) model: Model,
    pub(crate) reader: Reader,
    /// For each form met, by its number.
    pub(crate) emissions: Table,
    pub(crate) familiarities: Vec<f32>,
    pub(crate) forms: Vec<Form>,
    /// Whether each form may be mixed, up to the last that may. Every word is looked up here, so it is kept small.
    mixed_forms: Vec<bool>,
    /// The batch.
    pub(crate) reading: Reading,
    pub(crate) pieces: Vec<PieceRead>,
    /// For each word of the batch: its class, and the probability of that.
    pub(crate) classes: Vec<u8>,
    pub(crate) sure: Vec<f32>,
    /// The places of the batch's mixed words, in order.
    pub(crate) mixed: Vec<usize>,
    pub(crate) fixed: Vec<Fixed>,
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
            forms: Vec::new(),
            mixed_forms: Vec::new(),
            mixed: Vec::new(),
            model,
            reader: Reader::default(),
            reading: Reading::default(),
            pieces: Vec::new(),
            classes: Vec::new(),
            sure: Vec::new(),
            fixed: Vec::new(),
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
            self.forms.clear();
            self.mixed_forms.clear();
        }
        self.reading.clear();
        self.pieces.clear();
        self.fixed.clear();
        let passages: Vec<_> = passages.into_iter().map(|passage| (passage, self.read(passage))).collect();
        passages.iter().for_each(|(passage, pieces)| self.place_fixes(passage.fixes, pieces.clone()));
        self.with_fixes(Self::decide);
        self.label_stems();
        self.apply_fixes();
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

    fn decide(&mut self) {
        let Reading { numbers, gaps, .. } = &self.reading;
        self.classes.resize(numbers.len(), 0);
        self.sure.resize(numbers.len(), 0.0);
        let words = Words { rows: numbers, gaps, emissions: &self.emissions };
        self.model.0.context.decide(words, &mut self.scratch, &mut self.classes, &mut self.sure);
    }

    /// Gives each mixed word its stem's language. Among words of that very language, it is not taken for mixed.
    fn label_stems(&mut self) {
        self.mixed.clear();
        if self.mixed_forms.is_empty() {
            return;
        }
        let labels = &self.model.0.labels;
        for (at, &number) in self.reading.numbers.iter().enumerate() {
            if self.mixed_forms.get(number as usize) != Some(&true) {
                continue;
            }
            let Some(mixture) = self.forms[number as usize].mixture else { continue };
            let Some(stem) = labels.iter().position(|&label| label == Some(mixture.stem)) else { continue };
            let label = labels[usize::from(self.classes[at])];
            if label.is_some_and(|label| label != mixture.stem) {
                // If it is not mixed after all, it may be of either language.
                (self.classes[at], self.sure[at]) = (stem as u8, 0.5 + 0.5 * mixture.chance);
                self.mixed.push(at);
            }
        }
    }

    /// Adds a passage to the batch, and returns which pieces are its own.
    fn read(&mut self, passage: Passage<'_>) -> Range<usize> {
        let Self {
            model, reader, emissions, familiarities, forms, mixed_forms, reading, pieces, key, ..
        } = self;
        let first = pieces.len();
        let mut number = |word: &str| {
            let mut row = [0.0; MOST_CLASSES];
            let case = text::key(word, key);
            let familiarity = model.0.judge(key, &mut row[..emissions.columns()]);
            let form = model.0.kinds.form(word, key, case, familiarity > 0.0);
            familiarities.push(familiarity);
            if let Some(mixture) = form.mixture {
                side_with_affix(mixture, &model.0.labels, &mut row);
                mixed_forms.resize(forms.len(), false);
                mixed_forms.push(true);
            }
            forms.push(form);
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

/// Lets a mixed word pass for its affix's language, which is the one that its neighbours are likely to be in.
fn side_with_affix(mixture: Mixture, labels: &[Option<u8>], emissions: &mut [f32]) {
    let labelled = labels.iter().zip(&*emissions).filter(|(label, _)| label.is_some());
    let top = labelled.fold(0.0, |top, (_, &emission)| emission.max(top));
    for (&label, emission) in labels.iter().zip(emissions) {
        if label == Some(mixture.affix) {
            *emission = emission.max(top * AFFIX_PULL);
        }
    }
}
