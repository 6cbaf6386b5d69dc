//! The two languages of a mixed word.

use langseam::{Language, Token};

/// How many tokens to each side of a mixed word are searched for the language of its affix.
const NEIGHBOURS: usize = 16;

/// The classes of the stem and the affix of the token at `at`, if it has a split. The affix is taken to be of
/// the nearest other language, else of the commonest other of the model's `classes`.
pub(super) fn mixture(tokens: &[Token<'_>], at: usize, classes: usize) -> Option<[usize; 2]> {
    let class = |at: usize| tokens.get(at)?.language.and_then(Language::index);
    let stem = tokens[at].split.and(class(at))?;
    let near = (1..=NEIGHBOURS).flat_map(|step| [at.wrapping_sub(step), at + step]).filter_map(class);
    near.chain(0..classes).find(|&other| other != stem).map(|affix| [stem, affix])
}
