//! Fits a network by Adam, on the weighted log loss with weight decay.

use std::sync::Arc;

use fastrand::Rng;
use langseam_core::classifier::{Classifier, Network};

const BATCH: usize = 128;
const STEPS: usize = 12_000;
const RATE: f32 = 0.02;

/// A question with its true answer. Most have one alternative, and so are binary. A word that may be mixed has one for
/// each analysis, and they compete with each other and with the answer that none is right.
#[derive(Clone, Debug)]
pub struct Example {
    /// The features of each.
    pub alternatives: Vec<Vec<f32>>,
    /// The indices of those that count as right.
    pub right: Vec<usize>,
    pub weight: f32,
    /// The language or corpus that it comes from.
    pub group: Arc<str>,
    pub is_real: bool,
}

/// The number of hidden units; the weight decay, of which more generalises better and fits less; and the share of
/// answers that are taken to be wrong, since simulated texts hold stray words.
fn settings(classifier: Classifier) -> (usize, f32, f32) {
    match classifier {
        Classifier::LanguageName | Classifier::Separation | Classifier::Presence => (6, 1e-3, 0.015),
        Classifier::CapitalisedName | Classifier::NameAmongNouns => (0, 3e-3, 0.0),
        _ => (0, 1e-4, 0.0),
    }
}

/// Each alternative's probability.
pub fn probabilities(network: &Network, alternatives: &[Vec<f32>]) -> Vec<f32> {
    let mut odds: Vec<_> =
        alternatives.iter().map(|features| network.log_odds(features).clamp(-15.0, 15.0).exp()).collect();
    let total = 1.0 + odds.iter().sum::<f32>();
    odds.iter_mut().for_each(|odds| *odds /= total);
    odds
}

pub fn fit<'a>(classifier: Classifier, examples: impl Iterator<Item = &'a Example>) -> Network {
    let ((hidden, decay, noise), mut examples) =
        (settings(classifier), examples.cloned().collect::<Vec<_>>());
    let (width, mut random) = (examples[0].alternatives[0].len(), Rng::with_seed(1));
    let moment = |at: usize, of: &dyn Fn(f32) -> f32| {
        (examples.iter().map(|example| f64::from(of(example.alternatives[0][at]))).sum::<f64>()
            / examples.len() as f64) as f32
    };
    let means: Vec<_> = (0..width).map(|at| moment(at, &|x| x)).collect();
    let spreads: Vec<_> =
        (0..width).map(|at| moment(at, &|x| (x - means[at]).powi(2)).sqrt().max(0.05)).collect();
    for features in examples.iter_mut().flat_map(|example| &mut example.alternatives) {
        (0..width).for_each(|at| features[at] = (features[at] - means[at]) / spreads[at]);
    }
    let mut total = 0.0;
    let cumulative: Vec<_> = examples
        .iter()
        .map(|example| {
            total += f64::from(example.weight);
            total
        })
        .collect();

    let mut units: Vec<Vec<f32>> =
        (0..=hidden).map(|_| (0..width + 2).map(|_| (random.f32() - 0.5) / 2.0).collect()).collect();
    units[0][0] = 1.0;
    let zero = vec![vec![0.0; width + 2]; hidden + 1];
    let (mut network, mut first, mut second) = (Network { units }, zero.clone(), zero.clone());
    for step in 1..=STEPS {
        let mut gradient = zero.clone();
        // Examples are drawn in proportion to their weights.
        for point in (0..BATCH).map(|_| random.f64() * total) {
            add_gradient(
                &network,
                &examples[cumulative.partition_point(|&sum| sum < point)],
                noise,
                &mut gradient,
            );
        }
        let rate = RATE * (1.0 - step as f32 / STEPS as f32) * (1.0 - 0.999_f32.powi(step as i32)).sqrt();
        for (unit, at) in (0..=hidden).flat_map(|unit| (0..width + 2).map(move |at| (unit, at))).skip(1) {
            let weight = &mut network.units[unit][at];
            let slope = gradient[unit][at] / BATCH as f32 + if at == 1 { 0.0 } else { decay * *weight };
            first[unit][at] += 0.1 * (slope - first[unit][at]);
            second[unit][at] += 0.001 * (slope * slope - second[unit][at]);
            *weight -= rate * first[unit][at] / (second[unit][at].sqrt() + 1e-8);
        }
    }
    for unit in &mut network.units {
        for at in 0..width {
            unit[at + 2] /= spreads[at];
            unit[1] -= unit[at + 2] * means[at];
        }
    }
    network
}

fn add_gradient(network: &Network, example: &Example, noise: f32, gradient: &mut [Vec<f32>]) {
    let probabilities = probabilities(network, &example.alternatives);
    let likelihood: f32 = match &example.right[..] {
        [] => 1.0 - probabilities.iter().sum::<f32>(),
        right => right.iter().map(|&at| probabilities[at]).sum(),
    };
    let credible = 1.0 - noise / (noise + (1.0 - 2.0 * noise) * likelihood).max(1e-12);
    for (at, (features, probability)) in example.alternatives.iter().zip(&probabilities).enumerate() {
        let target = if example.right.contains(&at) { probability / likelihood } else { 0.0 };
        let error = credible * (probability - target);
        for (at, (unit, gradient)) in network.units.iter().zip(&mut *gradient).enumerate() {
            let sum = unit[1]
                + unit[2..].iter().zip(features).map(|(weight, feature)| weight * feature).sum::<f32>();
            let squash = if at == 0 { 1.0 } else { 1.0 / (1.0 + sum.abs()) };
            let slope = error * unit[0] * squash * squash;
            gradient[0] += error * sum * squash;
            gradient[1] += slope;
            gradient[2..].iter_mut().zip(features).for_each(|(part, feature)| *part += slope * feature);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn planted_odds_come_back_from_competing_alternatives() {
        let (mut random, planted) = (Rng::with_seed(1), Network { units: vec![vec![1.0, -5.0, 0.5, -2.0]] });
        let mut example = |count: usize| {
            let alternatives: Vec<_> =
                (0..count).map(|_| vec![5.0 + 10.0 * random.f32(), 2.0 * random.f32() - 1.0]).collect();
            let mut left = random.f32();
            let drawn = probabilities(&planted, &alternatives).into_iter().position(|probability| {
                left -= probability;
                left < 0.0
            });
            Example {
                alternatives,
                right: Vec::from_iter(drawn),
                weight: 1.0,
                group: "".into(),
                is_real: false,
            }
        };
        for (classifier, most) in [(Classifier::Presence, 1), (Classifier::MixedFirstPass, 3)] {
            let examples: Vec<_> = (0..20_000).map(|at| example(1 + at % most)).collect();
            let network = fit(classifier, examples.iter());
            for features in [[10.0, 0.0], [13.0, 0.5], [7.0, -0.5], [8.0, 0.5]] {
                assert!(
                    (network.log_odds(&features) - planted.log_odds(&features)).abs() < 0.25,
                    "{features:?}"
                );
            }
        }
    }
}
