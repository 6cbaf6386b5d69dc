//! A corpus as its finished model labels it.

use hashbrown::HashSet;

use crate::context::{Gap, Scratch};
use crate::corpus::Corpus;
use crate::model::Learnt;
use crate::table::Table;

pub(super) struct Survey<'a> {
    pub(super) corpus: &'a Corpus,
    /// How many languages there are.
    pub(super) count: usize,
    /// For each token.
    pub(super) languages: Vec<Option<u8>>,
    /// The tokens that are the first of their type between the same two neighbours. A phrase that is repeated,
    /// such as a slogan or a signature, says nothing new about its words.
    pub(super) fresh: Vec<usize>,
    /// For each type: its share in each language, and how many words of each stand beside its fresh tokens.
    pub(super) shares: Table,
    pub(super) beside: Table,
}

impl<'a> Survey<'a> {
    pub(super) fn new(corpus: &'a Corpus, learnt: &Learnt) -> Self {
        let (types, tokens) = (corpus.keys.len(), corpus.types.len());
        let emissions = learnt.judge_all(&corpus.keys);
        let (mut classes, mut sure) = (vec![0; tokens], vec![0.0; tokens]);
        learnt.context.decide(corpus.words(&emissions), &mut Scratch::default(), &mut classes, &mut sure);
        let languages: Vec<_> = classes.iter().map(|&class| learnt.labels[usize::from(class)]).collect();

        let count = learnt.summary.classes.len();
        let [mut shares, mut beside] = std::array::from_fn(|_| Table::filled(types, count, 0.0));
        let (mut fresh, mut seen) = (Vec::new(), HashSet::with_capacity(tokens));
        for (at, &number) in corpus.types.iter().enumerate() {
            if let Some(language) = languages[at] {
                shares[number as usize][usize::from(language)] += 1.0 / corpus.counts[number as usize];
            }
            let [before, after] = settings(corpus, at);
            if seen.insert((before as u64) << 42 ^ (after as u64) << 21 ^ u64::from(number)) {
                fresh.push(at);
                for language in neighbours(corpus, at).into_iter().flatten().filter_map(|at| languages[at]) {
                    beside[number as usize][usize::from(language)] += 1.0;
                }
            }
        }
        Self { corpus, count, languages, fresh, shares, beside }
    }
}

/// The words before and after a token in its sentence.
pub(super) fn neighbours(corpus: &Corpus, at: usize) -> [Option<usize>; 2] {
    let joins = |at: usize| corpus.gaps.get(at).is_some_and(|&gap| gap < Gap::SENTENCE);
    [joins(at).then(|| at - 1), joins(at + 1).then_some(at + 1)]
}

/// How many more settings there are than types.
pub(super) const MARKS: usize = 2;

/// What stands right before and right after a token: a type, else punctuation, else a sentence's edge.
pub(super) fn settings(corpus: &Corpus, at: usize) -> [usize; 2] {
    [(at, at.wrapping_sub(1)), (at + 1, at + 1)].map(|(gap, other)| match corpus.gaps.get(gap).copied() {
        Some(Gap::SPACE) => corpus.types[other] as usize,
        Some(Gap::PUNCTUATION) => corpus.keys.len(),
        _ => corpus.keys.len() + 1,
    })
}
