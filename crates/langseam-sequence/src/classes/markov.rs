//! A hidden Markov model in which each class emits symbols by a Markov chain of its own.

use super::lattice::Chain;

/// The observations by which a class's emissions in a context lean on those of all classes together.
const EMISSION_PRIOR: f64 = 4.0;
/// Keeps every transition possible.
const TRANSITION_PRIOR: f64 = 0.01;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub classes: usize,
    pub alphabet: usize,
    /// How many symbols before it a symbol depends on.
    pub order: usize,
}

impl Shape {
    /// The shapes of every order up to `highest` for which `symbols` give each n-gram of a class ten observations.
    pub fn affordable(classes: usize, alphabet: usize, highest: usize, symbols: usize) -> Vec<Self> {
        let shapes = (0..=highest).map(|order| Self { classes, alphabet, order });
        let fits = |shape: &Self| shape.grams() < u16::MAX.into() && 10 * classes * shape.grams() <= symbols;
        shapes.filter(|shape| shape.order == 0 || fits(shape)).collect()
    }

    pub fn grams(self) -> usize {
        self.alphabet.pow(self.order as u32 + 1)
    }

    /// The n-gram that ends at each symbol; `grams()` where any of it is unknown.
    pub fn encode(self, symbols: &[u8]) -> Vec<u16> {
        let unknown = self.grams() as u16;
        let gram = |window: &[u8]| {
            let add = |gram: usize, &symbol: &u8| {
                (usize::from(symbol) < self.alphabet).then(|| gram * self.alphabet + usize::from(symbol))
            };
            window.iter().try_fold(0, add).map_or(unknown, |gram| gram as u16)
        };
        let first = std::iter::repeat_n(unknown, self.order.min(symbols.len()));
        first.chain(symbols.windows(self.order + 1).map(gram)).collect()
    }
}

pub(super) struct Counts {
    shape: Shape,
    /// By n-gram, then by class.
    pub emitted: Vec<f64>,
    pub next: Vec<f64>,
}

impl Counts {
    pub fn new(shape: Shape) -> Self {
        let emitted = vec![0.0; (shape.grams() + 1) * shape.classes];
        Self { shape, emitted, next: vec![0.0; shape.classes * shape.classes] }
    }

    pub fn add(&mut self, gram: u16, weights: &[f32]) {
        let counts = &mut self.emitted[usize::from(gram) * weights.len()..];
        counts.iter_mut().zip(weights).for_each(|(count, &weight)| *count += f64::from(weight));
    }

    pub fn add_labelled(&mut self, symbols: &[u8], labels: &[u8]) {
        let classes = self.shape.classes;
        for (&gram, &label) in self.shape.encode(symbols).iter().zip(labels) {
            self.emitted[usize::from(gram) * classes + usize::from(label)] += 1.0;
        }
        labels
            .windows(2)
            .for_each(|pair| self.next[usize::from(pair[0]) * classes + usize::from(pair[1])] += 1.0);
    }
}

#[derive(Clone)]
pub(super) struct Markov {
    pub shape: Shape,
    pub chain: Chain,
    /// By n-gram, then by class: the probability of its last symbol after the others.
    emissions: Vec<f32>,
}

impl Markov {
    pub fn new(counts: &Counts) -> Self {
        let Shape { classes, alphabet, .. } = counts.shape;
        // An unknown symbol is as likely in any class, and costs what a guess would, so that orders compare.
        let mut emissions = vec![1.0 / alphabet as f32; counts.emitted.len()];
        let contexts = counts.emitted.chunks_exact(alphabet * classes).take(counts.shape.grams() / alphabet);
        for (seen, emissions) in contexts.zip(emissions.chunks_exact_mut(alphabet * classes)) {
            let pooled: Vec<f64> =
                seen.chunks(classes).map(|counts| counts.iter().sum::<f64>() + 1.0).collect();
            let scale = EMISSION_PRIOR / pooled.iter().sum::<f64>();
            for class in 0..classes {
                let total = seen[class..].iter().step_by(classes).sum::<f64>() + EMISSION_PRIOR;
                for (symbol, pooled) in pooled.iter().enumerate() {
                    let cell = symbol * classes + class;
                    emissions[cell] = ((seen[cell] + scale * pooled) / total) as f32;
                }
            }
        }
        let sizes: Vec<f64> =
            (0..classes).map(|c| counts.emitted[c..].iter().step_by(classes).sum()).collect();
        let chain =
            Chain { first: shares(&sizes), next: counts.next.chunks(classes).flat_map(shares).collect() };
        Self { shape: counts.shape, chain, emissions }
    }

    pub fn emitted(&self, gram: u16) -> &[f32] {
        &self.emissions[usize::from(gram) * self.shape.classes..][..self.shape.classes]
    }

    /// The probability of each class at each position.
    pub fn posterior(&self, grams: &[u16]) -> Vec<f32> {
        let mut unused = vec![0.0; self.chain.next.len()];
        self.chain.posterior(grams.len(), |at| self.emitted(grams[at]), &mut unused).0
    }
}

fn shares(counts: &[f64]) -> Vec<f32> {
    let total = counts.iter().sum::<f64>() + TRANSITION_PRIOR * counts.len() as f64;
    counts.iter().map(|count| ((count + TRANSITION_PRIOR) / total) as f32).collect()
}
