//! Forward-backward over sixteen runs of text at once, since one run alone waits on its own last step.

use std::ops::Range;

use super::chain::{Chain, GAPS};
use super::{Gap, MOST_CLASSES, Words};
use crate::lanes::{Lanes, WIDTH, vectorised};
use crate::table::Table;

const MOST_STATES: usize = 2 * MOST_CLASSES;

/// About how many words a lane takes at a time. More fill the lanes more evenly, and spill from the cache.
const STEPS: usize = 512;

/// Whole stretches laid side by side. A word's result does not depend on its lane or on the other stretches.
#[derive(Debug, Default)]
pub(super) struct Sheet {
    classes: usize,
    /// The words in each lane.
    ranges: [Range<usize>; WIDTH],
    /// For each step.
    gaps: Vec<Lanes>,
    /// For each step and class.
    emissions: Vec<Lanes>,
    /// For each step and state: its chance given the earlier words.
    predicted: Vec<Lanes>,
    /// For each step and class: its chance given all other words.
    around: Vec<Lanes>,
}

impl Sheet {
    /// Works through `words` a sheet at a time, showing each to `done`, and adds the expected number of
    /// each transition to `counts`.
    pub(super) fn sweep(
        &mut self,
        chain: &Chain,
        words: Words<'_>,
        mut counts: Option<&mut Table>,
        mut done: impl FnMut(&mut Self),
    ) {
        self.classes = chain.classes;
        let mut next = 0;
        while next < words.rows.len() {
            let steps = (words.rows.len() - next).div_ceil(WIDTH).min(STEPS);
            for range in &mut self.ranges {
                let end = (next + steps..words.rows.len()).find(|&at| words.gaps[at] == Gap::Start);
                *range = next..end.unwrap_or(words.rows.len());
                next = range.end;
            }
            solve(self, chain, words, counts.as_deref_mut());
            done(self);
        }
    }

    pub(super) fn write_around(&self, around: &mut Table) {
        for (lane, range) in self.ranges.iter().enumerate() {
            let cells = &mut around.cells_mut()[range.start * self.classes..range.end * self.classes];
            cells.iter_mut().zip(&self.around).for_each(|(cell, lanes)| *cell = lanes.0[lane % WIDTH]);
        }
    }

    pub(super) fn write_best(&mut self, classes: &mut [u8], sure: &mut [f32]) {
        find_best(self);
        for (lane, range) in self.ranges.iter().enumerate() {
            let words = classes[range.clone()].iter_mut().zip(&mut sure[range.clone()]);
            for ((class, sure), [best, chance]) in words.zip(self.predicted.as_chunks().0) {
                (*class, *sure) = (best.0[lane % WIDTH].to_bits() as u8, chance.0[lane % WIDTH]);
            }
        }
    }

    #[inline(always)]
    fn load(&mut self, words: Words<'_>, classes: usize, states: usize) {
        let steps = self.ranges.iter().map(Range::len).max().unwrap_or(0);
        self.gaps.clear();
        self.gaps.resize(steps, Lanes::splat(f32::from(Gap::Start as u8)));
        self.emissions.clear();
        self.emissions.resize(steps * classes, Lanes::ONE);
        self.predicted.resize(steps * states.max(2), Lanes::ZERO);
        self.around.resize(steps * classes, Lanes::ZERO);
        let cells = words.emissions.cells();
        for lane in 0..WIDTH {
            let range = self.ranges[lane].clone();
            let steps = self.gaps.iter_mut().zip(self.emissions.chunks_exact_mut(classes));
            for ((gap, emission), (&row, &before)) in
                steps.zip(words.rows[range.clone()].iter().zip(&words.gaps[range]))
            {
                gap.0[lane] = f32::from(before as u8);
                let row = &cells[row as usize * classes..][..classes];
                for class in 0..classes {
                    emission[class].0[lane] = row[class];
                }
            }
        }
    }

