//! A small convolutional network, for labels that follow from the symbols around, as a protein's structure does.
//!
//! Each symbol becomes a short learnt vector, so that similar amino acids share their evidence. A hidden layer
//! reads a window of those. The output reads a window of the hidden layer, and its mean over the sequence.

use fastrand::Rng;

use super::softmax;

const EMBEDDING: usize = 8;
const HIDDEN: usize = 16;
/// How many positions to each side the hidden layer reads, and the output.
const HIDDEN_REACH: usize = 5;
const OUTPUT_REACH: usize = 5;
const HIDDEN_INPUTS: usize = (2 * HIDDEN_REACH + 1) * EMBEDDING;
const OUTPUT_INPUTS: usize = (2 * OUTPUT_REACH + 1) * HIDDEN;
const HIDDEN_ROW: usize = HIDDEN_INPUTS + 1;
const OUTPUT_ROW: usize = OUTPUT_INPUTS + HIDDEN + 1;

// These were chosen by cross-validation on protein chains, with related chains in one fold.
/// The mean varies little, and weight decay would silence it at the scale of the other inputs.
const MEAN_GAIN: f32 = 5.0;
const LEARNING_RATE: f32 = 0.02;
/// Less of either learns the examples by heart, and more learns too little.
const DROPOUT: f32 = 0.4;
const WEIGHT_DECAY: f32 = 0.1;
/// Passes over the examples: fewer where they are many, to bound the time, and more where they are few.
const PASSES: f64 = 20.0;
const MAX_SYMBOLS_SEEN: f64 = 3e6;
const MIN_STEPS: usize = 300;

/// Symbols with their classes.
pub(super) type Example<'a> = (&'a [u8], &'a [u8]);

pub(super) struct Network {
    classes: usize,
    /// The embeddings, then a row for each hidden unit, then one for each class. A row ends with its bias.
    weights: Vec<f32>,
}

/// The values of each layer along a sequence. Those that a window reads are padded with zeros.
struct Layers {
    embedded: Vec<f32>,
    hidden: Vec<f32>,
    mean: [f32; HIDDEN],
    output: Vec<f32>,
}

impl Network {
    fn new(alphabet: usize, classes: usize, random: &mut Rng) -> Self {
        // Embeddings that start small grow only in the few directions that matter.
        let layers =
            [((alphabet + 1) * EMBEDDING, 0.05), (HIDDEN * HIDDEN_ROW, 0.2), (classes * OUTPUT_ROW, 0.05)];
        let scales = layers.into_iter().flat_map(|(count, scale)| std::iter::repeat_n(scale, count));
        Self { classes, weights: scales.map(|scale| scale * (2.0 * random.f32() - 1.0)).collect() }
    }

    /// Where the hidden layer's weights start, and the output's.
    fn offsets(&self) -> (usize, usize) {
        let output = self.weights.len() - self.classes * OUTPUT_ROW;
        (output - HIDDEN * HIDDEN_ROW, output)
    }

