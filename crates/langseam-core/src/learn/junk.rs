//! Excludes from training what could take over a class: boilerplate, program code and stray scripts.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashSet;

use super::writing;
use crate::context::Gap;
use crate::corpus::Corpus;
use crate::tuning::corpus::{COPIED_RUN, COPIED_SENTENCE};

/// Whether each token is fit to learn from. `noise` says which are random strings or code.
pub(super) fn clean(corpus: &Corpus, noise: &[bool]) -> Vec<bool> {
    let common = writing::common(corpus);
    let mut clean: Vec<_> = corpus.types.iter().map(|&number| common[number as usize]).collect();
    // If nearly all the text is code, that is what the user wants labelled.
    if 10 * noise.iter().filter(|&&noise| noise).count() < 9 * noise.len() {
        clean.iter_mut().zip(noise).for_each(|(clean, &noise)| *clean &= !noise);
    }
    let mut seen = HashSet::with_capacity(corpus.types.len());
    let mut drop_copy = |first: usize, length: usize| {
        if !seen.insert(FixedState::default().hash_one(&corpus.types[first..first + length])) {
            clean[first..first + length].fill(false);
        }
    };
    (COPIED_RUN..=corpus.types.len()).for_each(|end| drop_copy(end - COPIED_RUN, COPIED_RUN));
    let mut first = 0;
    for sentence in corpus.gaps.chunk_by(|_, &gap| gap < Gap::SENTENCE) {
        if (COPIED_SENTENCE..COPIED_RUN).contains(&sentence.len()) {
            drop_copy(first, sentence.len());
        }
        first += sentence.len();
    }
    clean
}
