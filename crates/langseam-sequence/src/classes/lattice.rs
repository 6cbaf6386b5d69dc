//! Forward-backward and Viterbi over a hidden Markov chain.

/// The probability of starting in each class, and of each class after each, by rows.
#[derive(Clone)]
pub(super) struct Chain {
    pub first: Vec<f32>,
    pub next: Vec<f32>,
}

impl Chain {
    /// The probability of each class at each of `length` positions, and the log likelihood. `emitted` gives a
    /// position's probability under each class. The expected transitions are added to `counts`.
    pub fn posterior<'a>(
        &self,
        length: usize,
        emitted: impl Fn(usize) -> &'a [f32],
        counts: &mut [f64],
    ) -> (Vec<f32>, f64) {
        // With the number of classes known, the inner loops unroll.
        match self.first.len() {
            2 => self.posterior_of(2, length, emitted, counts),
            3 => self.posterior_of(3, length, emitted, counts),
            4 => self.posterior_of(4, length, emitted, counts),
            classes => self.posterior_of(classes, length, emitted, counts),
        }
    }

    #[inline(always)]
    fn posterior_of<'a>(
        &self,
        classes: usize,
        length: usize,
        emitted: impl Fn(usize) -> &'a [f32],
        counts: &mut [f64],
    ) -> (Vec<f32>, f64) {
        let (next, counts) = (&self.next[..classes * classes], &mut counts[..classes * classes]);
        let mut cells = vec![0.0; length * classes];
        let mut scales = vec![0.0; length];
        let mut ahead = [0.0; crate::MAX_CLASSES];
        ahead[..classes].copy_from_slice(&self.first);
        // forward[t][j] = emitted[t][j] * sum of forward[t - 1][i] * next[i][j], scaled to sum to 1
        for (at, forward) in cells.chunks_exact_mut(classes).enumerate() {
            let emitted = &emitted(at)[..classes];
            scales[at] = 1.0 / (0..classes).map(|j| ahead[j] * emitted[j]).sum::<f32>();
            (0..classes).for_each(|j| forward[j] = ahead[j] * emitted[j] * scales[at]);
            (0..classes)
                .for_each(|j| ahead[j] = (0..classes).map(|i| forward[i] * next[i * classes + j]).sum());
        }
        // backward[t][i] = sum of next[i][j] * emitted[t + 1][j] * backward[t + 1][j], scaled alike
        let mut backward = [1.0; crate::MAX_CLASSES];
        for (at, forward) in cells.chunks_exact_mut(classes).enumerate().rev().skip(1) {
            let emitted = &emitted(at + 1)[..classes];
            (0..classes).for_each(|j| ahead[j] = emitted[j] * scales[at + 1] * backward[j]);
            for i in 0..classes {
                let step = |j: usize| next[i * classes + j] * ahead[j];
                (0..classes).for_each(|j| counts[i * classes + j] += f64::from(forward[i] * step(j)));
                backward[i] = (0..classes).map(step).sum();
                forward[i] *= backward[i];
            }
        }
        // Eight scales multiply within the range of a double, which saves most of the logarithms.
        let logs = scales.chunks(8).map(|scales| scales.iter().map(|&s| f64::from(s)).product::<f64>().ln());
        (cells, -logs.sum::<f64>())
    }

    /// The likeliest path.
    pub fn best_path<'a>(&self, length: usize, emitted: impl Fn(usize) -> &'a [f32]) -> Vec<u8> {
        let classes = self.first.len();
        let mut came_from = vec![0u8; length * classes];
        let (mut ahead, mut best) = (self.first.clone(), vec![0.0; classes]);
        for (at, came_from) in came_from.chunks_exact_mut(classes).enumerate() {
            (0..classes).for_each(|j| best[j] = ahead[j] * emitted(at)[j]);
            let scale = 1.0 / best.iter().sum::<f32>();
            for j in 0..classes {
                let from = largest((0..classes).map(|i| best[i] * self.next[i * classes + j]));
                (came_from[j], ahead[j]) = (from as u8, best[from] * self.next[from * classes + j] * scale);
            }
        }
        let mut path = vec![largest(best) as u8; length];
        for at in (1..length).rev() {
            path[at - 1] = came_from[(at - 1) * classes + usize::from(path[at])];
        }
        path
    }
}

/// The index of the largest value, the first among equals.
pub(super) fn largest<T: PartialOrd>(values: impl IntoIterator<Item = T>) -> usize {
    values
        .into_iter()
        .enumerate()
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .map_or(0, |b| b.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_and_the_best_path_agree_with_listing_every_path() {
        for seed in 0..60 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (classes, length) = (random.usize(2..6), random.usize(1..6));
            let mut numbers = |count: usize| (0..count).map(|_| 0.01 + random.f32()).collect::<Vec<_>>();
            let chain = Chain { first: numbers(classes), next: numbers(classes * classes) };
            let emissions = numbers(length * classes);

            let (mut cells, mut steps) = (vec![0.0; length * classes], vec![0.0; classes * classes]);
            let (mut total, mut best) = (0.0, (0.0, Vec::new()));
            for number in 0..classes.pow(length as u32) {
                let path: Vec<usize> =
                    (0..length).map(|at| number / classes.pow(at as u32) % classes).collect();
                let visited = || path.iter().enumerate().map(|(at, class)| at * classes + class);
                let taken = || path.windows(2).map(|pair| pair[0] * classes + pair[1]);
                let factors =
                    visited().map(|cell| emissions[cell]).chain(taken().map(|step| chain.next[step]));
                let weight = f64::from(chain.first[path[0]] * factors.product::<f32>());
                total += weight;
                visited().for_each(|cell| cells[cell] += weight);
                taken().for_each(|step| steps[step] += weight);
                if weight > best.0 {
                    best = (weight, path.iter().map(|&class| class as u8).collect());
                }
            }

            let emitted = |at: usize| &emissions[at * classes..];
            let mut counts = vec![0.0; classes * classes];
            let (posterior, log_likelihood) = chain.posterior(length, emitted, &mut counts);
            assert!((log_likelihood - total.ln()).abs() < 1e-4);
            assert!(posterior.iter().zip(cells).all(|(&a, b)| (f64::from(a) - b / total).abs() < 1e-4));
            assert!(counts.iter().zip(steps).all(|(a, b)| (a - b / total).abs() < 1e-4));
            assert_eq!(chain.best_path(length, emitted), best.1);
        }
    }
}
