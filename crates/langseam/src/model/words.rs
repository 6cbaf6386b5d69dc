//! What a model makes of one word: from its table if it knows the word, else from the spelling.

use serde::{Deserialize, Serialize};

use super::Learnt;
use crate::context::MOST_CLASSES;
use crate::lanes;
use crate::learn::writing;
use crate::table::{self, Table};
use crate::text;

/// The unknown class spells by single letters, which is worse than any real language would; it gets these nats
/// back. More finds related languages, and makes more of a known one `und`.
const STRANGER: f32 = 0.5;

/// The range of what one word can say for the unknown class, in nats: it takes several to find a language.
const STRANGENESS: (f32, f32) = (-6.0, 2.5);

/// The emission of the unknown class for a word in a script that no other class has. It outweighs any context.
const STRANGE_SCRIPT: f32 = 1e12;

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
    /// Turns a word's spelling scores into its emissions. `frequency` is its share of the corpus's tokens.
    pub(crate) fn emissions(&self, scores: &mut [f32], frequency: f32) {
        let Some((unknown, scores)) = scores.split_last_mut() else { return };
        let mut shares = [0.0; MOST_CLASSES];
        let shares = &mut shares[..scores.len()];
        shares
            .iter_mut()
            .enumerate()
            .for_each(|(class, share)| *share = scores[class] + self.log_priors[class]);
        let spelled = table::softmax(shares);
        let mut ways = [
            spelled + lanes::ln(self.new_words),
            if frequency > 0.0 { lanes::ln(frequency) } else { f32::MIN },
        ];
        let strangeness = *unknown - table::softmax(&mut ways) + STRANGER;
        *unknown = self.suspicion * lanes::exp(strangeness.clamp(STRANGENESS.0, STRANGENESS.1));

        scores
            .iter_mut()
            .zip(&self.log_priors)
            .for_each(|(score, prior)| *score = *score * self.trust + prior);
        table::softmax(scores);
        scores.iter_mut().zip(&self.prior).for_each(|(share, prior)| *share = (*share + self.leak) / prior);
    }

    pub(super) fn is_sound(&self, classes: usize) -> bool {
        self.log_priors.len() + 1 == classes && self.prior.len() + 1 == classes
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
        for key in keys.iter_mut() {
            if self.guess.letters_only {
                key.retain(char::is_alphabetic);
            }
            self.known.expect(key);
        }
        let mut known = [None; JUDGED_AT_ONCE];
        known.iter_mut().zip(&*keys).for_each(|(known, key)| *known = self.known.get(key));
        let (mut familiarities, mut count) = ([0.0; JUDGED_AT_ONCE], 0);
        let (mut new_keys, mut new_rows) = ([""; JUDGED_AT_ONCE], [0; JUDGED_AT_ONCE]);
        emissions.resize(first + keys.len());
        for (at, key) in keys.iter().enumerate() {
            let row = &mut emissions[first + at];
            if let Some(known) = known[at] {
                row.copy_from_slice(&known[..classes]);
                familiarities[at] = known[classes];
            } else if classes > 1
                && (self.scripts.contains(&text::script(key)) || self.scripts.contains(&writing::system(key)))
            {
                (new_keys[count], new_rows[count]) = (key, first + at);
                count += 1;
            } else {
                row.fill(1.0);
                row[classes - 1] = STRANGE_SCRIPT;
            }
        }
        self.spelling.score_all(&new_keys[..count], |word, scores| {
            self.knowledge.inform(new_keys[word], scores);
            self.guess.emissions(scores, 0.0);
            emissions[new_rows[word]].copy_from_slice(scores);
        });
        if self.labels.iter().any(Option::is_some) && self.labels[..classes - 1].contains(&None) {
            (first..first + keys.len()).for_each(|row| self.restrain(&mut emissions[row]));
        }
        familiarities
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
