//! The words of a sample, numbered by type.

use std::cmp::Reverse;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::Sample;
use crate::batch::{Batch, BatchReader};
use crate::context::{Gap, Words};
use crate::matrix::Matrix;
use crate::text::{self, Case};
use crate::tuning::corpus::MAX_VOCABULARY_LETTERS;

/// Types are numbered by falling count, then by length, so that the sixteen words of a block are alike.
#[derive(Clone, Debug, Default)]
pub(crate) struct Corpus {
    /// For each type.
    pub(crate) keys: Vec<String>,
    pub(crate) counts: Vec<f32>,
    /// For each token.
    pub(crate) types: Vec<u32>,
    pub(crate) gaps: Vec<Gap>,
    pub(crate) cases: Vec<Case>,
}

impl Corpus {
    /// The sample's words, and for each token whether it is noise: a random string, or in a line of program code.
    pub(crate) fn read(sample: &Sample) -> (Self, Vec<bool>) {
        let (mut reader, mut batch, mut noise) = (BatchReader::default(), Batch::default(), Vec::new());
        let (mut keys, mut forms) = (IndexSet::<String, RandomState>::default(), Vec::new());
        let mut key = String::new();
        let pieces = || sample.passages().flat_map(|passage| passage.pieces());
        reader.read(pieces(), &mut batch);
        for word in reader.new_forms().iter() {
            let case = text::key(word, &mut key);
            let number = keys.get_index_of(&key).unwrap_or_else(|| keys.insert_full(key.clone()).0);
            forms.push((number as u32, case, is_random(word)));
        }
        for (piece, read) in pieces().zip(&batch.pieces) {
            let mut end = read.origin as usize;
            for line in piece.text.split_inclusive('\n') {
                end += line.len();
                let starts = &batch.starts[noise.len()..read.words.end];
                let words = starts.partition_point(|&start| (start as usize) < end);
                noise.resize(noise.len() + words, is_program(line, words));
            }
        }
        noise.iter_mut().zip(&batch.numbers).for_each(|(noise, &form)| *noise |= forms[form as usize].2);
        let tokens = batch.numbers.iter().zip(batch.gaps).map(|(&form, gap)| {
            let (number, case, _) = forms[form as usize];
            (number, gap, case)
        });
        let (corpus, _) = Self::from_tokens(&Vec::from_iter(keys), tokens);
        let letters: usize = corpus.keys.iter().map(|key| key.chars().count()).sum();
        if letters <= MAX_VOCABULARY_LETTERS {
            return (corpus, noise);
        }
        let kept =
            corpus.spread_over(corpus.types.len() * (MAX_VOCABULARY_LETTERS / 1000) / (letters / 1000));
        let noise = noise.into_iter().zip(&kept).filter_map(|(noise, kept)| kept.then_some(noise)).collect();
        (corpus.part(|at| kept[at]).0, noise)
    }

    /// The tokens that `keep` picks by their index, and the number here of each type of that subset. A dropped token
    /// leaves a sentence break.
    pub(crate) fn part(&self, mut keep: impl FnMut(usize) -> bool) -> (Self, Vec<u32>) {
        let mut pending = Gap::START;
        let tokens = (0..self.types.len()).filter_map(|at| {
            pending = pending.max(self.gaps[at]);
            if !keep(at) {
                pending = pending.max(Gap::SENTENCE);
                return None;
            }
            Some((self.types[at], std::mem::take(&mut pending), self.cases[at]))
        });
        Self::from_tokens(&self.keys, tokens)
    }

    /// At most about `most` tokens, in whole stretches from all over; the second value is as for [`Self::part`].
    pub(crate) fn spread(&self, most: usize) -> (Self, Vec<u32>) {
        let kept = self.spread_over(most);
        self.part(|at| kept[at])
    }

    fn spread_over(&self, most: usize) -> Vec<bool> {
        let (mut kept, mut keeping) = (0, true);
        let keep = |(at, &gap): (usize, &Gap)| {
            if gap == Gap::START {
                keeping = kept * self.types.len() <= at * most;
            }
            kept += usize::from(keeping);
            keeping
        };
        self.gaps.iter().enumerate().map(keep).collect()
    }

