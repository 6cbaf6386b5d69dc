//! What a comparison is asked to do, and why it may refuse.

use langseam_core::MAX_LANGUAGES;

/// The most starts: fifty times the default, which is some minutes' work.
const MOST_STARTS: usize = 1000;

/// How to split the corpus and how often to start. The default is the slides' split.
///
/// Shares are percentages of the words. If they add up to less than 100, the rest is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// The share that is learnt from with its labels hidden.
    pub unlabelled: f64,
    /// The share whose labels name the classes and give the semi-supervised starts.
    pub validation: f64,
    /// The share that is only scored.
    pub test: f64,
    /// How many seeds each kind of EM and annealing is run with.
    pub starts: usize,
    /// Seeds the split and the first start; later starts count up from it.
    pub seed: u64,
}

impl Default for Plan {
    fn default() -> Self {
        Self { unlabelled: 95.0, validation: 2.5, test: 2.5, starts: 20, seed: 0 }
    }
}

impl Plan {
    /// Whether it can be carried out on a large enough corpus.
    pub fn check(&self) -> Result<(), CompareError> {
        let shares = [self.unlabelled, self.validation, self.test];
        if !shares.iter().all(|&share| share > 0.0) || shares.iter().sum::<f64>() > 100.0 + 1e-9 {
            return Err(CompareError::Shares);
        }
        if !(1..=MOST_STARTS).contains(&self.starts) {
            return Err(CompareError::Starts(self.starts));
        }
        Ok(())
    }
}

/// Why a comparison cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CompareError {
    /// The plan's shares are out of range.
    #[error("the split needs three percentages above 0 that add up to at most 100, such as 95,2.5,2.5")]
    Shares,
    /// The plan's number of starts is out of range.
    #[error("there can be from 1 to {MOST_STARTS} starts, not {0}")]
    Starts(usize),
    /// The gold has too few or too many scored languages.
    #[error(
        "a comparison needs from 2 to {MAX_LANGUAGES} languages with over 1% of the words each, and the labels \
         have {0}; write a token a line, then a tab and its language"
    )]
    Languages(usize),
    /// One of the three sets got no scored word.
    #[error("the {0} set has no word with a language; use more text, or give that set a larger share")]
    EmptySet(&'static str),
    /// The unlabelled set is too small to learn from.
    #[error("the unlabelled set is too small to learn from; use more text, or give that set a larger share")]
    TooLittleText,
    /// Learning failed.
    #[error(transparent)]
    Learning(#[from] langseam_core::Error),
}
