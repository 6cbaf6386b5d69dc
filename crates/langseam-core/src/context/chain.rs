//! A Markov chain over pairs of a regime and a class, with its own transitions for each kind of gap.

use super::{Gap, Goal, Scratch, Words};
use crate::matrix::{self, Matrix};
use crate::tuning::training::{INITIAL_TRANSITIONS, TRANSITION_PSEUDO_COUNT, UNKNOWN_TRANSITIONS};

pub(super) const GAPS: usize = Gap::START.index() + 1;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chain {
    pub(crate) classes: usize,
    pub(crate) regimes: usize,
    /// A row for each gap and earlier state, a column for each later state. State `regime * classes + class`
    /// is that pair. At [`Gap::START`] only the first state's row is used.
    pub(crate) transitions: Matrix,
}

impl Chain {
    /// A chain from the chance of each step: `step(gap, (regime, class), (next regime, next class))`.
    fn new(
        classes: usize,
        regimes: usize,
        step: impl Fn(usize, (usize, usize), (usize, usize)) -> f32,
    ) -> Self {
        let states = classes * regimes;
        let pair = |state| (state / classes, state % classes);
        let transitions = Matrix::from_fn(GAPS * states, states, |row, next| {
            step(row / states, pair(row % states), pair(next))
        });
        Self { classes, regimes, transitions }
    }

    /// No context: every word draws its class afresh from `prior`.
    pub(crate) fn independent(prior: &[f32]) -> Self {
        Self::new(prior.len(), 1, |_, _, (_, class)| prior[class])
    }

    /// A chain that stays in a class, and else draws from `prior`. With two regimes, the first is steady and
    /// the second mixes.
    pub(crate) fn sticky(prior: &[f32], regimes: usize) -> Self {
        Self::new(prior.len(), regimes, |gap, (regime, class), (next_regime, next)| {
            let (steady, mixing, change) = INITIAL_TRANSITIONS[gap];
            let (stay, of_regime) = match regimes {
                1 => (0.25 * mixing + 0.75 * steady, 1.0),
                _ => {
                    ([steady, mixing][next_regime], if regime == next_regime { 1.0 - change } else { change })
                }
            };
            of_regime * (stay * f32::from(class == next) + (1.0 - stay) * prior[next])
        })
    }

    /// Re-estimates the transitions by `rounds` of Baum-Welch, with this chain as the start and the prior.
    pub(crate) fn baum_welch(&self, words: Words<'_>, rounds: usize, scratch: &mut Scratch) -> Self {
        let mut chain = self.clone();
        for _ in 0..rounds {
            let mut counts = self.transitions.clone();
            counts.cells_mut().iter_mut().for_each(|count| *count *= TRANSITION_PSEUDO_COUNT);
            scratch.lattice.sweep(&chain, words, Goal::Counts(&mut counts));
            counts.rows_mut().for_each(matrix::normalise);
            chain.transitions = counts;
        }
        chain
    }

    /// Writes the transitions to `steps`, and returns their number of states. The unknown class has the same
    /// transitions in both regimes, so with `merge` its two states become one.
    pub(super) fn steps(&self, merge: bool, steps: &mut Vec<f32>) -> usize {
        let (states, twin) = (self.transitions.columns(), self.classes - 1);
        let row = |gap: usize, state: usize| &self.transitions[gap * states + state];
        let merge = merge && self.regimes == 2 && (0..GAPS).all(|gap| row(gap, twin) == row(gap, states - 1));
        let kept = states - usize::from(merge);
        steps.clear();
        for row in (0..GAPS).flat_map(|gap| (0..kept).map(move |state| row(gap, state))) {
            let first = steps.len();
            steps.extend_from_slice(&row[..kept]);
            steps[first + twin] += row[kept..].iter().sum::<f32>();
        }
        kept
    }

    /// Makes a sentence break count as a space.
    pub(crate) fn join_sentences(&mut self) {
        let size = self.transitions.columns().pow(2);
        self.transitions.cells_mut().copy_within(..size, Gap::SENTENCE.index() * size);
    }

    pub(super) fn with_unknown(&self, set_aside: &[bool]) -> Self {
        let (known, states) = (self.classes, self.classes * self.regimes);
        let step = |gap, (regime, class), (next_regime, next)| {
            self.transitions[gap * states + regime * known + class][next_regime * known + next]
        };
        let mut chain = Self::new(known + 1, self.regimes, |gap, from, to| {
            let (enter, leave) = UNKNOWN_TRANSITIONS[gap];
            match (from.1 == known, to.1 == known) {
                (false, false) if set_aside[to.1] && from.1 != to.1 && gap < Gap::SENTENCE.index() => enter,
                (false, false) => (1.0 - enter) * step(gap, from, to),
                (false, true) => enter / self.regimes as f32,
                (true, false) => leave * step(Gap::START.index(), (0, 0), to),
                (true, true) => (1.0 - leave) / self.regimes as f32,
            }
        });
        chain.transitions.rows_mut().for_each(matrix::normalise);
        chain
    }

    pub(super) fn validate(&self, classes: usize) -> bool {
        let states = classes * self.regimes.min(2);
        self.classes == classes
            && (1..=2).contains(&self.regimes)
            && self.transitions.validate(GAPS * states, states)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_a_distribution() {
        let prior = [0.7, 0.2, 0.1];
        for chain in [Chain::independent(&prior), Chain::sticky(&prior, 1), Chain::sticky(&prior, 2)] {
            for chain in [chain.with_unknown(&[false, false, true]), chain] {
                assert!(chain.transitions.rows().all(|row| (row.iter().sum::<f32>() - 1.0).abs() < 1e-5));
            }
        }
    }

    #[test]
    fn planted_transitions_are_learnt() {
        // Runs of 20 words of one class and 5 of the other.
        let rows: Vec<u32> = (0..20_000).map(|at| u32::from(at % 25 >= 20)).collect();
        let mut gaps = vec![Gap::SPACE; rows.len()];
        super::super::cut_stretches(&mut gaps);
        let emissions = Matrix::from_fn(2, 2, |row, class| if row == class { 1.0 } else { 1e-6 });
        let words = Words { rows: &rows, gaps: &gaps, emissions: &emissions };
        let chain = Chain::sticky(&[0.5, 0.5], 1).baum_welch(words, 2, &mut Scratch::default());
        assert!((chain.transitions[0][1] - 0.05).abs() < 0.002, "{chain:?}");
        assert!((chain.transitions[1][0] - 0.2).abs() < 0.004, "{chain:?}");
    }
}
