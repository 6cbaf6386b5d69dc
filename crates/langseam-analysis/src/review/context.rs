//! The text beside a word: what a row shows of it, and whether a row still fits it.
//!
//! Only letters are compared, since spreadsheets rewrite numbers, quotes and spaces.

use crate::fold::folded;

/// The most bytes that a row shows on each side.
const SHOWN_BYTES: usize = 240;

/// How many more bytes of text are looked at than a cell could hold, for what its masks hide.
const MASKED_BYTES: usize = 2048;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Before,
    After,
}

impl Side {
    /// As much of `text` as lies within `bytes` of the word.
    fn near(self, text: &str, bytes: usize) -> &str {
        match self {
            Self::Before => &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..],
            Self::After => &text[..text.floor_char_boundary(bytes)],
        }
    }

    /// Enough of `text` for it to be shown as the whole would be.
    pub fn kept(self, text: &str) -> &str {
        self.near(text, SHOWN_BYTES + char::MAX.len_utf8())
    }

    /// `text` on one line, and cut short if need be.
    pub fn shown(self, text: &str) -> String {
        let mut near = self.near(text, SHOWN_BYTES);
        // A cut could part a letter from its accent, and so make another letter of it.
        if near.len() < text.len() && self == Self::After {
            near = near.trim_end_matches(|c: char| !c.is_whitespace());
        }
        let parts = near.split(|c: char| c.is_whitespace() || c.is_control()).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(" ")
    }

    /// Whether `cell` shows what stands next to the word in `text`, which `goes_on` if it is only a piece.
    pub fn fits(self, cell: &str, text: &str, goes_on: bool) -> bool {
        let outwards = |text: &str| match self {
            Self::Before => letters(text).chars().rev().collect(),
            Self::After => letters(text),
        };
        let near = self.near(text, 4 * cell.len() + MASKED_BYTES);
        let (goes_on, near) = (goes_on && near.len() == text.len(), outwards(near));
        let mut parts = unmasked(cell);
        if self == Self::Before {
            parts.reverse();
        }
        let mut rest = near.as_str();
        for (index, part) in parts.into_iter().map(outwards).enumerate() {
            let found = if index == 0 { rest.starts_with(&part).then_some(0) } else { rest.find(&part) };
            match found {
                Some(at) => rest = &rest[at + part.len()..],
                None => return goes_on && (index > 0 || part.starts_with(rest)),
            }
        }
        true
    }
}

/// The parts of a cell between its masks, which are `…` and anything in square brackets.
pub(super) fn unmasked(mut cell: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    while let Some((before, rest)) = cell.split_once('[')
        && let Some((_, after)) = rest.split_once(']')
    {
        parts.extend(before.split('…'));
        cell = after;
    }
    parts.extend(cell.split('…'));
    parts
}

fn letters(text: &str) -> String {
    folded(text).filter(|c| c.is_alphabetic()).collect()
}

/// What a word is known by: its letters and digits.
pub(super) fn form(word: &str) -> String {
    folded(word).filter(|c| c.is_alphanumeric()).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn letters_must_match_next_to_the_word_and_masks_stand_for_any() {
        let text = "Schreib an ana@example.org, 0176 1234 über";
        for cell in ["", "ÜBER", "u\u{308}ber", "an [address], [number] über", "…org, 1761234 über", "an …"]
        {
            assert!(Side::Before.fits(cell, text, false), "{cell}");
        }
        for cell in ["Schreib", "an über", "bei [address] über", "Bitte schreib an [address] über"] {
            assert!(!Side::Before.fits(cell, text, false), "{cell}");
        }
        assert!(Side::After.fits("schreib an [address]", text, false));
        assert!(!Side::After.fits("an [address]", text, false));
    }

    #[test]
    fn a_cell_may_reach_into_the_next_piece() {
        assert!(Side::After.fits("one two", "one\n", true));
        assert!(!Side::After.fits("one two", "one\n", false));
        assert!(!Side::After.fits("eins two", "one\n", true));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn what_is_shown_fits(text in "(ab|e\u{301}|Я|İ|中|[\\[\\]… \n\u{9b}1]){0,200}") {
            for side in [Side::Before, Side::After] {
                prop_assert!(side.fits(&side.shown(&text), &text, false));
            }
        }
    }
}
