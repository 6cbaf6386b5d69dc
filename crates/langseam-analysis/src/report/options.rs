//! What a report shows.

use crate::mixing::{self, By};

/// What a report shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// What is counted, and whether identities are shown. Each breakdown gets a chart.
    pub mixing: mixing::Options,
    /// Whether words of the corpus are shown, or figures only.
    pub text: bool,
}

impl Default for Options {
    fn default() -> Self {
        let by = vec![By::Speaker, By::Topic, By::PartOfSpeech];
        Self { mixing: mixing::Options { by, skip_missing: true, ..mixing::Options::default() }, text: true }
    }
}
