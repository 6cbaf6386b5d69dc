//! Finds the best way to part a corpus in two.

use rayon::prelude::*;

use super::lexicon::Lexicon;
use super::study::Study;
use super::{spectral, stage};
use crate::context::Scratch;
use crate::table::{self, Table};
use crate::{knob, lanes};

pub(super) struct Split {
    pub(super) lexicon: Lexicon,
    pub(super) merit: f32,
}

pub(super) fn best(study: &Study, seed: u64) -> Split {
    let mut random = fastrand::Rng::with_seed(seed);
    let types = study.corpus.keys.len();
    let mut starts: Vec<_> =
        spectral::directions(&study.corpus, 3, &mut random).iter().map(|places| halves(places)).collect();
    for _ in 0..(knob("rs", 30000.0) as usize / types).min(24) {
        if types > 3000 {
            break;
        }
        let mut shares = Table::from_fn(types, 2, |_, class| 6.0 * random.f32() - class as f32);
        shares.rows_mut().for_each(|row| _ = table::softmax(row));
        starts.push(shares);
    }
    let pooled = study.spellings.left_out(&Table::filled(types, 1, 1.0));
    let splits: Vec<_> = starts
        .into_par_iter()
        .map(|start| {
            let (mut lexicon, mut scratch) = (Lexicon::new(start), Scratch::default());
            let mut spelled = study.learn(&mut lexicon, &stage::search(), &mut scratch);
            let priors = lexicon.type_priors(&study.corpus.counts, false);
            let mut gain = 0.0;
            for (row, pooled) in spelled.rows_mut().zip(pooled.cells()) {
                row.iter_mut().zip(&priors[0]).for_each(|(score, &prior)| *score += lanes::ln(prior));
                gain += (table::softmax(row) - pooled) / types as f32;
            }
            spelled.cells_mut().iter_mut().for_each(|p| *p = 0.98 * *p + 0.01);
            let weights: Vec<_> = study.corpus.counts.iter().map(|count| count.sqrt()).collect();
            let prior = table::shares(spelled.weighted_sum(weights.iter().copied()));
            let emissions = Table::from_fn(types, 2, |number, class| spelled[number][class] / prior[class]);
            let around = study.context(&prior).around(study.corpus.words(&emissions), &mut scratch);
            let mut agreement = 0.0;
            for (around, &number) in around.rows().zip(&study.corpus.types) {
                let own = &emissions[number as usize];
                agreement += lanes::ln(around[0] * own[0] + around[1] * own[1]) / weights[number as usize];
            }
            agreement /= weights.iter().sum::<f32>();
            Split { lexicon, merit: gain + agreement.max(0.0) }
        })
        .collect();
    splits
        .into_iter()
        .reduce(|best, split| if split.merit > best.merit { split } else { best })
        .expect("there are starts")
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
    shares.cells_mut().iter_mut().for_each(|share| *share = 0.98 * *share + 0.01);
    shares
}
