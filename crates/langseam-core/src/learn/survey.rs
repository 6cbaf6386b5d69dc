//! Labels some of a corpus's documents by the profiles alone. That tells a corpus in a few languages, which are then
//! learnt, from a collection in many, of which only the large ones are.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::context::Gap;
use crate::corpus::Corpus;
use crate::identify::{Candidates, Document};
use crate::model::describe;
use crate::tuning::corpus::{
    COLLECTION_SHARE, COUNTED_PROBABILITY, COUNTED_WORDS, LEARNT_SHARE, LEARNT_WORDS, MAIN_LANGUAGES,
    PROBED_WORDS, SEEN_BONUS, SURVEYED_WORDS,
};
use crate::{Class, MAX_LANGUAGES, Summary, lanes};

pub(super) struct Survey {
    corpus: Corpus,
    /// Each document's words, and what it was found to hold.
    documents: Vec<(std::ops::Range<usize>, Document)>,
    /// For each label that some document clearly holds: its numbers of words and of documents, the largest first.
    sure: Vec<(u16, (f32, f32))>,
}

impl Survey {
    /// The survey of a collection; `None` for a corpus in a few languages.
    pub(super) fn of_collection(corpus: &Corpus, candidates: &Candidates) -> Option<Self> {
        let glance = Self::new(corpus, PROBED_WORDS, candidates);
        let outside: f32 = glance.sure.iter().skip(MAIN_LANGUAGES).map(|(_, (words, _))| words).sum();
        let is_diverse = outside > COLLECTION_SHARE * glance.corpus.types.len() as f32;
        is_diverse.then(|| {
            if corpus.types.len() > PROBED_WORDS {
                Self::new(corpus, SURVEYED_WORDS, candidates)
            } else {
                glance
            }
        })
    }

    pub(super) fn new(corpus: &Corpus, words: usize, candidates: &Candidates) -> Self {
        let (corpus, mut first) = (corpus.spread(words).0, 0);
        let ranges = corpus.gaps.chunk_by(|_, &gap| gap < Gap::START).map(|gaps| {
            first += gaps.len();
            first - gaps.len()..first
        });
        let label = |words: std::ops::Range<usize>| {
            (words.clone(), Document::new(&corpus.tokens(words), candidates, &[]))
        };
        let documents: Vec<_> = ranges.collect::<Vec<_>>().into_par_iter().map(label).collect();
        let mut sure = BTreeMap::<u16, (f32, f32)>::new();
        for (range, document) in &documents {
            for found in &document.languages {
                let words = found.share * range.len() as f32;
                if let Some(label) = found.label.filter(|_| {
                    found.name.probability >= COUNTED_PROBABILITY
                        && words >= COUNTED_WORDS.min(0.9 * range.len() as f32)
                }) {
                    let (all, documents) = sure.entry(label).or_default();
                    (*all, *documents) = (*all + words, *documents + 1.0);
                }
            }
        }
        let mut sure: Vec<_> = sure.into_iter().collect();
        sure.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
        Self { corpus, documents, sure }
    }

    /// The documents that are mainly in a large language, if there are any.
    pub(super) fn learnable(&self) -> Option<Corpus> {
        let least = LEARNT_WORDS.max(LEARNT_SHARE * self.corpus.types.len() as f32);
        let large: Vec<_> = self
            .sure
            .iter()
            .filter(|sure| sure.1.0 >= least)
            .map(|sure| sure.0)
            .take(MAX_LANGUAGES)
            .collect();
        let mut kept = vec![false; self.corpus.types.len()];
        for (range, document) in &self.documents {
            let main = document.languages.iter().max_by(|a, b| a.share.total_cmp(&b.share));
            kept[range.clone()]
                .fill(main.and_then(|main| main.label).is_some_and(|label| large.contains(&label)));
        }
        kept.contains(&true).then(|| self.corpus.part(|at| kept[at]).0)
    }

    /// The languages that several documents hold, each with the nats by which that raises its prior.
    pub(super) fn seen(&self, candidates: &Candidates) -> Vec<(String, f32)> {
        let several = self.sure.iter().filter(|(_, (_, documents))| *documents > 1.0);
        several
            .map(|&(label, (_, documents))| {
                (candidates.code(label).to_owned(), SEEN_BONUS * lanes::ln(documents))
            })
            .collect()
    }

    /// Describes the languages that the profiles found, in a corpus of so many words.
    pub(super) fn summary(&self, words: usize, candidates: &Candidates) -> Summary {
        let labels = || self.documents.iter().flat_map(|(_, document)| &document.words).map(|word| word.0);
        let mut types = BTreeMap::<u16, Vec<u32>>::new();
        for (label, &number) in labels().zip(&self.corpus.types) {
            label.inspect(|&label| types.entry(label).or_default().push(number));
        }
        let total = self.corpus.types.len().max(1) as f32;
        let class = |(label, mut types): (u16, Vec<u32>)| {
            types.sort_unstable();
            let counts = types.chunk_by(|a, b| a == b).map(|same| (same[0] as usize, same.len() as f32));
            let (code, share) = (candidates.code(label).to_owned(), types.len() as f32 / total);
            Class { code, share, typical: describe::typical(&self.corpus, counts), closest: None }
        };
        let mut classes: Vec<_> = types.into_iter().map(class).collect();
        classes.sort_by(|a, b| b.share.total_cmp(&a.share));
        let undetermined =
            if classes.is_empty() { 1.0 } else { labels().filter(Option::is_none).count() as f32 / total };
        Summary { words, classes, undetermined, ..Summary::default() }
    }
}
