//! What a model makes of one word: from its table if it knows the word, else from the spelling.

use serde::{Deserialize, Serialize};

use super::{Known, Learnt};
use crate::context::MOST_CLASSES;
use crate::lanes::{self, Lanes, WIDTH, vectorised};
use crate::table::Table;
use crate::text;

/// The unknown class spells by single letters, which is worse than any real language would; it gets these nats
/// back. More finds related languages, and makes more of a known one `und`.
const STRANGER: f32 = 0.5;

/// The range of what one word can say for the unknown class, in nats: it takes several to find a language.
const STRANGENESS: (f32, f32) = (-6.0, 2.5);

/// A smaller doubt is not worth keeping.
const LEAST_DOUBT: f32 = 0.02;

/// How spelling scores become emissions. Its lists leave out the unknown class.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Guess {
    /// The power on the spelling probabilities.
    pub(crate) trust: f32,
    /// The logarithm of each class's share of the new words.
    pub(crate) log_priors: Vec<f32>,
    /// The share that every class has in every word.
    pub(crate) leak: f32,
    /// Each class's share of the tokens.
    pub(crate) prior: Vec<f32>,
    /// The share of tokens that are new words.
    pub(crate) new_words: f32,
    /// A factor on every word's emission in the unknown class.
    pub(crate) suspicion: f32,
    /// Whether everything but letters is dropped from a word first, as in the slides.
    pub(crate) letters_only: bool,
}

impl Guess {
    /// Turns each word's spelling scores into its emissions. `frequencies` has the words' shares of the corpus's
    /// tokens, or nothing for new words.
    pub(crate) fn emissions(&self, scores: &mut Table, frequencies: &[f32]) {
        emissions(self, scores, frequencies);
    }

    pub(super) fn is_sound(&self, classes: usize) -> bool {
        self.log_priors.len() + 1 == classes && self.prior.len() + 1 == classes
    }
}

vectorised! {
    fn emissions(guess: &Guess, table: &mut Table, frequencies: &[f32]) {
        let classes = guess.prior.len();
        let [mut shares, mut trusted] = [[Lanes::ZERO; MOST_CLASSES]; 2];
        let (shares, trusted) = (&mut shares[..classes], &mut trusted[..classes]);
        for block in 0..table.len().div_ceil(WIDTH) {
            for (class, &prior) in guess.log_priors.iter().enumerate() {
                let score = table.lanes(block, class);
                (shares[class], trusted[class]) = (score + prior, score * guess.trust + prior);
            }
            let frequency = Lanes::from_fn(|lane| frequencies.get(block * WIDTH + lane).copied().unwrap_or(0.0));
            let mut ways = [
                Lanes::softmax(shares) + lanes::ln(guess.new_words),
                frequency.at_least(f32::MIN_POSITIVE, frequency.ln(), Lanes::splat(f32::MIN)),
            ];
            let strangeness = table.lanes(block, classes) - Lanes::softmax(&mut ways) + STRANGER;
            let strangeness = strangeness.max(Lanes::splat(STRANGENESS.0)).min(Lanes::splat(STRANGENESS.1));
            table.set_lanes(block, classes, strangeness.exp() * guess.suspicion);
            Lanes::softmax(trusted);
            for (class, &prior) in guess.prior.iter().enumerate() {
                table.set_lanes(block, class, (trusted[class] + guess.leak) / prior);
            }
        }
    }
}

/// How many words are judged together, so that they wait for memory side by side.
pub(crate) const JUDGED_AT_ONCE: usize = 64;

impl Learnt {
    /// How likely each class is to give each word with these keys.
    pub(crate) fn judge_all(&self, keys: &[String]) -> Table {
        let (mut emissions, mut own) = (Table::filled(0, self.classes(), 0.0), Vec::new());
        for keys in keys.chunks(JUDGED_AT_ONCE) {
            keys.clone_into(&mut own);
            self.judge(&mut own, &mut emissions);
        }
        emissions
    }

    /// Adds the emissions of the words with at most [`JUDGED_AT_ONCE`] keys, and returns their familiarities.
    pub(crate) fn judge(&self, keys: &mut [String], emissions: &mut Table) -> [f32; JUDGED_AT_ONCE] {
        let (classes, first) = (self.classes(), emissions.len());
        if self.guess.letters_only {
            keys.iter_mut().for_each(|key| key.retain(char::is_alphabetic));
        }
        let known = self.known.get_all::<JUDGED_AT_ONCE>(keys);
        let (mut familiarities, mut count) = ([0.0; JUDGED_AT_ONCE], 0);
        let (mut new_keys, mut new_rows) = ([""; JUDGED_AT_ONCE], [0; JUDGED_AT_ONCE]);
        emissions.resize(first + keys.len());
        for (at, key) in keys.iter().enumerate() {
            let row = &mut emissions[first + at];
            if let Some(known) = known[at] {
                row.copy_from_slice(&known[..classes]);
                familiarities[at] = known[classes];
            } else if self.scripts.has(text::script(key)) {
                (new_keys[count], new_rows[count]) = (key, first + at);
                count += 1;
            } else {
                self.scripts.mask(text::script(key), row);
            }
        }
        if count > 0 {
            let mut scores = self.spelling.score(&new_keys[..count]);
            self.knowledge.inform(&new_keys[..count], &mut scores);
            self.guess.emissions(&mut scores, &[]);
            for ((scores, row), key) in scores.rows().zip(new_rows).zip(new_keys) {
                emissions[row].copy_from_slice(scores);
                self.scripts.mask(text::script(key), &mut emissions[row]);
            }
        }
        if self.labels.iter().any(Option::is_some) && self.labels[..classes - 1].contains(&None) {
            (first..first + keys.len()).for_each(|row| self.restrain(&mut emissions[row]));
        }
        familiarities
    }

    /// Keeps the words that may well be in a language that was missed, each with the probability of that.
    pub(crate) fn set_doubts<'a>(&mut self, doubts: impl Iterator<Item = (&'a str, f32)>) {
        let (keys, doubts): (Vec<_>, Vec<_>) = doubts.filter(|word| word.1 >= LEAST_DOUBT).unzip();
        self.doubts = Known::new(&keys, Table::from_fn(keys.len(), 1, |word, _| doubts[word]));
    }

    /// A class that is set aside may take whole stretches, like the unknown one, but no single word.
    fn restrain(&self, emissions: &mut [f32]) {
        let classes = || self.labels.iter().zip(&self.guess.prior).enumerate();
        let shown: f32 = classes()
            .filter(|(_, (label, _))| label.is_some())
            .map(|(class, (_, prior))| emissions[class] * prior)
            .sum();
        for (class, _) in classes().filter(|(_, (label, _))| label.is_none()) {
            emissions[class] = emissions[class].min(shown * lanes::exp(STRANGENESS.1));
        }
        emissions[self.classes() - 1] *= shown;
    }
}
