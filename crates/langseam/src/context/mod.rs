//! What a word's neighbours say about its language.

mod chain;
mod lattice;
mod mixture;

use serde::{Deserialize, Serialize};

pub(crate) use chain::Chain;
use lattice::Sheet;
pub(crate) use mixture::Mixture;

use crate::table::{self, Table};

/// The most classes in a model: its languages, those it sets aside, and one for anything unknown.
pub(crate) const MOST_CLASSES: usize = crate::MAX_LANGUAGES + 4;

/// A stretch ends at the first sentence break after this many words. Longer ones lose context less often,
/// and fill the lanes less evenly.
const STRETCH: usize = 160;

/// Where a stretch without a sentence break ends.
const LONGEST_STRETCH: usize = 512;

/// What comes before a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    #[default]
    Space,
    /// Any token that is no word.
    Punctuation,
    Sentence,
    /// Nothing: the word starts a stretch, and no context crosses.
    Start,
}

/// Cuts the words of one piece of text into stretches, which can then be worked on side by side.
pub(crate) fn cut_stretches(mut gaps: &mut [Gap]) {
    while let [first, ..] = gaps {
        *first = Gap::Start;
        let latest = gaps.len().min(LONGEST_STRETCH);
        let end = (STRETCH..latest).find(|&at| gaps[at] >= Gap::Sentence).unwrap_or(latest);
        gaps = &mut gaps[end..];
    }
}

/// Words in order. The first gap is [`Gap::Start`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Words<'a> {
    /// Each word's row of `emissions`.
    pub(crate) rows: &'a [u32],
    pub(crate) gaps: &'a [Gap],
    /// How likely each class is to give a word, up to a factor for each row.
    pub(crate) emissions: &'a Table,
}

/// How languages follow each other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Context {
    Markov(Chain),
    Mixture(Mixture),
}

/// Buffers that serve one call after another.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    sheet: Sheet,
    around: Table,
}

impl Context {
    /// Each word's probability of each class, given only the other words.
    pub(crate) fn around<'a>(&self, words: Words<'_>, scratch: &'a mut Scratch) -> &'a Table {
        let Scratch { sheet, around } = scratch;
        if around.columns() != words.emissions.columns() {
            *around = Table::filled(0, words.emissions.columns(), 0.0);
        }
        around.resize(words.rows.len());
        match self {
            Self::Markov(chain) => sheet.sweep(chain, words, None, |sheet| sheet.write_around(around)),
            Self::Mixture(mixture) => mixture.around(words, around),
        }
        around
    }

    /// Each word's likeliest class and its probability, given all the words.
    pub(crate) fn decide(
        &self,
        words: Words<'_>,
        scratch: &mut Scratch,
        classes: &mut [u8],
        sure: &mut [f32],
    ) {
        if let Self::Markov(chain) = self {
            return scratch.sheet.sweep(chain, words, None, |sheet| sheet.write_best(classes, sure));
        }
        let mut posterior = vec![0.0; words.emissions.columns()];
        for (at, around) in self.around(words, scratch).rows().enumerate() {
            let own = &words.emissions[words.rows[at] as usize];
            posterior.iter_mut().enumerate().for_each(|(class, p)| *p = around[class] * own[class]);
            table::normalise(&mut posterior);
            let best = table::best(&posterior);
            (classes[at], sure[at]) = (best as u8, posterior[best]);
        }
    }

    /// Fits it to the words, as far as [`Chain::learn`] is told to; a mixture stays as it is.
    pub(crate) fn learn(self, words: Words<'_>, rounds: usize, widest: Gap, scratch: &mut Scratch) -> Self {
        match self {
            Self::Markov(chain) => Self::Markov(chain.learn(words, rounds, widest, scratch)),
            mixture @ Self::Mixture(_) => mixture,
        }
    }

    /// Adds a last class that is rarely entered and rarely left, for text in no known language, and makes
    /// the classes that are `set_aside` as hard to enter within a sentence.
    pub(crate) fn with_unknown(&self, set_aside: &[bool]) -> Self {
        match self {
            Self::Markov(chain) => Self::Markov(chain.with_unknown(set_aside)),
            Self::Mixture(mixture) => Self::Mixture(mixture.with_unknown()),
        }
    }

    /// Whether it can be used with this many classes, as one from a file must.
    pub(crate) fn is_sound(&self, classes: usize) -> bool {
        match self {
            Self::Markov(chain) => chain.is_sound(classes),
            Self::Mixture(mixture) => mixture.is_sound(classes),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretches_end_at_sentence_breaks_where_there_are_any() {
        let starts = |mut gaps: Vec<Gap>| {
            cut_stretches(&mut gaps);
            (0..gaps.len()).filter(|&at| gaps[at] == Gap::Start).collect::<Vec<_>>()
        };
        let sentences = (0..450).map(|at| if at % 100 == 0 { Gap::Sentence } else { Gap::Space });
        assert_eq!(starts(sentences.collect()), [0, 200, 400]);
        assert_eq!(starts(vec![Gap::Space; 1100]), [0, 512, 1024]);
        assert_eq!(starts(Vec::new()), [0; 0]);
    }
}
