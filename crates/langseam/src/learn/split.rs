//! Finds the best way to part a corpus in two.

use rayon::prelude::*;

use super::advice::Advice;
use super::lexicon::Lexicon;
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
const FEW_TYPES: usize = 3000;
const MOST_RANDOM_STARTS: usize = 24;

/// What agreement counts for beside the root of the spelling gain. Less lets a kind of word win.
const AGREEMENT_WEIGHT: f32 = 2.1;

/// A language that comes only as single words agrees with no neighbour, but is seldom more than this share of a
/// text. The more a part without runs exceeds it, as with vowel harmony, the more its disagreement counts.
const INSERTED_SHARE: f32 = 0.15;
const DISAGREEMENT_WEIGHT: f32 = 10.0;

pub(super) struct Split {
    /// Each type's shares in the larger part and the smaller.
    pub(super) shares: Table,
    /// The same without a token's own context, and by spelling alone.
    pub(super) by_lexicon: Table,
    pub(super) by_spelling: Table,
    /// The smaller part's share of the tokens.
    pub(super) smaller: f32,
    /// Ranks the splits of one corpus.
    pub(super) merit: f32,
    /// How much better two spelling models predict a word than one, in nats.
    pub(super) gain: f32,
}

pub(super) fn best(study: &Study, seed: u64) -> Split {
    let mut random = fastrand::Rng::with_seed(seed);
    let types = study.corpus.keys.len();
    let directions = spectral::directions(&study.corpus, SPECTRAL_STARTS, &mut random);
    let mut starts: Vec<_> = directions.iter().map(|places| halves(places)).collect();
    for _ in 0..if types <= FEW_TYPES { (RANDOM_START_TYPES / types).min(MOST_RANDOM_STARTS) } else { 0 } {
        let mut shares = Table::from_fn(types, 2, |_, class| 6.0 * random.f32() - class as f32);
        shares.rows_mut().for_each(|row| _ = table::softmax(row));
        starts.push(shares);
    }
    let pooled = study.spellings.left_out(&Table::filled(types, 1, 1.0));
    let splits: Vec<_> = starts.into_par_iter().map(|start| from_start(study, start, &pooled)).collect();
    splits.into_iter().max_by(|a, b| a.merit.total_cmp(&b.merit)).expect("there are starts")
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

/// `pooled` scores the types' spelling as that of one language.
fn from_start(study: &Study, start: Table, pooled: &Table) -> Split {
    let types = pooled.len();
    let (mut lexicon, mut scratch) = (Lexicon::new(start), Scratch::default());
    let mut by_spelling = study.learn(&mut lexicon, &stage::SEARCH, &mut Advice::default(), &mut scratch);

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
    let weight = if agreement > 0.0 {
        AGREEMENT_WEIGHT
    } else {
        DISAGREEMENT_WEIGHT * (prior[1 - larger] - INSERTED_SHARE).max(0.0)
    };
    let in_order = |table: &Table| Table::from_fn(types, 2, |number, part| table[number][part ^ larger]);
    Split {
        shares: in_order(&lexicon.shares),
        by_lexicon: in_order(&lexicon.for_tokens),
        by_spelling: in_order(&by_spelling),
        smaller: prior[1 - larger],
        gain,
        merit: gain.max(0.0).sqrt() + weight * agreement,
    }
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
