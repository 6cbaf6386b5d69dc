//! A sticky chain of languages over one document: at each word it keeps its language or draws one afresh.
//!
//! Sixteen sets of languages are fitted at once, one in each lane, and a step takes time linear in their size. The
//! labelling lattice does neither, since its lanes are stretches of text and its transitions a whole table.

use crate::context::Gap;
use crate::lanes::{Lanes, vectorised};

/// The chance of a fresh draw inside a sentence before the document is seen, and how many words that is worth.
/// More finds shorter insertions.
const REDRAW: f32 = 0.3;
const REDRAW_WEIGHT: f32 = 8.0;

/// The part of what is left that punctuation and a sentence break add to that chance.
const PUNCTUATION_REDRAW: f32 = 0.15;
const SENTENCE_REDRAW: f32 = 0.55;

/// Rounds of EM for the shares and the chance of a draw.
const ROUNDS: usize = 2;

/// One word of the document.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// Its row of emissions.
    pub(super) word: usize,
    /// [`Gap::START`] for the first.
    pub(super) gap: Gap,
}

struct Chain {
    /// Each language's share of the draws.
    shares: Vec<Lanes>,
    redraw: Lanes,
}

vectorised! {
    /// Fits a chain to `emissions`, which has a row of so many `languages` for each distinct word. It returns a row
    /// of posteriors for each link, and the log-likelihood.
    pub(super) fn fit(links: &[Link], emissions: &[Lanes], languages: usize) -> (Vec<Lanes>, Lanes) {
        let mut chain = Chain { shares: vec![Lanes::splat(1.0 / languages as f32); languages], redraw: Lanes::splat(REDRAW) };
        let mut beliefs = vec![Lanes::ONE; links.len() * languages];
        let mut likelihood = chain.forward(links, emissions, &mut beliefs);
        if languages > 1 {
            let spaces = links.iter().filter(|link| link.gap == Gap::SPACE).count() as f32;
            for _ in 0..ROUNDS {
                let (mut shares, at_spaces) = chain.backward(links, emissions, &mut beliefs);
                shares.iter_mut().for_each(|draws| *draws = *draws + 0.5);
                Lanes::normalise(&mut shares);
                chain = Chain { shares, redraw: (at_spaces + REDRAW * REDRAW_WEIGHT) / (spaces + REDRAW_WEIGHT) };
                likelihood = chain.forward(links, emissions, &mut beliefs);
            }
            chain.backward(links, emissions, &mut beliefs);
        }
        (beliefs, likelihood)
    }
}

impl Chain {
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

    /// The log-likelihood of the document. `beliefs` gets each language's probability at each word, given the words
    /// so far: `belief[i][l] ∝ ((1 - redraw) belief[i - 1][l] + redraw share[l]) emission[word][l]`.
    #[inline(always)]
    fn forward(&self, links: &[Link], emissions: &[Lanes], beliefs: &mut [Lanes]) -> Lanes {
        let (shares, languages) = (&self.shares[..], self.shares.len());
        let (mut log_likelihood, mut before) = (Lanes::ZERO, shares);
        for (link, belief) in links.iter().zip(beliefs.chunks_exact_mut(languages)) {
            let (redraw, emissions) =
                (self.redraw(link.gap), &emissions[link.word * languages..][..languages]);
            for l in 0..languages {
                belief[l] = (before[l] * (Lanes::ONE - redraw) + redraw * shares[l]) * emissions[l];
            }
            log_likelihood += Lanes::total(belief).ln();
            Lanes::normalise(belief);
            before = belief;
        }
        log_likelihood
    }

    /// Turns what [`Self::forward`] left into posteriors. It returns how often each language is expected to have
    /// been drawn, and how many of the draws came after a plain space.
    #[inline(always)]
    fn backward(&self, links: &[Link], emissions: &[Lanes], beliefs: &mut [Lanes]) -> (Vec<Lanes>, Lanes) {
        let (shares, languages) = (&self.shares[..], self.shares.len());
        let (mut after, mut draws, mut at_spaces) =
            (vec![Lanes::ONE; languages], vec![Lanes::ZERO; languages], Lanes::ZERO);
        for (at, link) in links.iter().enumerate().rev() {
            let (earlier, rest) = beliefs.split_at_mut(at * languages);
            let (before, belief) =
                (earlier.rchunks_exact(languages).next().unwrap_or(shares), &mut rest[..languages]);
            let (redraw, emissions) =
                (self.redraw(link.gap), &emissions[link.word * languages..][..languages]);
            for l in 0..languages {
                belief[l] *= after[l];
            }
            Lanes::normalise(belief);
            let mut afresh = Lanes::ZERO;
            for l in 0..languages {
                let drawn =
                    belief[l] * redraw * shares[l] / (before[l] * (Lanes::ONE - redraw) + redraw * shares[l]);
                draws[l] += drawn;
                at_spaces += drawn * f32::from(link.gap == Gap::SPACE);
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
        let links =
            [(0, Gap::START), (1, Gap::SPACE), (2, Gap::PUNCTUATION), (1, Gap::SENTENCE), (0, Gap::SPACE)]
                .map(|(word, gap)| Link { word, gap });
        let (emissions, shares) = ([0.9, 0.2, 0.01, 1.0, 0.3, 0.5], [0.7, 0.3]);
        let chain = Chain { shares: shares.map(Lanes::splat).into(), redraw: Lanes::splat(0.2) };
        let (mut total, mut marginals, mut draws) = (0.0, [0.0; 10], [0.0; 2]);
        // Each word takes two bits of a path: its language, and whether that was drawn afresh.
        for path in 0..1_usize << (2 * links.len()) {
            let step = |at: usize| (path >> (2 * at) & 1, path >> (2 * at) & 2 != 0);
            let factor = |(at, link): (usize, &Link)| match (step(at), chain.redraw(link.gap).0[0]) {
                ((l, true), redraw) => redraw * shares[l] * emissions[2 * link.word + l],
                ((l, false), redraw) if at > 0 && step(at - 1).0 == l => {
                    (1.0 - redraw) * emissions[2 * link.word + l]
                }
                _ => 0.0,
            };
            let probability: f32 = links.iter().enumerate().map(factor).product();
            total += probability;
            for at in 0..links.len() {
                marginals[2 * at + step(at).0] += probability;
                draws[step(at).0] += if step(at).1 { probability } else { 0.0 };
            }
        }
        let (emissions, mut beliefs) = (emissions.map(Lanes::splat), [Lanes::ZERO; 10]);
        assert!((chain.forward(&links, &emissions, &mut beliefs).0[3] - total.ln()).abs() < 1e-4);
        let (found, _) = chain.backward(&links, &emissions, &mut beliefs);
        for (found, exact) in beliefs.iter().chain(&found).zip(marginals.iter().chain(&draws)) {
            assert!((found.0[3] - exact / total).abs() < 1e-4);
        }
    }
}
