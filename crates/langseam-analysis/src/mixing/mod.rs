//! How a corpus mixes its languages: shares, switches and measures, with intervals and tests.
//!
//! Any thread adds labelled documents to a [`Part`]. A [`Census`] takes the batches in order, and ends in [`Stats`].
//!
//! ```
//! use langseam_analysis::mixing::{Census, Options, Part};
//! use langseam_formats::{ReadOptions, open};
//!
//! let tokens = "wchera\tbg\nMensa\tde\nbjah\tbg\ntam\tbg\n";
//! let mut reader = open(Box::new(tokens.as_bytes()), "a.tokens".as_ref(), &ReadOptions::default())?;
//! let (options, mut part) = (Options::default(), Part::default());
//! let mut census = Census::new(options.clone());
//! while reader.advance()? {
//!     part.add_given(&options, &reader.document());
//!     census.append(&mut part)?;
//! }
//! let overall = census.finish()?.overall;
//! assert_eq!(overall.languages[0].share, 0.75);
//! assert_eq!(overall.runs.unwrap().switches.total, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod census;
mod classes;
mod effect;
mod groups;
mod month;
mod month_names;
mod notes;
mod options;
mod packing;
mod part;
mod record;
mod resample;
mod results;
mod runs;
mod sheet;
mod slots;
mod spellings;
mod study;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod topics;

pub use census::Census;
pub(crate) use notes::INSERTION;
pub use options::{By, Error, Options, Topics};
pub use part::Part;
pub use results::{
    Breakdown, Effect, Figures, Group, Interval, MEASURES, Measure, Measures, Positions, RunLength, Runs,
    Share, Stats, Switches, Test, Tokens, Unit,
};
