//! Names and mixed words: what a finished model can add about its words, from the same unlabelled text.
//!
//! Both are judged from a handful of signs that mean the same in any language. The signs' weights are fixed;
//! what they weigh is learnt from the text.

mod affixes;
mod glossary;
mod letters;
mod mixing;
mod morphology;
mod naming;
mod renumber;
mod survey;
#[cfg(test)]
mod tests;
mod usage;

use serde::{Deserialize, Serialize};

use glossary::Glossary;
use mixing::Mixing;
pub(crate) use mixing::Mixture;
use morphology::Stem;
pub(crate) use naming::{NameOdds, Setting};
use survey::Survey;

use crate::corpus::Corpus;
use crate::model::Learnt;
use crate::text::{self, Case, Folding};
use crate::{Answer, Note, table};

/// A text has no capitals to speak of if under one word in so many has one. A shorter text may lack them by chance.
const WORDS_PER_CAPITAL: usize = 500;

/// What a model knows of names and mixed words. The default finds neither.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Kinds {
    words: Glossary<Word>,
    /// For each language, whether it capitalises its nouns.
    nouns: Vec<bool>,
    /// `None` where no affix was seen on the stems of another language.
    mixing: Option<Mixing>,
}

/// A type of the corpus.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Word {
    stem: Stem,
    naming: naming::Naming,
    mixture: Option<Mixture>,
}

/// What a word is, as it is written but apart from its neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Form {
    pub(crate) name: NameOdds,
    /// Its split counts bytes of the word as it is written.
    pub(crate) mixture: Option<Mixture>,
}

impl Learnt {
    /// Learns the names and the mixed words of the corpus that this otherwise finished model was learnt from.
    pub(crate) fn learn_kinds(&mut self, corpus: &Corpus) {
        if self.summary.classes.is_empty() {
            return;
        }
        let survey = Survey::new(corpus, self);
        let nouns = usage::capitalises_nouns(&survey);
        let usages = usage::of_types(&survey, &nouns);
        let mut words = Glossary::new(corpus.keys.iter().zip(survey.shares.rows()).map(|(key, shares)| {
            (key.as_str(), Word { stem: Stem::new(shares), naming: Default::default(), mixture: None })
        }));
        let (mixing, mixtures) = mixing::learn(&survey, &words, &nouns, &usages);
        let of_nouns = |number: usize| {
            nouns[mixtures[number].map_or(table::best(&survey.shares[number]), |found| found.stem.into())]
        };
        let namings = naming::learn(&survey, &usages, of_nouns);
        for (number, (_, word)) in words.entries.iter_mut().enumerate() {
            (word.naming, word.mixture) = (namings[number], mixtures[number]);
        }
        self.kinds = Kinds { words, nouns, mixing };

        let capitals = corpus.cases.iter().filter(|&&case| case != Case::Lower).count();
        if (capitals + 1) * WORDS_PER_CAPITAL <= corpus.cases.len() {
            self.summary.notes.push(Note::NoCapitals);
        }
    }
}

impl Kinds {
    /// Judges a word, given its key and case. A word that is not `known` to the model is spared a search.
    #[inline]
    pub(crate) fn form(&self, word: &str, key: &str, (case, folding): (Case, Folding), known: bool) -> Form {
        let (naming, mixture) = match known.then(|| self.words.get(key)).flatten() {
            Some(known) => (known.naming, known.mixture),
            None => {
                let mixing = self.mixing.as_ref();
                (
                    Default::default(),
                    mixing.and_then(|mixing| mixing.judge(key, case, &self.words, &self.nouns)),
                )
            }
        };
        let mixture = mixture.and_then(|mixture| {
            let split = text::offset_in_word(word, folding, mixture.split.into());
            (1..word.len()).contains(&split).then_some(Mixture { split: split.try_into().ok()?, ..mixture })
        });
        Form { name: naming.odds(key, case), mixture }
    }

    /// Takes a person's word for what a token of this key and case is.
    pub(crate) fn teach(&mut self, key: &str, case: Case, answer: Answer) {
        let Some(at) = self.words.find(key) else { return };
        let word = &mut self.words.entries[at].1;
        if matches!(answer, Answer::Language(_) | Answer::Either) {
            word.mixture = None;
        }
        // A token without a capital says nothing of those with one.
        if case != Case::Lower {
            word.naming.teach(answer == Answer::Name);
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
    pub(crate) fn is_sound(&self, languages: usize) -> bool {
        let fits = |found: Mixture| usize::from(found.stem.max(found.affix)) < languages;
        (self.nouns.is_empty() || self.nouns.len() == languages)
            && self.words.entries.iter().all(|(_, word)| word.mixture.is_none_or(fits))
            && self.mixing.as_ref().is_none_or(|mixing| mixing.is_sound(languages))
    }
}

/// The weighted sum of some signs.
fn weigh<const N: usize>(signs: &[f32; N], weights: &[f32; N]) -> f32 {
    signs.iter().zip(weights).map(|(sign, weight)| sign * weight).sum()
}
