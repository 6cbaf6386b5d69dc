//! Labels text with a model.

mod details;
mod fix;
mod met;
mod profiles;
mod tagged;
#[cfg(test)]
mod tests;
mod tokens;

use std::sync::{Arc, OnceLock};

use crate::context::{Scratch, Words};
use crate::lanes::vectorised;
use crate::model::Learnt;
use crate::places::Places;
use crate::reading::{Reader, Reading};
use crate::{Model, Passage};
use details::Details;
use fix::Fixed;
pub use fix::{Answer, Fix};
use met::Met;
pub use tagged::{Kind, Language, Span, Tagged, Token};

/// How much a tagger remembers of the words that it has met, and how much all the taggers of a model do together
/// until each has only the least. More saves judging a word again.
const MOST_REMEMBERED: usize = 64 << 20;
const LEAST_REMEMBERED: usize = 4 << 20;
const SHARED: usize = 128 << 20;

/// Labels text with one model, reusing its buffers and remembering the words it has met. Make one per thread.
#[derive(Debug)]
pub struct Tagger {
    model: Model,
    reader: Reader,
    met: Met,
    /// The batch.
    reading: Reading,
    /// For each word of the batch: its class, and the probability of that.
    classes: Vec<u16>,
    sure: Vec<f32>,
    /// The places of the words after which the class changes.
    changes: Places,
    /// The places of the batch's mixed words, in order.
    mixed: Vec<usize>,
    /// The words that the profiles labelled, each with its confidence.
    by_profiles: Vec<(usize, f32)>,
    fixed: Vec<Fixed>,
    details: OnceLock<Details>,
    scratch: Scratch,
}

impl Tagger {
    pub(crate) fn new(model: Model) -> Self {
        Self {
            met: Met::new(&model.0),
            mixed: Vec::new(),
            model,
            reader: Reader::default(),
            reading: Reading::default(),
            changes: Places::default(),
            classes: Vec::new(),
            sure: Vec::new(),
            by_profiles: Vec::new(),
            fixed: Vec::new(),
            details: OnceLock::new(),
            scratch: Scratch::default(),
        }
    }

    /// Labels one document.
    pub fn tag<'a>(&'a mut self, passage: impl Into<Passage<'a>>) -> Tagged<'a> {
        self.tag_batch([passage.into()]).next().expect("one result for each passage")
    }

    /// Labels each passage as [`Tagger::tag`] would, but faster when they are short. Some hundred kilobytes
    /// make a good batch. Until the next call it holds about 30 bytes for each word.
    ///
    /// # Panics
    /// If the batch has 2³² words or more.
    pub fn tag_batch<'a, I: IntoIterator<Item = Passage<'a>>>(
        &'a mut self,
        passages: I,
    ) -> impl Iterator<Item = Tagged<'a>> + use<'a, I> {
        // Each tagger holds a clone of the model, and so does whoever made them.
        let share = SHARED / (Arc::strong_count(&self.model.0) - 1).max(1);
        if self.reader.bytes() + self.met.bytes() > share.clamp(LEAST_REMEMBERED, MOST_REMEMBERED) {
            self.reader.forget();
            self.met.clear();
        }
        let mut passages: Vec<_> = passages.into_iter().map(|passage| (passage, 0)).collect();
        let pieces =
            passages.iter_mut().flat_map(|(passage, count)| passage.pieces().inspect(|_| *count += 1));
        self.reader.read(pieces, &mut self.reading);
        self.met.add(&self.model.0, self.reader.new_forms());
        self.details.take();
        self.fixed.clear();
        let mut end = 0;
        for (passage, count) in &passages {
            end += count;
            if !passage.fixes.is_empty() {
                self.place_fixes(passage.fixes, end - count..end);
            }
        }
        self.with_fixes(Self::decide);
        label_stems(self);
        self.consult_profiles(&passages);
        self.apply_fixes();
        find_changes(&mut self.changes, &self.classes);
        let tagger = &*self;
        let (mut pieces, mut changes) = (&tagger.reading.pieces[..], tagger.changes.all());
        passages.into_iter().map(move |(passage, count)| {
            let pieces = pieces.split_off(..count).expect("every piece was read");
            let end = pieces.last().map_or(0, |last| last.words.end);
            let within = changes.iter().take_while(|&&word| (word as usize) < end).count();
            let changes = changes.split_off(..within).unwrap_or_default();
            Tagged { text: passage.text, ready_made: passage.tokens.is_some(), tagger, pieces, changes }
        })
    }

    fn decide(&mut self) {
        let Reading { numbers, gaps, .. } = &self.reading;
        self.classes.resize(numbers.len(), 0);
        self.sure.resize(numbers.len(), 0.0);
        let words = Words { rows: numbers, gaps, emissions: &self.met.emissions };
        let (Learnt { context, labels, scripts, .. }, scratch) = (&*self.model.0, &mut self.scratch);
        // Doubt between two spellings of one language is no doubt about the language.
        let is_shared = |one: usize| {
            (0..one).any(|other| {
                labels[one].is_some() && labels[one] == labels[other] && scripts.overlap(one, other)
            })
        };
        if (0..labels.len()).any(is_shared) {
            context.decide_by_group(words, |class| labels[class], scratch, &mut self.classes, &mut self.sure);
        } else {
            context.decide(words, scratch, &mut self.classes, &mut self.sure);
        }
    }
}

vectorised! {
    /// Gives each mixed word its stem's language. Among words of that very language, it is not taken for mixed.
    fn label_stems(tagger: &mut Tagger) {
        let Tagger { model, met, reading, classes, sure, mixed, .. } = tagger;
        let labels = &model.0.labels;
        mixed.clear();
        met.find_mixed(&reading.numbers, |at, mixture| {
            let Some(stem) = labels.iter().position(|&label| label == Some(mixture.stem)) else { return };
            if labels[usize::from(classes[at])].is_some_and(|label| label != mixture.stem) {
                // If it is not mixed after all, it may be of either language.
                (classes[at], sure[at]) = (stem as u16, 0.5 + 0.5 * mixture.chance);
                mixed.push(at);
            }
        });
    }
}

vectorised! {
    fn find_changes(changes: &mut Places, classes: &[u16]) {
        let later = classes.get(1..).unwrap_or_default();
        changes.find(later.len(), |range| classes[range.clone()].iter().zip(&later[range]).map(|(a, b)| a != b));
    }
}
