//! The names under which speakers, documents and other metadata are shown.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::text::mask;
use crate::fold::folded;

/// Masks metadata. A speaker whose name must be masked gets a number, the same throughout a corpus.
#[derive(Clone, Default)]
pub(crate) struct Masker {
    shown: bool,
    numbers: HashMap<String, usize>,
    /// An id may end in a number up to this, which is then a line's or a row's and no phone's.
    last_row: u64,
}

impl Masker {
    pub fn shown() -> Self {
        Self { shown: true, ..Self::default() }
    }

    /// Numbers the speakers that need it, in order.
    pub fn hidden<'a>(speakers: impl Iterator<Item = &'a str> + Clone, documents: u64) -> Self {
        let taken: HashSet<usize> =
            speakers.clone().filter_map(|name| name.strip_prefix("Speaker ")?.parse().ok()).collect();
        let free = (1..).filter(|number| !taken.contains(number));
        let numbers = speakers
            .filter(|name| mask(name) != *name)
            .map(|name| folded(name).collect())
            .zip(free)
            .collect();
        Self { shown: false, numbers, last_row: documents.saturating_mul(10) }
    }

    /// A speaker or any other metadata value: `Speaker N` for a speaker that is or holds an address, a phone
    /// number or a link, and otherwise as [`Self::text`].
    pub fn value<'a>(&self, value: &'a str) -> Cow<'a, str> {
        let number = (!self.numbers.is_empty()).then(|| self.numbers.get(&folded(value).collect::<String>()));
        number.flatten().map_or_else(|| self.text(value), |number| format!("Speaker {number}").into())
    }

    /// A document's id.
    pub fn document<'a>(&self, id: &'a str) -> Cow<'a, str> {
        let (file, row) = id.split_at(id.rfind(':').map_or(0, |at| at + 1));
        if !row.starts_with(['0', '+']) && row.parse().is_ok_and(|row: u64| row <= self.last_row) {
            (self.text(file).into_owned() + row).into()
        } else {
            self.value(id)
        }
    }

    /// Any text, [masked](mask) unless identities are shown.
    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.shown { text.into() } else { mask(text) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speakers_get_free_numbers_and_rows_keep_theirs() {
        let speakers = ["Ana", "Ivo <ivo@example.org>", "Speaker 2", "+1 305 555 0142"];
        let masker = Masker::hidden(speakers.into_iter(), 2_000_000);
        assert_eq!(speakers.map(|name| masker.value(name)), ["Ana", "Speaker 1", "Speaker 2", "Speaker 3"]);
        assert_eq!(
            ["1999999", "Chat +1 305 555 0142.txt:1999999", "3055550142"].map(|id| masker.document(id)),
            ["1999999", "Chat [phone].txt:1999999", "[phone]"]
        );
        assert_eq!(masker.value("IVO <Ivo@example.org>"), "Speaker 1");
        assert_eq!(Masker::shown().value(speakers[1]), speakers[1]);
    }
}