    /// With `a` the forward and `b` the backward message, each rescaled to add up to one:
    ///
    /// ```text
    /// predicted[t][j] = sum over i of a[t-1][i] * transition[gap t][i][j]
    /// a[t][j]         = predicted[t][j] * emission[t][class of j]
    /// b[t-1][i]       = sum over j of transition[gap t][i][j] * emission[t][class of j] * b[t][j]
    /// around[t][c]    = sum over the states j of class c of predicted[t][j] * b[t][j]
    /// ```
    #[inline(always)]
    fn solve(
        &mut self,
        chain: &Chain,
        words: Words<'_>,
        counts: Option<&mut Table>,
        classes: usize,
        regimes: usize,
    ) {
        let states = classes * regimes;
        self.load(words, classes, states);
        let table = &chain.transitions.cells()[..GAPS * states * states];
        let start = f32::from(Gap::Start as u8);
        let mut buffers = [[Lanes::ZERO; MOST_STATES]; 3];
        let [message, next, earlier] = &mut buffers;
        let (message, next, earlier) = (&mut message[..states], &mut next[..states], &mut earlier[..states]);

        for (step, &gap) in self.gaps.iter().enumerate() {
            let emission = &self.emissions[step * classes..][..classes];
            for to in 0..states {
                let mut sum = Lanes::ZERO;
                for from in 0..states {
                    sum += message[from] * transition(table, states, gap, from, to);
                }
                next[to] = gap.at_least(start, Lanes::splat(table[(GAPS - 1) * states * states + to]), sum);
            }
            self.predicted[step * states..][..states].copy_from_slice(next);
            forward(message, next, emission);
        }

        let mut expected = vec![Lanes::ZERO; if counts.is_some() { table.len() } else { 0 }];
        message.fill(Lanes::ONE);
        for (step, &gap) in self.gaps.iter().enumerate().rev() {
            let predicted = &self.predicted[step * states..][..states];
            let emission = &self.emissions[step * classes..][..classes];
            let around = &mut self.around[step * classes..][..classes];
            let mut evidence = Lanes::ZERO;
            for class in 0..classes {
                let mut sum = Lanes::ZERO;
                for regime in 0..regimes {
                    let state = regime * classes + class;
                    sum += predicted[state] * message[state];
                    next[state] = emission[class] * message[state];
                }
                around[class] = sum;
                evidence += sum * emission[class];
            }
            Lanes::normalise(around);
            if !expected.is_empty() && step > 0 {
                let before = &self.emissions[(step - 1) * classes..][..classes];
                forward(earlier, &self.predicted[(step - 1) * states..][..states], before);
                for kind in 0..GAPS - 1 {
                    let weight = Lanes::from_fn(|lane| f32::from(gap.0[lane] == kind as f32)) / evidence;
                    for from in 0..states {
                        for to in 0..states {
                            expected[(kind * states + from) * states + to] +=
                                weight * earlier[from] * next[to];
                        }
                    }
                }
            }
            Lanes::normalise(next);
            for from in 0..states {
                let mut sum = Lanes::ZERO;
                for to in 0..states {
                    sum += next[to] * transition(table, states, gap, from, to);
                }
                message[from] = gap.at_least(start, Lanes::ONE, sum);
            }
        }
        for ((count, expected), chance) in
            counts.into_iter().flat_map(Table::cells_mut).zip(expected).zip(table)
        {
            *count += expected.sum() * chance;
        }
    }
}

/// The chance of one transition inside a stretch, across each lane's own gap.
#[inline(always)]
fn transition(table: &[f32], states: usize, gap: Lanes, from: usize, to: usize) -> Lanes {
    let across = |gap: Gap| Lanes::splat(table[(gap as usize * states + from) * states + to]);
    let inside =
        gap.at_least(f32::from(Gap::Punctuation as u8), across(Gap::Punctuation), across(Gap::Space));
    gap.at_least(f32::from(Gap::Sentence as u8), across(Gap::Sentence), inside)
}

#[inline(always)]
fn forward(message: &mut [Lanes], predicted: &[Lanes], emission: &[Lanes]) {
    for state in 0..message.len() {
        message[state] = predicted[state] * emission[state % emission.len()];
    }
    Lanes::normalise(message);
}

vectorised! {
    fn solve(sheet: &mut Sheet, chain: &Chain, words: Words<'_>, counts: Option<&mut Table>) {
        // The common sizes get copies whose loops are unrolled.
        match (chain.classes, chain.regimes) {
            (2, 2) => sheet.solve(chain, words, counts, 2, 2),
            (3, 2) => sheet.solve(chain, words, counts, 3, 2),
            (4, 2) => sheet.solve(chain, words, counts, 4, 2),
            (classes, regimes) => sheet.solve(chain, words, counts, classes, regimes),
        }
    }
}

