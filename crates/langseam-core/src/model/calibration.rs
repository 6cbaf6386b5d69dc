//! Calibrates the model's posterior for a label, which is too high because the model learnt from its own guesses.
//!
//! It is a logistic regression on three features that need no labels: the posterior's log odds, the word's frequency,
//! and how ambiguous spelling is in this corpus. A model stores the terms that it was trained with.

use crate::classifier::{Classifier, sigmoid};
use crate::lanes::ln;
use crate::tuning::tagging::{FORCED_RELIABILITY, MIN_AMBIGUITY, POSTERIOR_SMOOTHING};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Calibration {
    /// The weight of the posterior's log odds.
    pub(crate) power: f32,
    /// The intercept, with the corpus's ambiguity included.
    pub(crate) bias: f32,
    /// The confidence is this part of the calibrated probability, plus `chance`.
    pub(crate) reliability: f32,
    pub(crate) chance: f32,
}

/// The intercept, and the weight of each of [`Calibration::features`].
fn weights() -> [f32; 4] {
    std::array::from_fn(|at| Classifier::Confidence.network().units[0][at + 1])
}

#[inline(always)]
fn log_odds(posterior: f32) -> f32 {
    ln((posterior + POSTERIOR_SMOOTHING) / (1.0 - posterior + POSTERIOR_SMOOTHING))
}

impl Calibration {
    /// `ambiguity` is the mean probability that a type is not in the class that its spelling suggests.
    pub(crate) fn new(ambiguity: f32, languages: usize, is_forced: bool) -> Self {
        let [intercept, power, _, of_ambiguity] = weights();
        let bias = intercept + of_ambiguity * ln(ambiguity.max(MIN_AMBIGUITY));
        let reliability = if is_forced { FORCED_RELIABILITY } else { 1.0 };
        Self { power, bias, reliability, chance: (1.0 - reliability) / languages.max(1) as f32 }
    }

    /// What a word's count in the corpus adds to its log odds. It is positive for any word of the corpus.
    pub(crate) fn familiarity(count: f32) -> f32 {
        weights()[2] * ln(count + 1.0)
    }

    #[inline(always)]
    pub(crate) fn confidence(&self, posterior: f32, familiarity: f32) -> f32 {
        self.chance + self.reliability * sigmoid(self.power * log_odds(posterior) + self.bias + familiarity)
    }

    /// The features behind a confidence: the log odds, the log count and the log ambiguity.
    pub(crate) fn features(&self, posterior: f32, familiarity: f32) -> [f32; 3] {
        let [intercept, _, of_count, of_ambiguity] = weights();
        [log_odds(posterior), familiarity / of_count, (self.bias - intercept) / of_ambiguity]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_terms_add_up_to_the_classifier() {
        let (calibration, familiarity) = (Calibration::new(0.05, 2, false), Calibration::familiarity(7.0));
        let features = [log_odds(0.9), ln(8.0), ln(0.05)];
        let expected = sigmoid(Classifier::Confidence.network().log_odds(&features));
        assert!((calibration.confidence(0.9, familiarity) - expected).abs() < 1e-5);
        assert!(
            calibration.features(0.9, familiarity).iter().zip(features).all(|(a, b)| (a - b).abs() < 1e-4)
        );
        assert!(Calibration::familiarity(1.0) > 0.0);
    }
}
