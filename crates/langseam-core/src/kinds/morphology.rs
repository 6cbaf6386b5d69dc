//! The ways to read a word as a stem of one language with an affix of another, and the evidence for each.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::Word;
use super::affixes::{self, Affix, Cut, FEWEST_STEMS, Sieve};
use super::glossary::Glossary;
use super::letters::{Letters, Scores};
use super::renumber::Renumbering;
use crate::lanes::ln;
use crate::table;

const SIGNS: usize = 14;

/// The weights of the signs in the log odds of a [`Reading`], the first time and the second. They are a logistic
/// regression over fourteen corpora.
const WEIGHTS: [[f32; SIGNS]; 2] = [
    [0.58, 1.97, 1.04, 0.44, 2.52, 3.06, 0.43, 0.26, 1.65, -0.94, -0.87, 2.21, -1.07, -0.68],
    [-0.16, 1.81, 0.89, 0.44, 1.29, 2.95, 0.36, 0.56, 0.72, -0.45, -0.08, 0.23, -0.76, -0.04],
];

/// A stem is foreign only if it is a word of its language, if a mark sets it off, or if the whole word is spelt at
/// most this much (in log probability) more like the affix's language. More costs time, and takes loans for mixed.
const MOST_NATIVE: f32 = 4.5;

/// A type as a stem: its main language, and its share in that.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Stem {
    language: u8,
    share: f32,
}

impl Stem {
    pub(super) fn new(shares: &[f32]) -> Self {
        let language = table::best(shares);
        Self { language: language as u8, share: shares[language] }
    }

    pub(super) fn renumber(&mut self, new: Renumbering<'_>) {
        self.language = new.one(self.language);
    }

    fn share(self, language: usize, languages: usize) -> f32 {
        if usize::from(self.language) == language {
            self.share
        } else {
            (1.0 - self.share) / (languages - 1) as f32
        }
    }
}

/// A word to judge.
pub(super) struct Candidate<'a> {
    pub(super) key: &'a str,
    /// Its share in each language when the letters were learnt.
    pub(super) own: &'a [f32],
    /// How many words of each language stand beside it.
    pub(super) beside: &'a [f32],
    /// The share of its tokens with a capital.
    pub(super) capitalised: f32,
}

/// One way to read a word as mixed.
pub(super) struct Reading {
    pub(super) prefix: bool,
    /// The affix's place in its glossary.
    pub(super) affix: usize,
    /// The languages of the stem and the affix.
    pub(super) languages: [u8; 2],
    pub(super) split: usize,
    /// Its log odds with each set of weights.
    pub(super) odds: [f32; 2],
}

/// How each language builds its words.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Morphology {
    pub(super) letters: Letters,
    /// How many types each language has.
    pub(super) sizes: Vec<f32>,
    /// The suffixes and the prefixes.
    pub(super) affixes: [Glossary<Affix>; 2],
    #[serde(skip)]
    pub(super) sieve: OnceLock<Sieve>,
}

