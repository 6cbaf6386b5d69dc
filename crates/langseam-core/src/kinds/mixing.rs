//! Whether a word is a stem of one language with an affix of another.
//!
//! Each word of the corpus is judged twice. The first time finds how often each affix goes on each other
//! language's stems; the second hears that too, so an affix that seldom does needs far better evidence.

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::Word;
use super::affixes;
use super::glossary::Glossary;
use super::letters::Letters;
use super::morphology::{Candidate, Morphology, Reading};
use super::renumber::Renumbering;
use super::survey::Survey;
use super::usage::Usage;
use crate::lanes::{exp, ln};
use crate::text::Case;
use crate::{MAX_LANGUAGES, table};

/// The weight, the second time, of the logarithm of the affix's mixed words for each of its own stems.
const PRODUCTIVITY: f32 = 1.19;

/// A word is mixed above this probability. Higher is more precise, and finds fewer.
const THRESHOLD: f32 = 0.35;

/// Every affix is credited with so many mixed words, so that the first is possible.
const BENEFIT: f32 = 0.1;

/// New words are tried only with affixes that had a mixed word, and this many for each of their own stems. Fewer
/// would cost time for little.
const PRODUCTIVE: f32 = 0.05;

/// A mixed word.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Mixture {
    /// The languages of its parts.
    pub(crate) stem: u8,
    pub(crate) affix: u8,
    /// Where they meet, in bytes.
    pub(crate) split: u16,
    /// The probability that it is mixed.
    pub(crate) chance: f32,
}

/// What is needed to judge a word.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Mixing {
    morphology: Morphology,
    /// For each of its suffixes and prefixes, the pairs of languages that it has joined, and in how many words.
    joined: [Vec<Vec<Joined>>; 2],
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Joined {
    languages: [u8; 2],
    words: f32,
}

/// What is needed to judge new words, and for each type whether it is mixed.
pub(super) fn learn(
    survey: &Survey<'_>,
    words: &Glossary<Word>,
    nouns: &[bool],
    usages: &[Usage],
) -> (Option<Mixing>, Vec<Option<Mixture>>) {
    let keys = &survey.corpus.keys;
    if survey.count < 2 {
        return (None, vec![None; keys.len()]);
    }
    let mut mixing = Mixing {
        morphology: Morphology {
            letters: Letters::learn(keys, &survey.shares),
            sizes: survey.shares.weighted_sum(std::iter::repeat(1.0)).iter().map(|size| size + 1.0).collect(),
            affixes: affixes::learn(survey, words),
            sieve: Default::default(),
        },
        joined: Default::default(),
    };
    let read = |number: usize| {
        let (own, beside) = (&survey.shares[number], &survey.beside[number]);
        let word = Candidate { key: &keys[number], own, beside, capitalised: usages[number].capitalised() };
        mixing.morphology.readings(&word, words, nouns, |_, _, _| true)
    };
    let readings: Vec<_> = (0..keys.len()).map(read).collect();
    let firsts: Vec<_> =
        readings.iter().map(|all| chances(all.iter().map(|reading| reading.odds[0]))).collect();
    let mut joined = HashMap::<_, f32>::new();
    let name = |reading: &Reading| (reading.prefix, reading.affix, reading.languages);
    for (reading, chance) in readings.iter().flatten().zip(firsts.iter().flatten()) {
        *joined.entry(name(reading)).or_default() += chance;
    }
    let others = |readings: &[Reading], firsts: &[f32]| {
        mixing.choose(readings, |at| (joined[&name(&readings[at])] - firsts[at]).max(0.0))
    };
    let mixtures = readings.iter().zip(&firsts).map(|(readings, firsts)| others(readings, firsts)).collect();

    let mut productive: Vec<_> = joined.into_iter().collect();
    productive.retain(|&((prefix, affix, languages), words)| {
        words >= (PRODUCTIVE * mixing.stems(prefix, affix, languages)).max(1.0)
    });
    productive.sort_unstable_by_key(|&(name, _)| name);
    let mut kept: [Vec<_>; 2] = Default::default();
    for pairs in productive.chunk_by(|(a, _), (b, _)| (a.0, a.1) == (b.0, b.1)) {
        let (side, affix) = (usize::from(pairs[0].0.0), pairs[0].0.1);
        kept[side].push(mixing.morphology.affixes[side].entries[affix].clone());
        mixing.joined[side]
            .push(pairs.iter().map(|&((_, _, languages), words)| Joined { languages, words }).collect());
    }
    mixing.morphology.affixes = kept.map(Glossary::new);
    mixing.morphology.sieve.take();
    ((!productive.is_empty()).then_some(mixing), mixtures)
}

