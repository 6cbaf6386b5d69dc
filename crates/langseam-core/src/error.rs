//! What can go wrong in learning, or in opening a model.

/// An error of this library. Each message names the cause and, where there is one, the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options are out of range or contradict each other.
    #[error("{0}")]
    Options(String),
    /// The bytes are some other kind of file.
    #[error("this is not a langseam model; make one with `langseam train`")]
    ForeignModel,
    /// The file ends before the model does.
    #[error("the model is truncated: it ends after {found} bytes; copy or train it again")]
    TruncatedModel {
        /// How many bytes there are.
        found: usize,
    },
    /// The file has the right length but not the right content.
    #[error("the model is damaged: {0}; copy or train it again")]
    DamagedModel(&'static str),
    /// A later release wrote the file.
    #[error("the model has format {found}, newer than this release's {known}; upgrade langseam")]
    NewerModel {
        /// The file's format version.
        found: u32,
        /// The newest version that this release reads.
        known: u32,
    },
    /// Reading or writing the model failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
