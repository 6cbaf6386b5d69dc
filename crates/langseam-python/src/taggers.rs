//! The taggers that a model keeps between calls.

use std::sync::{Mutex, PoisonError};

use langseam::{Model, Tagger};
use pyo3::Python;

/// A model, and taggers that remember the words they have met, which keeps many small calls fast.
pub(crate) struct Taggers {
    pub model: Model,
    /// Locked only under the interpreter's lock, so a fork never finds it held.
    idle: Mutex<Vec<Tagger>>,
}

impl Taggers {
    pub fn new(model: Model) -> Self {
        Self { model, idle: Mutex::default() }
    }

    pub fn lend(&self, _: Python<'_>, count: usize) -> Vec<Tagger> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        (0..count).map(|_| idle.pop().unwrap_or_else(|| self.model.tagger())).collect()
    }

    pub fn take_back(&self, _: Python<'_>, taggers: Vec<Tagger>) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).extend(taggers.into_iter().rev());
    }
}
