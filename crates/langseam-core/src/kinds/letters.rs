//! A small character model that can score a part of a word as if it had never seen that word.
//!
//! The main spelling model cannot: it has learnt each mixed word, stem and all, as one language.

use serde::{Deserialize, Serialize};

use super::renumber::Renumbering;
use crate::table::Table;
use crate::{MAX_LANGUAGES, lanes};

/// The longest n-gram. More tells languages apart a little better, and takes longer.
const ORDER: usize = 4;

/// The weight of the order below, times the root of the history's count.
const SMOOTHING: f32 = 3.5;

/// The estimate below the lowest order.
const BASE: f32 = 0.03;

/// N-grams are counted by their hash, in so many rows for each word. Fewer confuse more of them.
const ROWS_PER_WORD: usize = 4;

/// A number for each group of words.
pub(super) type Scores = [f32; MAX_LANGUAGES];

/// Counts of n-grams, a column for each group of words.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Letters {
    counts: Table,
    /// The symbols in each group, and the words.
    totals: [Scores; 2],
}

/// The hashes of the n-grams that end at a symbol, by their length.
type Hashes = [u32; ORDER + 1];

/// Each symbol's n-grams, the word's end being the last symbol.
fn hashes(key: &str) -> impl Iterator<Item = Hashes> {
    let next = |before: &Hashes, symbol: char| -> Hashes {
        let extend = |history: u32| (history.rotate_left(13) ^ u32::from(symbol)).wrapping_mul(0x9e37_79b1);
        std::array::from_fn(|length| length.checked_sub(1).map_or(1, |shorter| extend(before[shorter])))
    };
    let opening = next(&[1; ORDER + 1], '\n');
    key.chars().chain([' ']).scan(opening, move |before, symbol| {
        *before = next(before, symbol);
        Some(*before)
    })
}

fn row(hash: u32, rows: usize) -> usize {
    ((u64::from(hash) * rows as u64) >> 32) as usize
}

impl Letters {
    /// Learns from words and their shares in each group.
    pub(super) fn learn(keys: &[String], shares: &Table) -> Self {
        let rows = ROWS_PER_WORD * keys.len() + 1024;
        let mut letters = Self { counts: Table::filled(rows, shares.columns(), 0.0), ..Self::default() };
        let add =
            |sums: &mut [f32], shares: &[f32]| sums.iter_mut().zip(shares).for_each(|(sum, x)| *sum += x);
        for (key, shares) in keys.iter().zip(shares.rows()) {
            add(&mut letters.totals[1], shares);
            for (at, hashes) in hashes(key).enumerate() {
                add(&mut letters.totals[0], shares);
                for &hash in &hashes[1..=ORDER.min(at + 2)] {
                    add(&mut letters.counts[row(hash, rows)], shares);
                }
            }
        }
        letters
    }

    /// The log probability in each group of `part` as a word by itself. It was cut from a word that was learnt
    /// with the shares `own`, and `edges` tells whether it starts and whether it ends where that word does.
    /// The word's counts are taken out, but for its other part and an n-gram that it repeats.
    pub(super) fn score(&self, part: &str, edges: (bool, bool), own: &[f32]) -> Scores {
        let (rows, last) = (self.counts.len(), part.chars().count());
        let mut scores = [0.0; MAX_LANGUAGES];
        for (group, &own) in own.iter().enumerate() {
            let (mut histories, mut product) = ([0.0; ORDER + 1], 1.0);
            histories[0] = (self.totals[0][group] - own * (last + 1) as f32).max(0.0);
            histories[1] = (self.totals[1][group] - own).max(0.0);
            for (at, hashes) in hashes(part).enumerate() {
                let (mut estimate, mut history) = (BASE, histories[0]);
                for length in 1..=ORDER.min(at + 2) {
                    let in_word = (edges.0 || length < at + 2) && (edges.1 || at < last);
                    let count = self.counts[row(hashes[length], rows)][group];
                    let count = (count - own * f32::from(in_word)).max(0.0);
                    let weight = SMOOTHING * (history + 1.0).sqrt();
                    // Two n-grams in one row can make a count exceed its history's.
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
        let mut counts = Table::filled(self.counts.len(), new.count(), 0.0);
        for (at, row) in self.counts.rows().enumerate() {
            counts[at].copy_from_slice(&new.sums(row)[..new.count()]);
        }
        *self = Self { counts, totals: self.totals.map(|totals| new.sums(&totals)) };
    }

    pub(super) fn is_sound(&self, groups: usize) -> bool {
        (1..=MAX_LANGUAGES).contains(&groups)
            && self.counts.columns() == groups
            && self.counts.len() > 0
            && self.counts.is_sound(self.counts.len(), groups)
    }
}
