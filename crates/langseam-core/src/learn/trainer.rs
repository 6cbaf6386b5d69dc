//! The trainer: a corpus with its indexes, and the round in which the character models, the HMM and the lexicon
//! update each other.

use std::sync::OnceLock;

use super::hypothesis::LatentClass;
use super::lexicon::{Evidence, Lexicon};
use super::sources::SourceMixture;
use super::votes::ContextVotes;
use crate::Method;
use crate::context::{Chain, Context, Gap, Lda, Scratch};
use crate::corpus::Corpus;
use crate::lanes;
use crate::matrix::{self, Matrix};
use crate::spelling::CharacterTrainer;
use crate::text::{self, Case, Script};
use crate::tuning::stages::Stage;
use crate::tuning::training::{NAME_DISCOUNT, NAME_FLATTENING, POSTERIOR_FLOOR};

/// The log odds of a type in a class that cannot have it. No evidence outweighs them.
const BARRED: f32 = -1e4;

#[derive(Debug)]
pub(super) struct Trainer<'a> {
    pub(super) corpus: &'a Corpus,
    pub(super) characters: CharacterTrainer,
    /// Each type's script.
    pub(super) scripts: Vec<Script>,
    pub(super) method: Method,
    votes: ContextVotes,
    /// For each type, the share of its tokens that are capitalised inside a sentence.
    pub(super) capitals: Vec<f32>,
    pooled: OnceLock<Matrix>,
}

impl<'a> Trainer<'a> {
    pub(super) fn new(corpus: &'a Corpus, method: Method) -> Self {
        let keys: Vec<_> = corpus.keys.iter().map(String::as_str).collect();
        let scripts = keys.iter().map(|key| text::script(key)).collect();
        let mut capitals = vec![0.0; keys.len()];
        for at in (0..corpus.types.len())
            .filter(|&at| corpus.cases[at] == Case::Title && corpus.gaps[at] < Gap::SENTENCE)
        {
            capitals[corpus.types[at] as usize] += 1.0 / corpus.counts[corpus.types[at] as usize];
        }
        let (characters, votes) = (CharacterTrainer::new(&keys), ContextVotes::new(corpus));
        Self { scripts, pooled: OnceLock::new(), characters, votes, capitals, corpus, method }
    }

    /// Log odds that keep each type out of the classes that lack its script, and an anchor out of all but its own.
    pub(super) fn mask(&self, classes: &[LatentClass]) -> Matrix {
        let allows = |class: &LatentClass, number: usize| match classes
            .iter()
            .find(|other| other.anchors.contains(&self.corpus.keys[number]))
        {
            Some(anchored) => std::ptr::eq(anchored, class),
            None => class.writes(self.scripts[number]),
        };
        Matrix::from_fn(self.scripts.len(), classes.len(), |number, class| {
            let is_barred =
                !allows(&classes[class], number) && classes.iter().any(|other| allows(other, number));
            if is_barred { BARRED } else { 0.0 }
        })
    }

    /// The context model before any training.
    pub(super) fn context(&self, prior: &[f32]) -> Context {
        match self.method {
            Method::Hmm => Context::Markov(Chain::sticky(prior, 1)),
            Method::Lda => Context::Lda(Lda::new(prior)),
            _ => Context::Markov(Chain::sticky(prior, 2)),
        }
    }

    /// The class priors over tokens, and each type's emissions: its posteriors divided by those priors.
    pub(super) fn emissions(&self, posteriors: &Matrix) -> (Vec<f32>, Matrix) {
        let prior = matrix::add_one_smoothed(posteriors.weighted_sum(self.corpus.counts.iter().copied()));
        let emissions = Matrix::from_fn(posteriors.len(), prior.len(), |number, class| {
            posteriors[number][class] / prior[class]
        });
        (prior, emissions)
    }

    /// Each type's leave-one-out log probability under one character model of all the types.
    pub(super) fn pooled(&self) -> &Matrix {
        self.pooled
            .get_or_init(|| self.characters.leave_one_out(&Matrix::filled(self.corpus.keys.len(), 1, 1.0)))
    }

    /// The types of a class, with their expected counts in it.
    pub(super) fn counts_of(&self, posteriors: &Matrix, class: usize) -> Vec<(&str, f32)> {
        let words = self.corpus.keys.iter().zip(&self.corpus.counts).zip(posteriors.rows());
        words
            .filter(|(_, row)| row[class] > 0.01)
            .map(|((key, count), row)| (key.as_str(), count * row[class]))
            .collect()
    }

    /// The same for naming the class: only the types of its writing system, with names and laughter weighted down.
    pub(super) fn words_of(&self, posteriors: &Matrix, class: usize, system: Script) -> Vec<(&str, f32)> {
        let word = |number: usize| {
            let (key, share) = (self.corpus.keys[number].as_str(), posteriors[number][class]);
            let informative =
                if text::is_laughter(key) { 0.05 } else { 1.0 - NAME_DISCOUNT * self.capitals[number] };
            (key, self.corpus.counts[number] * share * informative)
        };
        let is_own =
            |&number: &usize| posteriors[number][class] > 0.1 && self.scripts[number].system() == system;
        (0..posteriors.len()).filter(is_own).map(word).collect()
    }

    /// Extends a lexicon that was trained on a part of the corpus, whose types have these `numbers` here. The other
    /// types start from their spelling.
    pub(super) fn extend_lexicon(&self, learnt: &Lexicon, numbers: &[u32]) -> Lexicon {
        let copy = |from: &Matrix, to: &mut Matrix| {
            numbers
                .iter()
                .zip(from.rows())
                .for_each(|(&number, row)| to[number as usize].copy_from_slice(row));
        };
        let mut posteriors = Matrix::filled(self.corpus.keys.len(), learnt.classes(), 0.0);
        copy(&learnt.posteriors, &mut posteriors);
        let (mut posteriors, priors) = (self.characters.leave_one_out(&posteriors), learnt.class_priors(&[]));
        for row in posteriors.rows_mut() {
            row.iter_mut().zip(&priors[0]).for_each(|(score, &prior)| *score += lanes::ln(prior));
            matrix::softmax(row);
            row.iter_mut().for_each(|share| *share += POSTERIOR_FLOOR);
        }
        copy(&learnt.posteriors, &mut posteriors);
        Lexicon::new(posteriors)
    }

    /// Runs a stage's rounds, and returns the last round's leave-one-out spelling scores, sources included.
    pub(super) fn train(
        &self,
        lexicon: &mut Lexicon,
        stage: &Stage,
        mixture: &mut SourceMixture,
        scratch: &mut Scratch,
    ) -> Matrix {
        let sharing = self.method != Method::Hmm;
        let mut spelling = Matrix::default();
        for _ in 0..stage.rounds {
            let (prior, mut emissions) = self.emissions(&lexicon.token_posteriors);
            for (row, capitals) in emissions.rows_mut().zip(&self.capitals).filter(|_| stage.is_settled) {
                row.iter_mut()
                    .for_each(|emission| *emission += NAME_FLATTENING * capitals * (1.0 - *emission));
            }
            let context_posteriors;
            (spelling, context_posteriors) = rayon::join(
                || {
                    let mut spelling = self.characters.leave_one_out(&lexicon.posteriors);
                    mixture.mix_into(&mut spelling, &lexicon.posteriors, &self.corpus.counts);
                    spelling
                },
                || self.context(&prior).context_posteriors(self.corpus.words(&emissions), scratch),
            );
            lexicon.update(
                &self.votes,
                &Evidence { spelling: &spelling, context_posteriors, prior: &prior, sharing },
                stage,
            );
        }
        spelling
    }
}
