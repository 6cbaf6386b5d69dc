//! Each type's posterior over the classes: its spelling gives the prior, and its tokens' contexts the likelihood.
//!
//! The posterior is a sum over usage patterns. A type either belongs to one class, and occurs in that class's context
//! always, half the time or seldom; or two classes share it, at one of three ratios. Without the insertion patterns,
//! a frequent loan would be assigned to the language that borrows it.

use super::votes::ContextVotes;
use crate::lanes::{Lanes, WIDTH, vectorised};
use crate::matrix::{self, Matrix};
use crate::tuning::stages::Stage;
use crate::tuning::training::{
    CLASS_PSEUDO_COUNT, CONTEXT_NOISE, FREQUENCY_BANDS, HOMOGRAPH_GROWTH, HOMOGRAPH_RATE, INSERTION_PATTERNS,
    MAX_HOMOGRAPH_RATE, MIN_HOMOGRAPH_RATE, PATTERN_PSEUDO_COUNT, POSTERIOR_FLOOR, SHARING_RATIOS,
};

fn band(count: f32) -> usize {
    ((count as u32).max(1).ilog2() as usize).min(FREQUENCY_BANDS - 1)
}

/// The posteriors of a corpus's types.
#[derive(Clone, Debug)]
pub(super) struct Lexicon {
    /// For each type and class.
    pub(super) posteriors: Matrix,
    /// The same with one token's vote left out, for use as that token's emission.
    pub(super) token_posteriors: Matrix,
    /// Log odds that keep each type out of the classes that cannot have it.
    pub(super) mask: Matrix,
    /// For each frequency band, the expected number of types with each class and insertion pattern.
    pattern_counts: Matrix,
}

/// The inputs of one update.
pub(super) struct Evidence<'a> {
    /// For each type, the log probability of its spelling in each class.
    pub(super) spelling: &'a Matrix,
    /// For each token, the probability of each class given the other tokens.
    pub(super) context_posteriors: &'a Matrix,
    /// Each class's share of the tokens.
    pub(super) prior: &'a [f32],
    /// Whether two classes may share a word.
    pub(super) sharing: bool,
}

/// The usage patterns: each class with each insertion pattern, then each pair of classes with each ratio.
struct Patterns {
    /// For each pattern: its two classes, which may be the same, and the first one's share.
    classes_of: Vec<(usize, usize, f32)>,
    /// For each pattern, its likelihood ratio in each class's context.
    likelihood_ratios: Matrix,
    /// The class priors of each band, and the insertion patterns' priors for each band and class.
    class_priors: Matrix,
    pattern_priors: Matrix,
}

impl Lexicon {
    pub(super) fn new(posteriors: Matrix) -> Self {
        Self {
            token_posteriors: posteriors.clone(),
            mask: Matrix::filled(posteriors.len(), posteriors.columns(), 0.0),
            pattern_counts: Matrix::filled(
                FREQUENCY_BANDS,
                posteriors.columns() * INSERTION_PATTERNS.len(),
                0.0,
            ),
            posteriors,
        }
    }

    pub(super) fn classes(&self) -> usize {
        self.posteriors.columns()
    }

    /// For each band, rarest first, the share of its types in each class. With no `counts`, the bands are alike.
    pub(super) fn class_priors(&self, counts: &[f32]) -> Matrix {
        let overall = matrix::add_one_smoothed(self.posteriors.weighted_sum(std::iter::repeat(1.0)));
        let mut priors =
            Matrix::from_fn(FREQUENCY_BANDS, self.classes(), |_, class| CLASS_PSEUDO_COUNT * overall[class]);
        for (posteriors, &count) in self.posteriors.rows().zip(counts) {
            priors[band(count)].iter_mut().zip(posteriors).for_each(|(prior, share)| *prior += share);
        }
        priors.rows_mut().for_each(matrix::normalise);
        priors
    }

