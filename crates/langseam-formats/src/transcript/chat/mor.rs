//! Parts of speech from a `%mor` tier.

use super::utterance::Item;

/// The tags of punctuation, which corpora differ in analysing.
const PUNCTUATION: [&str; 8] = ["cm", "beg", "end", "bq", "eq", "bq2", "eq2", "punct"];

/// The tag of each item, if it has one. A tier that does not match its utterance word for word gives none.
pub(super) fn tags<'a>(tier: &'a str, items: &[Item<'_>]) -> Vec<Option<&'a str>> {
    // A word reads `prefix#tag|stem-suffix~clitic`.
    let tag = |word: &'a str| word.split_once('|')?.0.rsplit('#').next();
    let is_word =
        |tag: &&str| !tag.starts_with('0') && !PUNCTUATION.iter().any(|p| tag.eq_ignore_ascii_case(p));
    let tags: Vec<_> = tier.split_whitespace().filter_map(tag).filter(is_word).collect();
    let (matches, mut next) = (tags.len() == items.iter().map(|item| item.analysed).sum::<usize>(), 0);
    let first_tag = |item: &Item<'_>| {
        next += item.analysed;
        (matches && item.analysed > 0).then(|| tags[next - item.analysed])
    };
    items.iter().map(first_tag).collect()
}

pub(super) fn is_name(tag: &str) -> bool {
    tag == "n:prop" || tag.eq_ignore_ascii_case("propn")
}