    /// Learns by Adam with weight decay, an example a step, at a rate that falls to nothing.
    pub fn train(examples: &[Example], alphabet: usize, classes: usize, mut random: Rng) -> Self {
        let mut network = Self::new(alphabet, classes, &mut random);
        let symbols: usize = examples.iter().map(|(symbols, _)| symbols.len()).sum();
        let passes = PASSES.min(MAX_SYMBOLS_SEEN / symbols as f64);
        let steps = ((passes * examples.len() as f64) as usize).max(MIN_STEPS);
        let [mut gradient, mut momentum, mut power] = [(); 3].map(|()| vec![0.0; network.weights.len()]);
        let mut order = examples.to_vec();
        for step in 0..steps {
            if step % order.len() == 0 {
                random.shuffle(&mut order);
            }
            gradient.fill(0.0);
            network.add_gradient(order[step % order.len()], DROPOUT, &mut random, &mut gradient);
            let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32);
            let unbias = 1.0 / (1.0 - 0.99f32.powf(step as f32 + 1.0));
            for (at, weight) in network.weights.iter_mut().enumerate() {
                momentum[at] += 0.1 * (gradient[at] - momentum[at]);
                power[at] += 0.01 * (gradient[at] * gradient[at] - power[at]);
                *weight -=
                    rate * (momentum[at] / ((power[at] * unbias).sqrt() + 1e-6) + WEIGHT_DECAY * *weight);
            }
        }
        network
    }

    /// The probability of each class at each position.
    pub fn posterior(&self, symbols: &[u8]) -> Vec<f32> {
        self.forward(symbols, || 1.0).output
    }

    /// `keep` gives a factor for each hidden value in turn.
    fn forward(&self, symbols: &[u8], mut keep: impl FnMut() -> f32) -> Layers {
        let (hidden_at, output_at) = self.offsets();
        let mut embedded = vec![0.0; (symbols.len() + 2 * HIDDEN_REACH) * EMBEDDING];
        for (vector, &symbol) in embedded.chunks_exact_mut(EMBEDDING).skip(HIDDEN_REACH).zip(symbols) {
            vector.copy_from_slice(&self.weights[usize::from(symbol) * EMBEDDING..][..EMBEDDING]);
        }
        let mut hidden = vec![0.0; (symbols.len() + 2 * OUTPUT_REACH) * HIDDEN];
        let mut mean = [0.0; HIDDEN];
        for at in 0..symbols.len() {
            let window = &embedded[at * EMBEDDING..][..HIDDEN_INPUTS];
            for (unit, row) in self.weights[hidden_at..output_at].chunks_exact(HIDDEN_ROW).enumerate() {
                let value = (dot(window, row) + row[HIDDEN_INPUTS]).max(0.0) * keep();
                hidden[(at + OUTPUT_REACH) * HIDDEN + unit] = value;
                mean[unit] += MEAN_GAIN * value / symbols.len() as f32;
            }
        }
        let mut output = vec![0.0; symbols.len() * self.classes];
        for (at, scores) in output.chunks_exact_mut(self.classes).enumerate() {
            let window = &hidden[at * HIDDEN..][..OUTPUT_INPUTS];
            for (score, row) in scores.iter_mut().zip(self.weights[output_at..].chunks_exact(OUTPUT_ROW)) {
                *score = dot(window, row) + dot(&mean, &row[OUTPUT_INPUTS..]) + row[OUTPUT_ROW - 1];
            }
            softmax(scores);
        }
        Layers { embedded, hidden, mean, output }
    }

    /// Adds the gradient of the labels' negative log probability, with a share `dropout` of hidden values left out.
    fn add_gradient(&self, (symbols, labels): Example, dropout: f32, random: &mut Rng, gradient: &mut [f32]) {
        let (hidden_at, output_at) = self.offsets();
        let kept = 1.0 / (1.0 - dropout);
        let layers = self.forward(symbols, || f32::from(random.f32() >= dropout) * kept);
        let (mut by_hidden, mut by_mean) = (vec![0.0; layers.hidden.len()], [0.0; HIDDEN]);
        for (at, probabilities) in layers.output.chunks_exact(self.classes).enumerate() {
            let window = at * HIDDEN..at * HIDDEN + OUTPUT_INPUTS;
            for (class, probability) in probabilities.iter().enumerate() {
                let error = probability - f32::from(class == usize::from(labels[at]));
                let row = output_at + class * OUTPUT_ROW;
                add(&mut gradient[row..], error, &layers.hidden[window.clone()]);
                add(&mut gradient[row + OUTPUT_INPUTS..], error, &layers.mean);
                gradient[row + OUTPUT_ROW - 1] += error;
                add(&mut by_hidden[window.clone()], error, &self.weights[row..]);
                add(
                    &mut by_mean,
                    MEAN_GAIN * error / symbols.len() as f32,
                    &self.weights[row + OUTPUT_INPUTS..],
                );
            }
        }
        let mut by_embedded = vec![0.0; layers.embedded.len()];
        for at in 0..symbols.len() {
            let window = at * EMBEDDING..at * EMBEDDING + HIDDEN_INPUTS;
            let cell = (at + OUTPUT_REACH) * HIDDEN;
            for unit in (0..HIDDEN).filter(|unit| layers.hidden[cell + unit] > 0.0) {
                let (error, row) =
                    ((by_hidden[cell + unit] + by_mean[unit]) * kept, hidden_at + unit * HIDDEN_ROW);
                add(&mut gradient[row..], error, &layers.embedded[window.clone()]);
                gradient[row + HIDDEN_INPUTS] += error;
                add(&mut by_embedded[window.clone()], error, &self.weights[row..]);
            }
        }
        for (errors, &symbol) in by_embedded.chunks_exact(EMBEDDING).skip(HIDDEN_REACH).zip(symbols) {
            add(&mut gradient[usize::from(symbol) * EMBEDDING..], 1.0, errors);
        }
    }
}

/// Over the length of `values`, a multiple of eight. Eight separate sums let it vectorise.
#[inline]
fn dot(values: &[f32], weights: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (values, weights) in values.as_chunks::<8>().0.iter().zip(weights.as_chunks::<8>().0) {
        (0..8).for_each(|lane| sums[lane] += values[lane] * weights[lane]);
    }
    sums.iter().sum()
}

#[inline]
fn add(sums: &mut [f32], factor: f32, values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let mut random = Rng::with_seed(1);
        let mut network = Network::new(5, 3, &mut random);
        let (symbols, labels): (Vec<u8>, Vec<u8>) = (0..14).map(|_| (random.u8(..6), random.u8(..3))).unzip();
        let mut gradient = vec![0.0; network.weights.len()];
        network.add_gradient((&symbols, &labels), 0.0, &mut random, &mut gradient);
        let mut loss_at = |at: usize, change: f32| {
            let weight = network.weights[at];
            network.weights[at] += change;
            let output = network.posterior(&symbols);
            network.weights[at] = weight;
            output
                .chunks(3)
                .zip(&labels)
                .map(|(p, &label)| -f64::from(p[usize::from(label)]).ln())
                .sum::<f64>()
        };
        for (at, &slope) in gradient.iter().enumerate() {
            // Where a hidden unit is about to switch on, only one side has the slope.
            let sides =
                [1e-3, -1e-3].map(|change| (loss_at(at, change) - loss_at(at, 0.0)) / f64::from(change));
            assert!(
                sides.iter().any(|side| (side - f64::from(slope)).abs() < 5e-3),
                "{at}: {slope} {sides:?}"
            );
        }
    }
}
