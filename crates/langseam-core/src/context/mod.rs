//! Context models: what a word's neighbours say about its language.

mod chain;
mod lattice;
mod lda;
mod stretches;

pub(crate) use chain::Chain;
use lattice::{Goal, Lattice};
pub(crate) use lda::Lda;
pub(crate) use stretches::cut_stretches;

use crate::matrix::{self, Matrix};

/// The most classes in a model: its languages, those it sets aside, and one for anything unknown.
pub(crate) const MAX_CLASSES: usize = crate::MAX_LANGUAGES + 4;

/// What comes before a word. A wider gap has all the bits of a narrower one, so `|` gives the wider of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Gap(u8);

impl Gap {
    pub(crate) const SPACE: Self = Self(0);
    /// Any token that is no word.
    pub(crate) const PUNCTUATION: Self = Self(0b1);
    pub(crate) const SENTENCE: Self = Self(0b11);
    /// Nothing: the word starts a stretch, and no context crosses.
    pub(crate) const START: Self = Self(0b111);

    /// Its place among the four, narrowest first.
    const fn index(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Itself if `times` is one, and a space if that is zero.
    #[inline(always)]
    pub(crate) fn times(self, times: u8) -> Self {
        Self(self.0 & times.wrapping_neg())
    }
}

impl std::ops::BitOr for Gap {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Words in order. The first gap is [`Gap::START`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Words<'a> {
    /// Each word's row of `emissions`.
    pub(crate) rows: &'a [u32],
    pub(crate) gaps: &'a [Gap],
    /// How likely each class is to give a word, up to a factor for each row.
    pub(crate) emissions: &'a Matrix,
}

/// How languages follow each other.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Context {
    Markov(Chain),
    Lda(Lda),
}

/// Buffers that are reused between calls.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    lattice: Lattice,
    context_posteriors: Matrix,
}

impl Context {
    /// Each word's probability of each class, given only the other words.
    pub(crate) fn context_posteriors<'a>(&self, words: Words<'_>, scratch: &'a mut Scratch) -> &'a Matrix {
        let Scratch { lattice, context_posteriors } = scratch;
        if context_posteriors.columns() != words.emissions.columns() {
            *context_posteriors = Matrix::filled(0, words.emissions.columns(), 0.0);
        }
        context_posteriors.resize(words.rows.len());
        match self {
            Self::Markov(chain) => lattice.sweep(chain, words, Goal::ContextPosteriors(context_posteriors)),
            Self::Lda(lda) => lda.context_posteriors(words, context_posteriors),
        }
        context_posteriors
    }

    /// Posterior decoding: each word's likeliest class and its probability, given all the words.
    pub(crate) fn decode(
        &self,
        words: Words<'_>,
        scratch: &mut Scratch,
        classes: &mut [u16],
        probabilities: &mut [f32],
    ) {
        if let Self::Markov(chain) = self {
            return scratch.lattice.sweep(chain, words, Goal::Best(classes, probabilities));
        }
        self.decode_by_group(words, |class| class, scratch, classes, probabilities);
    }

    /// The same, where the probability is that of all the classes in the likeliest one's `group`. It is slower.
    pub(crate) fn decode_by_group<G: PartialEq>(
        &self,
        words: Words<'_>,
        group: impl Fn(usize) -> G,
        scratch: &mut Scratch,
        classes: &mut [u16],
        probabilities: &mut [f32],
    ) {
        let mut posterior = vec![0.0; words.emissions.columns()];
        for (at, context_posteriors) in self.context_posteriors(words, scratch).rows().enumerate() {
            let own = &words.emissions[words.rows[at] as usize];
            posterior
                .iter_mut()
                .enumerate()
                .for_each(|(class, p)| *p = context_posteriors[class] * own[class]);
            matrix::normalise(&mut posterior);
            let best = matrix::argmax(&posterior);
            let own = (0..posterior.len()).filter(|&class| group(class) == group(best));
            (classes[at], probabilities[at]) =
                (best as u16, own.map(|class| posterior[class]).sum::<f32>().min(1.0));
        }
    }

    /// Re-estimates a chain as [`Chain::baum_welch`] does. LDA has nothing to re-estimate.
    pub(crate) fn baum_welch(self, words: Words<'_>, rounds: usize, scratch: &mut Scratch) -> Self {
        match self {
            Self::Markov(chain) => Self::Markov(chain.baum_welch(words, rounds, scratch)),
            lda @ Self::Lda(_) => lda,
        }
    }

    /// Adds a last class that is rarely entered and rarely left, for text in no known language, and makes
    /// the classes that are `set_aside` as hard to enter within a sentence.
    pub(crate) fn with_unknown(&self, set_aside: &[bool]) -> Self {
        match self {
            Self::Markov(chain) => Self::Markov(chain.with_unknown(set_aside)),
            Self::Lda(lda) => Self::Lda(lda.with_unknown()),
        }
    }

    /// Whether it can be used with this many classes, as one from a file must.
    pub(crate) fn validate(&self, classes: usize) -> bool {
        match self {
            Self::Markov(chain) => chain.validate(classes),
            Self::Lda(lda) => lda.validate(classes),
        }
    }
}
