//! Finds the best way to part a corpus in two.

use fastrand::Rng;
use rayon::prelude::*;

use super::lexicon::Lexicon;
use super::sources::SourceMixture;
use super::stage::Stage;
use super::study::Study;
use super::{spectral, stage};
use crate::context::Scratch;
use crate::lanes;
use crate::table::{self, Table};

/// The language is nearly always among this many of the leading directions.
const SPECTRAL_STARTS: usize = 3;

/// In a small corpus the directions are mostly noise, and starts are cheap. So one of at most `FEW_TYPES`
/// gets random starts too: as many as have this many types together, up to a limit.
const RANDOM_START_TYPES: usize = 30_000;
pub(super) const FEW_TYPES: usize = 3000;
const MOST_RANDOM_STARTS: usize = 24;
const QUICK_STARTS: usize = 5;

/// In breeding: more generations and parents take longer and gain little. A child's log shares move by up to
/// `MUTATION`.
const GENERATIONS: usize = 4;
const PARENTS: usize = 6;
const MUTATION: f32 = 3.0;

/// What agreement counts for beside the root of the spelling gain. Less lets a kind of word win.
const AGREEMENT_WEIGHT: f32 = 2.1;

/// A language that comes only as single words agrees with no neighbour, but is seldom more than this share of a
/// text. The more a part without runs exceeds it, as with vowel harmony, the more its disagreement counts.
const INSERTED_SHARE: f32 = 0.16;
const DISAGREEMENT_WEIGHT: f32 = 10.0;
const EXCESS_COST: f32 = 0.4;

pub(super) struct Split {
    /// Each type's shares in the larger part and the smaller.
    pub(super) shares: Table,
    /// The smaller part's share of the tokens.
    smaller: f32,
    /// How much better two spelling models predict a word than one, in nats.
    gain: f32,
    agreement: f32,
}

impl Split {
    /// Ranks the splits of one corpus.
    fn merit(&self) -> f32 {
        let weight =
            if self.agreement > 0.0 { AGREEMENT_WEIGHT } else { DISAGREEMENT_WEIGHT * self.excess() };
        self.gain.max(0.0).sqrt() + weight * self.agreement
    }

    /// Ranks splits of which none has runs to speak of.
    fn fitness(&self) -> f32 {
        self.gain + self.agreement.max(0.0) - EXCESS_COST * self.excess()
    }

    fn excess(&self) -> f32 {
        (self.smaller - INSERTED_SHARE).max(0.0)
    }
}

/// A `quick` search tries fewer random starts.
pub(super) fn best(study: &Study, seed: u64, quick: bool) -> Split {
    let (mut starts, pooled) = (starts(study, &mut Rng::with_seed(seed)), study.pooled());
    starts.truncate(if quick { QUICK_STARTS } else { usize::MAX });
    let splits = starts.into_par_iter().map(|start| from_start(study, start, &stage::SEARCH, pooled));
    splits
        .collect::<Vec<_>>()
        .into_iter()
        .max_by(|a, b| a.merit().total_cmp(&b.merit()))
        .expect("there are starts")
}

/// For a small corpus that must be split although [`best`] is not convincing. Where languages are too alike for
/// any one start to find them, each finds some of their traits; so the fittest splits are crossed and learnt again.
pub(super) fn bred(study: &Study, seed: u64) -> Split {
    let mut random = Rng::with_seed(seed);
    let (mut starts, pooled, mut splits) = (starts(study, &mut random), study.pooled(), Vec::new());
    for _ in 0..GENERATIONS {
        let children = starts.len();
        splits
            .par_extend(starts.into_par_iter().map(|start| from_start(study, start, &stage::BREED, pooled)));
        splits.sort_by(|a, b| b.fitness().total_cmp(&a.fitness()));
        splits.truncate(PARENTS);
        let mut child = || {
            let [one, other] = [(); 2].map(|()| &splits[random.usize(..splits.len())].shares);
            let mean = |number: usize, part: usize| {
                lanes::ln(0.05 + (one[number][part] + other[number][part]) / 2.0)
            };
            shaken(pooled.len(), MUTATION, &mut random, mean)
        };
        starts = (0..children).map(|_| child()).collect();
    }
    splits.swap_remove(0)
}

fn starts(study: &Study, random: &mut Rng) -> Vec<Table> {
    let types = study.corpus.keys.len();
    let directions = spectral::directions(&study.corpus, SPECTRAL_STARTS, random);
    let lots = if types <= FEW_TYPES { (RANDOM_START_TYPES / types).min(MOST_RANDOM_STARTS) } else { 0 };
    let lopsided = (0..lots).map(|_| shaken(types, 2.0 * MUTATION, random, |_, part| -(part as f32)));
    directions.iter().map(|places| halves(places)).chain(lopsided).collect()
}

/// Shares from log scores, each with up to this much `noise` added.
fn shaken(types: usize, noise: f32, random: &mut Rng, score: impl Fn(usize, usize) -> f32) -> Table {
    let mut shares = Table::from_fn(types, 2, |number, part| score(number, part) + noise * random.f32());
    shares.rows_mut().for_each(|row| _ = table::softmax(row));
    shares
}

/// Two-means on a line, as soft shares.
fn halves(places: &[f32]) -> Table {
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
    let mut shares =
        Table::from_fn(places.len(), 2, |number, side| -(places[number] - centres[side]).powi(2));
    shares.rows_mut().for_each(|row| _ = table::softmax(row));
    soften(&mut shares);
    shares
}

fn soften(shares: &mut Table) {
    shares.cells_mut().iter_mut().for_each(|share| *share = 0.98 * *share + 0.01);
}

fn from_start(study: &Study, start: Table, stage: &Stage, pooled: &Table) -> Split {
    let types = pooled.len();
    let (mut lexicon, mut scratch) = (Lexicon::new(start), Scratch::default());
    let mut by_spelling = study.learn(&mut lexicon, stage, &mut SourceMixture::default(), &mut scratch);

    let priors = lexicon.class_priors(&[]);
    let mut gain = 0.0;
    for (row, pooled) in by_spelling.rows_mut().zip(pooled.cells()) {
        row.iter_mut().zip(&priors[0]).for_each(|(score, &prior)| *score += lanes::ln(prior));
        gain += (table::softmax(row) - pooled) / types as f32;
    }
    soften(&mut by_spelling);

    let prior = study.emissions(&lexicon.shares).0;
    let larger = table::best(&prior);
    let agreement = agreement(study, &by_spelling, &mut scratch);
    let in_order = |table: &Table| Table::from_fn(types, 2, |number, part| table[number][part ^ larger]);
    Split { shares: in_order(&lexicon.shares), smaller: prior[1 - larger], gain, agreement }
}

/// How well the neighbours' spelling predicts a word's own, in nats; at most about zero unless classes form runs.
fn agreement(study: &Study, by_spelling: &Table, scratch: &mut Scratch) -> f32 {
    let corpus = &study.corpus;
    let weights: Vec<_> = corpus.counts.iter().map(|count| count.sqrt()).collect();
    let prior = table::shares(by_spelling.weighted_sum(weights.iter().copied()));
    let emissions =
        Table::from_fn(weights.len(), 2, |number, class| by_spelling[number][class] / prior[class]);
    let around = study.context(&prior).around(corpus.words(&emissions), scratch);
    let agreements = around.rows().zip(&corpus.types).map(|(around, &number)| {
        let own = &emissions[number as usize];
        lanes::ln(around[0] * own[0] + around[1] * own[1]) / weights[number as usize]
    });
    agreements.sum::<f32>() / weights.iter().sum::<f32>()
}
