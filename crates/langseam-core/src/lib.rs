//! Labels each word of mixed-language text with its language, learning the languages from the text itself.
//!
//! ```
//! # #[cfg(feature = "builtin")] {
//! let text = "I told her que no puedo ir tomorrow";
//! let model = langseam_core::train([text], &langseam_core::Options::default())?;
//! let mut tagger = model.tagger();
//! let spans: Vec<_> = tagger.tag(text).spans().map(|span| (span.language.code(), &text[span.start..span.end])).collect();
//! assert_eq!(spans, [("en", "I told her "), ("es", "que no puedo ir "), ("en", "tomorrow")]);
//! # }
//! # Ok::<(), langseam_core::Error>(())
//! ```
//!
//! A [`Model`] never changes and can be shared between threads; each thread makes its own [`Tagger`]. To learn from
//! more text than fits in memory, feed a [`Sample`] and call [`Model::learn`]. Learning runs on rayon's threads, and
//! gives the same model on any number of them.
//!
//! The default feature `builtin` adds profiles of 1,186 languages, about 23 MB, and `common` those of the most
//! written ones alone. They name the classes, and label text that is too short to learn from or in too many
//! languages. [`Model::builtin`] labels by them alone.

#![allow(clippy::needless_range_loop, reason = "numeric loops index several arrays at once")]

mod answer;
#[doc(hidden)]
pub mod atomic;
mod batch;
mod bayes;
mod block;
mod builtin;
#[doc(hidden)]
pub mod classifier;
pub mod code;
mod context;
mod corpus;
mod error;
mod hints;
mod identify;
mod indices;
mod interner;
mod kinds;
mod lanes;
mod learn;
mod matrix;
mod message;
mod model;
mod model_file;
mod options;
mod passage;
mod sample;
mod scan;
mod spelling;
mod summary;
mod tag;
mod tagging;
mod text;
mod train;
mod tuning;

pub use answer::{Answer, Fix};
pub use builtin::BuiltinLanguage;
pub use error::Error;
pub use hints::Hints;
pub use message::{Message, Setting};
pub use model::Model;
pub use options::{Em, Languages, MAX_LANGUAGES, Method, Options, Schedule};
pub use passage::{Passage, tokenize};
pub use sample::Sample;
pub use summary::{Class, Note, Summary};
pub use tagging::{Identification, Kind, Language, LanguageCounts, Span, Tagged, Tagger, Token};
#[doc(hidden)]
pub use text::links;
pub use train::train;

/// The keys that the words of `text` are learnt under, each with whether it has a capital. For the programs that
/// make the profiles.
#[doc(hidden)]
pub fn keys(text: &str) -> Vec<(String, bool)> {
    let words = tokenize(text).into_iter().map(|range| &text[range]);
    let key = |word| {
        let mut key = String::new();
        let case = text::key(word, &mut key);
        (key, case != text::Case::Lower)
    };
    words.filter(|word| text::role(word) == text::Role::Word).map(key).collect()
}

/// Settings for property tests that try the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
