//! Measures of labels against gold. Every figure is a percentage unless it says otherwise.

mod agreement;
mod evaluation;
mod marked;
mod matching;
mod outcomes;
mod scored;
mod table;

pub use agreement::{Agreement, LanguageScore, Matching};
pub use evaluation::{Calibration, Detection, Evaluation, Switching};
pub(crate) use matching::best_matching;
pub use outcomes::Outcomes;
pub(crate) use scored::{by_frequency, is_word, percent, scored_words};
