//! Decides whether a word is a stem of one language with an affix of another.
//!
//! The corpus is scored in two passes. The first estimates how often each affix attaches to each other language's
//! stems. The second has that productivity as a feature, so an affix that seldom mixes needs far better evidence.

use hashbrown::HashMap;

use super::TypeEntry;
use super::Vocabulary;
use super::affixes;
use super::capitals::CaseCounts;
use super::labelled::LabelledCorpus;
use super::morphology::{Analysis, Morphology, WordToAnalyse};
use super::ngrams::HashedNgrams;
use super::renumber::Renumbering;
use crate::classifier::{Classifier, Classifiers, Fitted, Subject};
use crate::lanes::{exp, ln};
use crate::text::Case;
use crate::tuning::kinds::{MIN_MIXED_PROBABILITY, MIN_PRODUCTIVITY, MIXED_PSEUDO_COUNT};
use crate::{MAX_LANGUAGES, matrix};

/// A mixed word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MixedWord {
    /// The languages of its parts.
    pub(crate) stem: u8,
    pub(crate) affix: u8,
    /// Where they meet, in bytes.
    pub(crate) split: u16,
    /// The probability that it is mixed.
    pub(crate) probability: f32,
}

/// The model of mixed words.
#[derive(Clone, Debug)]
pub(crate) struct Mixing {
    pub(crate) morphology: Morphology,
    /// For each of its suffixes and prefixes, the pairs of languages that it has joined, and in how many words.
    pub(crate) joined: [Vec<Vec<Joined>>; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Joined {
    pub(crate) languages: [u8; 2],
    pub(crate) words: f32,
}

/// The model for new words, and each type's analysis if it is mixed.
pub(super) fn learn(
    labelled: &LabelledCorpus<'_>,
    words: &Vocabulary<TypeEntry>,
    nouns: &[bool],
    case_counts: &[CaseCounts],
    classifiers: &dyn Classifiers,
) -> (Option<Mixing>, Vec<Option<MixedWord>>) {
    let keys = &labelled.corpus.keys;
    if labelled.count < 2 {
        return (None, vec![None; keys.len()]);
    }
    let mut mixing = Mixing {
        morphology: Morphology {
            ngrams: HashedNgrams::learn(keys, &labelled.shares),
            sizes: labelled
                .shares
                .weighted_sum(std::iter::repeat(1.0))
                .iter()
                .map(|size| size + 1.0)
                .collect(),
            affixes: affixes::learn(labelled, words),
            filter: Default::default(),
        },
        joined: Default::default(),
    };
    let read = |number: usize| {
        let (own, neighbour_counts) = (&labelled.shares[number], &labelled.neighbour_counts[number]);
        let word = WordToAnalyse {
            key: &keys[number],
            own,
            neighbour_counts,
            capitalised: case_counts[number].capitalised(),
        };
        mixing.morphology.analyses(&word, words, nouns, |_, _, _| true)
    };
    let analyses: Vec<_> = (0..keys.len()).map(read).collect();
    let first_pass = |(analyses, key): (&Vec<Analysis>, &String)| {
        probabilities(analyses.iter().map(|Analysis { features, split, .. }| {
            classifiers.log_odds(Classifier::MixedFirstPass, features, &|| Subject::Split(key, *split))
        }))
    };
    let firsts: Vec<_> = analyses.iter().zip(keys).map(first_pass).collect();
    let mut joined = HashMap::<_, f32>::new();
    let name = |analysis: &Analysis| (analysis.prefix, analysis.affix, analysis.languages);
    for (analysis, probability) in analyses.iter().flatten().zip(firsts.iter().flatten()) {
        *joined.entry(name(analysis)).or_default() += probability;
    }
    let second_pass = |number: usize| {
        let others = |at: usize| (joined[&name(&analyses[number][at])] - firsts[number][at]).max(0.0);
        mixing.choose(&keys[number], &analyses[number], others, classifiers)
    };
    let mixed_words = (0..keys.len()).map(second_pass).collect();

    let mut productive: Vec<_> = joined.into_iter().collect();
    productive.retain(|&((prefix, affix, languages), words)| {
        words >= (MIN_PRODUCTIVITY * mixing.stems(prefix, affix, languages)).max(1.0)
    });
    productive.sort_unstable_by_key(|&(name, _)| name);
    let mut kept: [Vocabulary<_>; 2] = Default::default();
    for pairs in productive.chunk_by(|(a, _), (b, _)| (a.0, a.1) == (b.0, b.1)) {
        let (side, affix) = (usize::from(pairs[0].0.0), pairs[0].0.1);
        kept[side].extend(
            mixing.morphology.affixes[side].get_index(affix).map(|(key, &affix)| (key.clone(), affix)),
        );
        mixing.joined[side]
            .push(pairs.iter().map(|&((_, _, languages), words)| Joined { languages, words }).collect());
    }
    mixing.morphology.affixes = kept;
    mixing.morphology.filter.take();
    ((!productive.is_empty()).then_some(mixing), mixed_words)
}

impl Mixing {
    /// Analyses a word that the corpus lacked.
    pub(super) fn analyse(
        &self,
        key: &str,
        case: Case,
        words: &Vocabulary<TypeEntry>,
        nouns: &[bool],
    ) -> Option<MixedWord> {
        let nothing = &[0.0; MAX_LANGUAGES][..self.morphology.sizes.len()];
        let capitalised =
            CaseCounts { capitals: f32::from(case == Case::Title), ..CaseCounts::default() }.capitalised();
        let joined = |prefix: bool, affix: usize, languages: [u8; 2]| {
            self.joined[usize::from(prefix)][affix]
                .iter()
                .find(|pair| pair.languages == languages)
                .map(|pair| pair.words)
        };
        let word = WordToAnalyse { key, own: nothing, neighbour_counts: nothing, capitalised };
        let analyses = self
            .morphology
            .analyses(&word, words, nouns, |prefix, affix, pair| joined(prefix, affix, pair).is_some());
        if analyses.is_empty() {
            return None;
        }
        let others = |at: usize| {
            joined(analyses[at].prefix, analyses[at].affix, analyses[at].languages).unwrap_or(0.0)
        };
        self.choose(key, &analyses, others, &Fitted)
    }

    /// The best analysis, if the word is likely enough to be mixed. `others` gives, by an analysis's index, the
    /// number of other words in which its affix joins the same languages.
    fn choose(
        &self,
        key: &str,
        analyses: &[Analysis],
        others: impl Fn(usize) -> f32,
        classifiers: &dyn Classifiers,
    ) -> Option<MixedWord> {
        let probabilities = probabilities(analyses.iter().enumerate().map(|(at, analysis)| {
            let stems = self.stems(analysis.prefix, analysis.affix, analysis.languages);
            let mut features = [ln((others(at) + MIXED_PSEUDO_COUNT) / stems); 14];
            features[..13].copy_from_slice(&analysis.features);
            classifiers
                .log_odds(Classifier::MixedSecondPass, &features, &|| Subject::Split(key, analysis.split))
        }));
        let probability: f32 = probabilities.iter().sum();
        (probability > MIN_MIXED_PROBABILITY).then(|| {
            let Analysis { languages: [stem, affix], split, .. } = analyses[matrix::argmax(&probabilities)];
            MixedWord { stem, affix, split: split as u16, probability }
        })
    }

    /// How many stems of its own language an affix has.
    fn stems(&self, prefix: bool, affix: usize, [_, language]: [u8; 2]) -> f32 {
        self.morphology.affixes[usize::from(prefix)][affix].stems[usize::from(language)]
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

    pub(super) fn validate(&self, languages: usize) -> bool {
        self.morphology.sizes.len() == languages
            && self.morphology.ngrams.validate(languages)
            && self
                .morphology
                .affixes
                .iter()
                .zip(&self.joined)
                .all(|(affixes, joined)| affixes.len() == joined.len())
    }
}

/// The probabilities of some analyses, from their log odds against the word's being unmixed.
fn probabilities(odds: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut probabilities: Vec<_> = odds.map(|odds| exp(odds.clamp(-30.0, 30.0))).collect();
    let total = 1.0 + probabilities.iter().sum::<f32>();
    probabilities.iter_mut().for_each(|probability| *probability /= total);
    probabilities
}
