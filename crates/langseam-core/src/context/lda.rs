//! Languages as topics: each sentence draws its own shares from a Dirichlet, and word order counts for nothing.

use super::{Gap, MAX_CLASSES, Words};
use crate::matrix::{self, Matrix};
use crate::tuning::training::{LDA_CONCENTRATION, LDA_PASSES, LDA_UNKNOWN_SHARE};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lda {
    /// The Dirichlet's parameter for each class.
    pub(crate) weights: Vec<f32>,
}

impl Lda {
    pub(crate) fn new(prior: &[f32]) -> Self {
        Self { weights: prior.iter().map(|share| share * LDA_CONCENTRATION).collect() }
    }

    /// Zero-order collapsed variational inference (Asuncion et al. 2009): a word's context is the Dirichlet prior
    /// plus the posteriors of the sentence's other words.
    pub(super) fn context_posteriors(&self, words: Words<'_>, context_posteriors: &mut Matrix) {
        let classes = self.weights.len();
        let mut posteriors = Matrix::filled(0, classes, 0.0);
        let mut first = 0;
        for sentence in words.gaps.chunk_by(|_, &gap| gap < Gap::SENTENCE) {
            posteriors.resize(0);
            posteriors.resize(sentence.len());
            let mut counts = [0.0f32; MAX_CLASSES];
            for pass in 0..LDA_PASSES {
                for (at, posterior) in (first..).zip(posteriors.rows_mut()) {
                    let (own, context) =
                        (&words.emissions[words.rows[at] as usize], &mut context_posteriors[at]);
                    for class in 0..classes {
                        counts[class] = (counts[class] - posterior[class]).max(0.0);
                        // The first pass scores each word alone, or the opening words would bias the rest.
                        context[class] = self.weights[class] + if pass == 0 { 0.0 } else { counts[class] };
                        posterior[class] = context[class] * own[class];
                    }
                    matrix::normalise(context);
                    matrix::normalise(posterior);
                    counts.iter_mut().zip(&*posterior).for_each(|(count, posterior)| *count += posterior);
                }
            }
            first += sentence.len();
        }
    }

    pub(super) fn with_unknown(&self) -> Self {
        Self { weights: [&self.weights[..], &[LDA_UNKNOWN_SHARE * LDA_CONCENTRATION]].concat() }
    }

    pub(super) fn validate(&self, classes: usize) -> bool {
        self.weights.len() == classes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_hears_the_rest_of_its_sentence_and_no_more() {
        let emissions = Matrix::from_fn(2, 2, |row, class| if row == class { 1.0 } else { 1e-9 });
        let gaps = [Gap::START, Gap::SPACE, Gap::PUNCTUATION, Gap::SPACE, Gap::SENTENCE];
        let words = Words { rows: &[0, 0, 0, 1, 1], gaps: &gaps, emissions: &emissions };
        let mut context_posteriors = Matrix::filled(5, 2, 0.0);
        Lda { weights: vec![0.75, 0.25] }.context_posteriors(words, &mut context_posteriors);
        for (at, expected) in [(0, 2.75 / 4.0), (3, 3.75 / 4.0), (4, 0.75)] {
            assert!((context_posteriors[at][0] - expected).abs() < 1e-4, "{context_posteriors:?}");
        }
    }
}
