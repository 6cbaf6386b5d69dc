//! Classes from labelled sequences.
//!
//! Long regions that differ slightly suit a hidden Markov model, and short ones that follow from their neighbours
//! suit a network. A part of the labels is held out to choose.

use fastrand::Rng;
use rayon::prelude::*;

use super::lattice::largest;
use super::markov::{Counts, Markov, Shape};
use super::network::{Example, Network};
use super::segments;
use crate::annotation::Origin;
use crate::{Annotation, Error, Labels, Sequences};

const HIGHEST_ORDER: usize = 5;
/// Networks whose answers are averaged. More are slower and barely better.
const NETWORKS: usize = 8;
/// The most symbols that a network takes at once: most proteins are whole.
const PIECE: usize = 500;
/// The length of the parts that are held out, one in `FOLDS` of them, and the most symbols that are.
const PART: usize = 5_000;
const FOLDS: usize = 4;
const MAX_HELD_OUT: usize = 200_000;

enum Labeller {
    Markov(Markov),
    Networks(Vec<Network>),
}

impl Labeller {
    fn markov(examples: &[Example], shape: Shape) -> Self {
        let mut counts = Counts::new(shape);
        examples.iter().for_each(|(symbols, labels)| counts.add_labelled(symbols, labels));
        Self::Markov(Markov::new(&counts))
    }

    fn networks(examples: &[Example], shape: Shape, count: usize, random: &mut Rng) -> Self {
        let pieces = cut(examples, PIECE);
        let seeds: Vec<Rng> = (0..count).map(|_| random.fork()).collect();
        let train = |random| Network::train(&pieces, shape.alphabet, shape.classes, random);
        Self::Networks(seeds.into_par_iter().map(train).collect())
    }

    /// The likeliest class of each symbol, and the probability of each class there.
    fn label(&self, symbols: &[u8], classes: usize) -> (Vec<u8>, Vec<f32>) {
        let posterior = match self {
            Self::Markov(model) => model.posterior(&model.shape.encode(symbols)),
            Self::Networks(networks) => {
                let mut mean = vec![0.0; symbols.len() * classes];
                for network in networks {
                    let each = mean.iter_mut().zip(network.posterior(symbols));
                    each.for_each(|(mean, probability)| *mean += probability / networks.len() as f32);
                }
                mean
            }
        };
        (posterior.chunks_exact(classes).map(|cell| largest(cell) as u8).collect(), posterior)
    }
}

/// Learns from the sequences that have labels, and labels the others.
pub fn predict<'a>(sequences: &'a Sequences, labels: &Labels, seed: u64) -> Result<Annotation<'a>, Error> {
    let all = || sequences.symbols().zip(&labels.classes);
    let examples: Vec<Example> =
        all().filter_map(|(symbols, labels)| Some((symbols, labels.as_deref()?))).collect();
    let (classes, alphabet) = (labels.names.len(), sequences.alphabet);
    let unsuitable = |problem: &str| Err(Error::Unsuitable(problem.into()));
    if labels.classes.len() != sequences.records.len() || examples.iter().any(|(s, l)| s.len() != l.len()) {
        return unsuitable("these are the labels of other sequences");
    } else if all().all(|(symbols, labels)| labels.is_some() || symbols.is_empty()) {
        return unsuitable(
            "every record has labels, so none is left to predict; add sequences without labels",
        );
    } else if classes < 2 {
        return unsuitable("there is only one label; give examples of at least two");
    } else if alphabet == 0 {
        return unsuitable("every symbol of the sequences is unknown, so there is nothing to learn from");
    }
    let labelled: usize = examples.iter().map(|(symbols, _)| symbols.len()).sum();
    let shapes = Shape::affordable(classes, alphabet, HIGHEST_ORDER, labelled);
    let mut random = Rng::with_seed(seed);
    let (labeller, method) = match choose(&examples, labelled, &shapes, &mut random) {
        Some(shape) => {
            (Labeller::markov(&examples, shape), format!("a Markov model of order {}", shape.order))
        }
        None => (Labeller::networks(&examples, shapes[0], NETWORKS, &mut random), "networks".into()),
    };

    let unlabelled = sequences.records.par_iter().enumerate().filter(|(at, _)| labels.classes[*at].is_none());
    let records = unlabelled.map(|(at, record)| {
        let mut found = segments(&record.symbols, |symbols| labeller.label(symbols, classes));
        found.iter_mut().for_each(|segment| segment.label = labels.names[usize::from(segment.label)]);
        (at, found)
    });
    let learnt = format!("Learnt {classes} classes from {labelled} labelled symbols, with {method}:");
    Ok(Annotation { sequences, origin: Origin::Predicted, records: records.collect(), learnt })
}

/// The shape of the Markov model that gets the most held-out labels right, unless a network gets more.
fn choose(examples: &[Example], labelled: usize, shapes: &[Shape], random: &mut Rng) -> Option<Shape> {
    let mut parts = cut(examples, PART.min(labelled.div_ceil(2 * FOLDS)));
    random.shuffle(&mut parts);
    let count = (parts.len() / FOLDS.max(labelled / MAX_HELD_OUT)).max(1);
    let (held_out, rest) = parts.split_at(count);
    let right = |labeller: Labeller| -> usize {
        let of_part = |(symbols, labels): &Example| {
            labeller.label(symbols, shapes[0].classes).0.iter().zip(*labels).filter(|(a, b)| a == b).count()
        };
        held_out.iter().map(of_part).sum()
    };
    let (mut scores, network): (Vec<usize>, usize) = rayon::join(
        || shapes.iter().map(|&shape| right(Labeller::markov(rest, shape))).collect(),
        || right(Labeller::networks(rest, shapes[0], 1, random)),
    );
    scores.push(network);
    shapes.get(largest(scores)).copied()
}

/// The examples in even pieces of at most `length` symbols.
fn cut<'a>(examples: &[Example<'a>], length: usize) -> Vec<Example<'a>> {
    let pieces = |&(symbols, labels): &Example<'a>| {
        let even = symbols.len().div_ceil(symbols.len().div_ceil(length));
        symbols.chunks(even).zip(labels.chunks(even))
    };
    examples.iter().flat_map(pieces).collect()
}
