//! Values looked up by a string, kept in order so that a model's bytes are always the same.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use hashbrown::{DefaultHashBuilder, HashTable};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Glossary<T> {
    pub(super) entries: Vec<(Box<str>, T)>,
    #[serde(skip)]
    index: OnceLock<(HashTable<u32>, DefaultHashBuilder)>,
}

impl<T> Glossary<T> {
    pub(super) fn new(entries: impl IntoIterator<Item = (impl Into<Box<str>>, T)>) -> Self {
        let entries = entries.into_iter().map(|(key, value)| (key.into(), value)).collect();
        Self { entries, index: OnceLock::new() }
    }

    /// The place of a key's entry.
    pub(super) fn find(&self, key: &str) -> Option<usize> {
        let key_at = |&at: &u32| &*self.entries[at as usize].0;
        let (table, hasher) = self.index.get_or_init(|| {
            let mut table = HashTable::with_capacity(self.entries.len());
            let hasher = DefaultHashBuilder::default();
            let hash = |at: &u32| hasher.hash_one(key_at(at));
            for at in 0..self.entries.len() as u32 {
                table.entry(hash(&at), |other| key_at(other) == key_at(&at), hash).or_insert(at);
            }
            (table, hasher)
        });
        table.find(hasher.hash_one(key), |at| key_at(at) == key).map(|&at| at as usize)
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
