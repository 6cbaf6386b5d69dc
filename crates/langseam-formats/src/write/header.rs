//! The columns of a table, which must all be known before its first row.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::tokens::given_name;
use crate::limits::MAX_COLUMNS;
use crate::{Document, visible};

/// What every row has, after its document's id and metadata.
const OUR_COLUMNS: [&str; 8] = ["position", "start", "end", "form", "label", "kind", "confidence", "split"];

/// Up to so many metadata keys get a column each. JSON records may all have keys of their own, and a column for
/// each would make the table grow as the square of the input.
const FEW_KEYS: usize = 250;
/// Among more, a key gets a column if one in so many documents has it, up to so many columns.
const COMMON_ONE_IN: u64 = 10;
const MAX_KEY_COLUMNS: usize = 1000;
/// These get one however rare they are.
const MAIN_KEYS: [&str; 2] = ["speaker", "date"];

/// The metadata keys and token columns of the documents that one table will hold, in order of appearance.
#[derive(Clone, Debug, Default)]
pub struct Header {
    keys: Names,
    pub(super) given: Names,
    last_given: Arc<[String]>,
    documents: u64,
}

impl Header {
    /// Makes room for what a document or piece has.
    pub fn add(&mut self, document: &Document<'_>) {
        self.documents += u64::from(document.piece.first);
        let entries = document.metadata.iter().filter_map(|metadata| metadata.entry());
        entries.filter(|_| !document.id.is_empty()).for_each(|(key, _)| self.keys.add(key, 1));
        if let Some(columns) = document.columns.filter(|columns| *columns.names != self.last_given) {
            columns.names.iter().for_each(|name| self.given.add(name, 1));
            self.last_given = columns.names.clone();
        }
    }

    /// Makes room for the columns of another table.
    pub fn merge(&mut self, other: &Self) {
        self.documents += other.documents;
        other.keys.list.iter().for_each(|(key, count)| self.keys.add(key, *count));
        other.given.list.iter().for_each(|(name, count)| self.given.add(name, *count));
    }

    /// The metadata keys that get a column each, and whether there are others, which share one.
    pub(super) fn key_columns(&self) -> (Names, bool) {
        let (mut columns, few) = (Names::default(), self.keys.list.len() <= FEW_KEYS);
        for (key, count) in &self.keys.list {
            let is_common = count * COMMON_ONE_IN >= self.documents && columns.list.len() < MAX_KEY_COLUMNS;
            if few || is_common || MAIN_KEYS.contains(&key.as_str()) {
                columns.add(key, *count);
            }
        }
        let has_others = columns.list.len() < self.keys.list.len();
        (columns, has_others)
    }

    /// The header row. A name of the input's gives way to one that is taken.
    pub(super) fn names(&self) -> Vec<String> {
        let mut taken: HashSet<_> = OUR_COLUMNS.into_iter().chain(["doc"]).map(str::to_owned).collect();
        let mut free = |name: &str, prefix: &str| {
            let mut name = visible(name).into_owned();
            while !taken.insert(name.to_lowercase()) {
                name.insert_str(0, prefix);
            }
            name
        };
        let given: Vec<_> =
            self.given.list.iter().map(|(name, _)| free(&given_name(name), "given_")).collect();
        let (keys, has_others) = self.key_columns();
        let keys =
            keys.list.iter().map(|(key, _)| key.as_str()).chain(has_others.then_some("other_metadata"));
        let keys = keys.map(|key| free(key, "doc_"));
        ["doc".to_owned()]
            .into_iter()
            .chain(keys)
            .chain(OUR_COLUMNS.map(str::to_owned))
            .chain(given)
            .collect()
    }
}

/// Distinct names in order of appearance, each with its count.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    pub list: Vec<(String, u64)>,
    places: HashMap<String, usize>,
}

impl Names {
    /// No table has room for more than [`MAX_COLUMNS`], so no more are kept.
    fn add(&mut self, name: &str, count: u64) {
        match self.place(name) {
            Some(place) => self.list[place].1 += count,
            None if self.list.len() < MAX_COLUMNS || MAIN_KEYS.contains(&name) => {
                self.places.insert(name.to_owned(), self.list.len());
                self.list.push((name.to_owned(), count));
            }
            None => {}
        }
    }

    pub fn place(&self, name: &str) -> Option<usize> {
        // For the usual handful, a search is faster than hashing.
        if self.list.len() <= 16 {
            return self.list.iter().position(|(known, _)| known == name);
        }
        self.places.get(name).copied()
    }
}
