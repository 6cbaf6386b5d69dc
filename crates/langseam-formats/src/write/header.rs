//! The columns of a table, which must all be known before its first row.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::tokens::given_name;
use crate::Document;
use crate::limits::MAX_COLUMNS;

/// What every row has, after its document's id and metadata.
const OUR_COLUMNS: [&str; 8] = ["position", "start", "end", "form", "label", "kind", "confidence", "split"];

/// The metadata keys and token columns of the documents that one table will hold, in order of appearance.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub(super) keys: Names,
    pub(super) given: Names,
    last_given: Arc<[String]>,
}

impl Header {
    /// Makes room for what a document or piece has.
    pub fn add(&mut self, document: &Document<'_>) {
        let entries = document.metadata.iter().filter_map(|metadata| metadata.entry());
        entries.filter(|_| !document.id.is_empty()).for_each(|(key, _)| self.keys.add(key));
        if let Some(columns) = document.columns.filter(|columns| *columns.names != self.last_given) {
            columns.names.iter().for_each(|name| self.given.add(name));
            self.last_given = columns.names.clone();
        }
    }

    /// Makes room for the columns of another table.
    pub fn merge(&mut self, other: &Self) {
        other.keys.list.iter().for_each(|key| self.keys.add(key));
        other.given.list.iter().for_each(|name| self.given.add(name));
    }

    /// The header row. A name of the input's gives way to one that is taken.
    pub(super) fn names(&self) -> Vec<String> {
        let mut taken: HashSet<_> = OUR_COLUMNS.into_iter().chain(["doc"]).map(str::to_owned).collect();
        let mut free = |mut name: String, prefix: &str| {
            while !taken.insert(name.to_lowercase()) {
                name.insert_str(0, prefix);
            }
            name
        };
        let given: Vec<_> = self.given.list.iter().map(|name| free(given_name(name), "given_")).collect();
        let keys = self.keys.list.iter().map(|key| free(key.clone(), "doc_"));
        ["doc".to_owned()]
            .into_iter()
            .chain(keys)
            .chain(OUR_COLUMNS.map(str::to_owned))
            .chain(given)
            .collect()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    pub list: Vec<String>,
    places: HashMap<String, usize>,
}

impl Names {
    /// A table with too many columns will be refused, so no more need be kept.
    fn add(&mut self, name: &str) {
        if self.place(name).is_none() && self.list.len() < MAX_COLUMNS {
            self.places.insert(name.to_owned(), self.list.len());
            self.list.push(name.to_owned());
        }
    }

    pub fn place(&self, name: &str) -> Option<usize> {
        // The usual handful is searched sooner than hashed.
        if self.list.len() <= 16 {
            return self.list.iter().position(|known| known == name);
        }
        self.places.get(name).copied()
    }
}
