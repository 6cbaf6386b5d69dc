//! Every constant that was tuned for accuracy, in a file for each stage and with what it trades. The fitted weights are
//! in [`crate::classifier`], and sizes that only concern speed or memory stay beside their loops.
//!
//! `scripts/accuracy.py` and `scripts/check_languages.py` measure a change.

pub(crate) mod corpus;
pub(crate) mod identification;
pub(crate) mod kinds;
pub(crate) mod selection;
pub(crate) mod stages;
pub(crate) mod tagging;
pub(crate) mod training;
