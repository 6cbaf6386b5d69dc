//! Deals a corpus's sentences out to the three sets, and scores answers on them.

use std::ops::Range;

use fastrand::Rng;
use langseam_core::{Hints, MAX_LANGUAGES};

use super::gold::{Gold, GoldDocument};
use super::interval::interval;
use super::plan::{CompareError, Plan};
use crate::score::scored_words;
use crate::score::{best_matching, by_frequency, percent};

/// A class or language by its number, for each word of the corpus.
pub(super) type Answers = Vec<Option<u8>>;

/// Sentences, as ranges of the corpus's words.
pub(super) type Set = Vec<Range<usize>>;

pub(super) struct Split<'a> {
    gold: &'a Gold,
    /// The scored languages, the commonest first.
    pub languages: Vec<&'a str>,
    /// The language of each scored word.
    pub truth: Answers,
    pub unlabelled: Set,
    pub validation: Set,
    pub test: Set,
}

impl<'a> Split<'a> {
    /// With one seed, each set of a smaller share lies within that of a larger, given the same test share.
    pub fn new(gold: &'a Gold, plan: &Plan) -> Result<Self, CompareError> {
        let scored = scored_words(gold.forms().zip(gold.labels.iter().map(String::as_str)));
        let (languages, numbers) = by_frequency(scored.iter().map(|&at| gold.labels[at].as_str()));
        if !(2..=MAX_LANGUAGES).contains(&languages.len()) {
            return Err(CompareError::Languages(languages.len()));
        }
        let mut truth = vec![None; gold.words()];
        scored.iter().zip(numbers).for_each(|(&at, number)| truth[at] = Some(number as u8));

        let mut sentences = gold.sentences.clone();
        Rng::with_seed(plan.seed).shuffle(&mut sentences);
        let mut sentences = sentences.into_iter();
        let deal = |sentences: &mut dyn Iterator<Item = Range<usize>>, share: f64, name| {
            let (mut set, mut words) = (Set::new(), 0);
            while percent(words, gold.words()) < share
                && let Some(sentence) = sentences.next()
            {
                words += sentence.len();
                set.push(sentence);
            }
            let has_scored = set.iter().cloned().flatten().any(|at| truth[at].is_some());
            if has_scored { Ok(set) } else { Err(CompareError::EmptySet(name)) }
        };
        let test = deal(&mut sentences, plan.test, "test")?;
        let validation = deal(&mut sentences, plan.validation, "validation")?;
        let unlabelled = deal(&mut sentences.rev(), plan.unlabelled, "unlabelled")?;
        let languages = languages.into_iter().map(|(language, _)| language).collect();
        Ok(Self { gold, languages, truth, unlabelled, validation, test })
    }

    /// The sentences of all three sets, in the corpus's order.
    pub fn all(&self) -> Set {
        let mut all = [&self.unlabelled[..], &self.validation, &self.test].concat();
        all.sort_unstable_by_key(|sentence| sentence.start);
        all
    }

    /// These sentences, in their documents and the corpus's order.
    pub fn text(&self, set: &[Range<usize>]) -> Vec<GoldDocument> {
        let mut wanted = vec![false; self.truth.len()];
        set.iter().for_each(|sentence| wanted[sentence.clone()].fill(true));
        let mut wanted = wanted.into_iter();
        let kept = |document: &GoldDocument| {
            let (mut words, mut after_hole) = (GoldDocument::default(), false);
            for ((form, starts), wanted) in document.forms().zip(&mut wanted) {
                if wanted {
                    words.push(form, starts || after_hole);
                }
                after_hole = !wanted;
            }
            words
        };
        self.gold.documents.iter().map(kept).collect()
    }

    /// The labels of these sentences, under ISO 639's private codes, since gold labels need not be codes.
    pub fn hints(&self, set: &[Range<usize>]) -> Hints {
        let codes: Vec<_> = ('a'..='z').map(|letter| format!("qa{letter}")).collect();
        let (forms, mut hints) = (self.gold.forms().collect::<Vec<_>>(), Hints::default());
        self.scored(set).for_each(|(at, language)| hints.add_label(&codes[language], forms[at]));
        hints
    }

    /// The place and the language of each scored word.
    pub fn scored(&self, set: &[Range<usize>]) -> impl Iterator<Item = (usize, usize)> {
        set.iter().cloned().flatten().filter_map(|at| Some((at, usize::from(self.truth[at]?))))
    }

    /// Turns classes into the languages that they match best on the validation set, so that the test set has
    /// no say in it.
    pub fn name(&self, classes: &mut Answers) {
        let count = classes.iter().flatten().max().map_or(0, |&last| usize::from(last) + 1);
        let mut table = vec![vec![0; count]; self.languages.len()];
        for (at, language) in self.scored(&self.validation) {
            classes[at].inspect(|&class| table[language][usize::from(class)] += 1);
        }
        let matched = best_matching(&table, count);
        let language = |class: u8| matched.iter().position(|&found| found == Some(class.into()));
        classes.iter_mut().for_each(|answer| *answer = answer.and_then(language).map(|at| at as u8));
    }

    /// How many scored words are right, and how many there are.
    fn tally(&self, set: &[Range<usize>], answers: &Answers) -> [usize; 2] {
        let right = self.scored(set).map(|(at, _)| usize::from(answers[at] == self.truth[at]));
        right.fold([0, 0], |[right, all], this| [right + this, all + 1])
    }

    pub fn accuracy(&self, set: &[Range<usize>], answers: &Answers) -> f64 {
        let [right, all] = self.tally(set, answers);
        percent(right, all)
    }

    pub fn test_interval(&self, answers: &Answers) -> [f64; 2] {
        interval(&self.test.chunks(1).map(|sentence| self.tally(sentence, answers)).collect::<Vec<_>>())
    }
}