    /// If most sentences are single words, as in a file with a word on each line, joins them and returns true. Their
    /// order is then the only context.
    pub(crate) fn join_single_words(&mut self) -> bool {
        let joins = 3 * self.gaps.iter().filter(|&&gap| gap == Gap::SENTENCE).count() > 2 * self.gaps.len();
        self.gaps.iter_mut().filter(|gap| joins && **gap == Gap::SENTENCE).for_each(|gap| *gap = Gap::SPACE);
        joins
    }

    /// The key, case and gap of each of these tokens.
    pub(crate) fn tokens(&self, places: std::ops::Range<usize>) -> Vec<(&str, Case, Gap)> {
        places
            .map(|at| (self.keys[self.types[at] as usize].as_str(), self.cases[at], self.gaps[at]))
            .collect()
    }

    pub(crate) fn words<'a>(&'a self, emissions: &'a Matrix) -> Words<'a> {
        Words { rows: &self.types, gaps: &self.gaps, emissions }
    }

    fn from_tokens(keys: &[String], tokens: impl Iterator<Item = (u32, Gap, Case)>) -> (Self, Vec<u32>) {
        let mut corpus = Self::default();
        (corpus.types, corpus.gaps, corpus.cases) = tokens.collect();
        let mut counts = vec![0u32; keys.len()];
        corpus.types.iter().for_each(|&old| counts[old as usize] += 1);
        let mut order: Vec<u32> = (0..keys.len() as u32).filter(|&old| counts[old as usize] > 0).collect();
        order.sort_by_cached_key(|&old| (Reverse(counts[old as usize]), keys[old as usize].chars().count()));
        let mut renumbered = vec![0; keys.len()];
        for (new, &old) in (0..).zip(&order) {
            renumbered[old as usize] = new;
            corpus.keys.push(keys[old as usize].clone());
            corpus.counts.push(counts[old as usize] as f32);
        }
        corpus.types.iter_mut().for_each(|number| *number = renumbered[*number as usize]);
        (corpus, order)
    }
}

/// Whether a line with so many words looks like program code or markup. Smileys and asides alone seldom do.
fn is_program(line: &str, words: usize) -> bool {
    let count = |symbols: &[u8]| line.bytes().filter(|byte| symbols.contains(byte)).count();
    let symbols = count(b"{}[]=<>();");
    symbols >= 2 && 2 * symbols >= words
}

/// Whether a word turns to capitals or digits so often that it is more likely part of a key or a hash.
fn is_random(word: &str) -> bool {
    let turns = |pair: &&[u8]| {
        (pair[0].is_ascii_lowercase() && !pair[1].is_ascii_lowercase()
            || pair[0].is_ascii_uppercase() && pair[1].is_ascii_digit())
            && pair[1].is_ascii_alphanumeric()
    };
    word.len() >= 7 && word.as_bytes().windows(2).filter(turns).count() >= 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_never_repeat_are_thinned_evenly() {
        let (mut sample, mut random) = (Sample::new(0), fastrand::Rng::with_seed(1));
        for first in ['a', 'z'].into_iter().flat_map(|first| [first; 1000]) {
            let mut word = || {
                [first]
                    .into_iter()
                    .chain((0..39).map(|_| random.lowercase()))
                    .chain([' '])
                    .collect::<String>()
            };
            sample.add(&(0..50).map(|_| word()).collect::<String>());
        }
        let (corpus, noise) = Corpus::read(&sample);
        assert_eq!(noise.len(), corpus.types.len());
        for first in ['a', 'z'] {
            let letters: usize =
                corpus.keys.iter().filter(|key| key.starts_with(first)).map(String::len).sum();
            assert!(letters.abs_diff(MAX_VOCABULARY_LETTERS / 2) < MAX_VOCABULARY_LETTERS / 100, "{letters}");
        }
    }
}
