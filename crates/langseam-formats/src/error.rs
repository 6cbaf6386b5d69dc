//! What can go wrong in reading. The caller knows the input's name and adds it.

use langseam_core::{Message, message};

/// An error in reading one input.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The input is not of its format, and reading cannot go on.
    #[error("line {line}: {problem}")]
    Invalid {
        /// Where, counting from 1.
        line: u64,
        /// The cause and the remedy.
        problem: Message,
    },
    /// One item, such as a mail message, is broken and was left out. Reading may go on.
    #[error("line {line}: {problem}")]
    Skipped {
        /// Where the item starts, counting from 1.
        line: u64,
        /// Which item it is, and the cause.
        problem: Message,
    },
}

impl From<&Error> for Message {
    fn from(error: &Error) -> Self {
        match error {
            Error::Io(error) => error.into(),
            Error::Invalid { line, problem } | Error::Skipped { line, problem } => {
                message![format!("line {line}: "), problem.clone()]
            }
        }
    }
}
