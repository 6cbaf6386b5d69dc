//! Cross-validates a classifier, with whole corpora and languages left out.

use std::collections::{BTreeMap, BTreeSet};

use langseam_core::classifier::Classifier;
use rayon::prelude::*;

use crate::train::{self, Example};

pub const HEADER: &str = "classifier\tleft out\tright\tF1\tsure and wrong\tlog loss";

/// The folds where there are simulated languages. Otherwise each corpus is a fold.
const FOLDS: usize = 4;

/// Prints a row for each corpus, one for all of them, and one for the simulated languages.
pub fn print(classifier: Classifier, examples: &[Example]) {
    let groups: BTreeSet<_> = examples.iter().map(|example| (example.is_real, &example.group)).collect();
    let folds = if groups.iter().all(|group| group.0) { groups.len() } else { FOLDS };
    if groups.len() < 2 {
        return;
    }
    let fold_of: BTreeMap<_, _> = groups.into_iter().zip((0..folds).cycle()).collect();
    let fold_of = |example: &Example| fold_of[&(example.is_real, &example.group)];
    let fit = |fold| train::fit(classifier, examples.iter().filter(|example| fold_of(example) != fold));
    let networks: Vec<_> = (0..folds).into_par_iter().map(fit).collect();
    let mut rows = BTreeMap::<&str, [f64; 5]>::new();
    for example in examples {
        let yes: f32 = train::probabilities(&networks[fold_of(example)], &example.alternatives).iter().sum();
        let (truth, is_true) = if example.right.is_empty() { (1.0 - yes, false) } else { (yes, true) };
        let terms = [
            1.0,
            f32::from(truth > 0.5),
            f32::from(truth > 0.5 && is_true),
            f32::from(truth < 0.1),
            -truth.max(1e-6).ln(),
        ];
        let names: &[&str] = if example.is_real { &[&example.group, "(corpora)"] } else { &["(languages)"] };
        for name in names {
            let sums = rows.entry(name).or_default();
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += f64::from(example.weight * term));
        }
    }
    for (name, [total, right, hits, sure_wrong, loss]) in rows {
        let f1 = 200.0 * hits / (2.0 * hits + total - right).max(1e-9);
        let [right, sure_wrong] = [right, sure_wrong].map(|sum| 100.0 * sum / total);
        println!("{classifier:?}\t{name}\t{right:.1}\t{f1:.1}\t{sure_wrong:.1}\t{:.3}", loss / total);
    }
}
