//! Languages as topics: each sentence draws its own shares from a Dirichlet, and word order counts for nothing.

use serde::{Deserialize, Serialize};

use super::{Gap, MOST_CLASSES, Words};
use crate::table::{self, Table};

/// How many words the corpus's shares are worth beside a sentence's own. Fewer make sentences purer.
const CONCENTRATION: f32 = 1.0;

/// The share that the unknown class is given beforehand.
const UNKNOWN_SHARE: f32 = 1e-4;

/// How often each sentence is gone through; its shares hardly move after that.
const PASSES: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mixture {
    /// The Dirichlet's parameter for each class.
    weights: Vec<f32>,
}

impl Mixture {
    pub(crate) fn new(prior: &[f32]) -> Self {
        Self { weights: prior.iter().map(|share| share * CONCENTRATION).collect() }
    }

    /// Zero-order collapsed variational inference (Asuncion et al. 2009): a word's context is the Dirichlet
    /// plus the beliefs of the sentence's other words.
    pub(super) fn around(&self, words: Words<'_>, around: &mut Table) {
        let classes = self.weights.len();
        let mut beliefs = Table::filled(0, classes, 0.0);
        let mut first = 0;
        for sentence in words.gaps.chunk_by(|_, &gap| gap < Gap::SENTENCE) {
            beliefs.resize(0);
            beliefs.resize(sentence.len());
            let mut counts = [0.0f32; MOST_CLASSES];
            for pass in 0..PASSES {
                for (at, belief) in (first..).zip(beliefs.rows_mut()) {
                    let (own, context) = (&words.emissions[words.rows[at] as usize], &mut around[at]);
                    for class in 0..classes {
                        counts[class] = (counts[class] - belief[class]).max(0.0);
                        // At first each word is judged alone, or the opening words would lead the rest.
                        context[class] = self.weights[class] + if pass == 0 { 0.0 } else { counts[class] };
                        belief[class] = context[class] * own[class];
                    }
                    table::normalise(context);
                    table::normalise(belief);
                    counts.iter_mut().zip(&*belief).for_each(|(count, belief)| *count += belief);
                }
            }
            first += sentence.len();
        }
    }

    pub(super) fn with_unknown(&self) -> Self {
        Self { weights: [&self.weights[..], &[UNKNOWN_SHARE * CONCENTRATION]].concat() }
    }

    pub(super) fn is_sound(&self, classes: usize) -> bool {
        self.weights.len() == classes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_hears_the_rest_of_its_sentence_and_no_more() {
        let emissions = Table::from_fn(2, 2, |row, class| if row == class { 1.0 } else { 1e-9 });
        let gaps = [Gap::START, Gap::SPACE, Gap::PUNCTUATION, Gap::SPACE, Gap::SENTENCE];
        let words = Words { rows: &[0, 0, 0, 1, 1], gaps: &gaps, emissions: &emissions };
        let mut around = Table::filled(5, 2, 0.0);
        Mixture { weights: vec![0.75, 0.25] }.around(words, &mut around);
        for (at, expected) in [(0, 2.75 / 4.0), (3, 3.75 / 4.0), (4, 0.75)] {
            assert!((around[at][0] - expected).abs() < 1e-4, "{around:?}");
        }
    }
}
