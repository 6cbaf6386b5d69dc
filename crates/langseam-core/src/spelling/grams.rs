//! Numbers the character n-grams of a vocabulary.

use hashbrown::HashMap;

/// The longest n-gram.
pub(crate) const ORDER: usize = 5;

/// Letters after this many say no more about a word's language, and would let one long word outvote many.
pub(super) const LONGEST: usize = 30;

/// The symbols that stand before and after a word. No key holds a line feed, and only a ready-made token a space.
pub(super) const OPEN: char = '\n';
pub(super) const CLOSE: char = ' ';

/// The empty n-gram, and the one that is only [`OPEN`].
pub(crate) const EMPTY: u32 = 0;
pub(crate) const OPENING: u32 = 1;

/// The symbols of a word that are predicted: its letters, then its end.
pub(crate) fn symbols(key: &str) -> impl Iterator<Item = char> {
    key.chars().take(LONGEST).chain([CLOSE])
}

/// An n-gram. Both of the n-grams that it names have lower numbers than its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gram {
    /// It without its last symbol.
    pub(crate) history: u32,
    /// It without its first symbol.
    pub(crate) shorter: u32,
    pub(crate) last: char,
    pub(crate) length: u8,
}

#[inline]
fn edge(history: u32, last: char) -> u64 {
    u64::from(history) << 32 | u64::from(last)
}

/// The n-grams met so far, numbered in that order.
#[derive(Clone, Debug)]
pub(crate) struct Grams {
    pub(crate) all: Vec<Gram>,
    numbers: HashMap<u64, u32>,
    order: usize,
}

impl Grams {
    /// An index of n-grams of at most `order` symbols.
    pub(crate) fn new(order: usize) -> Self {
        let gram = |length| Gram { history: EMPTY, shorter: EMPTY, last: OPEN, length };
        Self { all: vec![gram(0), gram(1)], numbers: HashMap::new(), order }
    }

    /// Adds a word, reporting for each of its [`symbols`] the n-grams that end there, shortest first. Near
    /// the word's start there are fewer than the order: the longest then begins with the opening.
    pub(crate) fn add(&mut self, key: &str, mut found: impl FnMut(&[u32])) {
        let (mut before, mut here) = ([EMPTY; ORDER + 1], [EMPTY; ORDER + 1]);
        before[1] = OPENING;
        for (at, last) in symbols(key).enumerate() {
            let longest = self.order.min(at + 2);
            // Once an n-gram is known, so are all that it ends with, without looking them up.
            let mut known = 0;
            for length in (1..=longest).rev() {
                if let Some(&number) = self.numbers.get(&edge(before[length - 1], last)) {
                    (known, here[length]) = (length, number);
                    break;
                }
            }
            for length in (1..known).rev() {
                here[length] = self.all[here[length + 1] as usize].shorter;
            }
            for length in known + 1..=longest {
                let history = before[length - 1];
                here[length] = self.all.len() as u32;
                self.numbers.insert(edge(history, last), here[length]);
                self.all.push(Gram { history, shorter: here[length - 1], last, length: length as u8 });
            }
            found(&here[1..=longest]);
            before = here;
        }
    }
}
