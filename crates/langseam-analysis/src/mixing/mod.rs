//! How a corpus mixes its languages: shares, switches and measures, with intervals and tests.
//!
//! Any thread adds labelled documents to a [`StatsBatch`]. A [`StatsAccumulator`] takes the batches in order,
//! and ends in [`Stats`].
//!
//! ```
//! use langseam_analysis::mixing::{Options, StatsAccumulator, StatsBatch};
//! use langseam_formats::{ReadOptions, open};
//!
//! let tokens = "wchera\tbg\nMensa\tde\nbjah\tbg\ntam\tbg\n";
//! let mut reader = open(Box::new(tokens.as_bytes()), "a.tokens".as_ref(), &ReadOptions::default())?;
//! let (options, mut batch) = (Options::default(), StatsBatch::default());
//! let mut accumulator = StatsAccumulator::new(options.clone());
//! while reader.advance()? {
//!     batch.add_given(&options, &reader.document());
//!     accumulator.append(&mut batch)?;
//! }
//! let overall = accumulator.finish()?.overall;
//! assert_eq!(overall.languages[0].share, 0.75);
//! assert_eq!(overall.runs.unwrap().switches.total, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accumulator;
mod aggregate;
mod batch;
mod classes;
mod effect;
mod groups;
mod measures;
mod month;
mod month_names;
mod notes;
mod options;
mod packing;
mod resample;
mod results;
mod runs;
mod sheet;
mod slots;
mod spellings;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod topics;

pub use accumulator::StatsAccumulator;
pub use batch::StatsBatch;
pub(crate) use notes::INSERTION;
pub use options::{By, Error, Options, Topics};
pub(crate) use results::MEASURES;
pub use results::{
    Breakdown, Effect, Figures, Group, Interval, Measures, Positions, RunLength, Runs, Share, Stats,
    Switches, Test, Tokens, Unit,
};
