//! Seeded draws, the bootstrap, and the buckets that keep it quick.

use std::io;

use fastrand::Rng;
use rayon::prelude::*;

use super::results::{Interval, Unit};
use super::store::{LabelStore, Utterance};

/// Fewer documents than these give too poor an estimate of their variance, so sentences are resampled; and fewer sentences
/// get no interval.
pub(super) const FEWEST_UNITS: u64 = 10;

/// Only so many groups of a breakdown, the largest, get intervals. Each costs as much as the whole corpus's.
pub(super) const MOST_RESAMPLED_GROUPS: usize = 200;

/// The buckets of a group. With `n`, an interval's width is off by about `1 / sqrt(2 n)`, and time grows with `n`.
const MOST_BUCKETS: usize = 1000;
/// The buckets of all the groups of a breakdown together.
const BUCKET_BUDGET: usize = 100 * MOST_RESAMPLED_GROUPS;

/// Fewer draws than these are not worth handing to another thread.
const DRAWS_A_TASK: usize = 64;

/// How many resamples are summed at once. More would not fit the registers.
const SIDE_BY_SIDE: usize = 16;

/// The source of random choices. Each draw has its own generator, so threads change nothing.
#[derive(Clone, Copy)]
pub(super) struct Resampler {
    pub seed: u64,
    /// How many resamples or permutations there are.
    pub count: usize,
}

/// A statistic's percentile interval and its mean over the resamples.
#[derive(Clone, Copy)]
pub(super) struct BootstrapEstimate {
    pub interval: Interval,
    pub mean: f64,
}

impl Resampler {
    /// An independent source for each `purpose`.
    pub fn branch(self, purpose: u64) -> Self {
        let scramble = |seed: u64| Rng::with_seed(seed).u64(..);
        Self { seed: scramble(scramble(self.seed) ^ scramble(!purpose)), ..self }
    }

    pub fn rng(self) -> Rng {
        Rng::with_seed(self.seed)
    }

    /// The share of statistics, the `observed` one among them, that are at least as large as it.
    pub fn p_value(self, observed: f64, draw: impl Fn(&mut Rng) -> f64 + Sync) -> f64 {
        // A tie must count even if its sums were rounded in another order.
        let threshold = observed * (1.0 - 1e-10);
        let draws = (0..self.count).into_par_iter().with_min_len(DRAWS_A_TASK);
        let as_large =
            draws.filter(|&number| draw(&mut self.branch(number as u64).rng()) >= threshold).count();
        (as_large + 1) as f64 / (self.count + 1) as f64
    }

    /// The percentile interval of each of the `statistics` of a sum of `rows`; `None` for one that is undefined in
    /// more than a twentieth of the resamples.
    pub fn bootstrap(
        self,
        rows: &[Vec<f64>],
        statistics: impl Fn(&[f64]) -> Vec<Option<f64>> + Sync,
    ) -> Vec<Option<BootstrapEstimate>> {
        // Most rows have no long run, so most cells are zeros.
        let column =
            |at: usize| rows.iter().map(move |row| row[at]).enumerate().filter(|(_, cell)| *cell != 0.0);
        let columns: Vec<Vec<_>> = (0..rows[0].len()).map(|at| column(at).collect()).collect();
        let block = |first: usize| {
            let mut weights = vec![[0.0; SIDE_BY_SIDE]; rows.len()];
            let lanes = 0..SIDE_BY_SIDE.min(self.count - first);
            for lane in lanes.clone() {
                let mut rng = self.branch((first + lane) as u64).rng();
                (0..rows.len()).for_each(|_| weights[rng.u32(..rows.len() as u32) as usize][lane] += 1.0);
            }
            let sums = columns.iter().map(|column| {
                let mut sums = [0.0; SIDE_BY_SIDE];
                column.iter().for_each(|&(row, cell)| add(&mut sums, cell, &weights[row]));
                sums
            });
            let (sums, statistics): (Vec<_>, _) = (sums.collect(), &statistics);
            lanes.map(move |lane| statistics(&sums.iter().map(|sums| sums[lane]).collect::<Vec<_>>()))
        };
        let firsts = (0..self.count).into_par_iter().step_by(SIDE_BY_SIDE);
        let resamples: Vec<_> =
            firsts.with_min_len(DRAWS_A_TASK / SIDE_BY_SIDE).flat_map_iter(block).collect();
        let spread = |at: usize| {
            let mut values: Vec<_> = resamples.iter().filter_map(|resample| resample[at]).collect();
            if values.len() * 20 < self.count * 19 {
                return None;
            }
            values.sort_unstable_by(f64::total_cmp);
            let tail = ((values.len() + 1) / 40).saturating_sub(1);
            let mean = values.iter().sum::<f64>() / values.len() as f64;
            Some(BootstrapEstimate { interval: [values[tail], values[values.len() - 1 - tail]], mean })
        };
        (0..resamples[0].len()).map(spread).collect()
    }
}

