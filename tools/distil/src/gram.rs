//! Short strings of symbols, packed into an integer.

use rustc_hash::FxHashMap;

/// The longest n-gram, in lingua's tables and in ours.
pub const ORDER: usize = 5;
/// The symbol before a word's first letter and after its last.
pub const EDGE: char = ' ';
const BITS: usize = 21;

/// Up to six symbols, the last in the lowest bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Gram(u128);

/// A number for each n-gram. The hasher has no random seed, so sums repeat from run to run.
pub type Counts = FxHashMap<Gram, f64>;

impl Gram {
    pub fn order(self) -> usize {
        (128 - self.0.leading_zeros() as usize).div_ceil(BITS)
    }

    /// This n-gram with `symbol` after it, less its first symbol if it would grow too long.
    pub fn then(self, symbol: char) -> Gram {
        Gram(self.0 << BITS | symbol as u128).last(ORDER)
    }

    pub fn last(self, symbols: usize) -> Gram {
        Gram(self.0 & ((1 << (BITS * symbols)) - 1))
    }

    /// Without its last symbol.
    pub fn history(self) -> Gram {
        Gram(self.0 >> BITS)
    }

    /// Without its first symbol.
    pub fn suffix(self) -> Gram {
        self.last(self.order().saturating_sub(1))
    }

    pub fn symbols(self) -> impl DoubleEndedIterator<Item = char> {
        (0..self.order())
            .rev()
            .filter_map(move |at| char::from_u32(Gram(self.0 >> (BITS * at)).last(1).0 as u32))
    }

    pub fn ends_word(self) -> bool {
        self.last(1).0 == EDGE as u128
    }
}

impl FromIterator<char> for Gram {
    fn from_iter<I: IntoIterator<Item = char>>(symbols: I) -> Gram {
        symbols.into_iter().fold(Gram::default(), Gram::then)
    }
}

pub fn add(counts: &mut Counts, gram: Gram, count: f64) {
    *counts.entry(gram).or_default() += count;
}
