//! Word-level language identification for code-switched text. It learns the languages from the text itself,
//! helped by built-in profiles.
//!
//! To label strings, learn a [`Model`] and give them to its [`Tagger`]:
//!
//! ```
//! # #[cfg(feature = "builtin")] {
//! let text = "I told her que no puedo ir tomorrow";
//! let model = langseam::train([text], &langseam::Options::default())?;
//! let mut tagger = model.tagger();
//! let spans: Vec<_> = tagger.tag(text).spans().map(|span| (span.language.code(), &text[span.start..span.end])).collect();
//! assert_eq!(spans, [("en", "I told her "), ("es", "que no puedo ir "), ("en", "tomorrow")]);
//! # }
//! # Ok::<(), langseam::Error>(())
//! ```
//!
//! A [`Job`] does what a command does, on files, folders, bytes or texts, under the same [`Settings`]. This labels a
//! CHAT transcript and writes it back:
//!
//! ```
//! # #[cfg(feature = "builtin")] {
//! use langseam::{Input, Job, Settings};
//!
//! let chat = "@Begin\n@Languages:\teng, spa\n*ANA:\tI told her que no puedo and she was not happy .\n@End\n";
//! let marked = Job::new([Input::bytes("talk.cha", chat)], Settings::default())?.segment_to_vec()?;
//! assert!(String::from_utf8(marked)?.contains("her que@s:spa no@s:spa puedo@s:spa and she"));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For files, that is `Job::new(["talk.cha"], settings)?.segment(&Output::path("marked.cha"))`.
//!
//! The default feature `builtin` adds profiles of 1,186 languages, about 23 MB, and `common` those of the most
//! written ones alone.

mod error;
mod filter;
mod input;
mod job;
mod observer;
mod output;
mod own_files;
mod parallel;
mod settings;

pub use langseam_analysis as analysis;
pub use langseam_core::*;
pub use langseam_formats as formats;

pub use error::{ErrorKind, JobError};
pub use filter::Filter;
pub use input::{Documents, Input};
pub use job::{Job, Review, load_model, save_model};
pub use observer::{Observer, Progress};
pub use output::{Destination, Output, Writer};
pub use own_files::OutputKind;
pub use parallel::{Task, on_threads, ordered_map, thread_count};
pub use settings::{
    Counting, Declaration, FileEncoding, Filtering, Group, Identifying, LabelledTokens, Learning, Merge,
    MethodName, Modelling, Reading, Reviewing, Settings, Source, Takes, WordList, Writing,
};
