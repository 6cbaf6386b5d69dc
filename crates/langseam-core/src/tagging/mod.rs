//! Labels text with a model.

mod cache;
mod details;
mod fix;
mod identification;
mod profiles;
mod tagged;
#[cfg(test)]
mod tests;
mod tokens;

use std::sync::{Arc, OnceLock};

use crate::batch::{Batch, BatchReader};
use crate::context::{Scratch, Words};
use crate::indices::Indices;
use crate::lanes::vectorised;
use crate::model::Parameters;
use crate::{Model, Passage};
use details::Details;
use fix::Fixed;
use identification::ProfileRivals;
pub use identification::{Identification, LanguageCounts};

use cache::EmissionCache;
pub use tagged::{Kind, Language, Span, Tagged, Token};

/// The bounds on one tagger's cache, in bytes, and the budget that all the taggers of a model share. More rescores
/// fewer words.
const MAX_CACHE: usize = 64 << 20;
const MIN_CACHE: usize = 4 << 20;
const SHARED_CACHE: usize = 128 << 20;

/// Labels text with one model, reusing its buffers and remembering the words it has met. Make one per thread.
#[derive(Debug)]
pub struct Tagger {
    model: Model,
    /// Whether a language has two classes in one script, whose posteriors must then be added.
    has_two_spellings: bool,
    reader: BatchReader,
    cache: EmissionCache,

    batch: Batch,
    /// For each word of the batch: its class, and the probability of that.
    classes: Vec<u16>,
    probabilities: Vec<f32>,
    /// The places of the words after which the class changes.
    changes: Indices,
    /// The places of the batch's mixed words, in order.
    mixed: Vec<usize>,
    /// The words that the profiles labelled, each with its confidence.
    by_profiles: Vec<(usize, f32)>,
    /// In the order of their words.
    profile_rivals: Vec<ProfileRivals>,
    fixed: Vec<Fixed>,
    details: OnceLock<Details>,
    scratch: Scratch,
}

impl Model {
    /// A tagger for this model.
    pub fn tagger(&self) -> Tagger {
        let Parameters { labels, scripts, .. } = &*self.0;
        let is_second_spelling = |one: usize| {
            (0..one).any(|other| {
                labels[one].is_some() && labels[one] == labels[other] && scripts.overlap(one, other)
            })
        };
        Tagger {
            model: self.clone(),
            has_two_spellings: (0..labels.len()).any(is_second_spelling),
            cache: EmissionCache::new(&self.0),
            mixed: Vec::new(),
            reader: BatchReader::default(),
            batch: Batch::default(),
            changes: Indices::default(),
            classes: Vec::new(),
            probabilities: Vec::new(),
            by_profiles: Vec::new(),
            profile_rivals: Vec::new(),
            fixed: Vec::new(),
            details: OnceLock::new(),
            scratch: Scratch::default(),
        }
    }
}

impl Tagger {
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
        let share = SHARED_CACHE / (Arc::strong_count(&self.model.0) - 1).max(1);
        if self.reader.bytes() + self.cache.bytes() > share.clamp(MIN_CACHE, MAX_CACHE) {
            self.reader.forget();
            self.cache.clear();
        }
        let mut passages: Vec<_> = passages.into_iter().map(|passage| (passage, 0)).collect();
        let pieces =
            passages.iter_mut().flat_map(|(passage, count)| passage.pieces().inspect(|_| *count += 1));
        self.reader.read(pieces, &mut self.batch);
        self.cache.add(&self.model.0, self.reader.new_forms());
        self.details.take();
        self.fixed.clear();
        let mut end = 0;
        for (passage, count) in &passages {
            end += count;
            if !passage.fixes.is_empty() {
                self.place_fixes(passage.fixes, end - count..end);
            }
        }
        self.with_fixes(Self::decode);
        label_stems(self);
        self.consult_profiles(&passages);
        self.apply_fixes();
        find_changes(&mut self.changes, &self.classes);
        let tagger = &*self;
        let (mut pieces, mut changes) = (&tagger.batch.pieces[..], tagger.changes.all());
        passages.into_iter().map(move |(passage, count)| {
            let pieces = pieces.split_off(..count).expect("every piece was read");
            let end = pieces.last().map_or(0, |last| last.words.end);
            let within = changes.iter().take_while(|&&word| (word as usize) < end).count();
            let changes = changes.split_off(..within).unwrap_or_default();
            Tagged { text: passage.text, ready_made: passage.tokens.is_some(), tagger, pieces, changes }
        })
    }

    fn decode(&mut self) {
        let Batch { numbers, gaps, .. } = &self.batch;
        self.classes.resize(numbers.len(), 0);
        self.probabilities.resize(numbers.len(), 0.0);
        let words = Words { rows: numbers, gaps, emissions: &self.cache.emissions };
        let (Parameters { context, labels, .. }, scratch) = (&*self.model.0, &mut self.scratch);
        if self.has_two_spellings {
            context.decode_by_group(
                words,
                |class| labels[class],
                scratch,
                &mut self.classes,
                &mut self.probabilities,
            );
        } else {
            context.decode(words, scratch, &mut self.classes, &mut self.probabilities);
        }
    }
}

vectorised! {
    /// Gives each mixed word its stem's language. Among words of that same language it is an ordinary word.
    fn label_stems(tagger: &mut Tagger) {
        let Tagger { model, cache, batch, classes, probabilities, mixed, .. } = tagger;
        let labels = &model.0.labels;
        mixed.clear();
        cache.find_mixed(&batch.numbers, |at, mixed_word| {
            let Some(stem) = labels.iter().position(|&label| label == Some(mixed_word.stem)) else { return };
            if labels[usize::from(classes[at])].is_some_and(|label| label != mixed_word.stem) {
                // If it is not mixed after all, it may be of either language.
                (classes[at], probabilities[at]) = (stem as u16, 0.5 + 0.5 * mixed_word.probability);
                mixed.push(at);
            }
        });
    }
}

vectorised! {
    fn find_changes(changes: &mut Indices, classes: &[u16]) {
        let later = classes.get(1..).unwrap_or_default();
        changes.find(later.len(), |range| classes[range.clone()].iter().zip(&later[range]).map(|(a, b)| a != b));
    }
}
