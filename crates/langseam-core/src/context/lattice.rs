//! Forward-backward over sixteen stretches of text at once, since within one stretch each step depends on the last.

use super::chain::{Chain, GAPS};
use super::stretches::{StretchGroup, Stretches};
use super::{Gap, MAX_CLASSES, Words};
use crate::lanes::{Lanes, WIDTH, prefetch, vectorised};
use crate::matrix::Matrix;

const MAX_STATES: usize = 2 * MAX_CLASSES;

/// What a sweep computes.
pub(super) enum Goal<'a> {
    /// For each word, the posterior of each class given all the other words.
    ContextPosteriors(&'a mut Matrix),
    /// For each word, its likeliest class and the probability of that.
    Best(&'a mut [u16], &'a mut [f32]),
    /// The expected number of each transition, which is added to these.
    Counts(&'a mut Matrix),
}

/// The buffers of a sweep. A word's result does not depend on its lane or on the other stretches.
#[derive(Debug, Default)]
pub(super) struct Lattice {
    stretches: Stretches,
    transitions: Vec<f32>,
    trellis: Trellis,
}

impl Lattice {
    pub(super) fn sweep(&mut self, chain: &Chain, words: Words<'_>, mut goal: Goal<'_>) {
        let states = chain.steps(!matches!(goal, Goal::Counts(_)), &mut self.transitions);
        let trellis = &mut self.trellis;
        trellis.expected.clear();
        if let Goal::Counts(_) = goal {
            trellis.expected.resize(self.transitions.len(), Lanes::ZERO);
        }
        let mut groups = self.stretches.groups(words.gaps).peekable();
        while let Some(group) = groups.next() {
            let groups = [&group, groups.peek().unwrap_or(&group)];
            solve(trellis, (&self.transitions, chain.classes, states), words, groups, &mut goal);
        }
        if let Goal::Counts(counts) = goal {
            let expected = trellis
                .expected
                .iter()
                .zip(&self.transitions)
                .map(|(sum, probability)| sum.sum() * probability);
            counts.cells_mut().iter_mut().zip(expected).for_each(|(count, expected)| *count += expected);
        }
    }
}

/// The transitions for each gap and pair of states, and how many classes and states there are. A state's class
/// is its number modulo the classes.
type Steps<'a> = (&'a [f32], usize, usize);

/// The trellis of sixteen stretches, one in each lane.
#[derive(Debug, Default)]
struct Trellis {
    /// For each step: its gap, and its emission in each class. The backward pass overwrites them with the results.
    cells: Vec<Lanes>,
    /// For each step and state: its probability given the earlier words.
    predicted: Vec<Lanes>,
    /// For each transition: its expected count divided by its probability.
    expected: Vec<Lanes>,
}

impl Trellis {
    /// A lane is padded with emissions of one. The backward pass restarts at its true end.
    #[inline(always)]
    fn load(&mut self, words: Words<'_>, group: &StretchGroup, classes: usize) {
        let emissions = words.emissions.cells();
        let last = emissions.len().checked_sub(classes).expect("a stretch has a word");
        let shortest = group.lengths.into_iter().min().unwrap_or(0) as usize;
        self.cells[shortest * (classes + 1)..group.steps * (classes + 1)].fill(Lanes::ONE);
        for lane in 0..WIDTH {
            let (rows, gaps) = (&words.rows[group.words(lane)], &words.gaps[group.words(lane)]);
            for (cells, (&row, gap)) in self.cells.chunks_exact_mut(classes + 1).zip(rows.iter().zip(gaps)) {
                let row = &emissions[last.min(row as usize * classes)..][..classes];
                cells[0].0[lane] = f32::from_bits(gap.0.into());
                for class in 0..classes {
                    cells[1 + class].0[lane] = row[class];
                }
            }
        }
    }

