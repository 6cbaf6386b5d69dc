//! How a corpus mixes its languages.

mod mask;
mod options;
mod results;

pub use mask::{Identity, find_identities, mask};
pub use options::{By, Error, Options, Topics};
pub use results::{
    Breakdown, Effect, Figures, Group, Interval, MEASURES, Measure, Measures, Positions, RunLength, Runs,
    Share, Stats, Switches, Test, Tokens, Unit,
};
