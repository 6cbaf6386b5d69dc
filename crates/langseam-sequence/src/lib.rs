//! Segments DNA and proteins: [`find_genes`] in a bacterial or archaeal genome, [`discover`] classes in any
//! sequences, or [`predict`] labels from labelled ones. Results are the same on any number of threads.
//!
//! ```
//! use langseam_sequence::{Format, Sequences, discover};
//!
//! let fasta = format!(">toy\n{}\n{}\n", "ATTAT".repeat(60), "GCCGG".repeat(40));
//! let sequences = Sequences::parse(&fasta)?;
//! let mut bed = Vec::new();
//! discover(&sequences, 2, 0)?.write(Format::Bed, &mut bed)?;
//! assert!(bed.starts_with(b"toy\t0\t300\t1\t"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![allow(clippy::needless_range_loop, reason = "numeric loops index several arrays at once")]

mod annotation;
mod classes;
mod coding;
mod fasta;
mod labels;
mod reference;
mod score;
mod sequences;
mod write;

pub use annotation::Annotation;
pub use classes::{discover, predict};
pub use coding::find_genes;
pub use labels::Labels;
pub use reference::Reference;
pub use score::Scores;
pub use sequences::Sequences;
pub use write::Format;

/// The most classes, discovered or labelled. Time grows with their square.
pub const MAX_CLASSES: usize = 20;

/// What can go wrong. The caller knows the file's name and adds it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A line is not of its format, or does not fit the sequences.
    #[error("line {line}: {problem}")]
    Invalid {
        /// Where, counting from 1.
        line: usize,
        /// The record, the cause and the remedy.
        problem: String,
    },
    /// The input as a whole does not suit the job.
    #[error("{0}")]
    Unsuitable(String),
}

impl Error {
    fn in_record(line: usize, name: &str, problem: impl std::fmt::Display) -> Self {
        Self::Invalid { line, problem: format!("record `{name:.80}`: {problem}") }
    }
}