    /// With `a` the forward and `b` the backward message, each rescaled at every step:
    ///
    /// ```text
    /// predicted[t][j] = sum over i of a[t-1][i] * transition[gap t][i][j]
    /// a[t][j]         = predicted[t][j] * emission[t][class of j]
    /// b[t-1][i]       = sum over j of transition[gap t][i][j] * emission[t][class of j] * b[t][j]
    /// around[t][c]    = sum over the states j of class c of predicted[t][j] * b[t][j]
    /// ```
    ///
    /// The scale is applied after the sum, so that the division and the sum do not wait for each other.
    #[inline(always)]
    fn solve(
        &mut self,
        (transitions, classes, states): Steps<'_>,
        words: Words<'_>,
        [group, next_group]: [&StretchGroup; 2],
        goal: &mut Goal<'_>,
    ) {
        for (buffer, width) in [(&mut self.cells, classes + 1), (&mut self.predicted, states)] {
            buffer.resize(buffer.len().max(group.steps * width), Lanes::ZERO);
        }
        self.load(words, group, classes);
        let transitions = &transitions[..GAPS * states * states];
        let (cells, predicted) =
            (&mut self.cells[..group.steps * (classes + 1)], &mut self.predicted[..group.steps * states]);
        let mut buffers = [[Lanes::ZERO; MAX_STATES]; 3];
        let [message, next, context_posteriors] = &mut buffers;
        let (message, next, context_posteriors) =
            (&mut message[..states], &mut next[..states], &mut context_posteriors[..classes]);

        let mut upcoming =
            (0..WIDTH).flat_map(|lane| words.rows[next_group.words(lane)].as_chunks::<WIDTH>().0);
        for to in 0..states {
            next[to] = Lanes::splat(transitions[Gap::START.index() * states * states + to]);
        }
        for (step, (cells, predicted)) in
            cells.chunks_exact(classes + 1).zip(predicted.chunks_exact_mut(states)).enumerate()
        {
            if step > 0 {
                let scale = Lanes::ONE / Lanes::total(message);
                for to in 0..states {
                    next[to] = carry(message, transitions, cells[0], |from| from * states + to) * scale;
                }
            }
            // Prefetches the next trellis's emissions a lane at a time, while the arithmetic runs.
            if let Some(rows) = upcoming.next() {
                for &row in rows {
                    prefetch(words.emissions.cells(), row as usize * classes);
                }
            }
            predicted.copy_from_slice(next);
            for state in 0..states {
                message[state] = next[state] * cells[1 + state % classes];
            }
        }

        let lengths = Lanes::from_fn(|lane| group.lengths[lane] as f32);
        message.fill(Lanes::ONE);
        for step in (0..group.steps).rev() {
            let (earlier, own) = cells.split_at_mut(step * (classes + 1));
            let (own, predicted) = (&mut own[..classes + 1], &predicted[..(step + 1) * states]);
            let (gap, (before, predicted)) = (own[0], predicted.split_at(step * states));
            for state in 0..states {
                next[state] = own[1 + state % classes] * message[state];
                let probability = predicted[state] * message[state];
                context_posteriors[state % classes] = if state < classes {
                    probability
                } else {
                    context_posteriors[state % classes] + probability
                };
            }
            if let Goal::ContextPosteriors(_) = goal {
                Lanes::normalise(context_posteriors);
                own[1..].copy_from_slice(context_posteriors);
            }
            for class in 0..classes {
                context_posteriors[class] *= own[1 + class];
            }
            match goal {
                Goal::ContextPosteriors(_) => {}
                Goal::Best(..) => [own[0], own[1]] = best(context_posteriors),
                Goal::Counts(_) if step == 0 => {}
                Goal::Counts(_) => {
                    let (emission, before) =
                        (&earlier[earlier.len() - classes..], &before[before.len() - states..]);
                    for state in 0..states {
                        message[state] = before[state] * emission[state % classes];
                    }
                    let evidence = Lanes::total(context_posteriors) * Lanes::total(message);
                    let weight = lengths.at_least(step as f32 + 0.5, Lanes::ONE / evidence, Lanes::ZERO);
                    count(&mut self.expected, gap, weight, message, next);
                }
            }
            let scale = Lanes::ONE / Lanes::total(next);
            for from in 0..states {
                let sum = carry(next, transitions, gap, |to| from * states + to) * scale;
                message[from] = lengths.at_least(step as f32 + 0.5, sum, Lanes::ONE);
            }
        }
        write(cells, classes, group, goal);
    }
}

