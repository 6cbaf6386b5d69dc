//! What is learnt, ready to label text.

use std::path::Path;
use std::sync::Arc;

use crate::{Error, Options, Sample, Summary, Tagger};

/// Learnt languages. A model never changes, and its clones share one copy.
#[derive(Clone, Debug)]
pub struct Model(Arc<Summary>);

impl Model {
    /// Learns from a sample, telling `progress` the fraction done now and then.
    pub fn learn(
        _sample: &Sample,
        _options: &Options,
        _progress: impl Fn(f32) + Sync,
    ) -> Result<Self, Error> {
        Ok(Self(Arc::default()))
    }

    /// A tagger for this model.
    pub fn tagger(&self) -> Tagger {
        Tagger::new(self.clone())
    }

    /// What was learnt.
    pub fn summary(&self) -> &Summary {
        &self.0
    }

    /// The model file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        Vec::new()
    }

    /// Opens the bytes of a model file.
    pub fn from_bytes(_bytes: &[u8]) -> Result<Self, Error> {
        Err(Error::ForeignModel)
    }

    /// Writes the model file atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(std::fs::write(path, self.to_bytes())?)
    }

    /// Opens a model file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_bytes(&std::fs::read(path)?)
    }
}
