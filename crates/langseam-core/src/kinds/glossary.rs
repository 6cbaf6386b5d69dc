//! Values looked up by a string, kept in order so that a model's bytes are always the same.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::memo::Memo;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Glossary<T> {
    pub(super) entries: Vec<(Box<str>, T)>,
    #[serde(skip)]
    index: OnceLock<Memo>,
}

impl<T> Glossary<T> {
    pub(super) fn new(entries: impl IntoIterator<Item = (impl Into<Box<str>>, T)>) -> Self {
        let entries = entries.into_iter().map(|(key, value)| (key.into(), value)).collect();
        Self { entries, index: OnceLock::new() }
    }

    /// The place of a key's entry.
    pub(super) fn find(&self, key: &str) -> Option<usize> {
        let index = || Memo::of(self.entries.len(), self.entries.iter().map(|(key, _)| &**key));
        self.index.get_or_init(index).number_of(key)
    }

    pub(super) fn get(&self, key: &str) -> Option<&T> {
        self.find(key).map(|at| &self.entries[at].1)
    }
}

impl<T> Default for Glossary<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), index: OnceLock::new() }
    }
}