/// The sum over states of the message times a transition probability, for each lane's own gap. `cell` gives that
/// transition's index in a gap's matrix.
#[inline(always)]
fn carry(message: &[Lanes], transitions: &[f32], gap: Lanes, cell: impl Fn(usize) -> usize) -> Lanes {
    let (states, mut sum) = (message.len(), Lanes::ZERO);
    for state in 0..states {
        let across = |gap: Gap| transitions[gap.index() * states * states + cell(state)];
        let mut probability = Lanes::splat(across(Gap::SPACE));
        for wider in [Gap::PUNCTUATION, Gap::SENTENCE] {
            probability = gap.with_bits(wider.0.into(), Lanes::splat(across(wider)), probability);
        }
        sum = if state == 0 { message[state] * probability } else { sum + message[state] * probability };
    }
    sum
}

/// The likeliest class, as the bits of a float, and its posterior.
#[inline(always)]
fn best(probabilities: &[Lanes]) -> [Lanes; 2] {
    let (mut best, mut top, mut total) = (Lanes::ZERO, probabilities[0], probabilities[0]);
    for class in 1..probabilities.len() {
        let probability = probabilities[class];
        best = (top - probability).at_least(0.0, best, Lanes::splat(f32::from_bits(class as u32)));
        top = top.max(probability);
        total += probability;
    }
    [best, top / total]
}

#[inline(always)]
fn count(expected: &mut [Lanes], gap: Lanes, weight: Lanes, forward: &[Lanes], backward: &[Lanes]) {
    let states = forward.len();
    for kind in [Gap::SPACE, Gap::PUNCTUATION, Gap::SENTENCE] {
        let weight = gap.with_bits(kind.0.into(), weight, Lanes::ZERO);
        for from in 0..states {
            let expected = &mut expected[(kind.index() * states + from) * states..][..states];
            for to in 0..states {
                expected[to] += weight * forward[from] * backward[to];
            }
        }
    }
}

/// Copies the results from the lanes to the words.
#[inline(always)]
fn write(cells: &[Lanes], classes: usize, group: &StretchGroup, goal: &mut Goal<'_>) {
    for lane in 0..WIDTH {
        let words = group.words(lane);
        let steps = cells.chunks_exact(classes + 1);
        match goal {
            Goal::ContextPosteriors(context_posteriors) => {
                let rows = context_posteriors.cells_mut()[words.start * classes..words.end * classes]
                    .chunks_exact_mut(classes);
                for (row, cells) in rows.zip(steps) {
                    for class in 0..classes {
                        row[class] = cells[1 + class].0[lane];
                    }
                }
            }
            Goal::Best(best, probabilities) => {
                for ((best, probabilities), cells) in
                    best[words.clone()].iter_mut().zip(&mut probabilities[words]).zip(steps)
                {
                    (*best, *probabilities) = (cells[0].0[lane].to_bits() as u16, cells[1].0[lane]);
                }
            }
            Goal::Counts(_) => {}
        }
    }
}

