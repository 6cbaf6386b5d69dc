//! A character model for each class, learnt from word types and scoring each with its own counts left out.
//!
//! With `n` an n-gram's count, `h` its history's and `p` the estimate of the order below:
//!
//! ```text
//! estimate = (n + w * p) / (h + w)    where w = SMOOTHING * sqrt(h + 1)
//! ```
//!
//! A word's score is the weighted mean of its log probabilities under each order.

use rayon::prelude::*;

use super::CharacterModel;
use super::grams::{self, EMPTY, Gram, Grams, OPENING, ORDER};
use crate::lanes::{self, Lanes, WIDTH, vectorised};
use crate::matrix::Matrix;
use crate::tuning::training::{MIN_ALPHABET, ORDER_WEIGHTS, SMOOTHING, UNKNOWN_UNIFORM_WEIGHT};

/// The n-grams of one length that end at one place, in sixteen words.
#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    /// [`EMPTY`] past a word's end.
    grams: [u32; WIDTH],
    /// How often each occurs in its own word; zero past the end.
    own: [u8; WIDTH],
}

/// The n-grams of a vocabulary, in blocks of sixteen words. Words of similar length in a block need the least
/// padding.
#[derive(Debug)]
pub(crate) struct CharacterTrainer {
    grams: Vec<Gram>,
    /// For each block and place in the word, a cell for each order.
    places: Vec<[Cell; ORDER]>,
    /// Where each block starts in `places`, and where the last ends.
    blocks: Vec<usize>,
    /// The number of symbols in each word.
    lengths: Matrix,
    /// The estimate below the lowest order: every symbol alike.
    base: f32,
}

impl CharacterTrainer {
    pub(crate) fn new(keys: &[&str]) -> Self {
        let (mut index, mut places, mut blocks) = (Grams::new(ORDER), Vec::new(), vec![0]);
        let lengths = Matrix::from_fn(keys.len(), 1, |word, _| grams::symbols(keys[word]).count() as f32);
        let mut own = Vec::<u8>::new();
        for (block, keys) in keys.chunks(WIDTH).enumerate() {
            let first = places.len();
            let longest = lengths.lanes(block, 0).0.into_iter().fold(0.0, f32::max);
            places.resize(first + longest as usize, [Cell::default(); ORDER]);
            for (lane, key) in keys.iter().enumerate() {
                let mut at = first;
                index.add(key, |grams| {
                    places[at].iter_mut().zip(grams).for_each(|(cell, &gram)| cell.grams[lane] = gram);
                    at += 1;
                });
                own.resize(index.all.len(), 0);
                let cells = places[first..at].as_flattened_mut();
                cells.iter().for_each(|cell| own[cell.grams[lane] as usize] += 1);
                own[EMPTY as usize] = 0;
                cells.iter_mut().for_each(|cell| cell.own[lane] = own[cell.grams[lane] as usize]);
                cells.iter().for_each(|cell| own[cell.grams[lane] as usize] = 0);
            }
            blocks.push(places.len());
        }
        let alphabet = index.all.iter().filter(|gram| gram.length == 1).count();
        Self { grams: index.all, places, blocks, lengths, base: 1.0 / alphabet.max(MIN_ALPHABET) as f32 }
    }

    /// Each word's log probability in each class, under a model trained on all the other words with these `weights`.
    pub(crate) fn leave_one_out(&self, word_weights: &Matrix) -> Matrix {
        let by_class: Vec<_> = (0..word_weights.columns())
            .into_par_iter()
            .map(|class| leave_one_out(self, word_weights, class, &self.count(word_weights, class)))
            .collect();
        Matrix::from_fn(word_weights.len(), word_weights.columns(), |word, class| {
            by_class[class][word / WIDTH].0[word % WIDTH]
        })
    }

    /// The model that scores new words. It has one more class than `word_weights`, for an unknown language.
    pub(crate) fn compile(&self, word_weights: &Matrix) -> CharacterModel {
        let classes = word_weights.columns() + 1;
        let mut weights = Matrix::filled(self.grams.len(), 2 * classes, 0.0);
        let from_order: [f32; ORDER + 1] = std::array::from_fn(|order| ORDER_WEIGHTS[order..].iter().sum());
        for class in 0..word_weights.columns() {
            let counts = self.count(word_weights, class);
            let smoothing = |gram: usize| SMOOTHING * (counts[gram] + 1.0).sqrt();
            let mut estimates = vec![self.base; self.grams.len()];
            for (at, gram) in self.grams.iter().enumerate() {
                let (history, shorter, length) =
                    (gram.history as usize, gram.shorter as usize, usize::from(gram.length));
                weights[at][classes + class] =
                    from_order[length] * -lanes::ln(1.0 + counts[at] / smoothing(at));
                if at > OPENING as usize {
                    let (weight, below) = (smoothing(history), estimates[shorter]);
                    estimates[at] = (counts[at] + weight * below) / (counts[history] + weight);
                    let earlier = if length == 1 { lanes::ln(self.base) } else { weights[shorter][class] };
                    weights[at][class] = earlier + from_order[length - 1] * lanes::ln(estimates[at] / below);
                }
            }
            weights[EMPTY as usize][classes + class] += lanes::ln(self.base);
        }

        // The unknown class is a unigram model of the whole text.
        let counts = self.count(&Matrix::filled(word_weights.len(), 1, 1.0), 0);
        let (unknown, strange) = (classes - 1, UNKNOWN_UNIFORM_WEIGHT);
        weights[EMPTY as usize][classes + unknown] = lanes::ln(strange * self.base);
        for (at, gram) in self.grams.iter().enumerate().skip(OPENING as usize + 1) {
            weights[at][unknown] = match gram.length {
                1 => lanes::ln(strange * self.base + (1.0 - strange) * counts[at] / counts[EMPTY as usize]),
                _ => weights[gram.shorter as usize][unknown],
            };
        }
        CharacterModel::new(self.grams.clone(), weights)
    }

