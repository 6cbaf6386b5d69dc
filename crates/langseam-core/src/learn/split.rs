//! Finds the best split of a corpus into two classes, by the text alone.

use fastrand::Rng;
use rayon::prelude::*;

use super::lexicon::Lexicon;
use super::sources::SourceMixture;
use super::spectral;
use super::trainer::Trainer;
use crate::context::Scratch;
use crate::lanes;
use crate::matrix::{self, Matrix};
use crate::tuning::selection::{
    AGREEMENT_WEIGHT, DISAGREEMENT_WEIGHT, FEW_TYPES, INSERTED_SHARE, MAX_RANDOM_STARTS, QUICK_STARTS,
    RANDOM_START_TYPES, SPECTRAL_STARTS, START_NOISE,
};
use crate::tuning::stages;

pub(super) struct Split {
    /// Each type's posteriors for the larger class and the smaller.
    pub(super) posteriors: Matrix,
    /// The smaller part's share of the tokens.
    smaller: f32,
    /// How much better two spelling models predict a word than one, in nats.
    gain: f32,
    agreement: f32,
}

impl Split {
    /// Ranks the splits of one corpus.
    fn split_score(&self) -> f32 {
        let weight = if self.agreement > 0.0 {
            AGREEMENT_WEIGHT
        } else {
            DISAGREEMENT_WEIGHT * (self.smaller - INSERTED_SHARE).max(0.0)
        };
        self.gain.max(0.0).sqrt() + weight * self.agreement
    }
}

/// A `quick` search tries fewer random starts.
pub(super) fn best(trainer: &Trainer, seed: u64, quick: bool) -> Split {
    let (mut starts, pooled) = (starts(trainer, &mut Rng::with_seed(seed)), trainer.pooled());
    starts.truncate(if quick { QUICK_STARTS } else { usize::MAX });
    let splits = starts.into_par_iter().map(|start| from_start(trainer, start, pooled));
    splits
        .collect::<Vec<_>>()
        .into_iter()
        .max_by(|a, b| a.split_score().total_cmp(&b.split_score()))
        .expect("there are starts")
}

fn starts(trainer: &Trainer, random: &mut Rng) -> Vec<Matrix> {
    let types = trainer.corpus.keys.len();
    let directions = spectral::directions(trainer.corpus, SPECTRAL_STARTS, random);
    let lots = if types <= FEW_TYPES { (RANDOM_START_TYPES / types).min(MAX_RANDOM_STARTS) } else { 0 };
    let lopsided = (0..lots).map(|_| random_start(types, random));
    directions.iter().map(|places| halves(places)).chain(lopsided).collect()
}

/// Random posteriors that lean towards the first class.
fn random_start(types: usize, random: &mut Rng) -> Matrix {
    let mut posteriors = Matrix::from_fn(types, 2, |_, part| START_NOISE * random.f32() - part as f32);
    posteriors.rows_mut().for_each(|row| _ = matrix::softmax(row));
    posteriors
}

/// One-dimensional 2-means, as soft assignments.
fn halves(places: &[f32]) -> Matrix {
    let mut centres = [-1.0f32, 1.0];
    for _ in 0..20 {
        let (mut sums, mut counts) = (centres, [1.0; 2]);
        for &place in places {
            let side = usize::from(2.0 * place > centres[0] + centres[1]);
            sums[side] += place;
            counts[side] += 1.0;
        }
        centres = [sums[0] / counts[0], sums[1] / counts[1]];
    }
    let mut posteriors =
        Matrix::from_fn(places.len(), 2, |number, side| -(places[number] - centres[side]).powi(2));
    posteriors.rows_mut().for_each(|row| _ = matrix::softmax(row));
    soften(&mut posteriors);
    posteriors
}

fn soften(posteriors: &mut Matrix) {
    posteriors.cells_mut().iter_mut().for_each(|share| *share = 0.98 * *share + 0.01);
}

fn from_start(trainer: &Trainer, start: Matrix, pooled: &Matrix) -> Split {
    let types = pooled.len();
    let (mut lexicon, mut scratch) = (Lexicon::new(start), Scratch::default());
    let mut by_spelling =
        trainer.train(&mut lexicon, &stages::SEARCH, &mut SourceMixture::default(), &mut scratch);

    let priors = lexicon.class_priors(&[]);
    let mut gain = 0.0;
    for (row, pooled) in by_spelling.rows_mut().zip(pooled.cells()) {
        row.iter_mut().zip(&priors[0]).for_each(|(score, &prior)| *score += lanes::ln(prior));
        gain += (matrix::softmax(row) - pooled) / types as f32;
    }
    soften(&mut by_spelling);

    let prior = trainer.emissions(&lexicon.posteriors).0;
    let larger = matrix::argmax(&prior);
    let agreement = agreement(trainer, &by_spelling, &mut scratch);
    let in_order = |matrix: &Matrix| Matrix::from_fn(types, 2, |number, part| matrix[number][part ^ larger]);
    Split { posteriors: in_order(&lexicon.posteriors), smaller: prior[1 - larger], gain, agreement }
}

/// How well the neighbours' spelling predicts a word's own, in nats; at most about zero unless classes form runs.
fn agreement(trainer: &Trainer, by_spelling: &Matrix, scratch: &mut Scratch) -> f32 {
    let corpus = trainer.corpus;
    let weights: Vec<_> = corpus.counts.iter().map(|count| count.sqrt()).collect();
    let prior = matrix::add_one_smoothed(by_spelling.weighted_sum(weights.iter().copied()));
    let emissions =
        Matrix::from_fn(weights.len(), 2, |number, class| by_spelling[number][class] / prior[class]);
    let context_posteriors = trainer.context(&prior).context_posteriors(corpus.words(&emissions), scratch);
    let agreements = context_posteriors.rows().zip(&corpus.types).map(|(context_posteriors, &number)| {
        let own = &emissions[number as usize];
        lanes::ln(context_posteriors[0] * own[0] + context_posteriors[1] * own[1]) / weights[number as usize]
    });
    agreements.sum::<f32>() / weights.iter().sum::<f32>()
}
