//! Scores words without walking the automaton, in which each step depends on the last.
//!
//! With `B(s)` the sum of the back-off weights from state `s` down to the empty one, a step from `s` to the n-gram
//! `g` adds `B(s) - B(history of g) + score(g)`. Moving `B(s)` to the step that led to `s` leaves a row for each
//! symbol that depends only on its n-gram, so the symbols of many words can be looked up together.

use std::hint::select_unpredictable;

use wide::f32x4;

use super::grams::{CLOSE, EMPTY, Gram, LONGEST, OPEN, OPENING, ORDER};
use crate::context::MAX_CLASSES;
use crate::interner::{AT_ONCE, Interner, Key, UNSEEN};
use crate::lanes::{prefetch, vectorised};
use crate::matrix::Matrix;

/// Five symbols fit in a key, and every letter of Unicode in a symbol.
const SYMBOL_BITS: usize = 19;

/// Stands for the last [`CLOSE`] of a word, after which no back-off is earned.
const END: u128 = (1 << SYMBOL_BITS) - 1;

#[derive(Clone, Debug)]
pub(crate) struct NgramScorer {
    /// From an n-gram's symbols, the last one lowest, to its row.
    numbers: Interner,
    /// The row of [`EMPTY`] is for an unknown symbol, and that of [`OPENING`] for the start of a word.
    rows: Matrix,
    order: usize,
}

impl NgramScorer {
    pub(super) fn new(grams: &[Gram], weights: &Matrix) -> Self {
        let classes = weights.columns() / 2;
        let (mut backoffs, mut symbols) = (Matrix::filled(grams.len(), classes, 0.0), vec![0; grams.len()]);
        for (at, gram) in grams.iter().enumerate().skip(1) {
            symbols[at] = append(symbols[gram.history as usize], code(gram.last));
            for class in 0..classes {
                backoffs[at][class] = weights[at][classes + class] + backoffs[gram.shorter as usize][class];
            }
        }
        let mut rows = Matrix::filled(grams.len(), classes, 0.0);
        rows[EMPTY as usize].copy_from_slice(&weights[EMPTY as usize][classes..]);
        rows[OPENING as usize].copy_from_slice(&backoffs[OPENING as usize]);
        let known = || grams.iter().enumerate().skip(OPENING as usize + 1);
        let mut numbers =
            Interner::with_capacity(grams.len() + known().filter(|(_, gram)| gram.last == CLOSE).count());
        for (at, gram) in known() {
            symbols.get(at + 16).inspect(|&&later| numbers.expect(Key::new(later)));
            let history = gram.history as usize;
            (0..classes).for_each(|class| rows[at][class] = weights[at][class] - backoffs[history][class]);
            if gram.last == CLOSE {
                numbers.insert(Key::new(symbols[at] | END), rows.len() as u32);
                rows.push_copy(at);
            }
            let next = if usize::from(gram.length) == ORDER { gram.shorter as usize } else { at };
            rows[at].iter_mut().zip(&backoffs[next]).for_each(|(weight, backoff)| *weight += backoff);
            numbers.insert(Key::new(symbols[at]), at as u32);
        }
        // Rows are read four numbers at a time.
        rows.resize(rows.len() + 3);
        let order = grams.iter().map(|gram| usize::from(gram.length)).max().unwrap_or(1).min(ORDER);
        Self { numbers, rows, order }
    }

    /// Adds a row to `scores` for each key.
    pub(super) fn score(&self, keys: &[impl AsRef<str>], scores: &mut Matrix) {
        // The n-gram that ends at each symbol of some words, and the end of each word's symbols.
        let (mut endings, mut ends) = ([Key::FREE; AT_ONCE], [0; AT_ONCE]);
        let (mut symbols, mut words) = (0, 0);
        for key in keys {
            if symbols + LONGEST >= AT_ONCE {
                add_scores(self, &mut endings[..symbols], &ends[..words], scores);
                (symbols, words) = (0, 0);
            }
            let mut last = code(OPEN);
            for symbol in key.as_ref().chars().take(LONGEST) {
                last = append(last, code(symbol));
                endings[symbols] = Key::new(last);
                symbols += 1;
            }
            endings[symbols] = Key::new(append(last, END));
            (symbols, words) = (symbols + 1, words + 1);
            ends[words - 1] = symbols as u16;
        }
        add_scores(self, &mut endings[..symbols], &ends[..words], scores);
    }
}

vectorised! {
    fn add_scores(scorer: &NgramScorer, endings: &mut [Key], ends: &[u16], scores: &mut Matrix) {
        // Each round drops a symbol from the n-grams that were not found, and moves them to the front.
        let (mut rows, mut found) = ([EMPTY; AT_ONCE], [0; AT_ONCE]);
        let (mut places, mut count): ([u8; AT_ONCE], _) = (std::array::from_fn(|at| at as u8), endings.len());
        let (cells, classes) = (scorer.rows.cells(), scorer.rows.columns());
        for length in (1..=scorer.order).rev() {
            let mask = Key::new((1 << (SYMBOL_BITS * length)) - 1);
            endings[..count].iter_mut().for_each(|ending| *ending = *ending & mask);
            scorer.numbers.get_all(&endings[..count], &mut found);
            for at in 0..std::mem::take(&mut count) {
                let row = select_unpredictable(found[at] == UNSEEN, EMPTY, found[at]);
                prefetch(cells, row as usize * classes);
                rows[usize::from(places[at])] = row;
                (endings[count], places[count]) = (endings[at], places[at]);
                count += usize::from(found[at] == UNSEEN);
            }
        }
        let mut start = 0;
        for &end in ends {
            let rows = &rows[std::mem::replace(&mut start, end.into())..end.into()];
            let mut sums = [[0.0; 4]; MAX_CLASSES.div_ceil(4)];
            for (first, sums) in (0..classes).step_by(4).zip(&mut sums) {
                let four = |row: u32| f32x4::from(&cells[row as usize * classes + first..][..4]);
                *sums = rows.iter().fold(four(OPENING), |sum, &row| sum + four(row)).to_array();
            }
            scores.push(sums.as_flattened());
        }
    }
}

fn code(symbol: char) -> u128 {
    u32::from(symbol).min(END as u32 - 1).into()
}

fn append(symbols: u128, symbol: u128) -> u128 {
    symbols << SYMBOL_BITS | symbol
}
