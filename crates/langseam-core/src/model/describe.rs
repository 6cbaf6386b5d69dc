//! Labels a model's own corpus, to put its languages in order and describe them.

use super::Learnt;
use crate::context::Scratch;
use crate::corpus::Corpus;
use crate::table::Table;
use crate::tag::Tag;
use crate::{Class, Hints, Note, Summary};

/// How many typical words describe a language.
pub(super) const TYPICAL_WORDS: usize = 12;

/// A hinted word is overruled if less than this share of its tokens get the hint's language.
const OVERRULED: f32 = 0.1;

/// A language of a model, before it is described.
#[derive(Clone, Debug, Default)]
pub(crate) struct Identity {
    /// The classes that make it up: one for each writing system. The words of a class in no language are `und`.
    pub(crate) classes: Vec<usize>,
    pub(crate) code: Option<String>,
    pub(crate) closest: Option<String>,
}

impl Learnt {
    /// Fills in the labels and the summary's figures.
    pub(crate) fn describe(&mut self, corpus: &Corpus, languages: Vec<Identity>, hints: &Hints) {
        let emissions = self.judge_all(&corpus.keys);
        let words = corpus.types.len();
        let (mut classes, mut sure) = (vec![0; words], vec![0.0; words]);
        self.context.decide(corpus.words(&emissions), &mut Scratch::default(), &mut classes, &mut sure);
        let language_of = |class| languages.iter().position(|language| language.classes.contains(&class));
        let columns: Vec<_> =
            (0..self.classes()).map(|class| language_of(class).unwrap_or(languages.len())).collect();
        let mut counts = Table::filled(corpus.keys.len(), languages.len() + 1, 0.0);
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
        let classes = order.iter().map(describe).collect();
        let notes = hints.main_languages().filter_map(|told| {
            let tag = Tag::new(&told.code);
            let is_own = |language: &Identity| {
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
        self.summary = Summary { words, classes, undetermined, notes, ..Summary::default() };
    }
}

/// The most frequent words that are nearly always in a language, given its count of each type in their order.
pub(crate) fn typical(corpus: &Corpus, counts: impl Iterator<Item = (usize, f32)>) -> Vec<String> {
    let pure = counts.filter(|&(number, count)| count >= 0.95 * corpus.counts[number]);
    pure.map(|(number, _)| corpus.keys[number].clone()).take(TYPICAL_WORDS).collect()
}
