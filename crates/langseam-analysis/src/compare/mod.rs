//! The slides' experiments: every method, order and start on one split of a labelled corpus.

mod comparison;
mod figures;
mod gold;
mod interval;
mod plan;
mod split;
mod table;
#[cfg(test)]
mod tests;
mod trial;

pub use comparison::Comparison;
pub use gold::Gold;
pub use plan::{CompareError, Plan};
pub use trial::{Approach, Run};
