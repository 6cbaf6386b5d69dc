//! Labels a model's own corpus, to put its classes in order and describe them.

use super::Learnt;
use crate::context::Scratch;
use crate::corpus::Corpus;
use crate::table::{self, Table};
use crate::{Class, Summary};

/// How many typical words describe a class.
const TYPICAL_WORDS: usize = 12;

impl Learnt {
    /// Fills in the labels and the summary's figures. `emissions` has a row for each type of the corpus, and
    /// `codes` the name of each class that has one. The first `shown` classes are languages; the words of the
    /// rest are `und`.
    pub(crate) fn summarise(
        &mut self,
        corpus: &Corpus,
        emissions: &Table,
        codes: &[Option<String>],
        shown: usize,
    ) {
        let words = corpus.types.len();
        let (mut classes, mut sure) = (vec![0; words], vec![0.0; words]);
        self.context.decide(corpus.words(emissions), &mut Scratch::default(), &mut classes, &mut sure);
        let mut counts = Table::filled(corpus.keys.len(), emissions.columns(), 0.0);
        for (&number, &class) in corpus.types.iter().zip(&classes) {
            counts[number as usize][usize::from(class)] += 1.0;
        }
        let totals = counts.weighted_sum(std::iter::repeat(1.0));
        let mut order: Vec<_> = (0..shown).collect();
        order.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
        self.labels = (0..emissions.columns())
            .map(|class| order.iter().position(|&at| at == class).map(|at| at as u8))
            .collect();

        let mut unnamed = (1..).map(|number| format!("L{number}"));
        let describe = |&class: &usize| Class {
            code: codes[class].clone().or_else(|| unnamed.next()).unwrap_or_default(),
            share: totals[class] / words.max(1) as f32,
            typical: typical(corpus, &counts, class),
            closest: None,
        };
        self.summary = Summary {
            words,
            classes: order.iter().map(describe).collect(),
            undetermined: totals[shown..].iter().sum::<f32>() / words.max(1) as f32,
            ..Summary::default()
        };
    }
}

/// The most frequent words that are nearly always in this class.
fn typical(corpus: &Corpus, counts: &Table, class: usize) -> Vec<String> {
    let pure = |(row, count): &(&[f32], &f32)| table::best(row) == class && row[class] >= 0.95 * **count;
    let rows = counts.rows().zip(&corpus.counts).zip(&corpus.keys);
    rows.filter(|(row, _)| pure(row)).map(|(_, key)| key.clone()).take(TYPICAL_WORDS).collect()
}
