//! What a model makes of one word: from its table if it knows the word, else from the spelling.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use hashbrown::{DefaultHashBuilder, HashTable};
use serde::{Deserialize, Serialize};

use super::Learnt;
use crate::context::MOST_CLASSES;
use crate::lanes;
use crate::table::{self, Table};
use crate::text;

/// The unknown class spells by single letters, which is worse than any real language would; it gets these nats
/// back. More finds related languages, and makes more of a known one `und`.
const STRANGER: f32 = 0.5;

/// The range of what one word can say for the unknown class, in nats: it takes several to find a language.
const STRANGENESS: (f32, f32) = (-6.0, 2.5);

/// The emission of the unknown class for a word in a script that no other class has. It outweighs any context.
const STRANGE_SCRIPT: f32 = 1e12;

/// The words of the corpus, each with its emissions.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Known {
    /// The keys, each followed by a line feed.
    keys: String,
    emissions: Table,
    /// Each key's row and its range in `keys`.
    #[serde(skip)]
    index: OnceLock<(HashTable<[u32; 3]>, DefaultHashBuilder)>,
}

impl Known {
    pub(crate) fn new(keys: &[impl AsRef<str>], emissions: Table) -> Self {
        Self {
            keys: keys.iter().flat_map(|key| [key.as_ref(), "\n"]).collect(),
            emissions,
            index: OnceLock::new(),
        }
    }

    pub(crate) fn none(classes: usize) -> Self {
        Self::new(&[""; 0], Table::filled(0, classes, 0.0))
    }

    pub(super) fn len(&self) -> usize {
        self.emissions.len()
    }

    pub(super) fn get(&self, key: &str) -> Option<&[f32]> {
        let key_of = |&[_, start, end]: &[u32; 3]| &self.keys.as_bytes()[start as usize..end as usize];
        let (table, hasher) = self.index.get_or_init(|| {
            let (mut table, hasher) =
                (HashTable::with_capacity(self.emissions.len()), DefaultHashBuilder::default());
            let mut start = 0;
            for (row, end) in (0..).zip(memchr::memchr_iter(b'\n', self.keys.as_bytes())) {
                let entry = [row, std::mem::replace(&mut start, end as u32 + 1), end as u32];
                table.insert_unique(hasher.hash_one(key_of(&entry)), entry, |entry| {
                    hasher.hash_one(key_of(entry))
                });
            }
            (table, hasher)
        });
        let found = table.find(hasher.hash_one(key.as_bytes()), |entry| key_of(entry) == key.as_bytes());
        found.map(|entry| &self.emissions[entry[0] as usize])
    }

    /// Replaces these words' rows, and adds those that it lacks.
    pub(super) fn set(&mut self, mut words: std::collections::BTreeMap<String, Vec<f32>>) {
        for (key, row) in self.keys.split_terminator('\n').zip(self.emissions.rows_mut()) {
            words.remove(key).into_iter().for_each(|emissions| row.copy_from_slice(&emissions));
        }
        for (key, emissions) in words {
            self.keys.extend([&key, "\n"]);
            self.emissions.push(&emissions);
        }
        self.index.take();
    }

    pub(super) fn is_sound(&self, classes: usize) -> bool {
        let rows = memchr::memchr_iter(b'\n', self.keys.as_bytes()).count();
        u32::try_from(self.keys.len()).is_ok() && self.emissions.is_sound(rows, classes)
    }
}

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

impl Learnt {
    /// Sets `emissions` to how likely each class is to give the word with this key, and returns its
    /// familiarity.
    pub(crate) fn judge(&self, key: &mut String, emissions: &mut [f32]) -> f32 {
        let mut familiarity = 0.0;
        if self.guess.letters_only {
            key.retain(char::is_alphabetic);
        }
        if let Some(row) = self.known.get(key) {
            emissions.copy_from_slice(&row[..self.classes()]);
            familiarity = row[self.classes()];
        } else if self.classes() > 1
            && (self.scripts.contains(&text::script(key))
                || self.scripts.contains(&crate::learn::writing::system(key)))
        {
            self.spelling.score(key, emissions);
            self.knowledge.inform(key, emissions);
            self.guess.emissions(emissions, 0.0);
        } else {
            emissions.fill(1.0);
            emissions[self.classes() - 1] = STRANGE_SCRIPT;
        }
        // A class that is set aside may take whole stretches, like the unknown one, but no single word.
        let classes = || self.labels.iter().zip(&self.guess.prior).enumerate();
        if classes().any(|(_, (label, _))| label.is_none()) && self.labels.iter().any(Option::is_some) {
            let shown: f32 = classes()
                .filter(|(_, (label, _))| label.is_some())
                .map(|(class, (_, prior))| emissions[class] * prior)
                .sum();
            for (class, _) in classes().filter(|(_, (label, _))| label.is_none()) {
                emissions[class] = emissions[class].min(shown * lanes::exp(STRANGENESS.1));
            }
            emissions[self.classes() - 1] *= shown;
        }
        familiarity
    }
}