vectorised! {
    /// Overwrites `predicted` with a pair for each step: the best class, as bits, and its probability.
    fn find_best(sheet: &mut Sheet) {
        let steps = sheet.around.chunks_exact(sheet.classes).zip(sheet.emissions.chunks_exact(sheet.classes));
        for ((around, emission), result) in steps.zip(sheet.predicted.as_chunks_mut().0) {
            let (mut best, mut top, mut total) = (Lanes::ZERO, Lanes::ZERO, Lanes::ZERO);
            for class in 0..around.len() {
                let chance = around[class] * emission[class];
                best = (top - chance).at_least(0.0, best, Lanes::splat(f32::from_bits(class as u32)));
                top = top.max(chance);
                total += chance;
            }
            *result = [best, top / total];
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{Context, Scratch};
    use super::*;
    use crate::table;

    /// Calls `visit` with every path of states and its probability.
    fn enumerate(chain: &Chain, words: Words<'_>, mut visit: impl FnMut(&[usize], f64)) {
        let (states, length) = (chain.classes * chain.regimes, words.rows.len() as u32);
        for number in 0..states.pow(length) {
            let path: Vec<_> = (0..length).map(|at| number / states.pow(at) % states).collect();
            let steps = (0..path.len()).map(|at| {
                let from = if words.gaps[at] == Gap::Start { 0 } else { path[at - 1] };
                let step = chain.transitions[words.gaps[at] as usize * states + from][path[at]];
                f64::from(step * words.emissions[words.rows[at] as usize][path[at] % chain.classes])
            });
            visit(&path, steps.product());
        }
    }

    fn gaps(length: Range<usize>) -> impl Strategy<Value = Vec<Gap>> {
        let gap =
            prop::sample::select(vec![Gap::Space, Gap::Space, Gap::Punctuation, Gap::Sentence, Gap::Start]);
        prop::collection::vec(gap, length).prop_map(|rest| [vec![Gap::Start], rest].concat())
    }

    proptest! {
        #![proptest_config(crate::seeded(60))]

        #[test]
        fn it_agrees_with_enumerating_every_path(
            (classes, regimes) in (1usize..5, 1usize..3),
            gaps in gaps(0..5),
            numbers in prop::collection::vec(0.01f32..1.0, 300),
        ) {
            let mut chain = Chain::sticky(&vec![1.0; classes], regimes);
            chain.transitions.cells_mut().iter_mut().zip(&numbers).for_each(|(cell, number)| *cell = *number);
            chain.transitions.rows_mut().for_each(table::normalise);
            let emissions = Table::from_fn(gaps.len(), classes, |row, class| numbers[260 + row * classes + class]);
            let rows: Vec<u32> = (0..gaps.len() as u32).collect();
            let words = Words { rows: &rows, gaps: &gaps, emissions: &emissions };

            let states = classes * regimes;
            let mut total = 0.0;
            enumerate(&chain, words, |_, p| total += p);
            let mut posterior = Table::filled(gaps.len(), classes, 0.0);
            let mut counts = Table::filled(GAPS * states, states, 0.0);
            enumerate(&chain, words, |path, p| {
                for (at, &state) in path.iter().enumerate() {
                    posterior[at][state % classes] += (p / total) as f32;
                    if gaps[at] != Gap::Start {
                        counts[gaps[at] as usize * states + path[at - 1]][state] += (p / total) as f32;
                    }
                }
            });

            let mut found = Table::filled(GAPS * states, states, 0.0);
            Sheet::default().sweep(&chain, words, Some(&mut found), |_| ());
            prop_assert!(found.cells().iter().zip(counts.cells()).all(|(a, b)| (a - b).abs() < 1e-3));

            let (context, mut scratch) = (Context::Markov(chain), Scratch::default());
            let (mut best, mut sure) = (vec![0; gaps.len()], vec![0.0; gaps.len()]);
            context.decide(words, &mut scratch, &mut best, &mut sure);
            for (at, around) in context.around(words, &mut scratch).rows().enumerate() {
                let mut expected: Vec<_> = (0..classes).map(|class| posterior[at][class] / emissions[at][class]).collect();
                table::normalise(&mut expected);
                prop_assert!(around.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-3));
                prop_assert!((sure[at] - posterior[at][table::best(&posterior[at])]).abs() < 1e-3);
                prop_assert!((sure[at] - posterior[at][usize::from(best[at])]).abs() < 1e-3);
            }
        }

        #[test]
        fn a_stretch_gets_the_same_bits_beside_any_others(before in gaps(0..12_000), own in gaps(0..200)) {
            let context = Context::Markov(Chain::sticky(&[0.6, 0.3, 0.1], 2));
            let emissions = Table::from_fn(7, 3, |row, class| 0.1 + (row * (class + 2) % 5) as f32);
            let around = |gaps: &[Gap]| {
                let rows: Vec<u32> = (0..gaps.len() as u32).rev().map(|at| at * at % 7).collect();
                let words = Words { rows: &rows, gaps, emissions: &emissions };
                context.around(words, &mut Scratch::default()).cells().to_vec()
            };
            prop_assert!(around(&[before, own.clone()].concat()).ends_with(&around(&own)));
        }
    }
}
