//! Labels a model's own corpus, to order its languages by share and describe them.

use super::Parameters;
use crate::context::Scratch;
use crate::corpus::Corpus;
use crate::matrix::Matrix;
use crate::summary::TYPICAL_WORDS;
use crate::tag::Tag;
use crate::{Class, Hints, Note, Summary};

/// A hinted word is overruled if less than this share of its tokens get the hint's language.
const OVERRULED: f32 = 0.1;

/// The classes of one language, before its share is known.
#[derive(Clone, Debug, Default)]
pub(crate) struct ClassGroup {
    /// One for each writing system or spelling. A class in no group is `und`.
    pub(crate) classes: Vec<usize>,
    pub(crate) code: Option<String>,
    pub(crate) closest: Option<String>,
}

impl Parameters {
    /// Fills in the labels and the summary's figures, and returns each token's language.
    pub(crate) fn describe(
        &mut self,
        corpus: &Corpus,
        languages: Vec<ClassGroup>,
        hints: &Hints,
    ) -> Vec<Option<u8>> {
        let emissions = self.all_emissions(&corpus.keys);
        let words = corpus.types.len();
        let (mut classes, mut probabilities) = (vec![0; words], vec![0.0; words]);
        self.context.decode(
            corpus.words(&emissions),
            &mut Scratch::default(),
            &mut classes,
            &mut probabilities,
        );
        let language_of = |class| languages.iter().position(|language| language.classes.contains(&class));
        let columns: Vec<_> =
            (0..self.classes()).map(|class| language_of(class).unwrap_or(languages.len())).collect();
        let mut counts = Matrix::filled(corpus.keys.len(), languages.len() + 1, 0.0);
        for (&number, &class) in corpus.types.iter().zip(&classes) {
            counts[number as usize][columns[usize::from(class)]] += 1.0;
        }
        let shares = counts.weighted_sum(std::iter::repeat(1.0 / words.max(1) as f32));
        let mut order: Vec<_> = (0..languages.len()).collect();
        order.sort_by(|&a, &b| shares[b].total_cmp(&shares[a]));
        self.labels = columns
            .iter()
            .map(|column| order.iter().position(|at| at == column).map(|at| at as u8))
            .collect();

        let mut unnamed = (1..).map(|number| format!("L{number}"));
        let describe = |&at: &usize| Class {
            code: languages[at].code.clone().or_else(|| unnamed.next()).unwrap_or_default(),
            share: shares[at],
            typical: typical(corpus, counts.rows().map(|row| row[at]).enumerate()),
            closest: languages[at].closest.clone(),
        };
        let described = order.iter().map(describe).collect();
        let notes = hints.main_languages().filter_map(|told| {
            let tag = Tag::new(&told.code);
            let is_own = |language: &ClassGroup| {
                language.code.as_ref().is_some_and(|code| Tag::new(code).is_same_language(&tag))
            };
            let own = |number: usize| {
                (0..languages.len())
                    .filter(|&at| is_own(&languages[at]))
                    .map(|at| counts[number][at])
                    .sum::<f32>()
            };
            let is_hinted = |key: &String| told.listed.contains_key(key) || told.labelled.contains_key(key);
            let hinted: Vec<_> =
                (0..corpus.keys.len()).filter(|&number| is_hinted(&corpus.keys[number])).collect();
            let lost: Vec<_> =
                hinted.iter().filter(|&&number| own(number) < OVERRULED * corpus.counts[number]).collect();
            let words = lost.iter().take(TYPICAL_WORDS).map(|&&number| corpus.keys[number].clone());
            (!lost.is_empty()).then(|| Note::Overruled(told.code.clone(), words.collect()))
        });
        let (undetermined, notes) = (shares[languages.len()], notes.collect());
        self.summary = Summary { words, classes: described, undetermined, notes, ..Summary::default() };
        classes.iter().map(|&class| self.labels[usize::from(class)]).collect()
    }
}

/// The most frequent words that are nearly always in one language. `counts` gives each type's number and its count
/// there, in the order of the types.
pub(crate) fn typical(corpus: &Corpus, counts: impl Iterator<Item = (usize, f32)>) -> Vec<String> {
    Class::typical_words(counts.map(|(number, count)| (&corpus.keys[number], count, corpus.counts[number])))
}
