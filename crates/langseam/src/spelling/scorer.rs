//! Scores a word without walking the automaton, whose every step would wait for the one before.
//!
//! With `B(s)` the sum of the back-offs on the way from state `s` to the empty one, a step from `s` to the
//! n-gram `g` earns `B(s) - B(history of g) + score(g)`. Moving `B(s)` to the step that led to `s` leaves
//! one row for each symbol that depends on its n-gram alone, so the symbols of many words are looked up side by side.

use super::grams::{CLOSE, EMPTY, Gram, LONGEST, OPEN, OPENING, ORDER};
use crate::context::MOST_CLASSES;
use crate::lanes::prefetch;
use crate::memo::{Key, Memo};
use crate::table::Table;

/// Five symbols fit in a key, and every letter of Unicode in a symbol.
const SYMBOL_BITS: usize = 19;

/// Stands for the last [`CLOSE`] of a word, after which no back-off is earned.
const END: u128 = (1 << SYMBOL_BITS) - 1;

#[derive(Debug)]
pub(super) struct Scorer {
    /// From an n-gram's symbols, the last one lowest, to its row.
    numbers: Memo,
    /// The row of [`EMPTY`] is for an unknown symbol, and that of [`OPENING`] for the start of a word.
    rows: Table,
    order: usize,
}

impl Scorer {
    pub(super) fn new(grams: &[Gram], weights: &Table) -> Self {
        let classes = weights.columns() / 2;
        let (mut backoffs, mut symbols) = (Table::filled(grams.len(), classes, 0.0), vec![0; grams.len()]);
        for (at, gram) in grams.iter().enumerate().skip(1) {
            symbols[at] = append(symbols[gram.history as usize], code(gram.last));
            for class in 0..classes {
                backoffs[at][class] = weights[at][classes + class] + backoffs[gram.shorter as usize][class];
            }
        }
        let mut rows = Table::filled(grams.len(), classes, 0.0);
        rows[EMPTY as usize].copy_from_slice(&weights[EMPTY as usize][classes..]);
        rows[OPENING as usize].copy_from_slice(&backoffs[OPENING as usize]);
        let known = || grams.iter().enumerate().skip(OPENING as usize + 1);
        let mut numbers =
            Memo::with_room(grams.len() + known().filter(|(_, gram)| gram.last == CLOSE).count());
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
        let order = grams.iter().map(|gram| usize::from(gram.length)).max().unwrap_or(1).min(ORDER);
        Self { numbers, rows, order }
    }

    /// Scores at most `WORDS` keys.
    pub(super) fn score<const WORDS: usize>(
        &self,
        keys: &[impl AsRef<str>],
        mut scored: impl FnMut(usize, &mut [f32]),
    ) {
        // For each symbol: what ends there, and its row. `sought` lists those whose row is not yet found.
        let (mut endings, mut found) = ([[Key::FREE; LONGEST + 1]; WORDS], [[EMPTY; LONGEST + 1]; WORDS]);
        let (endings, found) = (endings.as_flattened_mut(), found.as_flattened_mut());
        let (mut sought, mut ends, mut count) = ([[0_u16; LONGEST + 1]; WORDS], [0; WORDS], 0);
        let sought = sought.as_flattened_mut();
        for (key, end) in keys.iter().zip(&mut ends) {
            let mut last = code(OPEN);
            for symbol in key.as_ref().chars().take(LONGEST).map(code).chain([END]) {
                last = append(last, symbol);
                (endings[count], sought[count]) = (Key::new(last), count as u16);
                count += 1;
            }
            *end = count;
        }
        let (cells, classes) = (self.rows.cells(), self.rows.columns());
        for length in (1..=self.order).rev() {
            let mask = Key::new((1 << (SYMBOL_BITS * length)) - 1);
            sought[..count].iter().for_each(|&at| self.numbers.expect(endings[usize::from(at)] & mask));
            for next in 0..std::mem::take(&mut count) {
                let at = usize::from(sought[next]);
                let row = self.numbers.get(endings[at] & mask);
                (found[at], sought[count]) = (row.unwrap_or(EMPTY), sought[next]);
                prefetch(cells, found[at] as usize * classes);
                count += usize::from(row.is_none());
            }
        }
        let mut start = 0;
        for (word, &end) in ends[..keys.len()].iter().enumerate() {
            let (rows, mut scores) = (&found[std::mem::replace(&mut start, end)..end], [0.0; MOST_CLASSES]);
            for (class, score) in scores[..classes].iter_mut().enumerate() {
                let weight = |row: u32| cells[row as usize * classes + class];
                *score = rows.iter().fold(weight(OPENING), |sum, &row| sum + weight(row));
            }
            scored(word, &mut scores[..classes]);
        }
    }
}

fn code(symbol: char) -> u128 {
    u32::from(symbol).min(END as u32 - 1).into()
}

fn append(symbols: u128, symbol: u128) -> u128 {
    symbols << SYMBOL_BITS | symbol
}
