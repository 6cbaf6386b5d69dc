//! How likely each class is to spell a word as it is spelt.

pub(crate) mod grams;
mod learning;
mod scorer;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use grams::{Gram, OPENING};
pub(crate) use learning::Spellings;
use scorer::Scorer;

use crate::table::Table;

/// Any n-gram model, as an automaton: a state is the longest known n-gram that the text so far ends with.
///
/// A symbol that extends the state to a known n-gram earns that n-gram's score. Otherwise the state's
/// back-off is earned and its first symbol is dropped; from the empty state, that ends the search.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Spelling {
    grams: Vec<Gram>,
    /// For each n-gram, its score in each class and then its back-off in each.
    weights: Table,
    #[serde(skip)]
    scorer: OnceLock<Scorer>,
}

impl Spelling {
    /// `weights` has a row for each n-gram: a log score for each class, then a log back-off for each.
    pub(crate) fn new(grams: Vec<Gram>, weights: Table) -> Self {
        Self { grams, weights, scorer: OnceLock::new() }
    }

    /// A model that gives every word the same score.
    pub(crate) fn none(classes: usize) -> Self {
        let grams = grams::Grams::new(1).all;
        let weights = Table::filled(grams.len(), 2 * classes, 0.0);
        Self::new(grams, weights)
    }

    /// Each key's log probability in each class.
    pub(crate) fn score(&self, keys: &[impl AsRef<str>]) -> Table {
        let mut scores = Table::with_room(keys.len(), self.weights.columns() / 2);
        if !keys.is_empty() {
            self.scorer.get_or_init(|| Scorer::new(&self.grams, &self.weights)).score(keys, &mut scores);
        }
        scores
    }

    /// Whether it can be used with this many classes, as one from a file must.
    pub(crate) fn is_sound(&self, classes: usize) -> bool {
        let earlier = |(at, gram): (usize, &Gram)| (gram.shorter.max(gram.history) as usize) < at.max(1);
        self.grams.iter().enumerate().all(earlier)
            && self.grams.len() > OPENING as usize
            && self.weights.is_sound(self.grams.len(), 2 * classes)
    }
}
