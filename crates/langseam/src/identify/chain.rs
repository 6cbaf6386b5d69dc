//! A sticky chain of languages over one document: at each word it keeps its language or draws one afresh.
//!
//! It is tried with many sets of languages, and a step takes time linear in their number. The labelling lattice
//! does not, since its transitions are a whole table.

use crate::context::Gap;
use crate::table::{self, Table};

/// The chance of a fresh draw inside a sentence before the document is seen, and how many words that is worth.
/// More finds shorter insertions.
const REDRAW: f32 = 0.3;
const REDRAW_WEIGHT: f32 = 8.0;

/// The part of what is left that punctuation and a sentence break add to that chance.
const PUNCTUATION_REDRAW: f32 = 0.15;
const SENTENCE_REDRAW: f32 = 0.55;

/// Rounds of EM for the shares and the chance of a draw.
const ROUNDS: usize = 3;

/// One word of the document.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// Its place in each language's emissions.
    pub(super) word: usize,
    /// [`Gap::START`] for the first.
    pub(super) gap: Gap,
}

#[derive(Clone)]
pub(super) struct Chain {
    /// Each language's share of the draws.
    shares: Vec<f32>,
    redraw: f32,
}

/// The chain that suits the document, each word's posteriors under it, and its log-likelihood.
pub(super) fn fit(links: &[Link], emissions: &[&[f32]]) -> (Chain, Table, f32) {
    let (mut chain, mut beliefs) = (Chain::new(emissions.len()), Table::default());
    let mut likelihood = chain.forward(links, emissions, &mut beliefs);
    if emissions.len() > 1 {
        let spaces = links.iter().filter(|link| link.gap == Gap::SPACE).count() as f32;
        for _ in 0..ROUNDS {
            let (mut shares, at_spaces) = chain.backward(links, emissions, &mut beliefs);
            shares.iter_mut().for_each(|draws| *draws += 0.5);
            table::normalise(&mut shares);
            chain = Chain { shares, redraw: (at_spaces + t!(REDRAW) * t!(REDRAW_WEIGHT)) / (spaces + t!(REDRAW_WEIGHT)) };
            likelihood = chain.forward(links, emissions, &mut beliefs);
        }
        chain.backward(links, emissions, &mut beliefs);
    }
    (chain, beliefs, likelihood)
}

impl Chain {
    pub(super) fn new(languages: usize) -> Self {
        Self { shares: vec![1.0 / languages as f32; languages], redraw: t!(REDRAW) }
    }

    /// This chain with one more language, which has this share.
    pub(super) fn with_another(&self, share: f32) -> Self {
        Self { shares: self.shares.iter().map(|old| old * (1.0 - share)).chain([share]).collect(), ..*self }
    }

    #[inline]
    fn redraw(&self, gap: Gap) -> f32 {
        let added = match gap {
            Gap::SPACE => 0.0,
            Gap::PUNCTUATION => PUNCTUATION_REDRAW,
            Gap::SENTENCE => SENTENCE_REDRAW,
            _ => 1.0,
        };
        self.redraw + (1.0 - self.redraw) * added
    }

    /// The log-likelihood of the document. `beliefs` gets each language's probability at each word, given the words
    /// so far: `belief[i][l] ∝ ((1 - redraw) belief[i - 1][l] + redraw share[l]) emission[l][word]`.
    pub(super) fn forward(&self, links: &[Link], emissions: &[&[f32]], beliefs: &mut Table) -> f32 {
        let shares = &self.shares[..];
        if beliefs.columns() != shares.len() {
            *beliefs = Table::filled(links.len(), shares.len(), 0.0);
        }
        let (mut log_likelihood, mut product, mut before) = (0.0, 1.0_f32, shares);
        for (link, belief) in links.iter().zip(beliefs.rows_mut()) {
            let (redraw, mut sum) = (self.redraw(link.gap), 0.0);
            for l in 0..shares.len() {
                belief[l] = ((1.0 - redraw) * before[l] + redraw * shares[l]) * emissions[l][link.word];
                sum += belief[l];
            }
            belief.iter_mut().for_each(|part| *part /= sum);
            before = belief;
            product *= sum;
            if !(1e-12..1e12).contains(&product) {
                log_likelihood += crate::lanes::ln(std::mem::replace(&mut product, 1.0));
            }
        }
        log_likelihood + crate::lanes::ln(product)
    }

    /// Turns what [`Self::forward`] left into posteriors. It returns how often each language is expected to have
    /// been drawn, and how many of the draws came after a plain space.
    fn backward(&self, links: &[Link], emissions: &[&[f32]], beliefs: &mut Table) -> (Vec<f32>, f32) {
        let (shares, languages) = (&self.shares[..], self.shares.len());
        let (mut after, mut draws, mut at_spaces) = (vec![1.0; languages], vec![0.0; languages], 0.0);
        for (at, link) in links.iter().enumerate().rev() {
            let (earlier, rest) = beliefs.cells_mut().split_at_mut(at * languages);
            let (before, belief) =
                (earlier.rchunks_exact(languages).next().unwrap_or(shares), &mut rest[..languages]);
            let sum: f32 = belief.iter().zip(&after).map(|(belief, after)| belief * after).sum();
            let (redraw, mut afresh) = (self.redraw(link.gap), 0.0);
            for l in 0..languages {
                belief[l] *= after[l] / sum;
                let drawn = belief[l] * redraw * shares[l] / ((1.0 - redraw) * before[l] + redraw * shares[l]);
                draws[l] += drawn;
                at_spaces += if link.gap == Gap::SPACE { drawn } else { 0.0 };
                after[l] *= emissions[l][link.word];
                afresh += shares[l] * after[l];
            }
            after.iter_mut().for_each(|part| *part = (1.0 - redraw) * *part / afresh + redraw);
        }
        (draws, at_spaces)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_every_path_enumerated() {
        let links = [(0, Gap::START), (1, Gap::SPACE), (2, Gap::PUNCTUATION), (1, Gap::SENTENCE), (0, Gap::SPACE)]
            .map(|(word, gap)| Link { word, gap });
        let emissions: [&[f32]; 2] = [&[0.9, 0.01, 0.3], &[0.2, 1.0, 0.5]];
        let shares = [0.7, 0.3];
        let chain = Chain { shares: shares.into(), redraw: 0.2 };
        let (mut total, mut marginals, mut draws) = (0.0, [0.0; 10], [0.0; 2]);
        // Each word takes two bits of a path: its language, and whether that was drawn afresh.
        for path in 0..1_usize << (2 * links.len()) {
            let step = |at: usize| (path >> (2 * at) & 1, path >> (2 * at) & 2 != 0);
            let factor = |(at, link): (usize, &Link)| match step(at) {
                (l, true) => chain.redraw(link.gap) * shares[l] * emissions[l][link.word],
                (l, false) if at > 0 && step(at - 1).0 == l => (1.0 - chain.redraw(link.gap)) * emissions[l][link.word],
                _ => 0.0,
            };
            let probability: f32 = links.iter().enumerate().map(factor).product();
            total += probability;
            for at in 0..links.len() {
                marginals[2 * at + step(at).0] += probability;
                draws[step(at).0] += if step(at).1 { probability } else { 0.0 };
            }
        }
        let mut beliefs = Table::default();
        assert!((chain.forward(&links, &emissions, &mut beliefs) - total.ln()).abs() < 1e-4);
        let (found, _) = chain.backward(&links, &emissions, &mut beliefs);
        for (found, exact) in beliefs.cells().iter().chain(&found).zip(marginals.iter().chain(&draws)) {
            assert!((found - exact / total).abs() < 1e-4);
        }
    }
}
