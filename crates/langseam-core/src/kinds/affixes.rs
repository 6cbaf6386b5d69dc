//! Each language's prefixes and suffixes: what turns its words into other words.

use hashbrown::HashMap;

use super::TypeEntry;
use super::Vocabulary;
use super::labelled::LabelledCorpus;
use super::ngrams::PerLanguage;
use crate::tuning::kinds::{LONGEST_PREFIX, LONGEST_SUFFIX, MIN_STEMS, SHORTEST_STEM};

/// A longer word is not taken apart.
const MOST_BYTES: usize = 80;

/// One way to divide a word into a stem and an affix.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segmentation<'a> {
    pub(super) stem: &'a str,
    pub(super) affix: &'a str,
    pub(super) prefix: bool,
    /// Whether an apostrophe or a hyphen stands between the two. It belongs to neither.
    pub(super) marked: bool,
    /// Where the second part starts, or the mark.
    pub(super) at: usize,
}

/// A bit for each length in bytes that a suffix may have, and the same for a prefix.
pub(super) type Lengths = [u64; 2];

pub(super) const ANY_LENGTH: Lengths =
    [(1 << (4 * LONGEST_SUFFIX + 1)) - 2, (1 << (4 * LONGEST_PREFIX + 1)) - 2];

/// The segmentations of a word whose affix has one of these lengths.
#[inline]
pub(super) fn cuts(key: &str, lengths: Lengths) -> impl Iterator<Item = Segmentation<'_>> {
    let shorter = if key.len() > MOST_BYTES { 0 } else { (1 << key.len().min(63)) - 1 };
    let mut left = u128::from(lengths[0] & shorter) | u128::from(lengths[1] & shorter) << 64;
    std::iter::from_fn(move || {
        while left != 0 {
            let bit = left.trailing_zeros() as usize;
            left &= left - 1;
            if let Some(cut) = cut(key, bit >= 64, bit % 64) {
                return Some(cut);
            }
        }
        None
    })
}

#[inline]
fn cut(key: &str, prefix: bool, length: usize) -> Option<Segmentation<'_>> {
    let is_mark = |at: usize| matches!(key.as_bytes().get(at), Some(b'\'' | b'-'));
    let at = if prefix { length } else { key.len() - length - usize::from(is_mark(key.len() - length - 1)) };
    let marked = is_mark(at);
    let (head, tail) = (key.get(..at)?, key.get(at + usize::from(marked)..)?);
    let (stem, affix, longest) =
        if prefix { (tail, head, LONGEST_PREFIX) } else { (head, tail, LONGEST_SUFFIX) };
    let fits = affix.len() == length
        && (length <= longest || affix.chars().count() <= longest)
        && stem.chars().nth(SHORTEST_STEM - 1 - usize::from(marked)).is_some()
        && !is_mark(at - 1);
    fits.then_some(Segmentation { stem, affix, prefix, marked, at })
}

/// The lengths of the known suffixes by their last byte, and of the prefixes by their first. It rules out most
/// segmentations without a look-up.
#[derive(Clone, Debug)]
pub(crate) struct LengthFilter(Box<[Lengths; 256]>);

impl LengthFilter {
    pub(super) fn new(affixes: &[Vocabulary<Affix>; 2]) -> Self {
        let mut lengths = Box::new([[0; 2]; 256]);
        for (side, affixes) in affixes.iter().enumerate() {
            for affix in affixes.keys() {
                lengths[outer_bytes(affix)[side]][side] |=
                    1_u64.unbounded_shl(affix.len() as u32) & ANY_LENGTH[side];
            }
        }
        Self(lengths)
    }

    pub(super) fn lengths(&self, key: &str) -> Lengths {
        let [last, first] = outer_bytes(key);
        [self.0[last][0], self.0[first][1]]
    }
}

fn outer_bytes(text: &str) -> [usize; 2] {
    [text.as_bytes().last(), text.as_bytes().first()].map(|byte| byte.copied().unwrap_or(0).into())
}

/// For each language: how many of its stems take this affix in its own context, and how many of its words begin or
/// end with the same letters.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Affix {
    pub(crate) stems: PerLanguage,
    pub(crate) words: PerLanguage,
}

/// The suffixes and the prefixes.
pub(super) fn learn(labelled: &LabelledCorpus<'_>, words: &Vocabulary<TypeEntry>) -> [Vocabulary<Affix>; 2] {
    let mut found: [HashMap<&str, Affix>; 2] = Default::default();
    for (number, key) in labelled.corpus.keys.iter().enumerate() {
        let neighbour_counts = &labelled.neighbour_counts[number];
        let all: f32 = neighbour_counts.iter().sum();
        for cut in cuts(key, ANY_LENGTH) {
            let Some(stem) = words.get_index_of(cut.stem) else { continue };
            let affix = found[usize::from(cut.prefix)].entry(cut.affix).or_default();
            for language in 0..labelled.count {
                // A mixed word may have been labelled as its stem, but its neighbours go with its affix.
                let at_home =
                    (neighbour_counts[language] + 0.5 * labelled.shares[number][language]) / (all + 0.5);
                affix.stems[language] += labelled.shares[stem][language] * at_home;
            }
        }
    }
    let attested = |affix: &Affix| affix.stems.iter().any(|&stems| stems >= MIN_STEMS);
    found.iter_mut().for_each(|found| found.retain(|_, affix| attested(affix)));
    for (number, key) in labelled.corpus.keys.iter().enumerate() {
        for cut in cuts(key, ANY_LENGTH) {
            if let Some(affix) = found[usize::from(cut.prefix)].get_mut(cut.affix) {
                affix.words.iter_mut().zip(&labelled.shares[number]).for_each(|(sum, share)| *sum += share);
            }
        }
    }
    found.map(|found| {
        let mut found: Vocabulary<_> = found.into_iter().map(|(key, affix)| (key.into(), affix)).collect();
        found.sort_unstable_keys();
        found
    })
}
