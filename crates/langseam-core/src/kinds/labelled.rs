//! A corpus with the languages that its model gave it.

use hashbrown::HashSet;

use crate::context::Gap;
use crate::corpus::Corpus;
use crate::matrix::Matrix;

pub(crate) struct LabelledCorpus<'a> {
    pub(super) corpus: &'a Corpus,
    /// Each language's code, and their number.
    pub(super) codes: Vec<&'a str>,
    pub(super) count: usize,
    /// For each token.
    pub(super) languages: Vec<Option<u8>>,
    /// The tokens that are the first of their type between the same two neighbours. A phrase that is repeated,
    /// such as a slogan or a signature, says nothing new about its words.
    pub(super) distinct: Vec<usize>,
    /// For each type: its share in each language, and how many words of each stand beside its tokens in distinct
    /// contexts.
    pub(super) shares: Matrix,
    pub(super) neighbour_counts: Matrix,
}

impl<'a> LabelledCorpus<'a> {
    pub(crate) fn new(corpus: &'a Corpus, languages: Vec<Option<u8>>, codes: Vec<&'a str>) -> Self {
        let count = codes.len();
        let (types, tokens) = (corpus.keys.len(), corpus.types.len());
        let [mut shares, mut neighbour_counts] = std::array::from_fn(|_| Matrix::filled(types, count, 0.0));
        let (mut distinct, mut seen) = (Vec::new(), HashSet::with_capacity(tokens));
        for (at, &number) in corpus.types.iter().enumerate() {
            if let Some(language) = languages[at] {
                shares[number as usize][usize::from(language)] += 1.0 / corpus.counts[number as usize];
            }
            let [before, after] = contexts(corpus, at);
            if seen.insert((before as u64) << 42 ^ (after as u64) << 21 ^ u64::from(number)) {
                distinct.push(at);
                for language in neighbours(corpus, at).into_iter().flatten().filter_map(|at| languages[at]) {
                    neighbour_counts[number as usize][usize::from(language)] += 1.0;
                }
            }
        }
        Self { corpus, codes, count, languages, distinct, shares, neighbour_counts }
    }
}

/// The words before and after a token in its sentence.
pub(super) fn neighbours(corpus: &Corpus, at: usize) -> [Option<usize>; 2] {
    let joins = |at: usize| corpus.gaps.get(at).is_some_and(|&gap| gap < Gap::SENTENCE);
    [joins(at).then(|| at - 1), joins(at + 1).then_some(at + 1)]
}

/// How many more contexts there are than types.
pub(super) const MARKS: usize = 2;

/// What stands right before and right after a token: a type, else punctuation, else a sentence's edge.
pub(super) fn contexts(corpus: &Corpus, at: usize) -> [usize; 2] {
    [(at, at.wrapping_sub(1)), (at + 1, at + 1)].map(|(gap, other)| match corpus.gaps.get(gap).copied() {
        Some(Gap::SPACE) => corpus.types[other] as usize,
        Some(Gap::PUNCTUATION) => corpus.keys.len(),
        _ => corpus.keys.len() + 1,
    })
}
