//! What was known of the languages before the text: profiles, word lists, samples and labels.
//!
//! Each is a distribution over words. A class's words are a mixture of those and of the spelling learnt from
//! the text, with the weights that explain the class best. So one sentence is labelled by profiles, a large
//! corpus mostly by itself, and a list that does not fit the text is not heard.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Known;
use crate::profile::Profile;
use crate::spelling::{Spelling, Spellings};
use crate::table::{self, Table};
use crate::{lanes, text};

/// The most sources in a model: for each language a profile, its lists and samples, and its labels.
pub(crate) const MOST_SOURCES: usize = 3 * crate::context::MOST_CLASSES;

/// The log probability of a word in a script that a profile lacks.
pub(crate) const IMPOSSIBLE: f32 = -1e3;

/// A list's spelling is learnt from at most this many of its words; more add time and little else.
const MOST_SPELT: usize = 20_000;

/// A list of this many words says more about a text's other words than the text would alone.
const BROAD_LIST: usize = 1000;

/// The share of a list's probability that goes to words that are only spelt like its own.
const UNLISTED: f32 = 0.5;

/// A spelling is clear when its class leads by this many nats, and every class has a ceiling below this, which
/// means 3,000 types to have learnt from.
const CLEAR_LEAD: f32 = 4.0;
const WELL_LEARNT: f32 = -8.0;

/// The most nats by which a source's score counts against a word.
const MOST_AGAINST: f32 = 8.0;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Source {
    Profile(Profile),
    List { log_frequencies: Known, spelling: Box<Spelling> },
}

impl Source {
    pub(crate) fn list(counts: &BTreeMap<String, f32>) -> Self {
        let keys: Vec<_> = counts.keys().map(String::as_str).collect();
        // Classes are learnt from types, among which frequent words count for much less than in running text.
        let weights: Vec<_> = counts.values().map(|count| count.sqrt()).collect();
        let scale = (1.0 - UNLISTED) / weights.iter().map(|&weight| f64::from(weight)).sum::<f64>() as f32;
        let log_frequencies = Table::from_fn(keys.len(), 1, |word, _| lanes::ln(weights[word] * scale));
        let spelt: Vec<_> = keys.iter().copied().step_by(keys.len().div_ceil(MOST_SPELT)).collect();
        let spelling = Spellings::new(&spelt).compile(&Table::filled(spelt.len(), 1, 1.0));
        Self::List { log_frequencies: Known::new(&keys, log_frequencies), spelling: spelling.into() }
    }

    /// Whether it describes a language's spelling, and not only a few of its words.
    pub(crate) fn is_broad(&self) -> bool {
        match self {
            Self::Profile(_) => true,
            Self::List { log_frequencies, .. } => log_frequencies.len() >= BROAD_LIST,
        }
    }

    /// The log probability of each word.
    pub(crate) fn score(&self, keys: &[impl AsRef<str>]) -> Vec<f32> {
        let each = keys.iter().map(AsRef::as_ref);
        match self {
            Self::Profile(profile) => {
                let scorer = profile.scorer();
                let covers = |key| scorer.covers(text::script(key).0);
                each.map(|key| if covers(key) { scorer.log_probability(key) } else { IMPOSSIBLE }).collect()
            }
            Self::List { log_frequencies, spelling } => {
                let listed = |key| log_frequencies.get(key).map_or(IMPOSSIBLE, |row| row[0]);
                let either = |(key, spelled): (_, &[f32])| {
                    table::softmax(&mut [spelled[0] + lanes::ln(UNLISTED), listed(key)])
                };
                each.zip(spelling.score(keys).rows()).map(either).collect()
            }
        }
    }
}

/// How one class mixes its sources with its own spelling.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Blend {
    /// Each source's number, and the log of its weight over the own spelling's.
    pub(crate) sources: Vec<(usize, f32)>,
    /// The log of the own spelling's weight.
    pub(crate) offset: f32,
    /// The most that a source can score a word: among a class's types, even the commonest word is only one.
    pub(crate) ceiling: f32,
    /// How much it counts against a word that its sources spell worse than the text does. Only a model of format 1
    /// has any.
    pub(crate) severity: f32,
}

impl Blend {
    /// What the sources add to a word's `spelled` score. `parts` gets the own spelling's part
    /// in explaining the word, and then each source's.
    #[inline]
    pub(crate) fn hear(&self, spelled: f32, score: impl Fn(usize) -> f32, parts: &mut [f32]) -> f32 {
        parts[0] = 0.0;
        let mut best = -MOST_AGAINST;
        for (part, &(source, odds)) in parts[1..].iter_mut().zip(&self.sources) {
            let lead = score(source).min(self.ceiling) - spelled;
            *part = lead + odds;
            best = best.max(lead);
        }
        table::softmax(&mut parts[..=self.sources.len()])
            + self.offset
            + self.severity * (1.0 - lanes::exp(self.offset)) * best.min(0.0)
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Knowledge {
    pub(crate) sources: Vec<Source>,
    /// One for each class, or none at all.
    pub(crate) blends: Vec<Blend>,
}

impl Knowledge {
    /// Adds what is known of each word to its spelling scores.
    pub(crate) fn inform(&self, keys: &[&str], scores: &mut Table) {
        if self.blends.is_empty() {
            return;
        }
        let may_settle = self.blends.len() > 1
            && self.blends.iter().all(|blend| blend.ceiling < WELL_LEARNT)
            && self.sources.iter().all(|source| matches!(source, Source::Profile(_)));
        let open =
            (0..keys.len()).filter(|&word| !(may_settle && is_clear(&scores[word][..self.blends.len()])));
        let (open, keys): (Vec<_>, Vec<_>) = open.map(|word| (word, keys[word])).unzip();
        let heard: Vec<_> = self.sources.iter().map(|source| source.score(&keys)).collect();
        let mut parts = [0.0; MOST_SOURCES + 1];
        for (class, blend) in self.blends.iter().enumerate() {
            for (at, &word) in open.iter().enumerate() {
                let score = &mut scores[word][class];
                *score += blend.hear(*score, |source| heard[source][at], &mut parts);
            }
        }
    }

    /// Starts to fetch the profiles, before so many words that most of each will be read.
    pub(crate) fn warm(&self) {
        for source in &self.sources {
            if let Source::Profile(profile) = source {
                (0..profile.bytes().len()).step_by(64).for_each(|at| lanes::prefetch(profile.bytes(), at));
            }
        }
    }

    pub(super) fn is_sound(&self, classes: usize) -> bool {
        let fits = |blend: &Blend| {
            blend.sources.len() <= MOST_SOURCES
                && blend.sources.iter().all(|&(source, _)| source < self.sources.len())
        };
        let is_sound = |source: &Source| match source {
            Source::Profile(_) => true,
            Source::List { log_frequencies, spelling } => log_frequencies.is_sound(1) && spelling.is_sound(2),
        };
        self.blends.len() < classes
            && self.sources.len() <= MOST_SOURCES
            && self.blends.iter().all(fits)
            && self.sources.iter().all(is_sound)
    }
}

/// Whether a word's spelling is so clear that asking the profiles, which takes as long again, would be idle.
fn is_clear(scores: &[f32]) -> bool {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter().filter(|&&score| score > best - CLEAR_LEAD).count() == 1
}
