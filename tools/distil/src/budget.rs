//! How the bytes are shared among the profiles. A word takes 3.5 bytes, and an n-gram about 2.7.

use crate::evidence::Evidence;
use crate::lexicon::Source;

/// How much a profile keeps.
pub struct Budget {
    pub words: usize,
    pub ngrams: usize,
}

/// `borrowed` is the share of its text that is like its lenders'. To be told from a close relative, a profile
/// must know the words that they share too.
pub fn of(evidence: &Evidence, alone_in_script: bool, borrowed: f64) -> Budget {
    let (words, ngrams) = match evidence.log_prior() {
        _ if evidence.has(Source::Alphabet) => (0, 0),
        _ if alone_in_script => (2000, 3000),
        -2.5.. if evidence.in_lingua => (16_000, 24_000),
        _ if evidence.in_lingua => (7000, 14_000),
        -10.0.. if borrowed > 0.35 => (4000, 6500),
        _ if evidence.is_common() => (3500, 6500),
        -10.0.. if borrowed > 0.2 => (2000, 5000),
        -10.0.. => (1000, 3000),
        _ => (350, 1300),
    };
    Budget { words, ngrams }
}
