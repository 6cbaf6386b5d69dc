//! Each language's prefixes and suffixes: what turns its words into other words.

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::Word;
use super::glossary::Glossary;
use super::letters::Scores;
use super::survey::Survey;

/// In characters. Shorter stems are words by chance too often; the longer affixes are chains of them.
const SHORTEST_STEM: usize = 3;
const LONGEST_PREFIX: usize = 5;
const LONGEST_SUFFIX: usize = 8;

/// An affix of a language has been seen on so many of its stems. One may be chance.
pub(super) const FEWEST_STEMS: f32 = 1.5;

/// A longer word is not taken apart.
const MOST_BYTES: usize = 80;

/// One way to take a word apart.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut<'a> {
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

/// The ways to take a word apart that give an affix of one of these lengths.
#[inline]
pub(super) fn cuts(key: &str, lengths: Lengths) -> impl Iterator<Item = Cut<'_>> {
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
fn cut(key: &str, prefix: bool, length: usize) -> Option<Cut<'_>> {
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
    fits.then_some(Cut { stem, affix, prefix, marked, at })
}

/// The lengths of some suffixes by their last byte, and of some prefixes by their first. Most words are spared
/// most cuts by it.
#[derive(Debug)]
pub(super) struct Sieve(Box<[Lengths; 256]>);

impl Sieve {
    pub(super) fn new(affixes: &[Glossary<Affix>; 2]) -> Self {
        let mut lengths = Box::new([[0; 2]; 256]);
        for (side, affixes) in affixes.iter().enumerate() {
            for (affix, _) in &affixes.entries {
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

/// For each language: how many of its words take an affix in its own surroundings, and how many begin or end so.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Affix {
    pub(super) stems: Scores,
    pub(super) words: Scores,
}

/// The suffixes and the prefixes.
pub(super) fn learn(survey: &Survey<'_>, words: &Glossary<Word>) -> [Glossary<Affix>; 2] {
    let mut found: [HashMap<&str, Affix>; 2] = Default::default();
    for (number, key) in survey.corpus.keys.iter().enumerate() {
        let beside = &survey.beside[number];
        let all: f32 = beside.iter().sum();
        for cut in cuts(key, ANY_LENGTH) {
            let Some(stem) = words.find(cut.stem) else { continue };
            let affix = found[usize::from(cut.prefix)].entry(cut.affix).or_default();
            for language in 0..survey.count {
                // A mixed word may have been labelled as its stem, but its neighbours go with its affix.
                let at_home = (beside[language] + 0.5 * survey.shares[number][language]) / (all + 0.5);
                affix.stems[language] += survey.shares[stem][language] * at_home;
            }
        }
    }
    let attested = |affix: &Affix| affix.stems.iter().any(|&stems| stems >= FEWEST_STEMS);
    found.iter_mut().for_each(|found| found.retain(|_, affix| attested(affix)));
    for (number, key) in survey.corpus.keys.iter().enumerate() {
        for cut in cuts(key, ANY_LENGTH) {
            if let Some(affix) = found[usize::from(cut.prefix)].get_mut(cut.affix) {
                affix.words.iter_mut().zip(&survey.shares[number]).for_each(|(sum, share)| *sum += share);
            }
        }
    }
    found.map(|found| {
        let mut found: Vec<_> = found.into_iter().collect();
        found.sort_unstable_by_key(|entry| entry.0);
        Glossary::new(found)
    })
}
