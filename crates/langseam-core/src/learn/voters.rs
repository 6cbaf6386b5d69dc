//! The tokens whose contexts vote on their type's language, arranged to vote for sixteen types at once.

use crate::context::MOST_CLASSES;
use crate::corpus::Corpus;
use crate::lanes::{Lanes, WIDTH};
use crate::table::Table;

/// The most tokens of a type that vote; they speak for the rest.
const MOST_VOTERS: usize = 256;

/// A token does not vote if its own type is this near, since it would only hear its own echo.
const ECHO_REACH: usize = 2;

/// So many ratios can be multiplied before a logarithm without leaving the range of the numbers.
const BATCH: usize = 6;

#[derive(Debug)]
pub(super) struct Voters {
    /// A token for each lane, where that lane's type has so many.
    tokens: Vec<[u32; WIDTH]>,
    /// Where each block starts in `tokens`, and where the last ends.
    blocks: Vec<usize>,
    /// For each type: its tokens, and those that may vote.
    pub(super) counts: Table,
    pub(super) eligible: Table,
}

impl Voters {
    pub(super) fn new(corpus: &Corpus) -> Self {
        let types = &corpus.types;
        let hears_others = |&at: &usize| {
            let near = &types[at.saturating_sub(ECHO_REACH)..types.len().min(at + ECHO_REACH + 1)];
            near.iter().filter(|&&number| number == types[at]).count() == 1
        };
        let voters: Vec<_> =
            (0..types.len()).filter(hears_others).map(|at| (at as u32, types[at] as usize)).collect();
        let mut eligible = vec![0; corpus.counts.len()];
        voters.iter().for_each(|&(_, number)| eligible[number] += 1);
        let mut blocks = vec![0];
        for eligible in eligible.chunks(WIDTH) {
            let seats = eligible.iter().fold(0, |most, &count| count.max(most)).min(MOST_VOTERS);
            blocks.push(blocks[blocks.len() - 1] + seats);
        }
        let mut tokens = vec![[0; WIDTH]; blocks[blocks.len() - 1]];
        let mut seen = vec![0; eligible.len()];
        for (token, number) in voters {
            let seat = seen[number] * MOST_VOTERS / eligible[number].max(MOST_VOTERS);
            tokens[blocks[number / WIDTH] + seat][number % WIDTH] = token;
            seen[number] += 1;
        }
        let counts = Table::from_fn(eligible.len(), 1, |number, _| corpus.counts[number]);
        Self {
            tokens,
            blocks,
            counts,
            eligible: Table::from_fn(eligible.len(), 1, |number, _| eligible[number] as f32),
        }
    }

    /// Sets `votes` to the mean log likelihood ratio of a block's contexts under each way of favouring the classes.
    /// `products` is room of the same length.
    #[inline(always)]
    pub(super) fn vote(
        &self,
        block: usize,
        around: &Table,
        favours: &Table,
        votes: &mut [Lanes],
        products: &mut [Lanes],
    ) {
        let (classes, cells) = (around.columns(), around.cells());
        let voting = self.eligible.lanes(block, 0).min(Lanes::splat(MOST_VOTERS as f32));
        let mut context = [Lanes::ZERO; MOST_CLASSES];
        votes.fill(Lanes::ZERO);
        for (batch, tokens) in
            self.tokens[self.blocks[block]..self.blocks[block + 1]].chunks(BATCH).enumerate()
        {
            products.fill(Lanes::ONE);
            for (seat, tokens) in (batch * BATCH + 1..).zip(tokens) {
                for class in 0..classes {
                    context[class] = Lanes::from_fn(|lane| cells[tokens[lane] as usize * classes + class]);
                }
                for (product, favour) in products.iter_mut().zip(favours.rows()) {
                    let mut ratio = Lanes::ZERO;
                    for class in 0..classes {
                        ratio += context[class] * favour[class];
                    }
                    *product *= voting.at_least(seat as f32, ratio, Lanes::ONE);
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
    fn votes_are_the_mean_log_ratio_of_the_tokens_that_hear_others() {
        let mut sample = Sample::new(0);
        sample.add("a b c a d d e f a b g h i a j k l a m n o a p q r a s t u a");
        let corpus = Corpus::read(&sample).0;
        let around = Table::from_fn(corpus.types.len(), 2, |at, class| (at + 1 + 7 * class) as f32 / 40.0);
        let favours = Table::from_fn(3, 2, |way, class| 0.1 + (way * (class + 1)) as f32);
        let voters = Voters::new(&corpus);
        for (number, key) in corpus.keys.iter().enumerate() {
            let (mut votes, mut room) = ([Lanes::ZERO; 3], [Lanes::ZERO; 3]);
            voters.vote(number / WIDTH, &around, &favours, &mut votes, &mut room);
            let tokens: Vec<_> = (0..corpus.types.len())
                .filter(|&at| corpus.types[at] as usize == number && key != "d")
                .collect();
            for (vote, favour) in votes.iter().zip(favours.rows()) {
                let sum: f32 = tokens
                    .iter()
                    .map(|&at| (around[at][0] * favour[0] + around[at][1] * favour[1]).ln())
                    .sum();
                assert!((vote.0[number % WIDTH] - sum / tokens.len().max(1) as f32).abs() < 1e-4, "{key}");
            }
        }
    }
}
