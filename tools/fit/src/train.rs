//! Fits a network to examples by Adam, on the weighted logistic loss with weight decay.

use fastrand::Rng;
use langseam_core::classifier::Network;

use crate::record::Example;

const BATCH: usize = 128;
const STEPS: usize = 12_000;
const RATE: f32 = 0.02;

/// On the standardised features. More generalises better to other languages, and fits less.
const DECAY: f32 = 1e-3;

/// The share of answers that are taken to be wrong, since the texts hold stray words and their labels slips.
const NOISE: f32 = 0.015;

/// A network with so many `hidden` units beside the linear one.
pub fn fit(examples: &[&Example], hidden: usize) -> Network {
    let (width, mut random) = (examples[0].features.len(), Rng::with_seed(1));
    let moment = |at: usize, of: &dyn Fn(f32) -> f32| {
        (examples.iter().map(|example| f64::from(of(example.features[at]))).sum::<f64>()
            / examples.len() as f64) as f32
    };
    let means: Vec<_> = (0..width).map(|at| moment(at, &|x| x)).collect();
    let spreads: Vec<_> =
        (0..width).map(|at| moment(at, &|x| (x - means[at]).powi(2)).sqrt().max(0.05)).collect();
    let mut units: Vec<Vec<f32>> =
        (0..=hidden).map(|_| (0..width + 2).map(|_| (random.f32() - 0.5) / 2.0).collect()).collect();
    units[0][0] = 1.0;
    let zero = vec![vec![0.0; width + 2]; hidden + 1];
    let (mut network, mut first, mut second) = (Network { units }, zero.clone(), zero.clone());
    for step in 1..=STEPS {
        let (mut gradient, mut total) = (zero.clone(), 0.0);
        for example in (0..BATCH).map(|_| examples[random.usize(..examples.len())]) {
            let features: Vec<_> =
                (0..width).map(|at| (example.features[at] - means[at]) / spreads[at]).collect();
            add_gradient(&network, &features, example, &mut gradient);
            total += example.weight;
        }
        let rate = RATE * (1.0 - step as f32 / STEPS as f32) * (1.0 - 0.999_f32.powi(step as i32)).sqrt();
        for (unit, at) in (0..=hidden).flat_map(|unit| (0..width + 2).map(move |at| (unit, at))).skip(1) {
            let weight = &mut network.units[unit][at];
            let slope = gradient[unit][at] / total + if at == 1 { 0.0 } else { DECAY * *weight };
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

fn add_gradient(network: &Network, features: &[f32], example: &Example, gradient: &mut [Vec<f32>]) {
    let sign = if example.truth { 1.0 } else { -1.0 };
    let right = probability(sign * network.log_odds(features));
    let error = -sign * example.weight * (1.0 - 2.0 * NOISE) * right * (1.0 - right)
        / (NOISE + (1.0 - 2.0 * NOISE) * right);
    for (at, (unit, gradient)) in network.units.iter().zip(gradient).enumerate() {
        let sum =
            unit[1] + unit[2..].iter().zip(features).map(|(weight, feature)| weight * feature).sum::<f32>();
        let squash = if at == 0 { 1.0 } else { 1.0 / (1.0 + sum.abs()) };
        let slope = error * unit[0] * squash * squash;
        gradient[0] += error * sum * squash;
        gradient[1] += slope;
        gradient[2..].iter_mut().zip(features).for_each(|(part, feature)| *part += slope * feature);
    }
}

pub fn probability(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn planted_odds_come_back() {
        let (mut random, planted) = (Rng::with_seed(1), |x: f32, y: f32| 0.5 * (x - 10.0) - 2.0 * y);
        let mut example = || {
            let (x, y) = (5.0 + 10.0 * random.f32(), 2.0 * random.f32() - 1.0);
            Example {
                features: vec![x, y],
                truth: random.f32() < probability(planted(x, y)),
                weight: 1.0,
                group: "".into(),
                is_real: false,
            }
        };
        let examples: Vec<_> = (0..20_000).map(|_| example()).collect();
        let network = fit(&examples.iter().collect::<Vec<_>>(), 2);
        for (x, y) in [(10.0, 0.0), (13.0, 0.5), (7.0, -0.5), (8.0, 0.5)] {
            assert!((network.log_odds(&[x, y]) - planted(x, y)).abs() < 0.2, "{x} {y}");
        }
    }
}
