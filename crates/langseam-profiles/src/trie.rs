//! The character model: a trie of n-grams, read in place. It is the whole of a profile of format 1.

use std::hint::select_unpredictable;

use wide::u8x32;

const VERSION: u8 = 1;
const HEADER: usize = 10;
/// What a letter or the end of a run costs before its weights, in steps.
const SYMBOL_STEPS: i32 = -80;
/// The first letter of every alphabet: it stands before and after each run of letters.
const EDGE: usize = 0;
/// In a history, a letter that no longer n-gram holds.
const NO_LABEL: u8 = u8::MAX;
/// The history at the start of a run: the edge, and nothing before it.
const START: [u8; 4] = [EDGE as u8, NO_LABEL, NO_LABEL, NO_LABEL];

/// A trie of n-grams, read from the last letter backwards. Nodes are numbered letters first.
#[derive(Clone, Copy)]
pub(crate) struct Trie<'a> {
    pub scripts: &'a [[u8; 4]],
    joints: &'a [[u8; 4]],
    letters: &'a [[u8; 4]],
    /// Where each parent's children start among the nodes that are not letters, and where the last one's end.
    starts: &'a [[u8; 2]],
    /// Each child's first letter. The weights follow, so that many bytes can be compared at once.
    labels: &'a [u8],
    joint_weights: &'a [u8],
    weights: &'a [u8],
}

impl<'a> Trie<'a> {
    /// Finds the sections, in constant time. Scoring cannot panic whatever they hold.
    #[inline]
    pub fn open(bytes: &'a [u8]) -> Option<Self> {
        let (header, mut rest) = bytes.split_first_chunk::<HEADER>()?;
        let [joints, letters, parents, children] =
            [2, 4, 6, 8].map(|at| usize::from(u16::from_le_bytes([header[at], header[at + 1]])));
        let trie = Trie {
            scripts: rest.split_off(..4 * usize::from(header[1]))?.as_chunks().0,
            joints: rest.split_off(..4 * joints)?.as_chunks().0,
            letters: rest.split_off(..4 * letters)?.as_chunks().0,
            starts: rest.split_off(..2 * (parents + 1))?.as_chunks().0,
            labels: rest,
            joint_weights: rest.get(children..children + joints)?,
            weights: rest.get(children + joints..)?,
        };
        (header[0] == VERSION && trie.weights.len() == letters + children).then_some(trie)
    }

    /// Whether the sections are in order and point only at what exists.
    pub fn validate(&self) -> bool {
        let rising =
            |symbols: &[[u8; 4]]| symbols.iter().map(|&s| u32::from_le_bytes(s)).is_sorted_by(|a, b| a < b);
        let children = self.weights.len() - self.letters.len();
        self.letters.first() == Some(&u32::from(' ').to_le_bytes())
            && rising(self.letters)
            && rising(self.joints)
            && self.starts.iter().map(offset).is_sorted()
            && self.starts.last().map(offset) == Some(children)
            && self.labels[..children].iter().all(|&l| l != NO_LABEL && usize::from(l) < self.letters.len())
    }

    /// A key's log-probability in steps, given that of each character that the alphabet lacks. Most
    /// letters are found at once, at their code point less `anchor`.
    #[inline]
    pub fn score(&self, key: &str, anchor: u32, unknown: impl Fn(char) -> i32) -> i64 {
        let mut history = START;
        let mut steps = 0_i64;
        // `None` ends the last run.
        for symbol in key.chars().map(Some).chain([None]) {
            let letter =
                symbol.and_then(|symbol| find(self.letters, symbol, anchor)).filter(|&at| at != EDGE);
            let (letter, next) = match (letter, symbol) {
                (Some(letter), _) => {
                    (letter, [u8::try_from(letter).unwrap_or(NO_LABEL), history[0], history[1], history[2]])
                }
                (None, None) => (EDGE, START),
                (None, Some(symbol)) => {
                    let Some(joint) = find(self.joints, symbol, 0) else {
                        (steps, history) = (steps + i64::from(unknown(symbol)), [NO_LABEL; 4]);
                        continue;
                    };
                    steps += i64::from(weight(self.joint_weights, joint));
                    (EDGE, START)
                }
            };
            steps += i64::from(self.steps(letter, std::mem::replace(&mut history, next)));
        }
        steps
    }

    /// The weights of every n-gram that ends in `letter`. The history has its latest letter first.
    #[inline(always)]
    fn steps(&self, letter: usize, history: [u8; 4]) -> i32 {
        let mut node = letter;
        let mut steps = SYMBOL_STEPS + weight(self.weights, node);
        // How far the trie goes cannot be foreseen, so the walk goes on past its end and takes no branch.
        for label in history {
            let (child, exists) = self.child(node, label);
            node = select_unpredictable(exists, self.letters.len() + child, usize::MAX);
            steps += weight(self.weights, select_unpredictable(exists, node, 0)) * i32::from(exists);
        }
        steps
    }

    /// The place of a node's child with this label, and whether there is one.
    #[inline(always)]
    fn child(&self, parent: usize, label: u8) -> (usize, bool) {
        let last = self.starts.len() - 1;
        let (first, end) =
            (offset(&self.starts[parent.min(last)]), offset(&self.starts[last.min(parent.min(last) + 1)]));
        if let Some(&labels) = self.labels.get(first..).and_then(<[u8]>::first_chunk) {
            let matches = u8x32::from_array(labels).simd_eq(u8x32::splat(label)).to_bitmask();
            let child = first + matches.trailing_zeros() as usize;
            if child.min(end) < first + labels.len() {
                return (child, child < end);
            }
        }
        let found = memchr::memchr(label, self.labels.get(first..end).unwrap_or_default());
        (first + found.unwrap_or(0), found.is_some())
    }
}

fn offset(bytes: &[u8; 2]) -> usize {
    usize::from(u16::from_le_bytes(*bytes))
}

#[inline]
fn find(symbols: &[[u8; 4]], symbol: char, anchor: u32) -> Option<usize> {
    let guess = u32::from(symbol).wrapping_sub(anchor) as usize;
    if symbols.get(guess) == Some(&u32::from(symbol).to_le_bytes()) {
        return Some(guess);
    }
    symbols.binary_search_by_key(&u32::from(symbol), |&bytes| u32::from_le_bytes(bytes)).ok()
}

#[inline]
fn weight(weights: &[u8], at: usize) -> i32 {
    weights.get(at).map_or(0, |byte| i32::from(byte.cast_signed()))
}
