//! What is done with labelled text: measures of [`mixing`], a [`report`], a [`review`] by a person, and scores
//! against gold labels.
//!
//! [`Agreement`] scores any labels:
//!
//! ```
//! use langseam_analysis::{Agreement, Matching};
//!
//! let agreement = Agreement::of(&["de", "de", "bg", "de"], &["L1", "L1", "L2", "L2"], Matching::OneToOne);
//! assert_eq!(agreement.accuracy, 75.0);
//! ```
//!
//! [`Outcomes`] gathers a tagger's whole answers, for an [`Evaluation`] of confidence, names and mixed words too.
//! A [`Comparison`] runs the slides' experiments on a [`Gold`] corpus.

mod aligned;
#[doc(hidden)]
pub mod chart;
mod compare;
mod fold;
mod interner;
mod listed;
mod mask;
pub mod mixing;
pub mod report;
pub mod review;
mod score;
mod sorted;
mod words;

pub use compare::{Approach, CompareError, Comparison, Gold, Plan, Run};
#[doc(hidden)]
pub use listed::LISTED_LANGUAGES;
pub use score::{
    Agreement, Calibration, Detection, Evaluation, LanguageScore, Matching, Outcomes, Switching,
};
