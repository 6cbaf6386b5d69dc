//! A profile's bytes, read in place. docs/profiles.md gives the formats, which saved models depend on.

use std::fmt;

use crate::Script;
use crate::trie::Trie;
use crate::word_list::WordList;

/// Scores are summed as integers, so that they are the same on every processor.
const STEPS_PER_NAT: f32 = 8.0;
/// What a character outside the alphabet costs in format 1, in steps.
const FORMAT_1_UNKNOWN: u8 = 176;

/// Scores words under one profile, of format 1 or 2.
#[derive(Clone, Copy)]
pub struct Scorer<'a> {
    words: WordList<'a>,
    trie: Trie<'a>,
    /// The cost of leaving the word list for the character model.
    escape: u8,
    /// The usual difference between a letter's code point and its place in the alphabet.
    anchor: u32,
    /// The first and last code point of the script's own range.
    range: [u32; 2],
    /// The cost of a character that the alphabet lacks, inside that range and outside it.
    unknown: [u8; 2],
}

impl<'a> Scorer<'a> {
    /// Finds the sections, in constant time. Scoring cannot panic whatever they hold.
    #[inline]
    pub fn open(bytes: &'a [u8]) -> Option<Self> {
        let Some((&[2, escape, inside, outside], mut rest)) = bytes.split_first_chunk() else {
            let (words, trie) = (WordList::default(), Trie::open(bytes)?);
            let (anchor, unknown) = (u32::from('a') - 1, [FORMAT_1_UNKNOWN; 2]);
            return Some(Scorer { words, trie, escape: 0, anchor, range: [0; 2], unknown });
        };
        let [anchor, range @ ..] =
            rest.split_off(..12)?.as_chunks().0.first_chunk::<3>()?.map(u32::from_le_bytes);
        let words = WordList::take(&mut rest)?;
        Some(Scorer { words, trie: Trie::open(rest)?, escape, anchor, range, unknown: [inside, outside] })
    }

    /// Whether the sections are in order and point only at what exists.
    pub fn validate(&self) -> bool {
        self.words.validate() && self.trie.validate()
    }

    /// Whether the profile describes keys in this script.
    #[inline]
    pub fn covers(&self, script: Script) -> bool {
        self.trie.scripts.contains(&script)
    }

    /// The natural log of the probability that a token of running text is this key. It is always finite.
    pub fn log_probability(&self, key: &str) -> f32 {
        let unknown = |symbol: char| {
            let outside = !(self.range[0]..=self.range[1]).contains(&u32::from(symbol));
            -i32::from(self.unknown[usize::from(outside)])
        };
        let spelt = || self.trie.score(key, self.anchor, unknown) - i64::from(self.escape);
        self.words.score(key).unwrap_or_else(spelt) as f32 / STEPS_PER_NAT
    }

    /// Whether the key is among the profile's listed words. Format 1 lists none.
    ///
    /// Words are stored as fingerprints, so about one unlisted key in 65,000 passes for listed.
    pub fn lists(&self, key: &str) -> bool {
        self.words.score(key).is_some()
    }
}

impl fmt::Debug for Scorer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scorer").finish_non_exhaustive()
    }
}