impl Mixing {
    /// Judges a word that the corpus lacked.
    pub(super) fn judge(
        &self,
        key: &str,
        case: Case,
        words: &Glossary<Word>,
        nouns: &[bool],
    ) -> Option<Mixture> {
        let nothing = &[0.0; MAX_LANGUAGES][..self.morphology.sizes.len()];
        let capitalised =
            Usage { capitals: f32::from(case == Case::Title), ..Usage::default() }.capitalised();
        let joined = |prefix: bool, affix: usize, languages: [u8; 2]| {
            self.joined[usize::from(prefix)][affix]
                .iter()
                .find(|pair| pair.languages == languages)
                .map(|pair| pair.words)
        };
        let word = Candidate { key, own: nothing, beside: nothing, capitalised };
        let readings = self
            .morphology
            .readings(&word, words, nouns, |prefix, affix, pair| joined(prefix, affix, pair).is_some());
        if readings.is_empty() {
            return None;
        }
        self.choose(&readings, |at| {
            joined(readings[at].prefix, readings[at].affix, readings[at].languages).unwrap_or(0.0)
        })
    }

    /// The best reading, if the word is likely enough to be mixed. `others` tells for each reading, by its place,
    /// in how many other words its affix joins the same languages.
    fn choose(&self, readings: &[Reading], others: impl Fn(usize) -> f32) -> Option<Mixture> {
        let chances = chances(readings.iter().enumerate().map(|(at, reading)| {
            let stems = self.stems(reading.prefix, reading.affix, reading.languages);
            reading.odds[1] + PRODUCTIVITY * ln((others(at) + BENEFIT) / stems)
        }));
        let chance: f32 = chances.iter().sum();
        (chance > THRESHOLD).then(|| {
            let Reading { languages: [stem, affix], split, .. } = readings[table::best(&chances)];
            Mixture { stem, affix, split: split as u16, chance }
        })
    }

    /// How many stems of its own language an affix has.
    fn stems(&self, prefix: bool, affix: usize, [_, language]: [u8; 2]) -> f32 {
        self.morphology.affixes[usize::from(prefix)].entries[affix].1.stems[usize::from(language)]
    }

    /// This for the languages' new numbers; `None` if no affix joins two languages any more.
    pub(super) fn renumbered(mut self, new: Renumbering<'_>) -> Option<Self> {
        for pairs in self.joined.iter_mut().flatten() {
            for Joined { languages, words } in std::mem::take(pairs) {
                let Some(languages) = new.pair(languages) else { continue };
                match pairs.iter_mut().find(|pair| pair.languages == languages) {
                    Some(pair) => pair.words += words,
                    None => pairs.push(Joined { languages, words }),
                }
            }
        }
        self.morphology.renumber(new);
        self.joined.iter().flatten().any(|pairs| !pairs.is_empty()).then_some(self)
    }

    pub(super) fn is_sound(&self, languages: usize) -> bool {
        self.morphology.sizes.len() == languages
            && self.morphology.letters.is_sound(languages)
            && self
                .morphology
                .affixes
                .iter()
                .zip(&self.joined)
                .all(|(affixes, joined)| affixes.entries.len() == joined.len())
    }
}

/// The probabilities of some readings from their log odds against the word's being whole.
fn chances(odds: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut chances: Vec<_> = odds.map(|odds| exp(odds.clamp(-30.0, 30.0))).collect();
    let total = 1.0 + chances.iter().sum::<f32>();
    chances.iter_mut().for_each(|chance| *chance /= total);
    chances
}
