//! Character n-gram models: the probability of a word's spelling in each class.

pub(crate) mod grams;
mod scorer;
mod training;

use std::sync::OnceLock;

use grams::{Gram, OPENING};
use scorer::NgramScorer;
pub(crate) use training::CharacterTrainer;

use crate::matrix::Matrix;

/// A back-off n-gram model, as an automaton whose state is the longest known n-gram that ends the text so far.
///
/// A symbol that extends the state to a known n-gram adds that n-gram's score. Otherwise the state's back-off weight
/// is added and its first symbol dropped, until the state is empty.
#[derive(Clone, Debug)]
pub(crate) struct CharacterModel {
    pub(crate) grams: Vec<Gram>,
    /// For each n-gram, its score in each class and then its back-off in each.
    pub(crate) weights: Matrix,
    pub(crate) scorer: OnceLock<NgramScorer>,
}

impl CharacterModel {
    /// `weights` has a row for each n-gram: a log score for each class, then a log back-off for each.
    pub(crate) fn new(grams: Vec<Gram>, weights: Matrix) -> Self {
        Self { grams, weights, scorer: OnceLock::new() }
    }

    /// A model that gives every word the same score.
    pub(crate) fn none(classes: usize) -> Self {
        let grams = grams::Grams::new(1).all;
        let weights = Matrix::filled(grams.len(), 2 * classes, 0.0);
        Self::new(grams, weights)
    }

    /// Each key's log probability in each class.
    pub(crate) fn score(&self, keys: &[impl AsRef<str>]) -> Matrix {
        let mut scores = Matrix::with_capacity(keys.len(), self.weights.columns() / 2);
        if !keys.is_empty() {
            self.scorer.get_or_init(|| NgramScorer::new(&self.grams, &self.weights)).score(keys, &mut scores);
        }
        scores
    }

    /// Whether it can be used with this many classes, as one from a file must.
    pub(crate) fn validate(&self, classes: usize) -> bool {
        let earlier = |(at, gram): (usize, &Gram)| (gram.shorter.max(gram.history) as usize) < at.max(1);
        self.grams.iter().enumerate().all(earlier)
            && self.grams.len() > OPENING as usize
            && self.weights.validate(self.grams.len(), 2 * classes)
    }
}
