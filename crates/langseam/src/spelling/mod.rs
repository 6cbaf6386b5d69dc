//! How likely each class is to spell a word as it is spelt.

pub(crate) mod grams;
mod learning;

use std::sync::OnceLock;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use grams::{EMPTY, Gram, OPENING};
pub(crate) use learning::Spellings;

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
    /// From a state and a symbol to their n-gram and the next state.
    #[serde(skip)]
    edges: OnceLock<HashMap<u64, (u32, u32)>>,
}

impl Spelling {
    /// `weights` has a row for each n-gram: a log score for each class, then a log back-off for each.
    pub(crate) fn new(grams: Vec<Gram>, weights: Table) -> Self {
        Self { grams, weights, edges: OnceLock::new() }
    }

    /// A model that gives every word the same score.
    pub(crate) fn none(classes: usize) -> Self {
        let grams = grams::Grams::new(1).all;
        let weights = Table::filled(grams.len(), 2 * classes, 0.0);
        Self::new(grams, weights)
    }

    /// Sets `scores` to the log probability of a word in each class.
    pub(crate) fn score(&self, key: &str, scores: &mut [f32]) {
        scores.fill(0.0);
        grams::symbols(key).fold(OPENING, |state, symbol| self.step(state, symbol, scores));
    }

    /// Adds the scores of one more symbol, and returns the next state.
    #[inline]
    fn step(&self, mut state: u32, symbol: char, scores: &mut [f32]) -> u32 {
        let edges = self.edges.get_or_init(|| {
            let numbered = self.grams.iter().zip(0..).skip(OPENING as usize + 1);
            let next = |gram: &Gram, number| {
                if usize::from(gram.length) == grams::ORDER { gram.shorter } else { number }
            };
            numbered
                .map(|(gram, number)| (grams::edge(gram.history, gram.last), (number, next(gram, number))))
                .collect()
        });
        let classes = scores.len();
        let mut add =
            |weights: &[f32]| scores.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
        loop {
            if let Some(&(gram, next)) = edges.get(&grams::edge(state, symbol)) {
                add(&self.weights[gram as usize]);
                return next;
            }
            add(&self.weights[state as usize][classes..]);
            if state == EMPTY {
                return EMPTY;
            }
            state = self.grams[state as usize].shorter;
        }
    }

    /// Whether it can be used with this many classes, as one from a file must.
    pub(crate) fn is_sound(&self, classes: usize) -> bool {
        let ends = self.grams.iter().enumerate().all(|(at, gram)| (gram.shorter as usize) < at.max(1));
        ends && self.grams.len() > OPENING as usize && self.weights.is_sound(self.grams.len(), 2 * classes)
    }
}
