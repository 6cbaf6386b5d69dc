//! A row of numbers for each word of a vocabulary.

use std::sync::OnceLock;

use crate::interner::{Interner, Key, UNSEEN};
use crate::lanes::prefetch;
use crate::matrix::Matrix;

/// Words with a row each: their emissions, or in a few uses another value.
#[derive(Clone, Debug)]
pub(crate) struct EmissionTable {
    /// The keys, each followed by a line feed.
    pub(crate) keys: String,
    pub(crate) emissions: Matrix,
    pub(crate) index: OnceLock<Interner>,
}

impl EmissionTable {
    pub(crate) fn new(keys: &[impl AsRef<str>], emissions: Matrix) -> Self {
        Self {
            keys: keys.iter().flat_map(|key| [key.as_ref(), "\n"]).collect(),
            emissions,
            index: OnceLock::new(),
        }
    }

    pub(crate) fn none(classes: usize) -> Self {
        Self::new(&[""; 0], Matrix::filled(0, classes, 0.0))
    }

    pub(crate) fn len(&self) -> usize {
        self.emissions.len()
    }

    pub(crate) fn get(&self, key: &str) -> Option<&[f32]> {
        self.index().number_of(key).map(|row| &self.emissions[row])
    }

    /// The same for at most `N` keys, looked up together.
    pub(super) fn get_all<const N: usize>(&self, keys: &[String]) -> [Option<&[f32]>; N] {
        let (index, mut sought, mut rows) = (self.index(), [Key::FREE; N], [UNSEEN; N]);
        sought.iter_mut().zip(keys).for_each(|(sought, key)| *sought = index.keying.of(key));
        index.get_all(&sought[..keys.len()], &mut rows);
        let (cells, columns) = (self.emissions.cells(), self.emissions.columns());
        rows.map(|row| cells.get(row as usize * columns..)?.get(..columns).inspect(|row| prefetch(row, 0)))
    }

    /// Each key with its row.
    pub(crate) fn rows_mut(&mut self) -> impl Iterator<Item = (&str, &mut [f32])> {
        self.keys.split_terminator('\n').zip(self.emissions.rows_mut())
    }

    fn index(&self) -> &Interner {
        self.index.get_or_init(|| Interner::of(self.len(), self.keys.split_terminator('\n')))
    }

    /// Replaces these words' rows, and adds those that it lacks.
    pub(super) fn set(&mut self, mut words: std::collections::BTreeMap<String, Vec<f32>>) {
        for (key, row) in self.rows_mut() {
            words.remove(key).into_iter().for_each(|emissions| row.copy_from_slice(&emissions));
        }
        for (key, emissions) in words {
            self.keys.extend([&key, "\n"]);
            self.emissions.push(&emissions);
        }
        self.index.take();
    }

    pub(super) fn validate(&self, classes: usize) -> bool {
        let rows = memchr::memchr_iter(b'\n', self.keys.as_bytes()).count();
        (self.keys.is_empty() || self.keys.ends_with('\n')) && self.emissions.validate(rows, classes)
    }
}
