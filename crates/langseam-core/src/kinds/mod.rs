//! Names and mixed words, learnt from the same unlabelled text once its languages are known.
//!
//! Each is a logistic regression on features that mean the same in any language. The weights are fixed, and the
//! features are estimated from the text.

pub(crate) mod affixes;
mod capitals;
mod labelled;
pub(crate) mod mixing;
pub(crate) mod morphology;
pub(crate) mod names;
pub(crate) mod ngrams;
mod renumber;
#[cfg(test)]
mod tests;

pub(crate) use capitals::NOUN_CAPITALISERS;
pub(crate) use labelled::LabelledCorpus;
pub(crate) use mixing::MixedWord;
use mixing::Mixing;
use morphology::Stem;
pub(crate) use names::{NameCandidate, NameOdds};

use crate::classifier::Classifiers;
use crate::corpus::Corpus;
use crate::text::{self, Case, Folding};
use crate::tuning::kinds::WORDS_PER_CAPITAL;
use crate::{Answer, matrix};

/// Values by their key, in insertion order, so that a model's bytes are always the same.
pub(crate) type Vocabulary<T> = indexmap::IndexMap<Box<str>, T, foldhash::fast::RandomState>;

/// What a model knows of names and mixed words. The default finds neither.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kinds {
    pub(crate) words: Vocabulary<TypeEntry>,
    /// For each language, whether it capitalises its nouns.
    pub(crate) nouns: Vec<bool>,
    /// `None` where no affix was seen on the stems of another language.
    pub(crate) mixing: Option<Mixing>,
}

/// A type of the corpus.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TypeEntry {
    pub(crate) stem: Stem,
    pub(crate) name_scores: names::NameScores,
    pub(crate) mixed_word: Option<MixedWord>,
}

/// What a word is, as it is written but apart from its neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Form {
    pub(crate) name: NameOdds,
    /// Its split counts bytes of the word as it is written.
    pub(crate) mixed_word: Option<MixedWord>,
}

/// Whether a corpus has too few capitals to find names by.
pub(crate) fn lacks_capitals(corpus: &Corpus) -> bool {
    let capitals = corpus.cases.iter().filter(|&&case| case != Case::Lower).count();
    (capitals + 1) * WORDS_PER_CAPITAL <= corpus.cases.len()
}

impl Kinds {
    pub(crate) fn learn(labelled: &LabelledCorpus<'_>, classifiers: &dyn Classifiers) -> Self {
        let nouns = capitals::capitalises_nouns(labelled);
        let case_counts = capitals::of_types(labelled, &nouns);
        let entry = |(key, shares): (&String, &[f32])| {
            (
                key.as_str().into(),
                TypeEntry { stem: Stem::new(shares), name_scores: Default::default(), mixed_word: None },
            )
        };
        let mut words: Vocabulary<_> =
            labelled.corpus.keys.iter().zip(labelled.shares.rows()).map(entry).collect();
        let (mixing, mixed_words) = mixing::learn(labelled, &words, &nouns, &case_counts, classifiers);
        let of_nouns = |number: usize| {
            nouns[mixed_words[number]
                .map_or(matrix::argmax(&labelled.shares[number]), |found| found.stem.into())]
        };
        let name_scores = names::learn(labelled, &case_counts, of_nouns, classifiers);
        for (number, word) in words.values_mut().enumerate() {
            (word.name_scores, word.mixed_word) = (name_scores[number], mixed_words[number]);
        }
        Self { words, nouns, mixing }
    }

    /// Scores a written word, given its key and case. Only a word that is `known` to the model is looked up.
    #[inline]
    pub(crate) fn form(&self, word: &str, key: &str, (case, folding): (Case, Folding), known: bool) -> Form {
        let (name_scores, mixed_word) = match known.then(|| self.words.get(key)).flatten() {
            Some(known) => (known.name_scores, known.mixed_word),
            None => {
                let mixing = self.mixing.as_ref();
                (
                    Default::default(),
                    mixing.and_then(|mixing| mixing.analyse(key, case, &self.words, &self.nouns)),
                )
            }
        };
        let mixed_word = mixed_word.and_then(|mixed_word| {
            let split = text::offset_in_word(word, folding, mixed_word.split.into());
            (1..word.len())
                .contains(&split)
                .then_some(MixedWord { split: split.try_into().ok()?, ..mixed_word })
        });
        Form { name: name_scores.odds(key, case), mixed_word }
    }

    /// Records a person's answer on what a token of this key and case is.
    pub(crate) fn teach(&mut self, key: &str, case: Case, answer: Answer) {
        let Some(word) = self.words.get_mut(key) else { return };
        if matches!(answer, Answer::Language(_) | Answer::Either) {
            word.mixed_word = None;
        }
        // A token without a capital says nothing of those with one.
        if case != Case::Lower {
            word.name_scores.teach(answer == Answer::Name);
        }
    }

    /// Whether it was learnt at all.
    pub(crate) fn exists(&self) -> bool {
        !self.nouns.is_empty()
    }

    /// `None` for a language that was not learnt.
    pub(crate) fn capitalises_nouns(&self, language: usize) -> Option<bool> {
        self.nouns.get(language).copied()
    }

    /// Whether it can be used with this many languages, as one from a file must.
    pub(crate) fn validate(&self, languages: usize) -> bool {
        let fits = |found: MixedWord| usize::from(found.stem.max(found.affix)) < languages;
        (self.nouns.is_empty() || self.nouns.len() == languages)
            && self.words.values().all(|word| word.mixed_word.is_none_or(fits))
            && self.mixing.as_ref().is_none_or(|mixing| mixing.validate(languages))
    }
}
