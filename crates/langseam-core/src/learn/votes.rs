//! The tokens whose contexts count as evidence for their type, laid out so that sixteen types are scored at once.

use crate::context::MAX_CLASSES;
use crate::corpus::Corpus;
use crate::lanes::{Lanes, WIDTH};
use crate::matrix::Matrix;
use crate::tuning::training::{MAX_VOTES, REPETITION_WINDOW};

/// This many ratios can be multiplied without overflow before their logarithm is taken.
const BATCH: usize = 6;

#[derive(Debug)]
pub(super) struct ContextVotes {
    /// The tokens in rows of sixteen, with a lane for each type of a block.
    tokens: Vec<[u32; WIDTH]>,
    /// Where each block starts in `tokens`, and where the last ends.
    blocks: Vec<usize>,
    /// For each type: the number of its tokens, and of those that may vote.
    pub(super) counts: Matrix,
    pub(super) eligible: Matrix,
}

impl ContextVotes {
    pub(super) fn new(corpus: &Corpus) -> Self {
        let types = &corpus.types;
        let is_isolated = |&at: &usize| {
            let near =
                &types[at.saturating_sub(REPETITION_WINDOW)..types.len().min(at + REPETITION_WINDOW + 1)];
            near.iter().filter(|&&number| number == types[at]).count() == 1
        };
        let voters: Vec<_> =
            (0..types.len()).filter(is_isolated).map(|at| (at as u32, types[at] as usize)).collect();
        let mut eligible = vec![0; corpus.counts.len()];
        voters.iter().for_each(|&(_, number)| eligible[number] += 1);
        let mut blocks = vec![0];
        for eligible in eligible.chunks(WIDTH) {
            let rows = eligible.iter().fold(0, |most, &count| count.max(most)).min(MAX_VOTES);
            blocks.push(blocks[blocks.len() - 1] + rows);
        }
        let mut tokens = vec![[0; WIDTH]; blocks[blocks.len() - 1]];
        let mut seen = vec![0; eligible.len()];
        for (token, number) in voters {
            let row = seen[number] * MAX_VOTES / eligible[number].max(MAX_VOTES);
            tokens[blocks[number / WIDTH] + row][number % WIDTH] = token;
            seen[number] += 1;
        }
        let counts = Matrix::from_fn(eligible.len(), 1, |number, _| corpus.counts[number]);
        Self {
            tokens,
            blocks,
            counts,
            eligible: Matrix::from_fn(eligible.len(), 1, |number, _| eligible[number] as f32),
        }
    }

    /// Sets `votes` to the mean log likelihood ratio of a block's contexts under each usage pattern. `products` is
    /// scratch space of the same length.
    #[inline(always)]
    pub(super) fn vote(
        &self,
        block: usize,
        context_posteriors: &Matrix,
        likelihood_ratios: &Matrix,
        votes: &mut [Lanes],
        products: &mut [Lanes],
    ) {
        let (classes, cells) = (context_posteriors.columns(), context_posteriors.cells());
        let voting = self.eligible.lanes(block, 0).min(Lanes::splat(MAX_VOTES as f32));
        let mut context = [Lanes::ZERO; MAX_CLASSES];
        votes.fill(Lanes::ZERO);
        for (batch, tokens) in
            self.tokens[self.blocks[block]..self.blocks[block + 1]].chunks(BATCH).enumerate()
        {
            products.fill(Lanes::ONE);
            for (row, tokens) in (batch * BATCH + 1..).zip(tokens) {
                for class in 0..classes {
                    context[class] = Lanes::from_fn(|lane| cells[tokens[lane] as usize * classes + class]);
                }
                for (product, ratios) in products.iter_mut().zip(likelihood_ratios.rows()) {
                    let mut ratio = Lanes::ZERO;
                    for class in 0..classes {
                        ratio += context[class] * ratios[class];
                    }
                    *product *= voting.at_least(row as f32, ratio, Lanes::ONE);
                }
            }
            for (vote, product) in votes.iter_mut().zip(&*products) {
                *vote += product.ln() / voting.max(Lanes::ONE);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Sample;

    #[test]
    fn votersare_the_mean_log_ratio_of_the_tokens_that_hear_others() {
        let mut sample = Sample::new(0);
        sample.add("a b c a d d e f a b g h i a j k l a m n o a p q r a s t u a");
        let corpus = Corpus::read(&sample).0;
        let context_posteriors =
            Matrix::from_fn(corpus.types.len(), 2, |at, class| (at + 1 + 7 * class) as f32 / 40.0);
        let likelihood_ratios = Matrix::from_fn(3, 2, |way, class| 0.1 + (way * (class + 1)) as f32);
        let voters = ContextVotes::new(&corpus);
        for (number, key) in corpus.keys.iter().enumerate() {
            let (mut votes, mut room) = ([Lanes::ZERO; 3], [Lanes::ZERO; 3]);
            voters.vote(number / WIDTH, &context_posteriors, &likelihood_ratios, &mut votes, &mut room);
            let tokens: Vec<_> = (0..corpus.types.len())
                .filter(|&at| corpus.types[at] as usize == number && key != "d")
                .collect();
            for (vote, ratios) in votes.iter().zip(likelihood_ratios.rows()) {
                let sum: f32 = tokens
                    .iter()
                    .map(|&at| {
                        (context_posteriors[at][0] * ratios[0] + context_posteriors[at][1] * ratios[1]).ln()
                    })
                    .sum();
                assert!((vote.0[number % WIDTH] - sum / tokens.len().max(1) as f32).abs() < 1e-4, "{key}");
            }
        }
    }
}