impl Morphology {
    /// The ways to read a word as mixed, of those that `allowed` passes by their side, affix and languages.
    pub(super) fn readings(
        &self,
        word: &Candidate<'_>,
        words: &Glossary<Word>,
        nouns: &[bool],
        allowed: impl Fn(bool, usize, [u8; 2]) -> bool,
    ) -> Vec<Reading> {
        let sieve = self.sieve.get_or_init(|| Sieve::new(&self.affixes));
        let (count, mut readings, mut whole) = (self.sizes.len(), Vec::new(), None);
        for cut in affixes::cuts(word.key, sieve.lengths(word.key)) {
            let glossary = &self.affixes[usize::from(cut.prefix)];
            let Some(place) = glossary.find(cut.affix) else { continue };
            let affix = &glossary.entries[place].1;
            let (mut known, mut spelled) = (None, None);
            for [stem, other] in (0..count).flat_map(|stem| (0..count).map(move |other| [stem, other])) {
                let languages = [stem as u8, other as u8];
                if stem == other
                    || affix.stems[other] < FEWEST_STEMS
                    || !allowed(cut.prefix, place, languages)
                {
                    continue;
                }
                let known = known.get_or_insert_with(|| words.get(cut.stem).map(|word| word.stem));
                let share = known.map(|known| known.share(stem, count));
                let set_off = share > Some(0.5) || cut.marked;
                let whole = whole.get_or_insert_with(|| self.letters.score(word.key, (true, true), word.own));
                if !set_off && whole[other] - whole[stem] > MOST_NATIVE {
                    continue;
                }
                let spelled = spelled
                    .get_or_insert_with(|| self.letters.score(cut.stem, (!cut.prefix, cut.prefix), word.own));
                if !set_off && spelled[stem] <= spelled[other] {
                    continue;
                }
                let (unmixed, shares) = self.unmixed(word, *whole);
                let odds = self.odds(
                    word,
                    cut,
                    affix,
                    [stem, other],
                    Evidence {
                        stem_share: share,
                        gain: spelled[stem] - unmixed,
                        word_share: shares[other],
                        only_stem_has_nouns: nouns[stem] && !nouns[other],
                    },
                );
                readings.push(Reading { prefix: cut.prefix, affix: place, languages, split: cut.at, odds });
            }
        }
        readings
    }

    pub(super) fn renumber(&mut self, new: Renumbering<'_>) {
        self.letters.renumber(new);
        self.sizes = new.sums(&self.sizes)[..new.count()].to_vec();
        for (_, affix) in self.affixes.iter_mut().flat_map(|affixes| &mut affixes.entries) {
            *affix = Affix { stems: new.sums(&affix.stems), words: new.sums(&affix.words) };
        }
    }

    /// The log probability of a word if it is not mixed, and its share in each language, from its `scores`.
    fn unmixed(&self, word: &Candidate<'_>, mut scores: Scores) -> (f32, Scores) {
        let all: f32 = self.sizes.iter().sum();
        scores.iter_mut().zip(&self.sizes).for_each(|(score, size)| *score += ln(size / all));
        let total = table::softmax(&mut scores[..self.sizes.len()]);
        if word.own.iter().any(|&share| share > 0.0) {
            scores[..word.own.len()].copy_from_slice(word.own);
        }
        (total, scores)
    }

    fn odds(
        &self,
        word: &Candidate<'_>,
        cut: Cut<'_>,
        affix: &Affix,
        [stem, other]: [usize; 2],
        evidence: Evidence,
    ) -> [f32; 2] {
        let rate = |language: usize, added: f32| ln((affix.stems[language] + added) / self.sizes[language]);
        let signs = [
            1.0,
            // The stem is a word of its language, or of another.
            evidence.stem_share.unwrap_or(0.0),
            1.0 - evidence.stem_share.unwrap_or(1.0),
            // Stem and affix explain the letters better than any one language does.
            (evidence.gain + rate(other, 0.0)).clamp(-10.0, 8.0),
            f32::from(evidence.only_stem_has_nouns) * word.capitalised,
            (word.beside[other] + 0.5) / (word.beside.iter().sum::<f32>() + 1.0),
            cut.stem.chars().count().min(8) as f32,
            f32::from(cut.prefix),
            // The affix is common in its language, and not in the stem's.
            rate(other, 0.0),
            ln(affix.stems[stem] + 0.5),
            rate(other, 0.5) - rate(stem, 0.5),
            ln(cut.affix.chars().count() as f32),
            evidence.word_share,
            ln(affix.stems[other] / (affix.words[other] + 2.0)),
        ];
        WEIGHTS.each_ref().map(|weights| super::weigh(&signs, weights))
    }
}

/// What is known of one reading.
#[derive(Clone, Copy)]
struct Evidence {
    /// The stem's share in the stem's language, if it is a word of the corpus.
    stem_share: Option<f32>,
    /// The log probability of the stem in its language, less that of the word unmixed.
    gain: f32,
    /// The word's share in the affix's language.
    word_share: f32,
    /// Whether the stem's language capitalises nouns and the affix's does not.
    only_stem_has_nouns: bool,
}
