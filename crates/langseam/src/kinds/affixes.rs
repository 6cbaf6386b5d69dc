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

pub(super) fn cuts(key: &str) -> impl Iterator<Item = Cut<'_>> {
    const MARKS: [char; 2] = ['\'', '-'];
    let key = if key.len() > MOST_BYTES { "" } else { key };
    let length = key.chars().count();
    key.char_indices().enumerate().skip(1).flat_map(move |(before, (at, next))| {
        let marked = MARKS.contains(&next);
        let (head, tail) = (&key[..at], &key[at + usize::from(marked)..]);
        let after = length - before - usize::from(marked);
        let whole = after > 0 && !head.ends_with(MARKS);
        let shortest = SHORTEST_STEM - usize::from(marked);
        let suffixed = (whole && before >= shortest && after <= LONGEST_SUFFIX).then_some(Cut {
            stem: head,
            affix: tail,
            prefix: false,
            marked,
            at,
        });
        let prefixed = (whole && after >= shortest && before <= LONGEST_PREFIX).then_some(Cut {
            stem: tail,
            affix: head,
            prefix: true,
            marked,
            at,
        });
        suffixed.into_iter().chain(prefixed)
    })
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
        for cut in cuts(key) {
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
        for cut in cuts(key) {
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
