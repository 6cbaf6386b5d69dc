//! Turns the model's own probability of a label into one that comes true as often as it says.
//!
//! The model is too sure, because it has learnt from its own guesses. It errs more on rare words, and where the
//! classes are spelt alike. The weights come from a logistic regression over corpora of many language pairs;
//! nothing about the text at hand needs labels.

use crate::lanes;
use crate::tuning::tagging::FORCED_RELIABILITY;

/// The power on the model's odds.
const POWER: f32 = 0.72;

/// Keeps those odds finite.
const FLOOR: f32 = 5e-4;

/// The power on one more than the word's count.
const FAMILIARITY: f32 = 0.25;

/// The power on how often spelling alone is in doubt, and the doubt at which that changes nothing.
const DOUBT_POWER: f32 = -0.45;
const USUAL_DOUBT: f32 = 0.015;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Calibration {
    pub(crate) power: f32,
    /// Added to the log odds.
    pub(crate) bias: f32,
    /// The confidence is this part of the calibrated probability, plus `chance`.
    pub(crate) reliability: f32,
    pub(crate) chance: f32,
}

impl Calibration {
    /// `doubt` is the mean chance that a type is not in the class that its spelling suggests.
    pub(crate) fn new(doubt: f32, languages: usize, trustworthy: bool) -> Self {
        let reliability = if trustworthy { 1.0 } else { FORCED_RELIABILITY };
        let bias = DOUBT_POWER * lanes::ln(doubt.max(USUAL_DOUBT / 4.0) / USUAL_DOUBT);
        Self { power: POWER, bias, reliability, chance: (1.0 - reliability) / languages.max(1) as f32 }
    }

    /// What a word's count in the corpus adds to its log odds.
    pub(crate) fn familiarity(count: f32) -> f32 {
        FAMILIARITY * lanes::ln(count + 1.0)
    }

    #[inline(always)]
    pub(crate) fn confidence(&self, probability: f32, familiarity: f32) -> f32 {
        let log_odds = self.power * lanes::ln((probability + FLOOR) / (1.0 - probability + FLOOR));
        self.chance + self.reliability / (1.0 + lanes::exp(-(log_odds + self.bias + familiarity)))
    }
}
