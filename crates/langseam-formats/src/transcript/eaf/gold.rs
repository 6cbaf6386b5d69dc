//! Carries the values of a language tier over to the tokens of an utterance.

use std::ops::Range;

use langseam_core::code::is_code_or_und;

use super::speech::Speech;
use super::tiers::LANGUAGES_TYPE;
use super::xml::{File, Tier};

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
fn is_language_tier(file: &File, tier: &Tier) -> bool {
    [&tier.name, &tier.kind].iter().any(|name| name.to_ascii_lowercase().contains("lang"))
        && 2 * tier.annotations.clone().filter(|&at| label(file.value(at)).is_some()).count()
            > tier.annotations.len()
}

/// A word, chunk or whole utterance that a language tier labels. Each field is an annotation.
pub(super) struct Part {
    pub utterance: usize,
    pub text: usize,
    pub label: usize,
}

/// The parts of all utterances, sorted by utterance and within one in the order of reading.
pub(super) fn parts(speech: &Speech) -> Vec<Part> {
    let Speech { file, links, ancestors, .. } = speech;
    let gives_languages: Vec<_> = file.tiers.iter().map(|tier| is_language_tier(file, tier)).collect();
    let mut parts = Vec::new();
    for &tier in &speech.chosen {
        // The deepest language tier labels the smallest units. Someone's own goes before ours.
        let rank = |&at: &usize| (ancestors[at].len(), file.tiers[at].kind != LANGUAGES_TYPE);
        let Some(languages) = speech.below(tier).filter(|&at| gives_languages[at]).max_by_key(rank) else {
            continue;
        };
        // A part that has times of its own refers to no utterance, and belongs to the one that it lies in.
        let mut by_time: Vec<_> =
            file.tiers[tier].annotations.clone().filter_map(|at| Some((links.times(at)?, at))).collect();
        by_time.sort_unstable();
        let at_time = |part: usize| {
            let [start, end] = links.times(part)?;
            let (times, at) = by_time[..by_time.partition_point(|(times, _)| times[0] <= start)].last()?;
            (end <= times[1]).then_some(*at)
        };
        parts.extend(file.tiers[languages].annotations.clone().filter_map(|label| {
            let text = links.parent(label)?;
            let above = links.upwards(text).find(|&at| file.annotations[at].tier() == tier);
            Some(Part { utterance: above.or_else(|| at_time(text))?, text, label })
        }));
    }
    links.sort(&mut parts, |part| part.text, |text| links.times(text));
    parts.sort_by_key(|part| part.utterance);
    parts.dedup_by_key(|part| (part.utterance, part.text));
    parts
}

/// The label of each of an utterance's tokens, from its `parts` in order: words or chunks, each with its value
/// in the language tier.
pub(super) fn labels<'a>(
    utterance: &str,
    tokens: &[Range<usize>],
    parts: impl Iterator<Item = (&'a str, &'a str)>,
) -> Vec<Option<String>> {
    let (utterance, mut labels, mut done) = (utterance.to_ascii_lowercase(), vec![None; tokens.len()], 0);
    for (part, value) in parts {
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
