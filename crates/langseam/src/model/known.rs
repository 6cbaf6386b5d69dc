//! A row of numbers for each word of a vocabulary.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::lanes::prefetch;
use crate::memo::Memo;
use crate::table::Table;

/// The words of the corpus, each with its emissions.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Known {
    /// The keys, each followed by a line feed.
    keys: String,
    emissions: Table,
    #[serde(skip)]
    index: OnceLock<Memo>,
}

impl Known {
    pub(crate) fn new(keys: &[impl AsRef<str>], emissions: Table) -> Self {
        Self {
            keys: keys.iter().flat_map(|key| [key.as_ref(), "\n"]).collect(),
            emissions,
            index: OnceLock::new(),
        }
    }

    pub(crate) fn none(classes: usize) -> Self {
        Self::new(&[""; 0], Table::filled(0, classes, 0.0))
    }

    pub(super) fn len(&self) -> usize {
        self.emissions.len()
    }

    pub(super) fn get(&self, key: &str) -> Option<&[f32]> {
        let row = self.index().number_of(key)?;
        prefetch(self.emissions.cells(), row * self.emissions.columns());
        Some(&self.emissions[row])
    }

    /// Prepares for a key that will be asked for soon.
    pub(super) fn expect(&self, key: &str) {
        self.index().expect(self.index().key(key));
    }

    fn index(&self) -> &Memo {
        self.index.get_or_init(|| Memo::of(self.len(), self.keys.split_terminator('\n')))
    }

    /// Replaces these words' rows, and adds those that it lacks.
    pub(super) fn set(&mut self, mut words: std::collections::BTreeMap<String, Vec<f32>>) {
        for (key, row) in self.keys.split_terminator('\n').zip(self.emissions.rows_mut()) {
            words.remove(key).into_iter().for_each(|emissions| row.copy_from_slice(&emissions));
        }
        for (key, emissions) in words {
            self.keys.extend([&key, "\n"]);
            self.emissions.push(&emissions);
        }
        self.index.take();
    }

    pub(super) fn is_sound(&self, classes: usize) -> bool {
        let rows = memchr::memchr_iter(b'\n', self.keys.as_bytes()).count();
        (self.keys.is_empty() || self.keys.ends_with('\n')) && self.emissions.is_sound(rows, classes)
    }
}