    /// How often each n-gram occurs in a class. That is also its count as a history, if it is one.
    fn count(&self, word_weights: &Matrix, class: usize) -> Vec<f32> {
        let mut counts = vec![0.0; self.grams.len()];
        for (block, range) in self.blocks.windows(2).enumerate() {
            let word_weight = word_weights.lanes(block, class);
            for (at, place) in self.places[range[0]..range[1]].iter().enumerate() {
                let longest = &place[(at + 1).min(ORDER - 1)];
                longest
                    .grams
                    .iter()
                    .zip(word_weight.0)
                    .for_each(|(&gram, word_weight)| counts[gram as usize] += word_weight);
            }
        }
        // Adds each n-gram's count to that of its suffix.
        counts[EMPTY as usize] = 0.0;
        for (at, gram) in self.grams.iter().enumerate().skip(OPENING as usize + 1).rev() {
            counts[gram.shorter as usize] += counts[at];
        }
        counts[OPENING as usize] = word_weights.rows().map(|row| row[class]).sum();
        counts
    }
}

vectorised! {
    fn leave_one_out(spellings: &CharacterTrainer, word_weights: &Matrix, class: usize, counts: &[f32]) -> Vec<Lanes> {
        let mut scores = Vec::with_capacity(spellings.blocks.len());
        for (block, range) in spellings.blocks.windows(2).enumerate() {
            let (word_weight, lengths) = (word_weights.lanes(block, class), spellings.lengths.lanes(block, 0));
            let others = |count: Lanes, own: Lanes| (count - own * word_weight).max(Lanes::ZERO);
            let mut histories = [Lanes::ZERO; ORDER + 1];
            histories[0] = others(Lanes::splat(counts[EMPTY as usize]), lengths);
            histories[1] = others(Lanes::splat(counts[OPENING as usize]), Lanes::ONE);
            let mut score = Lanes::ZERO;
            for (at, place) in spellings.places[range[0]..range[1]].iter().enumerate() {
                let (mut estimate, mut sum, mut history) = (Lanes::splat(spellings.base), Lanes::ZERO, histories[0]);
                for (order, cell) in place.iter().enumerate() {
                    if order < at + 2 {
                        let count = Lanes::from_fn(|lane| counts[cell.grams[lane] as usize]);
                        let count = others(count, Lanes::from_fn(|lane| f32::from(cell.own[lane])));
                        let weight = (history + 1.0).sqrt() * SMOOTHING;
                        estimate = (count + weight * estimate) / (history + weight);
                        history = std::mem::replace(&mut histories[order + 1], count);
                    }
                    sum += estimate.ln() * ORDER_WEIGHTS[order];
                }
                score += lengths.at_least(at as f32 + 0.5, sum, Lanes::ZERO);
            }
            scores.push(score);
        }
        scores
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The definition, on strings, with nothing indexed or shared.
    fn plain_score(others: &[(String, f32)], base: f32, word: &str) -> f32 {
        let padded = |word: &str| format!("^{word} ").chars().collect::<Vec<_>>();
        let count = |gram: &[char]| -> f32 {
            let times = |word: &str| match gram.len() {
                0 => word.chars().count() + 1,
                length => padded(word).windows(length).filter(|window| *window == gram).count(),
            };
            others.iter().map(|(word, word_weight)| word_weight * times(word) as f32).sum()
        };
        let word = padded(word);
        let mut score = 0.0;
        for end in 1..word.len() {
            let mut estimate = base;
            for (order, order_weight) in ORDER_WEIGHTS.into_iter().enumerate() {
                if let Some(start) = end.checked_sub(order) {
                    let history = count(&word[start..end]);
                    let weight = SMOOTHING * (history + 1.0).sqrt();
                    estimate = (count(&word[start..=end]) + weight * estimate) / (history + weight);
                }
                score += order_weight * estimate.ln();
            }
        }
        score
    }

    proptest! {
        #![proptest_config(crate::seeded(20))]

        #[test]
        fn left_out_and_compiled_scores_match_really_leaving_the_word_out(
            words in prop::collection::vec(("[abcя]{1,9}", 0f32..1.0), 1..40),
            new in "[abcяz]{1,9}",
        ) {
            let keys: Vec<&str> = words.iter().map(|(word, _)| word.as_str()).collect();
            let spellings = CharacterTrainer::new(&keys);
            let word_weights = Matrix::from_fn(words.len(), 2, |word, class| [0.5, words[word].1][class]);
            let scores = spellings.leave_one_out(&word_weights);
            for at in 0..words.len() {
                let others = [&words[..at], &words[at + 1..]].concat();
                prop_assert!((scores[at][1] - plain_score(&others, spellings.base, keys[at])).abs() < 2e-3);
            }
            let tried = [&keys[..], &[new.as_str(), "ab ca"]].concat();
            let found = spellings.compile(&word_weights).score(&tried);
            prop_assert_eq!(found.len(), tried.len());
            for (word, found) in tried.iter().zip(found.rows().map(|row| row[1])) {
                prop_assert!((found - plain_score(&words, spellings.base, word)).abs() < 2e-3);
            }
        }
    }
}
