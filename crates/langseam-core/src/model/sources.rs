//! Sources: the profiles, word lists, samples and labels that describe a language apart from the text.
//!
//! Each is a distribution over words. A class's distribution is a mixture of its sources and of its own character
//! model, with weights fitted by EM. So one sentence is labelled by the profiles, a large corpus mostly by itself,
//! and a list that does not fit the text gets no weight.

use std::borrow::Cow;
use std::collections::BTreeMap;

use langseam_profiles::Scorer;

use super::EmissionTable;
use crate::matrix::{self, Matrix};
use crate::spelling::{CharacterModel, CharacterTrainer};
use crate::tuning::tagging::{CLEAR_LEAD, WELL_LEARNT};
use crate::tuning::training::{BROAD_LIST, MAX_LIST_TRAINING_WORDS, UNLISTED_MASS};
use crate::{lanes, text};

/// The most sources in a model: for each language a profile, its lists and samples, and its labels.
pub(crate) const MAX_SOURCES: usize = 3 * crate::context::MAX_CLASSES;

/// The log probability of a word in a script that a profile lacks.
pub(crate) const IMPOSSIBLE: f32 = -1e3;

/// The most nats by which a source's score counts against a word.
const MOST_AGAINST: f32 = 8.0;

#[derive(Clone, Debug)]
pub(crate) enum Source {
    /// The bytes that [`Scorer`] reads.
    Profile(Cow<'static, [u8]>),
    /// The listed words' log frequencies, and a model of their spelling for other words.
    List(EmissionTable, Box<CharacterModel>),
}

impl Source {
    pub(crate) fn list(counts: &BTreeMap<String, f32>) -> Self {
        let keys: Vec<_> = counts.keys().map(String::as_str).collect();
        // Classes are learnt from types, among which frequent words count for much less than in running text.
        let weights: Vec<_> = counts.values().map(|count| count.sqrt()).collect();
        let scale =
            (1.0 - UNLISTED_MASS) / weights.iter().map(|&weight| f64::from(weight)).sum::<f64>() as f32;
        let log_frequencies = Matrix::from_fn(keys.len(), 1, |word, _| lanes::ln(weights[word] * scale));
        let spelt: Vec<_> =
            keys.iter().copied().step_by(keys.len().div_ceil(MAX_LIST_TRAINING_WORDS)).collect();
        let spelling = CharacterTrainer::new(&spelt).compile(&Matrix::filled(spelt.len(), 1, 1.0));
        Self::List(EmissionTable::new(&keys, log_frequencies), spelling.into())
    }

    /// Whether it describes a language's spelling, and not only a few of its words.
    pub(crate) fn is_broad(&self) -> bool {
        match self {
            Self::Profile(_) => true,
            Self::List(log_frequencies, _) => log_frequencies.len() >= BROAD_LIST,
        }
    }

    /// The log probability of each word.
    pub(crate) fn score(&self, keys: &[impl AsRef<str>]) -> Vec<f32> {
        let each = keys.iter().map(AsRef::as_ref);
        match self {
            Self::Profile(profile) => {
                let scorer =
                    Scorer::open(profile).expect("loaded profiles are validated, and built-in ones tested");
                let covers = |key| scorer.covers(text::script(key).0);
                each.map(|key| if covers(key) { scorer.log_probability(key) } else { IMPOSSIBLE }).collect()
            }
            Self::List(log_frequencies, spelling) => {
                let listed = |key| log_frequencies.get(key).map_or(IMPOSSIBLE, |row| row[0]);
                let either = |(key, spelling): (_, &[f32])| {
                    matrix::softmax(&mut [spelling[0] + lanes::ln(UNLISTED_MASS), listed(key)])
                };
                each.zip(spelling.score(keys).rows()).map(either).collect()
            }
        }
    }
}

/// One class's mixture weights.
#[derive(Clone, Debug, Default)]
pub(crate) struct MixtureWeights {
    /// Each source's number, and the log of its weight over that of the class's character model.
    pub(crate) sources: Vec<(usize, f32)>,
    /// The log weight of the class's character model.
    pub(crate) offset: f32,
    /// The highest score that a source may give. A class is a distribution over types, in which no word is likelier
    /// than one over their number.
    pub(crate) ceiling: f32,
    /// The weight of a penalty on words that the sources score below the character model. It is zero except in a
    /// model of format 1.
    pub(crate) severity: f32,
}

impl MixtureWeights {
    /// The log ratio of a word's mixed probability to its `spelling` probability. `parts` receives the
    /// responsibilities: first the character model's, then each source's.
    #[inline]
    pub(crate) fn log_ratio(&self, spelling: f32, score: impl Fn(usize) -> f32, parts: &mut [f32]) -> f32 {
        parts[0] = 0.0;
        let mut best = -MOST_AGAINST;
        for (part, &(source, odds)) in parts[1..].iter_mut().zip(&self.sources) {
            let lead = score(source).min(self.ceiling) - spelling;
            *part = lead + odds;
            best = best.max(lead);
        }
        matrix::softmax(&mut parts[..=self.sources.len()])
            + self.offset
            + self.severity * (1.0 - lanes::exp(self.offset)) * best.min(0.0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SourceSet {
    pub(crate) sources: Vec<Source>,
    /// One for each class, or none at all.
    pub(crate) class_weights: Vec<MixtureWeights>,
}

impl SourceSet {
    /// Mixes the sources into the words' spelling scores.
    pub(crate) fn mix_into(&self, keys: &[&str], scores: &mut Matrix) {
        if self.class_weights.is_empty() {
            return;
        }
        let may_settle = self.class_weights.len() > 1
            && self.class_weights.iter().all(|weights| weights.ceiling < WELL_LEARNT)
            && self.sources.iter().all(|source| matches!(source, Source::Profile(_)));
        let open = (0..keys.len())
            .filter(|&word| !(may_settle && is_clear(&scores[word][..self.class_weights.len()])));
        let (open, keys): (Vec<_>, Vec<_>) = open.map(|word| (word, keys[word])).unzip();
        let source_scores: Vec<_> = self.sources.iter().map(|source| source.score(&keys)).collect();
        let mut parts = [0.0; MAX_SOURCES + 1];
        for (class, weights) in self.class_weights.iter().enumerate() {
            for (at, &word) in open.iter().enumerate() {
                let score = &mut scores[word][class];
                *score += weights.log_ratio(*score, |source| source_scores[source][at], &mut parts);
            }
        }
    }

    /// Prefetches the profiles. It pays when enough words follow to touch most of each.
    pub(crate) fn warm(&self) {
        for source in &self.sources {
            if let Source::Profile(profile) = source {
                (0..profile.len()).step_by(64).for_each(|at| lanes::prefetch(profile, at));
            }
        }
    }

    pub(super) fn validate(&self, classes: usize) -> bool {
        let fits = |weights: &MixtureWeights| {
            weights.sources.len() <= MAX_SOURCES
                && weights.sources.iter().all(|&(source, _)| source < self.sources.len())
        };
        let validate = |source: &Source| match source {
            Source::Profile(bytes) => Scorer::open(bytes).is_some_and(|scorer| scorer.validate()),
            Source::List(log_frequencies, spelling) => log_frequencies.validate(1) && spelling.validate(2),
        };
        self.class_weights.len() < classes
            && self.sources.len() <= MAX_SOURCES
            && self.class_weights.iter().all(fits)
            && self.sources.iter().all(validate)
    }
}

/// Whether one class leads so far that the profiles, which take as long again to score, would change nothing.
fn is_clear(scores: &[f32]) -> bool {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter().filter(|&&score| score > best - CLEAR_LEAD).count() == 1
}
