//! Expectation maximisation for a mixture of bags of n-grams, by word type.
//!
//! ```text
//! E-step   share(word, class) ∝ (P(class) · Π P(n-gram | class))^γ
//! M-step   P(n-gram | class)  ∝ SMOOTHING + Σ count(word) · share(word, class) · times in the word
//!          P(class)           ∝ SMOOTHING + Σ count(word) · share(word, class)
//! ```
//!
//! Neither step lowers the objective: `Σ count(word) · ln Σ (P(class) · P(word | class))^γ / γ`, which is
//! the log-likelihood at γ = 1, plus `SMOOTHING` times the logarithm of every parameter.

use fastrand::Rng;

use super::bag::Bags;
use crate::MAX_LANGUAGES;
use crate::lanes::{self, Lanes, WIDTH, vectorised};
use crate::matrix::Matrix;

/// What is added to every count. More suits fewer words, and blurs the classes.
const SMOOTHING: f32 = 0.1;

/// The most by which noise changes a count, as a share of it. More parts merged classes sooner, and undoes
/// more of what annealing has found.
const NOISE: f32 = 0.1;

/// EM has converged when an iteration gains less than this many nats a word. Less takes longer, and soon
/// meets the rounding of the sums.
const CONVERGED: f64 = 2e-5;

/// How much of each n-gram, and how many words, each class has.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Counts {
    pub(super) grams: Matrix,
    pub(super) words: Vec<f32>,
}

/// The logarithms of a mixture's probabilities.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct NaiveBayes {
    pub(super) grams: Matrix,
    /// For each class, that of an n-gram that it has no count of.
    pub(super) unseen: Vec<f32>,
    pub(super) priors: Vec<f32>,
    /// What smoothing adds to the objective.
    smoothness: f64,
}

/// What an E-step finds.
#[derive(Debug)]
pub(super) struct Expectation {
    pub(super) counts: Counts,
    /// The objective without its smoothing: at γ = 1, the log-likelihood.
    pub(super) fit: f64,
}

/// Calls a function whose constant parameter is the number of classes, so that a row stays in registers.
macro_rules! for_classes {
    ($classes:expr, $function:ident $arguments:tt) => {
        match $classes {
            1 => $function::<1> $arguments,
            2 => $function::<2> $arguments,
            3 => $function::<3> $arguments,
            4 => $function::<4> $arguments,
            5 => $function::<5> $arguments,
            6 => $function::<6> $arguments,
            7 => $function::<7> $arguments,
            _ => $function::<MAX_LANGUAGES> $arguments,
        }
    };
}
const _: () = assert!(MAX_LANGUAGES == 8, "`for_classes` needs an arm for each number");

impl Counts {
    pub(super) fn filled(bags: &Bags, classes: usize, count: f32) -> Self {
        Self { grams: Matrix::filled(bags.vocabulary, classes, count), words: vec![count; classes] }
    }

    /// Counts a word so many `times` for a class.
    pub(super) fn add(&mut self, bag: &[u32], class: usize, times: f32) {
        bag.iter().for_each(|&gram| self.grams[gram as usize][class] += times);
        self.words[class] += times;
    }

    fn shake(&mut self, random: &mut Rng) {
        for count in self.grams.cells_mut().iter_mut().chain(&mut self.words) {
            *count *= 1.0 + NOISE * (2.0 * random.f32() - 1.0);
        }
    }

    /// The M-step.
    pub(super) fn estimate(self) -> NaiveBayes {
        for_classes!(self.words.len(), estimate(self))
    }
}

impl NaiveBayes {
    /// The E-step, over the first words of `bags`: as many as have a count.
    pub(super) fn expect(&self, bags: &Bags, counts: &[f32], gamma: f32) -> Expectation {
        for_classes!(self.priors.len(), expect(self, bags, counts, gamma))
    }

    pub(super) fn objective(&self, found: &Expectation) -> f64 {
        found.fit + self.smoothness
    }
}

/// Runs EM at each γ in turn, with noise before each: classes that have merged would otherwise never part.
pub(super) fn anneal(
    mut found: Counts,
    (bags, counts): (&Bags, &[f32]),
    gammas: impl Iterator<Item = f32>,
    iterations: usize,
    random: &mut Rng,
) -> Counts {
    let enough = CONVERGED * counts.iter().map(|&count| f64::from(count)).sum::<f64>();
    for gamma in gammas {
        found.shake(random);
        let mut before = f64::NEG_INFINITY;
        for _ in 0..iterations {
            let parameters = found.estimate();
            let expectation = parameters.expect(bags, counts, gamma);
            let objective = parameters.objective(&expectation);
            found = expectation.counts;
            if objective - std::mem::replace(&mut before, objective) < enough {
                break;
            }
        }
    }
    found
}

