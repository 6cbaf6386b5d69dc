//! Labels a model's own corpus, to put its languages in order and describe them.

use super::Learnt;
use crate::context::Scratch;
use crate::corpus::Corpus;
use crate::table::{self, Table};
use crate::{Class, Summary};

/// How many typical words describe a language.
pub(super) const TYPICAL_WORDS: usize = 12;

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
    pub(crate) fn describe(&mut self, corpus: &Corpus, languages: Vec<Identity>) {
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
            typical: typical(corpus, &counts, at),
            closest: languages[at].closest.clone(),
        };
        let classes = order.iter().map(describe).collect();
        self.summary =
            Summary { words, classes, undetermined: shares[languages.len()], ..Summary::default() };
    }
}

/// The most frequent words that are nearly always in this language.
fn typical(corpus: &Corpus, counts: &Table, language: usize) -> Vec<String> {
    let pure =
        |(row, count): &(&[f32], &f32)| table::best(row) == language && row[language] >= 0.95 * **count;
    let rows = counts.rows().zip(&corpus.counts).zip(&corpus.keys);
    rows.filter(|(row, _)| pure(row)).map(|(_, key)| key.clone()).take(TYPICAL_WORDS).collect()
}
