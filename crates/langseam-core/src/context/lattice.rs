//! Forward-backward over sixteen stretches of text at once, since one alone waits on its own last step.

use super::chain::{Chain, GAPS};
use super::stretches::{Side, Stretches};
use super::{Gap, MOST_CLASSES, Words};
use crate::lanes::{Lanes, WIDTH, prefetch, vectorised};
use crate::table::Table;

const MOST_STATES: usize = 2 * MOST_CLASSES;

/// What a sweep is to find.
pub(super) enum Goal<'a> {
    /// For each word, the chance of each class given all other words.
    Around(&'a mut Table),
    /// For each word, its likeliest class and the probability of that.
    Best(&'a mut [u16], &'a mut [f32]),
    /// The expected number of each transition, which is added to these.
    Counts(&'a mut Table),
}

/// The buffers of a sweep. A word's result does not depend on its lane or on the other stretches.
#[derive(Debug, Default)]
pub(super) struct Lattice {
    stretches: Stretches,
    transitions: Vec<f32>,
    sheet: Sheet,
}

impl Lattice {
    pub(super) fn sweep(&mut self, chain: &Chain, words: Words<'_>, mut goal: Goal<'_>) {
        let states = chain.steps(!matches!(goal, Goal::Counts(_)), &mut self.transitions);
        let sheet = &mut self.sheet;
        sheet.expected.clear();
        if let Goal::Counts(_) = goal {
            sheet.expected.resize(self.transitions.len(), Lanes::ZERO);
        }
        let mut sides = self.stretches.side_by_side(words.gaps).peekable();
        while let Some(side) = sides.next() {
            let sides = [&side, sides.peek().unwrap_or(&side)];
            solve(sheet, (&self.transitions, chain.classes, states), words, sides, &mut goal);
        }
        if let Goal::Counts(counts) = goal {
            let expected =
                sheet.expected.iter().zip(&self.transitions).map(|(sum, chance)| sum.sum() * chance);
            counts.cells_mut().iter_mut().zip(expected).for_each(|(count, expected)| *count += expected);
        }
    }
}

/// The transitions for each gap and pair of states, and how many classes and states there are. A state's class
/// is its number modulo the classes.
type Steps<'a> = (&'a [f32], usize, usize);

/// Sixteen stretches laid side by side.
#[derive(Debug, Default)]
struct Sheet {
    /// For each step: its gap, and its emission in each class. The way back leaves the results in their place.
    cells: Vec<Lanes>,
    /// For each step and state: its chance given the earlier words.
    predicted: Vec<Lanes>,
    /// For each transition: its expected number, over its chance.
    expected: Vec<Lanes>,
}

