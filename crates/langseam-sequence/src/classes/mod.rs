//! Gives each symbol one of a few classes, learnt with or without labels.

mod lattice;
mod markov;
mod network;
mod supervised;
mod unsupervised;

use rayon::prelude::*;

pub use self::supervised::predict;
pub use self::unsupervised::discover;
use crate::annotation::Segment;

/// A long sequence is labelled in blocks, each with this margin for context, which bounds the lattice's memory.
const BLOCK: usize = 400_000;
const MARGIN: usize = 20_000;

/// The runs of one class. `label` gives each symbol's class, and the probability of every class at each symbol.
fn segments(symbols: &[u8], label: impl Fn(&[u8]) -> (Vec<u8>, Vec<f32>) + Sync) -> Vec<Segment> {
    let of_block = |block: usize| {
        let (start, end) = (block * BLOCK, symbols.len().min((block + 1) * BLOCK));
        let from = start.saturating_sub(MARGIN);
        let (path, posterior) = label(&symbols[from..symbols.len().min(end + MARGIN)]);
        let (classes, mut at) = (posterior.len() / path.len(), start);
        let runs = path[start - from..end - from].chunk_by(|a, b| a == b).map(|run| {
            let range = at..at + run.len();
            at = range.end;
            let own =
                range.clone().map(|at| f64::from(posterior[(at - from) * classes + usize::from(run[0])]));
            (range, run[0], own.sum::<f64>())
        });
        runs.collect::<Vec<_>>()
    };
    let runs: Vec<_> = (0..symbols.len().div_ceil(BLOCK)).into_par_iter().flat_map_iter(of_block).collect();
    let joined = runs.chunk_by(|a, b| a.1 == b.1).map(|parts| {
        let range = parts[0].0.start..parts[parts.len() - 1].0.end;
        let confidence = (parts.iter().map(|part| part.2).sum::<f64>() / range.len() as f64).min(1.0) as f32;
        Segment { range, label: parts[0].1, confidence, open: [false; 2] }
    });
    joined.collect()
}

/// Turns log odds into probabilities.
fn softmax(scores: &mut [f32]) {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - top).exp());
    let sum: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= sum);
}
