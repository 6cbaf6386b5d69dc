//! A sticky HMM over the languages of one document: at each word it keeps its language or draws one afresh.
//!
//! Sixteen sets of languages are fitted at once, one in each lane, and a step takes time linear in their size. The
//! lattice in `context` cannot do this, since its lanes are stretches of text and its transitions a full matrix.

use crate::context::Gap;
use crate::lanes::{Lanes, vectorised};
use crate::tuning::identification::{
    CHAIN_EM_ROUNDS, PUNCTUATION_REDRAW, REDRAW, REDRAW_PSEUDO_COUNT, SENTENCE_REDRAW,
};

/// One word of the document.
#[derive(Clone, Copy)]
pub(super) struct Position {
    /// Its row of emissions.
    pub(super) word: usize,
    /// [`Gap::START`] for the first.
    pub(super) gap: Gap,
}

struct StickyChain {
    /// Each language's share of the draws.
    shares: Vec<Lanes>,
    redraw: Lanes,
}

vectorised! {
    /// Fits a chain by EM. `emissions` has a row of `languages` cells for each distinct word. Returns a row of
    /// posteriors for each token, and the log-likelihood.
    pub(super) fn fit(positions: &[Position], emissions: &[Lanes], languages: usize) -> (Vec<Lanes>, Lanes) {
        let shares = vec![Lanes::splat(1.0 / languages as f32); languages];
        let mut chain = StickyChain { shares, redraw: Lanes::splat(REDRAW) };
        let mut alphas = vec![Lanes::ONE; positions.len() * languages];
        let mut likelihood = chain.forward(positions, emissions, &mut alphas);
        if languages > 1 {
            let spaces = positions.iter().filter(|position| position.gap == Gap::SPACE).count() as f32;
            for _ in 0..CHAIN_EM_ROUNDS {
                let (mut shares, at_spaces) = chain.backward(positions, emissions, &mut alphas);
                shares.iter_mut().for_each(|draws| *draws = *draws + 0.5);
                Lanes::normalise(&mut shares);
                let redraw = (at_spaces + REDRAW * REDRAW_PSEUDO_COUNT) / (spaces + REDRAW_PSEUDO_COUNT);
                chain = StickyChain { shares, redraw };
                likelihood = chain.forward(positions, emissions, &mut alphas);
            }
            chain.backward(positions, emissions, &mut alphas);
        }
        (alphas, likelihood)
    }
}

impl StickyChain {
    #[inline(always)]
    fn redraw(&self, gap: Gap) -> Lanes {
        let added = match gap {
            Gap::SPACE => 0.0,
            Gap::PUNCTUATION => PUNCTUATION_REDRAW,
            Gap::SENTENCE => SENTENCE_REDRAW,
            _ => 1.0,
        };
        self.redraw * (1.0 - added) + added
    }

    /// The forward pass, which returns the log-likelihood:
    /// `alpha[t][l] ∝ ((1 - redraw) alpha[t - 1][l] + redraw share[l]) emission[word][l]`.
    #[inline(always)]
    fn forward(&self, positions: &[Position], emissions: &[Lanes], alphas: &mut [Lanes]) -> Lanes {
        let (shares, languages) = (&self.shares[..], self.shares.len());
        let (mut log_likelihood, mut before) = (Lanes::ZERO, shares);
        for (position, alpha) in positions.iter().zip(alphas.chunks_exact_mut(languages)) {
            let (redraw, emissions) =
                (self.redraw(position.gap), &emissions[position.word * languages..][..languages]);
            for l in 0..languages {
                alpha[l] = (before[l] * (Lanes::ONE - redraw) + redraw * shares[l]) * emissions[l];
            }
            log_likelihood += Lanes::total(alpha).ln();
            Lanes::normalise(alpha);
            before = alpha;
        }
        log_likelihood
    }

    /// The backward pass, which turns the forward messages into posteriors. Returns each language's expected number
    /// of draws, and the expected number of draws after a space.
    #[inline(always)]
    fn backward(
        &self,
        positions: &[Position],
        emissions: &[Lanes],
        alphas: &mut [Lanes],
    ) -> (Vec<Lanes>, Lanes) {
        let (shares, languages) = (&self.shares[..], self.shares.len());
        let (mut after, mut draws, mut at_spaces) =
            (vec![Lanes::ONE; languages], vec![Lanes::ZERO; languages], Lanes::ZERO);
        for (at, position) in positions.iter().enumerate().rev() {
            let (earlier, rest) = alphas.split_at_mut(at * languages);
            let (before, alpha) =
                (earlier.rchunks_exact(languages).next().unwrap_or(shares), &mut rest[..languages]);
            let (redraw, emissions) =
                (self.redraw(position.gap), &emissions[position.word * languages..][..languages]);
            for l in 0..languages {
                alpha[l] *= after[l];
            }
            Lanes::normalise(alpha);
            let mut afresh = Lanes::ZERO;
            for l in 0..languages {
                let drawn =
                    alpha[l] * redraw * shares[l] / (before[l] * (Lanes::ONE - redraw) + redraw * shares[l]);
                draws[l] += drawn;
                at_spaces += drawn * f32::from(position.gap == Gap::SPACE);
                after[l] *= emissions[l];
                afresh += shares[l] * after[l];
            }
            let kept = (Lanes::ONE - redraw) / afresh;
            for l in 0..languages {
                after[l] = after[l] * kept + redraw;
            }
        }
        (draws, at_spaces)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_every_path_enumerated() {
        let positions =
            [(0, Gap::START), (1, Gap::SPACE), (2, Gap::PUNCTUATION), (1, Gap::SENTENCE), (0, Gap::SPACE)]
                .map(|(word, gap)| Position { word, gap });
        let (emissions, shares) = ([0.9, 0.2, 0.01, 1.0, 0.3, 0.5], [0.7, 0.3]);
        let chain = StickyChain { shares: shares.map(Lanes::splat).into(), redraw: Lanes::splat(0.2) };
        let (mut total, mut marginals, mut draws) = (0.0, [0.0; 10], [0.0; 2]);
        // Each word takes two bits of a path: its language, and whether that was drawn afresh.
        for path in 0..1_usize << (2 * positions.len()) {
            let step = |at: usize| (path >> (2 * at) & 1, path >> (2 * at) & 2 != 0);
            let factor =
                |(at, position): (usize, &Position)| match (step(at), chain.redraw(position.gap).0[0]) {
                    ((l, true), redraw) => redraw * shares[l] * emissions[2 * position.word + l],
                    ((l, false), redraw) if at > 0 && step(at - 1).0 == l => {
                        (1.0 - redraw) * emissions[2 * position.word + l]
                    }
                    _ => 0.0,
                };
            let probability: f32 = positions.iter().enumerate().map(factor).product();
            total += probability;
            for at in 0..positions.len() {
                marginals[2 * at + step(at).0] += probability;
                draws[step(at).0] += if step(at).1 { probability } else { 0.0 };
            }
        }
        let (emissions, mut alphas) = (emissions.map(Lanes::splat), [Lanes::ZERO; 10]);
        assert!((chain.forward(&positions, &emissions, &mut alphas).0[3] - total.ln()).abs() < 1e-4);
        let (found, _) = chain.backward(&positions, &emissions, &mut alphas);
        for (found, exact) in alphas.iter().chain(&found).zip(marginals.iter().chain(&draws)) {
            assert!((found.0[3] - exact / total).abs() < 1e-4);
        }
    }
}
