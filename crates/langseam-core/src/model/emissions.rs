//! A word's emissions: from the model's table if it has the word, and else from its spelling.

use super::{EmissionTable, Parameters};
use crate::context::MAX_CLASSES;
use crate::lanes::{self, Lanes, WIDTH, vectorised};
use crate::matrix::Matrix;
use crate::text::{self, Script};
use crate::tuning::tagging::{MIN_MISSED_PROBABILITY, UNKNOWN_BONUS, UNKNOWN_RANGE};

/// Turns spelling scores into emissions. Its lists have no entry for the unknown class.
#[derive(Clone, Debug, Default)]
pub(crate) struct UnknownWordModel {
    /// The power on the spelling probabilities.
    pub(crate) inverse_temperature: f32,
    /// The logarithm of each class's share of the new words.
    pub(crate) log_priors: Vec<f32>,
    /// Added to every class's posterior.
    pub(crate) posterior_floor: f32,
    /// Each class's share of the tokens.
    pub(crate) prior: Vec<f32>,
    /// The share of tokens that are new words.
    pub(crate) new_words: f32,
    /// A factor on every word's emission in the unknown class.
    pub(crate) unknown_scale: f32,
    /// Whether everything but letters is dropped from a word first, as in the slides.
    pub(crate) letters_only: bool,
}

impl UnknownWordModel {
    /// Turns each word's spelling scores into its emissions. `frequencies` has the words' shares of the corpus's
    /// tokens, or nothing for new words.
    pub(crate) fn emissions(&self, scores: &mut Matrix, frequencies: &[f32]) {
        emissions(self, scores, frequencies);
    }

    pub(super) fn validate(&self, classes: usize) -> bool {
        self.log_priors.len() + 1 == classes && self.prior.len() + 1 == classes
    }
}

vectorised! {
    fn emissions(model: &UnknownWordModel, matrix: &mut Matrix, frequencies: &[f32]) {
        let classes = model.prior.len();
        let [mut posteriors, mut tempered] = [[Lanes::ZERO; MAX_CLASSES]; 2];
        let (posteriors, tempered) = (&mut posteriors[..classes], &mut tempered[..classes]);
        for block in 0..matrix.len().div_ceil(WIDTH) {
            for (class, &prior) in model.log_priors.iter().enumerate() {
                let score = matrix.lanes(block, class);
                (posteriors[class], tempered[class]) = (score + prior, score * model.inverse_temperature + prior);
            }
            let frequency = Lanes::from_fn(|lane| frequencies.get(block * WIDTH + lane).copied().unwrap_or(0.0));
            let mut new_or_seen = [
                Lanes::softmax(posteriors) + lanes::ln(model.new_words),
                frequency.at_least(f32::MIN_POSITIVE, frequency.ln(), Lanes::splat(f32::MIN)),
            ];
            let unknown = matrix.lanes(block, classes) - Lanes::softmax(&mut new_or_seen) + UNKNOWN_BONUS;
            let unknown = unknown.max(Lanes::splat(UNKNOWN_RANGE.0)).min(Lanes::splat(UNKNOWN_RANGE.1));
            matrix.set_lanes(block, classes, unknown.exp() * model.unknown_scale);
            Lanes::softmax(tempered);
            for (class, &prior) in model.prior.iter().enumerate() {
                matrix.set_lanes(block, class, (tempered[class] + model.posterior_floor) / prior);
            }
        }
    }
}

/// The number of words that are scored together, so that their cache misses overlap.
pub(crate) const GROUP_SIZE: usize = 64;

impl Parameters {
    /// The emissions of the words with these keys.
    pub(crate) fn all_emissions(&self, keys: &[String]) -> Matrix {
        let (mut emissions, mut own) = (Matrix::filled(0, self.classes(), 0.0), Vec::new());
        for keys in keys.chunks(GROUP_SIZE) {
            keys.clone_into(&mut own);
            self.push_emissions(&mut own, &mut emissions);
        }
        emissions
    }

    /// Appends the emissions of at most [`GROUP_SIZE`] keys, and returns what each word's frequency adds to the log
    /// odds of its confidence.
    pub(crate) fn push_emissions(&self, keys: &mut [String], emissions: &mut Matrix) -> [f32; GROUP_SIZE] {
        let (classes, first) = (self.classes(), emissions.len());
        if self.unknown_words.letters_only {
            keys.iter_mut().for_each(|key| key.retain(char::is_alphabetic));
        }
        let known = self.known.get_all::<GROUP_SIZE>(keys);
        let (mut familiarities, mut count) = ([0.0; GROUP_SIZE], 0);
        let (mut new_keys, mut new_rows) = ([""; GROUP_SIZE], [(0, Script::COMMON); GROUP_SIZE]);
        emissions.resize(first + keys.len());
        for (at, key) in keys.iter().enumerate() {
            let row = &mut emissions[first + at];
            if let Some(known) = known[at] {
                row.copy_from_slice(&known[..classes]);
                familiarities[at] = known[classes];
                continue;
            }
            let script = text::script(key);
            if self.scripts.has(script) {
                (new_keys[count], new_rows[count]) = (key, (first + at, script));
                count += 1;
            } else {
                self.scripts.mask(script, row);
            }
        }
        if count > 0 {
            let mut scores = self.spelling.score(&new_keys[..count]);
            self.sources.mix_into(&new_keys[..count], &mut scores);
            self.unknown_words.emissions(&mut scores, &[]);
            for (scores, (row, script)) in scores.rows().zip(new_rows) {
                emissions[row].copy_from_slice(scores);
                self.scripts.mask(script, &mut emissions[row]);
            }
        }
        if self.labels.iter().any(Option::is_some) && self.labels[..classes - 1].contains(&None) {
            (first..first + keys.len()).for_each(|row| self.cap_undetermined(&mut emissions[row]));
        }
        familiarities
    }

    /// Stores each word's probability of being in a language that the search rejected.
    pub(crate) fn set_missed<'a>(&mut self, missed: impl Iterator<Item = (&'a str, f32)>) {
        let (keys, missed): (Vec<_>, Vec<_>) = missed.filter(|word| word.1 >= MIN_MISSED_PROBABILITY).unzip();
        self.missed = EmissionTable::new(&keys, Matrix::from_fn(keys.len(), 1, |word, _| missed[word]));
    }

    /// Caps the emissions of the classes that are `und`, so that they can take whole stretches but no single word.
    fn cap_undetermined(&self, emissions: &mut [f32]) {
        let classes = || self.labels.iter().zip(&self.unknown_words.prior).enumerate();
        let shown: f32 = classes()
            .filter(|(_, (label, _))| label.is_some())
            .map(|(class, (_, prior))| emissions[class] * prior)
            .sum();
        for (class, _) in classes().filter(|(_, (label, _))| label.is_none()) {
            emissions[class] = emissions[class].min(shown * lanes::exp(UNKNOWN_RANGE.1));
        }
        emissions[self.classes() - 1] *= shown;
    }
}