/// The sum of each column.
#[inline(always)]
fn totals<const CLASSES: usize>(matrix: &Matrix) -> [f64; CLASSES] {
    // Several partial sums, since one chain of additions would wait on itself.
    let (blocks, rest) = matrix.cells().as_chunks::<CLASSES>().0.as_chunks::<WIDTH>();
    let mut parts = [[0.0; CLASSES]; WIDTH];
    let mut add = |rows: &[[f32; CLASSES]]| {
        let cells = parts.as_flattened_mut().iter_mut().zip(rows.as_flattened());
        cells.for_each(|(sum, &cell)| *sum += f64::from(cell));
    };
    blocks.iter().for_each(|rows| add(rows));
    add(rest);
    std::array::from_fn(|class| parts.iter().map(|part| part[class]).sum())
}

vectorised! {
    fn estimate<const CLASSES: usize>(counts: Counts) -> NaiveBayes {
        let Counts { mut grams, words } = counts;
        let added = f64::from(SMOOTHING) * grams.len() as f64;
        let scales = totals::<CLASSES>(&grams).map(|total| (1.0 / (total + added)) as f32);
        for row in grams.cells_mut().as_chunks_mut::<CLASSES>().0 {
            *row = std::array::from_fn(|class| (row[class] + SMOOTHING) * scales[class]);
        }
        for cell in grams.cells_mut() {
            *cell = lanes::ln(*cell);
        }
        let total = words.iter().sum::<f32>() + SMOOTHING * CLASSES as f32;
        let priors: Vec<_> = words.iter().map(|count| lanes::ln((count + SMOOTHING) / total)).collect();
        let logarithms = totals::<CLASSES>(&grams).iter().sum::<f64>() + f64::from(priors.iter().sum::<f32>());
        let unseen = scales.map(|scale| lanes::ln(SMOOTHING * scale)).to_vec();
        NaiveBayes { grams, unseen, priors, smoothness: f64::from(SMOOTHING) * logarithms }
    }
}

vectorised! {
    fn expect<const CLASSES: usize>(
        parameters: &NaiveBayes,
        bags: &Bags,
        counts: &[f32],
        gamma: f32,
    ) -> Expectation {
        let weights = parameters.grams.cells().as_chunks::<CLASSES>().0;
        let priors: [f32; CLASSES] = std::array::from_fn(|class| parameters.priors[class]);
        let mut grams = Matrix::filled(bags.vocabulary, CLASSES, 0.0);
        let rows = grams.cells_mut().as_chunks_mut::<CLASSES>().0;
        let (mut words, mut fits) = ([Lanes::ZERO; CLASSES], [0.0; WIDTH]);
        for (block, counts) in counts.chunks(WIDTH).enumerate() {
            let (mut shares, mut times) = ([Lanes::ZERO; CLASSES], Lanes::ZERO);
            for (lane, &count) in counts.iter().enumerate() {
                let mut sums = priors;
                for &gram in bags.of(block * WIDTH + lane) {
                    let weights = weights[gram as usize];
                    sums = std::array::from_fn(|class| sums[class] + weights[class]);
                }
                (0..CLASSES).for_each(|class| shares[class].0[lane] = sums[class]);
                times.0[lane] = count;
            }
            let top = shares.into_iter().fold(shares[0], Lanes::max);
            for share in &mut shares {
                *share = ((*share - top) * gamma).exp();
            }
            let total = Lanes::total(&shares);
            let fit = (top + total.ln() / gamma) * times;
            (0..WIDTH).for_each(|lane| fits[lane] += f64::from(fit.0[lane]));
            for class in 0..CLASSES {
                shares[class] *= times / total;
                words[class] += shares[class];
            }
            for lane in 0..counts.len() {
                let share: [f32; CLASSES] = std::array::from_fn(|class| shares[class].0[lane]);
                for &gram in bags.of(block * WIDTH + lane) {
                    let row = &mut rows[gram as usize];
                    *row = std::array::from_fn(|class| row[class] + share[class]);
                }
            }
        }
        Expectation { counts: Counts { grams, words: words.map(Lanes::sum).to_vec() }, fit: fits.iter().sum() }
    }
}
