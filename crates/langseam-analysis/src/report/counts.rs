//! The commonest words of a sort, in bounded memory.

use std::cmp::Reverse;

use hashbrown::HashMap;

/// With more distinct words than this the rarer half is forgotten, so that counts may come out too low.
const MOST_WORDS: usize = 200_000;

#[derive(Default)]
pub(super) struct WordCounts {
    /// By language and word in small letters.
    entries: HashMap<(Option<u16>, String), Entry>,
    /// Whether words were forgotten.
    pub pruned: bool,
    pub total: u64,
}

pub(super) struct Entry {
    pub language: Option<u16>,
    /// In small letters if it is ever written so, and otherwise as it first came.
    pub form: String,
    pub split: Option<usize>,
    pub count: u64,
}

impl WordCounts {
    pub fn add(&mut self, language: Option<u16>, form: &str, split: Option<usize>) {
        let small = form.to_lowercase();
        let is_small = small == form;
        let first = || Entry { language, form: form.into(), split, count: 0 };
        let entry = self.entries.entry((language, small)).or_insert_with(first);
        if is_small && entry.form != form {
            *entry = Entry { count: entry.count, ..first() };
        }
        entry.count += 1;
        self.total += 1;
        if self.entries.len() > MOST_WORDS {
            let mut counts: Vec<_> = self.entries.values().map(|entry| entry.count).collect();
            let median = *counts.select_nth_unstable(MOST_WORDS / 2).1;
            self.entries.retain(|_, entry| entry.count > median);
            self.pruned = true;
        }
    }

    /// By falling count, then alphabetically.
    pub fn ranked(&self) -> Vec<&Entry> {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_unstable_by_key(|&(key, entry)| (Reverse(entry.count), key));
        entries.into_iter().map(|(_, entry)| entry).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_words_outlast_a_flood_of_rare_ones() {
        let mut counts = WordCounts::default();
        for number in 0..MOST_WORDS + 1000 {
            counts.add(None, &number.to_string(), None);
            if number % 1000 == 0 {
                counts.add(None, "Prüfungum", Some(8));
            }
        }
        let ranked = counts.ranked();
        assert!(counts.pruned && ranked.len() < MOST_WORDS / 2);
        assert_eq!((&*ranked[0].form, ranked[0].count, ranked[0].split), ("Prüfungum", 201, Some(8)));
    }
}
