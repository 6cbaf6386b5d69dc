//! Carries the values of a language tier over to the tokens of an utterance.

use std::ops::Range;

use super::xml::{File, Tier};
use crate::code::is_code_or_und;

/// How many bytes of an utterance a word or chunk may skip. It bounds the search for one that is not there.
const SKIPPED_BYTES: usize = 256;

/// The label that a value of a language tier stands for.
fn label(value: &str) -> Option<String> {
    let value = value.trim().to_ascii_lowercase();
    let all_codes = |joint| value.split(joint).all(is_code_or_und);
    match value.as_str() {
        "name" | "mixed" | "ambiguous" | "foreign" | "other" => Some(value),
        _ if is_code_or_und(&value) => Some(value),
        _ if all_codes('+') => Some("mixed".into()),
        _ => all_codes('&').then(|| "ambiguous".into()),
    }
}

/// Whether a tier gives languages: its name or type says so, and most of its values are labels.
pub(super) fn is_language_tier(file: &File, tier: &Tier) -> bool {
    let values = &file.annotations[tier.annotations.clone()];
    [&tier.name, &tier.kind].iter().any(|name| name.to_ascii_lowercase().contains("lang"))
        && 2 * values.iter().filter(|annotation| label(&annotation.value).is_some()).count() > values.len()
}

/// The label of each of an utterance's tokens, from its `parts` in order: words or chunks, each with its value
/// in the language tier.
pub(super) fn labels(
    utterance: &str,
    tokens: &[Range<usize>],
    parts: &[(&str, &str)],
) -> Vec<Option<String>> {
    let (utterance, mut labels, mut done) = (utterance.to_ascii_lowercase(), vec![None; tokens.len()], 0);
    for &(part, value) in parts {
        let (part, label) = (part.trim().to_ascii_lowercase(), label(value));
        let mut find = |text: &str| {
            let reach = utterance.floor_char_boundary(done + text.len() + SKIPPED_BYTES);
            let Some(start) = utterance[done..reach].find(text).map(|at| done + at) else { return false };
            done = start + text.len();
            let first = tokens.partition_point(|token| token.start < start);
            let count = tokens[first..].iter().take_while(|token| token.end <= done).count();
            labels[first..first + count].fill(label.clone());
            true
        };
        // A chunk is often typed again with other punctuation.
        if !find(&part) {
            let words = langseam_core::tokenize(&part).into_iter().map(|token| &part[token]);
            words.filter(|word| word.contains(char::is_alphanumeric)).for_each(|word| _ = find(word));
        }
    }
    labels
}
