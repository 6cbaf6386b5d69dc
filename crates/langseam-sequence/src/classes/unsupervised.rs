//! Classes from unlabelled sequences.

use fastrand::Rng;
use rayon::prelude::*;

use super::lattice::largest;
use super::markov::{Counts, Markov, Shape};
use super::segments;
use crate::annotation::Origin;
use crate::sequences::sample;
use crate::{Annotation, Error, MAX_CLASSES, Sequences};

/// The characters of the classes, from the largest.
const NAMES: &[u8; MAX_CLASSES] = b"123456789ABCDEFGHIJK";
const HIGHEST_ORDER: usize = 2;
const MIN_SYMBOLS_PER_CLASS: usize = 50;
/// Each start clusters windows of one of these lengths, as nothing tells how long the segments are.
const WINDOWS: [usize; 4] = [25, 100, 400, 1600];
const CLUSTERING_ROUNDS: usize = 12;
/// The symbols and the most rounds of EM for each start, and for the best one. More is slower and seldom better.
const TRIAL: (usize, usize) = (200_000, 10);
const TRAINING: (usize, usize) = (2_000_000, 40);
const SAMPLE_WINDOW: usize = 10_000;
/// EM ends when a round gains fewer nats a symbol.
const TOLERANCE: f64 = 2e-6;
/// A class is left at most this often. Left free, classes take turns within a codon or a repeat and mark no region.
const MAX_SWITCH: f32 = 0.05;

/// Splits the sequences into `classes` classes that differ in their symbols or short words.
pub fn discover(sequences: &Sequences, classes: usize, seed: u64) -> Result<Annotation<'_>, Error> {
    if !(2..=MAX_CLASSES).contains(&classes) {
        return Err(Error::Unsuitable(format!("there can be from 2 to {MAX_CLASSES} classes")));
    }
    let (known, needed) = (sequences.known(), MIN_SYMBOLS_PER_CLASS * classes);
    if known < needed {
        let problem =
            format!("{known} symbols are too few to learn {classes} classes from; give at least {needed}");
        return Err(Error::Unsuitable(problem));
    }
    let is_gap = |symbols: &[u8]| symbols.iter().all(|&symbol| usize::from(symbol) == sequences.alphabet);
    let stretches: Vec<&[u8]> = sequences
        .symbols()
        .flat_map(|symbols| symbols.chunks(SAMPLE_WINDOW))
        .filter(|s| !is_gap(s))
        .collect();
    let encoded = |shape: Shape, budget: usize| -> Vec<Vec<u16>> {
        sample(&stretches, budget, SAMPLE_WINDOW).iter().map(|symbols| shape.encode(symbols)).collect()
    };
    let shapes = Shape::affordable(classes, sequences.alphabet, HIGHEST_ORDER, known.min(TRIAL.0));
    let mut random = Rng::with_seed(seed);
    let starts: Vec<_> =
        shapes.iter().flat_map(|&s| WINDOWS.map(|window| (s, window, random.fork()))).collect();
    let trial = |(shape, window, mut random): (Shape, usize, Rng)| {
        let grams = encoded(shape, TRIAL.0);
        let (model, log_likelihood) = refine(clustered(shape, &grams, window, &mut random), &grams, TRIAL.1);
        // By the Bayesian information criterion. A model whose classes add nothing to one class of its order loses
        // to any other, as it keeps the differences in its contexts and marks no region.
        let cost =
            (shape.grams() - shape.grams() / shape.alphabet) as f64 * (known.min(TRIAL.0) as f64).ln() / 2.0;
        let fit = log_likelihood - classes as f64 * cost;
        (model, (log_likelihood - cost > undivided(shape, &grams), fit))
    };
    let mut trials: Vec<_> = starts.into_par_iter().map(trial).collect();
    let (best, (divides, _)) = trials.swap_remove(largest(trials.iter().map(|(_, merit)| *merit)));
    let grams = encoded(best.shape, TRAINING.0);
    let (model, _) = refine(best, &grams, TRAINING.1);

    let label = |symbols: &[u8]| {
        let grams = model.shape.encode(symbols);
        (model.chain.best_path(grams.len(), |at| model.emitted(grams[at])), model.posterior(&grams))
    };
    let mut records: Vec<_> =
        sequences.records.par_iter().map(|record| segments(&record.symbols, label)).enumerate().collect();
    let mut sizes = vec![0; classes];
    records.iter().flat_map(|(_, found)| found).for_each(|s| sizes[usize::from(s.label)] += s.range.len());
    for segment in records.iter_mut().flat_map(|(_, found)| found) {
        let own = usize::from(segment.label);
        segment.label =
            NAMES[(0..classes).filter(|&other| (sizes[other], own) > (sizes[own], other)).count()];
    }
    let doubt = if divides { "" } else { ", but they differ no more than by chance" };
    let learnt =
        format!("Learnt {classes} classes of order {} from {known} symbols{doubt}:", model.shape.order);
    Ok(Annotation { sequences, origin: Origin::Discovered, records, learnt })
}