impl Sheet {
    /// Past its end, a lane has words that any class gives alike. The way back starts afresh at its end.
    #[inline(always)]
    fn load(&mut self, words: Words<'_>, side: &Side, classes: usize) {
        let table = words.emissions.cells();
        let last = table.len().checked_sub(classes).expect("a stretch has a word");
        let shortest = side.lengths.into_iter().min().unwrap_or(0) as usize;
        self.cells[shortest * (classes + 1)..side.steps * (classes + 1)].fill(Lanes::ONE);
        for lane in 0..WIDTH {
            let (rows, gaps) = (&words.rows[side.words(lane)], &words.gaps[side.words(lane)]);
            for (cells, (&row, gap)) in self.cells.chunks_exact_mut(classes + 1).zip(rows.iter().zip(gaps)) {
                let row = &table[last.min(row as usize * classes)..][..classes];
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
        (table, classes, states): Steps<'_>,
        words: Words<'_>,
        [side, next_side]: [&Side; 2],
        goal: &mut Goal<'_>,
    ) {
        for (buffer, width) in [(&mut self.cells, classes + 1), (&mut self.predicted, states)] {
            buffer.resize(buffer.len().max(side.steps * width), Lanes::ZERO);
        }
        self.load(words, side, classes);
        let table = &table[..GAPS * states * states];
        let (cells, predicted) =
            (&mut self.cells[..side.steps * (classes + 1)], &mut self.predicted[..side.steps * states]);
        let mut buffers = [[Lanes::ZERO; MOST_STATES]; 3];
        let [message, next, around] = &mut buffers;
        let (message, next, around) = (&mut message[..states], &mut next[..states], &mut around[..classes]);

        let mut upcoming =
            (0..WIDTH).flat_map(|lane| words.rows[next_side.words(lane)].as_chunks::<WIDTH>().0);
        for to in 0..states {
            next[to] = Lanes::splat(table[Gap::START.index() * states * states + to]);
        }
        for (step, (cells, predicted)) in
            cells.chunks_exact(classes + 1).zip(predicted.chunks_exact_mut(states)).enumerate()
        {
            if step > 0 {
                let scale = Lanes::ONE / Lanes::total(message);
                for to in 0..states {
                    next[to] = carry(message, table, cells[0], |from| from * states + to) * scale;
                }
            }
            // The arithmetic leaves time to fetch the rows of the next sheet, a lane after another.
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

        let lengths = Lanes::from_fn(|lane| side.lengths[lane] as f32);
        message.fill(Lanes::ONE);
        for step in (0..side.steps).rev() {
            let (earlier, own) = cells.split_at_mut(step * (classes + 1));
            let (own, predicted) = (&mut own[..classes + 1], &predicted[..(step + 1) * states]);
            let (gap, (before, predicted)) = (own[0], predicted.split_at(step * states));
            for state in 0..states {
                next[state] = own[1 + state % classes] * message[state];
                let chance = predicted[state] * message[state];
                around[state % classes] =
                    if state < classes { chance } else { around[state % classes] + chance };
            }
            if let Goal::Around(_) = goal {
                Lanes::normalise(around);
                own[1..].copy_from_slice(around);
            }
            for class in 0..classes {
                around[class] *= own[1 + class];
            }
            match goal {
                Goal::Around(_) => {}
                Goal::Best(..) => [own[0], own[1]] = best(around),
                Goal::Counts(_) if step == 0 => {}
                Goal::Counts(_) => {
                    let (emission, before) =
                        (&earlier[earlier.len() - classes..], &before[before.len() - states..]);
                    for state in 0..states {
                        message[state] = before[state] * emission[state % classes];
                    }
                    let evidence = Lanes::total(around) * Lanes::total(message);
                    let weight = lengths.at_least(step as f32 + 0.5, Lanes::ONE / evidence, Lanes::ZERO);
                    count(&mut self.expected, gap, weight, message, next);
                }
            }
            let scale = Lanes::ONE / Lanes::total(next);
            for from in 0..states {
                let sum = carry(next, table, gap, |to| from * states + to) * scale;
                message[from] = lengths.at_least(step as f32 + 0.5, sum, Lanes::ONE);
            }
        }
        write(cells, classes, side, goal);
    }
}

/// The sum of each state's message times the chance of a transition, across each lane's own gap. `cell` gives
/// that transition's place in a gap's table.
#[inline(always)]
fn carry(message: &[Lanes], table: &[f32], gap: Lanes, cell: impl Fn(usize) -> usize) -> Lanes {
    let (states, mut sum) = (message.len(), Lanes::ZERO);
    for state in 0..states {
        let across = |gap: Gap| table[gap.index() * states * states + cell(state)];
        let mut chance = Lanes::splat(across(Gap::SPACE));
        for wider in [Gap::PUNCTUATION, Gap::SENTENCE] {
            chance = gap.with_bits(wider.0.into(), Lanes::splat(across(wider)), chance);
        }
        sum = if state == 0 { message[state] * chance } else { sum + message[state] * chance };
    }
    sum
}

/// The class with the greatest chance, as bits, and its probability.
#[inline(always)]
fn best(chances: &[Lanes]) -> [Lanes; 2] {
    let (mut best, mut top, mut total) = (Lanes::ZERO, chances[0], chances[0]);
    for class in 1..chances.len() {
        let chance = chances[class];
        best = (top - chance).at_least(0.0, best, Lanes::splat(f32::from_bits(class as u32)));
        top = top.max(chance);
        total += chance;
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

/// Hands each word its results.
#[inline(always)]
fn write(cells: &[Lanes], classes: usize, side: &Side, goal: &mut Goal<'_>) {
    for lane in 0..WIDTH {
        let words = side.words(lane);
        let steps = cells.chunks_exact(classes + 1);
        match goal {
            Goal::Around(around) => {
                let rows =
                    around.cells_mut()[words.start * classes..words.end * classes].chunks_exact_mut(classes);
                for (row, cells) in rows.zip(steps) {
                    for class in 0..classes {
                        row[class] = cells[1 + class].0[lane];
                    }
                }
            }
            Goal::Best(best, sure) => {
                for ((best, sure), cells) in best[words.clone()].iter_mut().zip(&mut sure[words]).zip(steps) {
                    (*best, *sure) = (cells[0].0[lane].to_bits() as u16, cells[1].0[lane]);
                }
            }
            Goal::Counts(_) => {}
        }
    }
}

vectorised! {
    fn solve(sheet: &mut Sheet, steps: Steps<'_>, words: Words<'_>, sides: [&Side; 2], goal: &mut Goal<'_>) {
        // The common sizes get copies whose loops are unrolled.
        match steps {
            (table, 2, 3) => sheet.solve((table, 2, 3), words, sides, goal),
            (table, 2, 4) => sheet.solve((table, 2, 4), words, sides, goal),
            (table, 3, 3) => sheet.solve((table, 3, 3), words, sides, goal),
            (table, 3, 5) => sheet.solve((table, 3, 5), words, sides, goal),
            (table, 3, 6) => sheet.solve((table, 3, 6), words, sides, goal),
            (table, 4, 7) => sheet.solve((table, 4, 7), words, sides, goal),
            (table, 4, 8) => sheet.solve((table, 4, 8), words, sides, goal),
            steps => sheet.solve(steps, words, sides, goal),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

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
            chain.transitions.rows_mut().for_each(table::normalise);
            let chain = if unknown && classes < 4 { chain.with_unknown(&[false; 4]) } else { chain };
            let classes = chain.classes;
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
                    if gaps[at] != Gap::START {
                        counts[gaps[at].index() * states + path[at - 1]][state] += (p / total) as f32;
                    }
                }
            });

            let mut found = Table::filled(GAPS * states, states, 0.0);
            Lattice::default().sweep(&chain, words, Goal::Counts(&mut found));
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
