//! The analyses of a word as a stem of one language with an affix of another, and their features.

use std::sync::OnceLock;

use super::TypeEntry;
use super::Vocabulary;
use super::affixes::{self, Affix, LengthFilter, Segmentation};
use super::ngrams::{HashedNgrams, PerLanguage};
use super::renumber::Renumbering;
use crate::lanes::ln;
use crate::matrix;
use crate::tuning::kinds::{MAX_NATIVE_LEAD, MIN_STEMS};

/// A type as a stem: its main language, and its share in that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stem {
    pub(crate) language: u8,
    pub(crate) share: f32,
}

impl Stem {
    pub(super) fn new(shares: &[f32]) -> Self {
        let language = matrix::argmax(shares);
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

/// A word to analyse.
pub(super) struct WordToAnalyse<'a> {
    pub(super) key: &'a str,
    /// Its weight in each language's character model.
    pub(super) own: &'a [f32],
    /// How many words of each language stand beside it.
    pub(super) neighbour_counts: &'a [f32],
    /// The share of its tokens with a capital.
    pub(super) capitalised: f32,
}

/// One analysis of a word as mixed.
pub(super) struct Analysis {
    pub(super) prefix: bool,
    /// The affix's index among those of its side.
    pub(super) affix: usize,
    /// The languages of the stem and the affix.
    pub(super) languages: [u8; 2],
    pub(super) split: usize,
    pub(super) features: [f32; 13],
}

/// How each language builds its words.
#[derive(Clone, Debug)]
pub(crate) struct Morphology {
    pub(crate) ngrams: HashedNgrams,
    /// How many types each language has.
    pub(crate) sizes: Vec<f32>,
    /// The suffixes and the prefixes.
    pub(crate) affixes: [Vocabulary<Affix>; 2],
    pub(crate) filter: OnceLock<LengthFilter>,
}

impl Morphology {
    /// The analyses of a word that `allowed` accepts by their side, affix and languages.
    pub(super) fn analyses(
        &self,
        word: &WordToAnalyse<'_>,
        words: &Vocabulary<TypeEntry>,
        nouns: &[bool],
        allowed: impl Fn(bool, usize, [u8; 2]) -> bool,
    ) -> Vec<Analysis> {
        let filter = self.filter.get_or_init(|| LengthFilter::new(&self.affixes));
        let (count, mut analyses, mut whole) = (self.sizes.len(), Vec::new(), None);
        for cut in affixes::cuts(word.key, filter.lengths(word.key)) {
            let Some((place, _, affix)) = self.affixes[usize::from(cut.prefix)].get_full(cut.affix) else {
                continue;
            };
            let (mut known, mut spelling) = (None, None);
            for [stem, other] in (0..count).flat_map(|stem| (0..count).map(move |other| [stem, other])) {
                let languages = [stem as u8, other as u8];
                if stem == other || affix.stems[other] < MIN_STEMS || !allowed(cut.prefix, place, languages) {
                    continue;
                }
                let known = known.get_or_insert_with(|| words.get(cut.stem).map(|word| word.stem));
                let share = known.map(|known| known.share(stem, count));
                let set_off = share > Some(0.5) || cut.marked;
                let whole = whole.get_or_insert_with(|| self.ngrams.score(word.key, (true, true), word.own));
                if !set_off && whole[other] - whole[stem] > MAX_NATIVE_LEAD {
                    continue;
                }
                let spelling = spelling
                    .get_or_insert_with(|| self.ngrams.score(cut.stem, (!cut.prefix, cut.prefix), word.own));
                if !set_off && spelling[stem] <= spelling[other] {
                    continue;
                }
                let (unmixed, shares) = self.unmixed(word, *whole);
                let features = self.features(
                    word,
                    cut,
                    affix,
                    [stem, other],
                    AnalysisEvidence {
                        stem_share: share,
                        gain: spelling[stem] - unmixed,
                        word_share: shares[other],
                        only_stem_has_nouns: nouns[stem] && !nouns[other],
                    },
                );
                analyses.push(Analysis {
                    prefix: cut.prefix,
                    affix: place,
                    languages,
                    split: cut.at,
                    features,
                });
            }
        }
        analyses
    }

    pub(super) fn renumber(&mut self, new: Renumbering<'_>) {
        self.ngrams.renumber(new);
        self.sizes = new.sums(&self.sizes)[..new.count()].to_vec();
        for affix in self.affixes.iter_mut().flat_map(Vocabulary::values_mut) {
            *affix = Affix { stems: new.sums(&affix.stems), words: new.sums(&affix.words) };
        }
    }

    /// The log probability of a word if it is not mixed, and its share in each language, from its `scores`.
    fn unmixed(&self, word: &WordToAnalyse<'_>, mut scores: PerLanguage) -> (f32, PerLanguage) {
        let all: f32 = self.sizes.iter().sum();
        scores.iter_mut().zip(&self.sizes).for_each(|(score, size)| *score += ln(size / all));
        let total = matrix::softmax(&mut scores[..self.sizes.len()]);
        if word.own.iter().any(|&share| share > 0.0) {
            scores[..word.own.len()].copy_from_slice(word.own);
        }
        (total, scores)
    }

    fn features(
        &self,
        word: &WordToAnalyse<'_>,
        cut: Segmentation<'_>,
        affix: &Affix,
        [stem, other]: [usize; 2],
        evidence: AnalysisEvidence,
    ) -> [f32; 13] {
        let rate = |language: usize, added: f32| ln((affix.stems[language] + added) / self.sizes[language]);
        [
            // The stem is a word of its language, or of another.
            evidence.stem_share.unwrap_or(0.0),
            1.0 - evidence.stem_share.unwrap_or(1.0),
            // Stem and affix explain the letters better than any one language does.
            (evidence.gain + rate(other, 0.0)).clamp(-10.0, 8.0),
            f32::from(evidence.only_stem_has_nouns) * word.capitalised,
            (word.neighbour_counts[other] + 0.5) / (word.neighbour_counts.iter().sum::<f32>() + 1.0),
            cut.stem.chars().count().min(8) as f32,
            f32::from(cut.prefix),
            // The affix is common in its language, and not in the stem's.
            rate(other, 0.0),
            ln(affix.stems[stem] + 0.5),
            rate(other, 0.5) - rate(stem, 0.5),
            ln(cut.affix.chars().count() as f32),
            evidence.word_share,
            ln(affix.stems[other] / (affix.words[other] + 2.0)),
        ]
    }
}

/// The evidence for one analysis.
#[derive(Clone, Copy)]
struct AnalysisEvidence {
    /// The stem's share in the stem's language, if it is a word of the corpus.
    stem_share: Option<f32>,
    /// The log probability of the stem in its language, less that of the word unmixed.
    gain: f32,
    /// The word's share in the affix's language.
    word_share: f32,
    /// Whether the stem's language capitalises nouns and the affix's does not.
    only_stem_has_nouns: bool,
}
