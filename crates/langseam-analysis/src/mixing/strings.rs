//! Numbers for strings.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

/// The number of the empty string, which stands for no value.
pub(super) const NONE: u32 = 0;

/// Distinct strings, numbered from 1 in the order of their first sight.
#[derive(Default)]
pub(super) struct Strings {
    text: String,
    ends: Vec<usize>,
    table: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Strings {
    #[inline]
    pub fn add(&mut self, string: &str) -> u32 {
        if string.is_empty() {
            return NONE;
        }
        let Self { text, ends, table, hasher } = self;
        let hash = hasher.hash_one(string);
        if let Some(&number) = table.find(hash, |&number| slice(text, ends, number) == string) {
            return number;
        }
        text.push_str(string);
        ends.push(text.len());
        let number = ends.len() as u32;
        table.insert_unique(hash, number, |&number| hasher.hash_one(slice(text, ends, number)));
        number
    }

    pub fn get(&self, number: u32) -> &str {
        slice(&self.text, &self.ends, number)
    }

    /// All of them by number, the empty one first.
    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len() as u32).map(|number| self.get(number))
    }

    /// One more than the highest number.
    pub fn len(&self) -> usize {
        self.ends.len() + 1
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
        self.table.clear();
    }
}

#[inline]
fn slice<'a>(text: &'a str, ends: &[usize], number: u32) -> &'a str {
    let end = |back: usize| (number as usize).checked_sub(back).map_or(0, |at| ends[at]);
    &text[end(2)..end(1)]
}