/// The log likelihood when everything is one class.
fn undivided(shape: Shape, grams: &[Vec<u16>]) -> f64 {
    let mut counts = Counts::new(Shape { classes: 1, ..shape });
    grams.iter().flatten().for_each(|&gram| counts.add(gram, &[1.0]));
    let model = Markov::new(&counts);
    (0..).zip(&counts.emitted).map(|(gram, count)| count * f64::from(model.emitted(gram)[0]).ln()).sum()
}

/// A first model: a mixture over windows, each wholly of one class, from a random assignment.
fn clustered(shape: Shape, grams: &[Vec<u16>], window: usize, random: &mut Rng) -> Markov {
    let classes = shape.classes;
    let windows: Vec<&[u16]> = grams.iter().flat_map(|grams| grams.chunks(window)).collect();
    let fit = |weigh: &mut dyn FnMut(&[u16], &mut [f32])| {
        let (mut counts, mut weights) = (Counts::new(shape), vec![0.0; classes]);
        for window in &windows {
            weigh(window, &mut weights);
            window.iter().for_each(|&gram| counts.add(gram, &weights));
        }
        counts.next.fill(1.0);
        counts.next.iter_mut().step_by(classes + 1).for_each(|stay| *stay = (2 * window * classes) as f64);
        Markov::new(&counts)
    };
    let mut model = fit(&mut |_, weights| {
        weights.fill(0.01);
        weights[random.usize(..classes)] = 1.0;
    });
    for _ in 0..CLUSTERING_ROUNDS {
        let logs: Vec<f32> =
            (0..=shape.grams()).flat_map(|g| model.emitted(g as u16)).map(|p| p.ln()).collect();
        model = fit(&mut |window, weights| {
            for (class, weight) in weights.iter_mut().enumerate() {
                *weight = window.iter().map(|&gram| logs[usize::from(gram) * classes + class]).sum();
            }
            super::softmax(weights);
        });
    }
    model
}

/// Baum-Welch. Returns the model and its last log likelihood.
fn refine(mut model: Markov, grams: &[Vec<u16>], rounds: usize) -> (Markov, f64) {
    let (classes, symbols) = (model.shape.classes, grams.iter().map(Vec::len).sum::<usize>());
    // The groups are the same on any number of threads, and so are the sums.
    let groups = grams.par_chunks(grams.len().div_ceil(16));
    let mut log_likelihood = f64::NEG_INFINITY;
    for _ in 0..rounds {
        let expect = |group: &[Vec<u16>]| {
            let (mut counts, mut sum) = (Counts::new(model.shape), 0.0);
            for grams in group {
                let (cells, fit) =
                    model.chain.posterior(grams.len(), |at| model.emitted(grams[at]), &mut counts.next);
                grams
                    .iter()
                    .zip(cells.chunks_exact(classes))
                    .for_each(|(&gram, weights)| counts.add(gram, weights));
                sum += fit;
            }
            (counts, sum)
        };
        let (mut counts, before) = (Counts::new(model.shape), std::mem::take(&mut log_likelihood));
        for (part, fit) in groups.clone().map(expect).collect::<Vec<_>>() {
            let sums = counts.emitted.iter_mut().chain(&mut counts.next);
            sums.zip(part.emitted.iter().chain(&part.next)).for_each(|(sum, count)| *sum += count);
            log_likelihood += fit;
        }
        model = Markov::new(&counts);
        for (class, next) in model.chain.next.chunks_mut(classes).enumerate() {
            let switch = 1.0 - next[class];
            if switch > MAX_SWITCH {
                next.iter_mut().for_each(|next| *next *= MAX_SWITCH / switch);
                next[class] = 1.0 - MAX_SWITCH;
            }
        }
        if log_likelihood - before < TOLERANCE * symbols as f64 {
            break;
        }
    }
    (model, log_likelihood)
}
