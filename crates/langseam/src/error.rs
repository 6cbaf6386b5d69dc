//! Why a job failed.

use std::path::Path;
use std::{fmt, io};

use langseam_core::{Error, Message, Setting, message};

pub(crate) type Result<T, E = JobError> = std::result::Result<T, E>;

/// Whose fault a [`JobError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The settings are out of range, contradict each other or do not suit the input.
    Usage,
    /// A file, a text or a model cannot be used.
    Input,
    /// The system refused to read or write.
    Io(io::ErrorKind),
}

/// A failure with its cause and remedy. Its [`Message`] names the file and line where there is one.
#[derive(Debug)]
pub struct JobError {
    kind: ErrorKind,
    message: Message,
    os_error: Option<i32>,
}

impl JobError {
    /// An error of the kind [`ErrorKind::Usage`].
    pub fn usage(message: impl Into<Message>) -> Self {
        Self { kind: ErrorKind::Usage, message: message.into(), os_error: None }
    }

    /// An error of the kind [`ErrorKind::Input`].
    pub fn input(message: impl Into<Message>) -> Self {
        Self { kind: ErrorKind::Input, ..Self::usage(message) }
    }

    /// The same error, told of a file or a step: `subject: cause`.
    pub fn about(self, subject: impl fmt::Display) -> Self {
        Self { message: message![format!("{subject}: "), self.message], ..self }
    }

    /// The same for the file at `path`, or `-` for standard input. Advice to name an encoding is for that file alone.
    pub fn about_file(self, path: &Path) -> Self {
        if path == "-" {
            return self.about("standard input");
        }
        let message = self.message.with_suffix(Setting::Encoding, &format!("={}", path.display()));
        Self { message, ..self }.about(path.display())
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause and the remedy, for a front end to word.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// The system's number for it, if the system refused.
    pub fn raw_os_error(&self) -> Option<i32> {
        self.os_error
    }
}

impl fmt::Display for JobError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for JobError {}

impl From<io::Error> for JobError {
    fn from(error: io::Error) -> Self {
        Self { kind: ErrorKind::Io(error.kind()), message: (&error).into(), os_error: error.raw_os_error() }
    }
}

impl From<Error> for JobError {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) => error.into(),
            Error::Options(problem) => Self::usage(problem),
            error => Self::input(error.to_string()),
        }
    }
}

impl From<langseam_formats::Error> for JobError {
    fn from(error: langseam_formats::Error) -> Self {
        match error {
            langseam_formats::Error::Io(error) => error.into(),
            error => Self::input(&error),
        }
    }
}

impl From<langseam_analysis::mixing::Error> for JobError {
    fn from(error: langseam_analysis::mixing::Error) -> Self {
        use langseam_analysis::mixing::Error::{Breakdown, Io};
        let problem = error.to_string();
        match error {
            Breakdown(problem) => Self::usage(problem),
            Io(cause) => Self::from(cause).about(problem),
            _ => Self::input(problem),
        }
    }
}

/// Adds [`JobError::about`] to any result whose error converts.
pub(crate) trait About<T> {
    fn about(self, subject: impl fmt::Display) -> Result<T>;
}

impl<T, E: Into<JobError>> About<T> for Result<T, E> {
    fn about(self, subject: impl fmt::Display) -> Result<T> {
        self.map_err(|error| error.into().about(subject))
    }
}

/// Returns a usage error, joined from parts as by [`message!`].
macro_rules! misuse {
    ($($part:expr),+ $(,)?) => {
        return Err($crate::JobError::usage(langseam_core::message![$($part),+]))
    };
}
pub(crate) use misuse;