/// Adds `weight` times `row` to `sum`.
#[inline]
pub(super) fn add(sum: &mut [f64], weight: f64, row: &[f64]) {
    sum.iter_mut().zip(row).for_each(|(sum, term)| *sum += weight * term);
}

pub(super) fn shares(counts: &[f64]) -> impl Iterator<Item = Option<f64>> {
    let all: f64 = counts.iter().sum();
    counts.iter().map(move |count| (all > 0.0).then(|| count / all))
}

/// How much text there is.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub words: u64,
    pub utterances: u64,
    pub documents: u64,
    last_document: Option<u64>,
}

impl Size {
    pub fn of(store: &mut LabelStore) -> io::Result<Self> {
        let mut size = Self::default();
        store.replay(|utterance| size.add(utterance, utterance.words()))?;
        Ok(size)
    }

    pub fn add(&mut self, utterance: &Utterance<'_>, words: u64) {
        self.words += words;
        self.utterances += 1;
        self.documents +=
            u64::from(self.last_document.replace(utterance.document) != Some(utterance.document));
    }

    /// What can be resampled.
    pub fn unit(&self) -> Option<Unit> {
        let units = [(self.documents, Unit::Documents), (self.utterances, Unit::Sentences)];
        units.into_iter().find(|&(count, _)| count >= FEWEST_UNITS).map(|(_, unit)| unit)
    }
}

/// Assigns whole documents or sentences to a bounded number of buckets: one each while they last, and then at
/// random. Buckets are independent as their units are, so resampling them gives the same variance.
pub(super) struct BucketAssigner {
    pub unit: Unit,
    pub buckets: usize,
    /// How many units it has assigned.
    pub assigned: u64,
    rng: Rng,
    /// The last unit and its bucket.
    last: Option<(u64, usize)>,
}

impl BucketAssigner {
    /// For one of so many `groups`, if it is large enough.
    pub fn new(size: &Size, groups: usize, resampler: Resampler) -> Option<Self> {
        let unit = size.unit().filter(|_| resampler.count > 0)?;
        let units = if unit == Unit::Documents { size.documents } else { size.utterances };
        let most = MOST_BUCKETS.min(BUCKET_BUDGET / groups.clamp(1, MOST_RESAMPLED_GROUPS));
        Some(Self {
            unit,
            buckets: units.min(most as u64) as usize,
            assigned: 0,
            rng: resampler.rng(),
            last: None,
        })
    }

    pub fn bucket(&mut self, utterance: &Utterance<'_>) -> usize {
        let unit = if self.unit == Unit::Documents { utterance.document } else { utterance.number };
        let bucket = match self.last {
            Some((last, bucket)) if last == unit => return bucket,
            _ if self.assigned < self.buckets as u64 => self.assigned as usize,
            _ => self.rng.u32(..self.buckets as u32) as usize,
        };
        (self.last, self.assigned) = (Some((unit, bucket)), self.assigned + 1);
        bucket
    }
}
