//! A profile's character model, which spells the words that it does not list.

use std::collections::BTreeMap;

use crate::gram::{Counts, EDGE};
use crate::model::{self, Sample};

/// The least share kept for letters that the sources lack. More forgives foreign names; less makes a foreign
/// letter stronger evidence.
const LEAST_UNSEEN: f64 = 0.005;
/// About how many letters that share is spread over. It serves only to choose words and to estimate the entropy.
const UNSEEN_LETTERS: f64 = 1000.0;

pub struct Characters {
    pub weights: Counts,
    /// The share of letters that the alphabet lacks, among those that no n-gram predicts.
    pub unseen: f64,
    /// How often each symbol occurs.
    pub letters: BTreeMap<char, f64>,
}

impl Characters {
    /// Keeps at most `ngrams` n-grams longer than a letter.
    pub fn estimate(samples: &[Sample], ngrams: usize) -> Characters {
        let mut letters = BTreeMap::new();
        for &(events, scale) in samples {
            for (gram, count) in events {
                *letters.entry(gram.symbols().next_back().unwrap_or(EDGE)).or_insert(0.0) += scale * count;
            }
        }
        // Good-Turing: new letters are about as common as those that were seen once.
        let once = letters.values().filter(|&&count| (0.5..2.0).contains(&count)).count() as f64;
        let unseen = ((1.0 + once) / letters.values().sum::<f64>() + LEAST_UNSEEN).min(0.3);
        let weights = model::weights(samples, &model::prune(samples, ngrams), unseen);
        Characters { weights, unseen, letters }
    }

    pub fn log_probability(&self, word: &str) -> f64 {
        model::log_probability(&self.weights, (self.unseen / UNSEEN_LETTERS).ln(), word)
    }

    pub fn commonest_letter(&self) -> char {
        let letters = self.letters.iter().filter(|&(&letter, _)| letter != EDGE);
        letters.max_by(|a, b| a.1.total_cmp(b.1)).map_or(EDGE, |(&letter, _)| letter)
    }
}