    /// Recomputes the posteriors from the evidence.
    pub(super) fn update(&mut self, voters: &ContextVotes, evidence: &Evidence<'_>, stage: &Stage) {
        let (classes, prior) = (self.classes(), evidence.prior);
        let insertions = &INSERTION_PATTERNS[..if stage.is_settled { INSERTION_PATTERNS.len() } else { 1 }];
        let mut pattern_priors =
            Matrix::from_fn(FREQUENCY_BANDS * classes, insertions.len(), |row, insertion| {
                self.pattern_counts.cells()[row * INSERTION_PATTERNS.len() + insertion]
                    + PATTERN_PSEUDO_COUNT * insertions[insertion].1
            });
        pattern_priors.rows_mut().for_each(matrix::normalise);

        let (mut classes_of, mut likelihood_ratios) = (Vec::new(), Matrix::filled(0, classes, 0.0));
        let mut add = |origin, use_in: &dyn Fn(usize) -> f32| {
            classes_of.push(origin);
            likelihood_ratios.push(
                &(0..classes).map(|class| (use_in(class) + CONTEXT_NOISE) / prior[class]).collect::<Vec<_>>(),
            );
        };
        for (own, &(home, _)) in
            (0..classes).flat_map(|own| insertions.iter().map(move |insertion| (own, insertion)))
        {
            let elsewhere = (1.0 - home) / (1.0 - prior[own]).max(1e-6);
            add((own, own, 1.0), &|class| if class == own { home } else { elsewhere * prior[class] });
        }
        let pairs = (0..classes).flat_map(|first| (first + 1..classes).map(move |second| (first, second)));
        for (first, second) in pairs.filter(|_| evidence.sharing) {
            for ratio in SHARING_RATIOS {
                let use_in =
                    |class| ratio * f32::from(class == first) + (1.0 - ratio) * f32::from(class == second);
                add((first, second, ratio), &use_in);
            }
        }
        let class_priors = self.class_priors(if stage.is_settled { voters.counts.cells() } else { &[] });
        update(
            self,
            voters,
            evidence,
            stage,
            &Patterns { classes_of, likelihood_ratios, class_priors, pattern_priors },
        );
    }
}

vectorised! {
    fn update(lexicon: &mut Lexicon, voters: &ContextVotes, evidence: &Evidence<'_>, stage: &Stage, patterns: &Patterns) {
        let (classes, insertions) = (lexicon.classes(), patterns.pattern_priors.columns());
        let types = lexicon.posteriors.weighted_sum(std::iter::repeat(1.0));
        let by_usage = |_| vec![Lanes::ZERO; patterns.classes_of.len()];
        let [mut priors, mut votes, mut posterior] = std::array::from_fn(by_usage);
        let by_class = |_| vec![Lanes::ZERO; classes];
        let [mut by_spelling, mut homograph_rate, mut mask, mut posteriors] = std::array::from_fn(by_class);
        lexicon.pattern_counts.cells_mut().fill(0.0);
        for block in 0..lexicon.posteriors.len().div_ceil(WIDTH) {
            let present = voters.counts.lanes(block, 0);
            let counts = present.max(Lanes::ONE);
            let bands = counts.0.map(band);

            let growth = counts.powf(HOMOGRAPH_GROWTH);
            for class in 0..classes {
                let spelling = evidence.spelling.lanes(block, class);
                let prior = Lanes::from_fn(|lane| patterns.class_priors[bands[lane]][class]);
                mask[class] = lexicon.mask.lanes(block, class);
                by_spelling[class] = spelling * stage.inverse_temperature + prior.ln() + mask[class];
                let rate = spelling.exp() * growth * (HOMOGRAPH_RATE * types[class]);
                homograph_rate[class] = rate.min(Lanes::splat(MAX_HOMOGRAPH_RATE)) + growth * MIN_HOMOGRAPH_RATE;
            }
            Lanes::softmax(&mut by_spelling);
            for (at, &(first, second, ratio)) in patterns.classes_of.iter().enumerate() {
                let prior = if first == second {
                    let insertion = |lane: usize| patterns.pattern_priors[bands[lane] * classes + first][at % insertions];
                    by_spelling[first] * Lanes::from_fn(insertion)
                } else {
                    by_spelling[first] * homograph_rate[second] * ratio
                        + by_spelling[second] * homograph_rate[first] * (1.0 - ratio)
                };
                priors[at] = prior.ln() + mask[first] + mask[second];
            }

            voters.vote(block, evidence.context_posteriors, &patterns.likelihood_ratios, &mut votes, &mut posterior);
            let voting = voters.eligible.lanes(block, 0).max(Lanes::ONE);
            let weight = (voting / (voting / stage.saturation + 1.0)).powf(stage.independence) * stage.context;
            let without_own = weight * (Lanes::ONE - Lanes::ONE / voting);
            for (matrix, weight, floor) in
                [(&mut lexicon.token_posteriors, without_own, POSTERIOR_FLOOR), (&mut lexicon.posteriors, weight, 1e-6)]
            {
                for at in 0..posterior.len() {
                    posterior[at] = priors[at] + votes[at] * weight;
                }
                Lanes::softmax(&mut posterior);
                posteriors.fill(Lanes::splat(floor));
                for (&(first, second, ratio), &posterior) in patterns.classes_of.iter().zip(&posterior) {
                    posteriors[first] += posterior * ratio;
                    posteriors[second] += posterior * (1.0 - ratio);
                }
                Lanes::normalise(&mut posteriors);
                for class in 0..classes {
                    matrix.set_lanes(block, class, posteriors[class]);
                }
            }
            for at in (0..classes * insertions).filter(|_| stage.is_settled) {
                let posterior = posterior[at] * present.min(Lanes::ONE);
                (0..WIDTH).for_each(|lane| lexicon.pattern_counts[bands[lane]][at] += posterior.0[lane]);
            }
        }
    }
}
