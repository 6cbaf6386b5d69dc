//! Keeps out of learning what would take over a class: boilerplate, program code and stray scripts.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashSet;

use super::writing;
use crate::context::Gap;
use crate::corpus::Corpus;
use crate::knob;

/// Whether each token is fit to learn from. `noise` says which are random strings or code.
pub(super) fn clean(corpus: &Corpus, noise: &[bool]) -> Vec<bool> {
    let common = writing::common(corpus);
    let mut clean: Vec<_> = corpus.types.iter().map(|&number| common[number as usize]).collect();
    // A text that is nearly all code is what its user wants labelled.
    if 10 * noise.iter().filter(|&&noise| noise).count() < 9 * noise.len() {
        clean.iter_mut().zip(noise).for_each(|(clean, &noise)| *clean &= !noise);
    }
    // A run of this many words that came before is a copy. Shorter ones are also common phrases.
    let copied_run = knob("run", 8.0) as usize;
    // So is a whole sentence of this many. Shorter ones are the answers and greetings of any conversation.
    let copied_sentence = knob("sent", 4.0) as usize;
    let mut seen = HashSet::with_capacity(corpus.types.len());
    let mut drop_copy = |first: usize, length: usize| {
        if !seen.insert(FixedState::default().hash_one(&corpus.types[first..first + length])) {
            clean[first..first + length].fill(false);
        }
    };
    (copied_run..=corpus.types.len()).for_each(|end| drop_copy(end - copied_run, copied_run));
    let mut first = 0;
    for sentence in corpus.gaps.chunk_by(|_, &gap| gap < Gap::Sentence) {
        if (copied_sentence..copied_run).contains(&sentence.len()) {
            drop_copy(first, sentence.len());
        }
        first += sentence.len();
    }
    clean
}