vectorised! {
    fn solve(trellis: &mut Trellis, steps: Steps<'_>, words: Words<'_>, groups: [&StretchGroup; 2], goal: &mut Goal<'_>) {
        // The common sizes get copies whose loops are unrolled.
        match steps {
            (transitions, 2, 3) => trellis.solve((transitions, 2, 3), words, groups, goal),
            (transitions, 2, 4) => trellis.solve((transitions, 2, 4), words, groups, goal),
            (transitions, 3, 3) => trellis.solve((transitions, 3, 3), words, groups, goal),
            (transitions, 3, 5) => trellis.solve((transitions, 3, 5), words, groups, goal),
            (transitions, 3, 6) => trellis.solve((transitions, 3, 6), words, groups, goal),
            (transitions, 4, 7) => trellis.solve((transitions, 4, 7), words, groups, goal),
            (transitions, 4, 8) => trellis.solve((transitions, 4, 8), words, groups, goal),
            steps => trellis.solve(steps, words, groups, goal),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use proptest::prelude::*;

    use super::super::{Context, Scratch};
    use super::*;
    use crate::matrix;

    /// Calls `visit` with every path of states and its probability.
    fn enumerate(chain: &Chain, words: Words<'_>, mut visit: impl FnMut(&[usize], f64)) {
        let (states, length) = (chain.classes * chain.regimes, words.rows.len() as u32);
        for number in 0..states.pow(length) {
            let path: Vec<_> = (0..length).map(|at| number / states.pow(at) % states).collect();
            let steps = (0..path.len()).map(|at| {
                let from = if words.gaps[at] == Gap::START { 0 } else { path[at - 1] };
                let step = chain.transitions[words.gaps[at].index() * states + from][path[at]];
                f64::from(step * words.emissions[words.rows[at] as usize][path[at] % chain.classes])
            });
            visit(&path, steps.product());
        }
    }

    fn gaps(length: Range<usize>) -> impl Strategy<Value = Vec<Gap>> {
        let gap =
            prop::sample::select(vec![Gap::SPACE, Gap::SPACE, Gap::PUNCTUATION, Gap::SENTENCE, Gap::START]);
        prop::collection::vec(gap, length).prop_map(|rest| [vec![Gap::START], rest].concat())
    }

    proptest! {
        #![proptest_config(crate::seeded(60))]

        #[test]
        fn it_agrees_with_enumerating_every_path(
            (classes, regimes) in (1usize..5, 1usize..3),
            gaps in gaps(0..5),
            unknown in any::<bool>(),
            numbers in prop::collection::vec(0.01f32..1.0, 300),
        ) {
            let mut chain = Chain::sticky(&vec![1.0; classes], regimes);
            chain.transitions.cells_mut().iter_mut().zip(&numbers).for_each(|(cell, number)| *cell = *number);
            chain.transitions.rows_mut().for_each(matrix::normalise);
            let chain = if unknown && classes < 4 { chain.with_unknown(&[false; 4]) } else { chain };
            let classes = chain.classes;
            let emissions = Matrix::from_fn(gaps.len(), classes, |row, class| numbers[260 + row * classes + class]);
            let rows: Vec<u32> = (0..gaps.len() as u32).collect();
            let words = Words { rows: &rows, gaps: &gaps, emissions: &emissions };

            let states = classes * regimes;
            let mut total = 0.0;
            enumerate(&chain, words, |_, p| total += p);
            let mut posterior = Matrix::filled(gaps.len(), classes, 0.0);
            let mut counts = Matrix::filled(GAPS * states, states, 0.0);
            enumerate(&chain, words, |path, p| {
                for (at, &state) in path.iter().enumerate() {
                    posterior[at][state % classes] += (p / total) as f32;
                    if gaps[at] != Gap::START {
                        counts[gaps[at].index() * states + path[at - 1]][state] += (p / total) as f32;
                    }
                }
            });

            let mut found = Matrix::filled(GAPS * states, states, 0.0);
            Lattice::default().sweep(&chain, words, Goal::Counts(&mut found));
            prop_assert!(found.cells().iter().zip(counts.cells()).all(|(a, b)| (a - b).abs() < 1e-3));

            let (context, mut scratch) = (Context::Markov(chain), Scratch::default());
            let (mut best, mut probabilities) = (vec![0; gaps.len()], vec![0.0; gaps.len()]);
            context.decode(words, &mut scratch, &mut best, &mut probabilities);
            for (at, context_posteriors) in context.context_posteriors(words, &mut scratch).rows().enumerate() {
                let mut expected: Vec<_> = (0..classes).map(|class| posterior[at][class] / emissions[at][class]).collect();
                matrix::normalise(&mut expected);
                prop_assert!(context_posteriors.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-3));
                prop_assert!((probabilities[at] - posterior[at][matrix::argmax(&posterior[at])]).abs() < 1e-3);
                prop_assert!((probabilities[at] - posterior[at][usize::from(best[at])]).abs() < 1e-3);
            }
        }

        #[test]
        fn a_stretch_gets_the_same_bits_beside_any_others(before in gaps(0..12_000), own in gaps(0..200)) {
            let context = Context::Markov(Chain::sticky(&[0.6, 0.3, 0.1], 2));
            let emissions = Matrix::from_fn(7, 3, |row, class| 0.1 + (row * (class + 2) % 5) as f32);
            let context_posteriors = |gaps: &[Gap]| {
                let rows: Vec<u32> = (0..gaps.len() as u32).rev().map(|at| at * at % 7).collect();
                let words = Words { rows: &rows, gaps, emissions: &emissions };
                context.context_posteriors(words, &mut Scratch::default()).cells().to_vec()
            };
            prop_assert!(context_posteriors(&[before, own.clone()].concat()).ends_with(&context_posteriors(&own)));
        }
    }
}
