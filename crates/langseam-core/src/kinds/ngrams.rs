//! A hashed character n-gram model that scores part of a word with that word left out.
//!
//! The main character model cannot: it was trained on each mixed word, stem included, as one language.

use super::renumber::Renumbering;
use crate::matrix::Matrix;
use crate::tuning::kinds::{BUCKETS_PER_WORD, NGRAM_ORDER, NGRAM_SMOOTHING, UNIFORM_ESTIMATE};
use crate::{MAX_LANGUAGES, lanes};

/// A number for each group of words.
pub(crate) type PerLanguage = [f32; MAX_LANGUAGES];

/// Counts of n-grams, a column for each group of words.
#[derive(Clone, Debug, Default)]
pub(crate) struct HashedNgrams {
    pub(crate) counts: Matrix,
    /// The symbols in each group, and the words.
    pub(crate) totals: [PerLanguage; 2],
}

/// The hashes of the n-grams that end at a symbol, by their length.
type Hashes = [u32; NGRAM_ORDER + 1];

/// Each symbol's n-grams, the word's end being the last symbol.
fn hashes(key: &str) -> impl Iterator<Item = Hashes> {
    let next = |before: &Hashes, symbol: char| -> Hashes {
        let extend = |history: u32| (history.rotate_left(13) ^ u32::from(symbol)).wrapping_mul(0x9e37_79b1);
        std::array::from_fn(|length| length.checked_sub(1).map_or(1, |shorter| extend(before[shorter])))
    };
    let opening = next(&[1; NGRAM_ORDER + 1], '\n');
    key.chars().chain([' ']).scan(opening, move |before, symbol| {
        *before = next(before, symbol);
        Some(*before)
    })
}

fn row(hash: u32, rows: usize) -> usize {
    ((u64::from(hash) * rows as u64) >> 32) as usize
}

impl HashedNgrams {
    /// Learns from words and their shares in each group.
    pub(super) fn learn(keys: &[String], shares: &Matrix) -> Self {
        let rows = BUCKETS_PER_WORD * keys.len() + 1024;
        let mut letters = Self { counts: Matrix::filled(rows, shares.columns(), 0.0), ..Self::default() };
        let add =
            |sums: &mut [f32], shares: &[f32]| sums.iter_mut().zip(shares).for_each(|(sum, x)| *sum += x);
        for (key, shares) in keys.iter().zip(shares.rows()) {
            add(&mut letters.totals[1], shares);
            for (at, hashes) in hashes(key).enumerate() {
                add(&mut letters.totals[0], shares);
                for &hash in &hashes[1..=NGRAM_ORDER.min(at + 2)] {
                    add(&mut letters.counts[row(hash, rows)], shares);
                }
            }
        }
        letters
    }

    /// The log probability in each group of `part` as a word by itself. It comes from a word that was trained with
    /// the weights `own`, and `edges` says whether it includes that word's start and its end. The word's counts are
    /// subtracted, except those of its other part and of repeated n-grams.
    pub(super) fn score(&self, part: &str, edges: (bool, bool), own: &[f32]) -> PerLanguage {
        let (rows, last) = (self.counts.len(), part.chars().count());
        let mut scores = [0.0; MAX_LANGUAGES];
        for (group, &own) in own.iter().enumerate() {
            let (mut histories, mut product) = ([0.0; NGRAM_ORDER + 1], 1.0);
            histories[0] = (self.totals[0][group] - own * (last + 1) as f32).max(0.0);
            histories[1] = (self.totals[1][group] - own).max(0.0);
            for (at, hashes) in hashes(part).enumerate() {
                let (mut estimate, mut history) = (UNIFORM_ESTIMATE, histories[0]);
                for length in 1..=NGRAM_ORDER.min(at + 2) {
                    let in_word = (edges.0 || length < at + 2) && (edges.1 || at < last);
                    let count = self.counts[row(hashes[length], rows)][group];
                    let count = (count - own * f32::from(in_word)).max(0.0);
                    let weight = NGRAM_SMOOTHING * (history + 1.0).sqrt();
                    // A hash collision can make a count exceed its history's.
                    estimate = (count.min(history) + weight * estimate) / (history + weight);
                    history = std::mem::replace(&mut histories[length], count);
                }
                product *= estimate;
                if product < 1e-15 || at == last {
                    scores[group] += lanes::ln(std::mem::replace(&mut product, 1.0));
                }
            }
        }
        scores
    }

    pub(super) fn renumber(&mut self, new: Renumbering<'_>) {
        let mut counts = Matrix::filled(self.counts.len(), new.count(), 0.0);
        for (at, row) in self.counts.rows().enumerate() {
            counts[at].copy_from_slice(&new.sums(row)[..new.count()]);
        }
        *self = Self { counts, totals: self.totals.map(|totals| new.sums(&totals)) };
    }

    pub(super) fn validate(&self, groups: usize) -> bool {
        (1..=MAX_LANGUAGES).contains(&groups)
            && self.counts.columns() == groups
            && self.counts.len() > 0
            && self.counts.validate(self.counts.len(), groups)
    }
}
