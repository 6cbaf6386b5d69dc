//! Runs every approach on one split.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::gold::Gold;
use super::plan::{CompareError, Plan};
use super::split::Split;
use super::trial::{Approach, Run, Trials};

/// The orders of n-gram that the slides try.
pub(super) const ORDERS: [usize; 4] = [1, 2, 3, 4];

/// The runs of every [`Approach`] on one corpus. It displays as a table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The scored languages, the commonest first.
    pub languages: Vec<String>,
    /// How many words of the unlabelled, the validation and the test set are scored.
    pub scored: [usize; 3],
    /// In the table's order.
    pub runs: Vec<Run>,
}

impl Comparison {
    /// Makes every run on rayon's threads, telling `progress` the fraction done. The result is the same on any
    /// number of threads.
    pub fn run(gold: &Gold, plan: &Plan, progress: impl Fn(f32) + Sync) -> Result<Self, CompareError> {
        plan.check()?;
        let split = Split::new(gold, plan)?;
        let (trials, jobs, done) = (Trials::new(&split, plan.seed), jobs(plan), AtomicUsize::new(0));
        let runs = jobs.par_iter().with_max_len(1).map(|&(approach, order, seed)| {
            let run = trials.run(approach, order, seed);
            progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f32 / jobs.len() as f32);
            run
        });
        Ok(Self {
            runs: runs.collect::<Result<_, _>>()?,
            languages: split.languages.iter().map(|&language| language.to_owned()).collect(),
            scored: [&split.unlabelled, &split.validation, &split.test].map(|set| split.scored(set).count()),
        })
    }

    /// The starts of one approach, which has an order if it is Naive Bayes.
    pub fn starts(&self, approach: Approach, order: Option<usize>) -> impl Iterator<Item = &Run> + Clone {
        self.runs.iter().filter(move |run| run.approach == approach && run.order == order)
    }
}

/// The approach, order and seed of each run.
fn jobs(plan: &Plan) -> Vec<(Approach, Option<usize>, u64)> {
    use Approach::*;
    let bayes = [Em, Annealing, LabelsAlone, EmAfterLabels, AnnealingAfterLabels, Ceiling];
    let bayes = ORDERS.into_iter().flat_map(|order| bayes.map(|approach| (approach, Some(order))));
    let baselines = [Random, Majority].map(|approach| (approach, None));
    let word_level = [Hmm, Lda, Default, DefaultWithLabels].map(|approach| (approach, None));
    let starts = |(approach, order)| {
        let by_luck = matches!(approach, Random | Em | Annealing | EmAfterLabels | AnnealingAfterLabels);
        let count = if by_luck { plan.starts as u64 } else { 1 };
        (0..count).map(move |start| (approach, order, plan.seed.wrapping_add(start)))
    };
    baselines.into_iter().chain(bayes).chain(word_level).flat_map(starts).collect()
}

/// The start that a user without labels would pick; the first, if they tie.
pub(super) fn likeliest<'a>(starts: impl Iterator<Item = &'a Run>) -> Option<&'a Run> {
    starts.reduce(|best, run| if run.log_likelihood > best.log_likelihood { run } else { best })
}
