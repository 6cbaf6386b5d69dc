//! A sticky chain of languages over a short text: at each word it keeps its language or draws one afresh.
//!
//! It is tried with many sets of languages for its likelihood alone, and a step takes time linear in their number.
//! The labelling lattice has neither, since its transitions are a whole table.

/// One word of the text.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// Its place in each language's emissions.
    pub word: usize,
    /// The probability that its language is drawn afresh. It is 1 for the first word.
    pub redraw: f32,
}

/// The log-likelihood of the text, with each language's probability at each word, given the words so far, left
/// in `beliefs`: `belief[i][l] ∝ ((1 - redraw) belief[i - 1][l] + redraw share[l]) emission[l][word]`.
pub(super) fn forward(links: &[Link], emissions: &[&[f32]], shares: &[f32], beliefs: &mut Vec<f32>) -> f32 {
    let languages = shares.len();
    beliefs.resize(links.len() * languages, 0.0);
    let (mut log_likelihood, mut product) = (0.0, 1.0_f64);
    let mut before = shares;
    for (link, belief) in links.iter().zip(beliefs.chunks_exact_mut(languages)) {
        let mut sum = 0.0;
        for l in 0..languages {
            belief[l] = ((1.0 - link.redraw) * before[l] + link.redraw * shares[l]) * emissions[l][link.word];
            sum += belief[l];
        }
        belief.iter_mut().for_each(|part| *part /= sum);
        before = belief;
        product *= f64::from(sum);
        if product < 1e-200 {
            log_likelihood += std::mem::replace(&mut product, 1.0).ln();
        }
    }
    (log_likelihood + product.ln()) as f32
}

/// Turns what [`forward`] left into each language's probability at each word, given the whole text. It returns
/// how often each language is expected to have been drawn.
pub(super) fn backward(
    links: &[Link],
    emissions: &[&[f32]],
    shares: &[f32],
    beliefs: &mut [f32],
) -> Vec<f32> {
    let languages = shares.len();
    let (mut after, mut draws) = (vec![1.0; languages], vec![0.0; languages]);
    for (at, link) in links.iter().enumerate().rev() {
        let (earlier, rest) = beliefs.split_at_mut(at * languages);
        let (before, belief) =
            (earlier.rchunks_exact(languages).next().unwrap_or(shares), &mut rest[..languages]);
        let sum: f32 = belief.iter().zip(&after).map(|(belief, after)| belief * after).sum();
        let mut afresh = 0.0;
        for l in 0..languages {
            belief[l] *= after[l] / sum;
            let drawn = link.redraw * shares[l];
            draws[l] += belief[l] * drawn / ((1.0 - link.redraw) * before[l] + drawn);
            after[l] *= emissions[l][link.word];
            afresh += shares[l] * after[l];
        }
        after.iter_mut().for_each(|part| *part = (1.0 - link.redraw) * *part / afresh + link.redraw);
    }
    draws
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_every_path_enumerated() {
        let links =
            [(0, 1.0), (1, 0.2), (2, 0.2), (1, 0.6), (0, 0.2)].map(|(word, redraw)| Link { word, redraw });
        let emissions: [&[f32]; 2] = [&[0.9, 0.01, 0.3], &[0.2, 1.0, 0.5]];
        let shares = [0.7, 0.3];
        let (mut total, mut marginals, mut draws) = (0.0, [0.0; 10], [0.0; 2]);
        // Each word takes two bits of a path: its language, and whether that was drawn afresh.
        for path in 0..1_usize << (2 * links.len()) {
            let step = |at: usize| (path >> (2 * at) & 1, path >> (2 * at) & 2 != 0);
            let factor = |(at, link): (usize, &Link)| match step(at) {
                (l, true) => link.redraw * shares[l] * emissions[l][link.word],
                (l, false) if at > 0 && step(at - 1).0 == l => (1.0 - link.redraw) * emissions[l][link.word],
                _ => 0.0,
            };
            let probability: f32 = links.iter().enumerate().map(factor).product();
            total += probability;
            for at in 0..links.len() {
                marginals[2 * at + step(at).0] += probability;
                draws[step(at).0] += if step(at).1 { probability } else { 0.0 };
            }
        }
        let mut beliefs = Vec::new();
        assert!((forward(&links, &emissions, &shares, &mut beliefs) - total.ln()).abs() < 1e-4);
        let found = backward(&links, &emissions, &shares, &mut beliefs);
        for (found, exact) in beliefs.iter().chain(&found).zip(marginals.iter().chain(&draws)) {
            assert!((found - exact / total).abs() < 1e-4);
        }
    }
}
