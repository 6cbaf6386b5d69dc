//! Which tokens are scored, and how their labels are ranked.

use std::cmp::Reverse;

use hashbrown::HashMap;
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
use langseam_formats::Given;

/// A gold language with no more than one in so many words is a stray, which no learner is asked to find.
const STRAY_ONE_IN: usize = 100;

/// The places of the tokens that are scored, given each token's form and gold label.
///
/// A token is scored when its label is a language with over 1% of the words, it has a letter, and it is no
/// mention, hashtag or link. Names, mixed and ambiguous words are thereby left out.
pub(crate) fn scored_words<'a>(tokens: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<usize> {
    let word = |(at, (form, label))| (is_language(label) && is_word(form)).then_some((at, label));
    let words: Vec<(usize, &str)> = tokens.into_iter().enumerate().filter_map(word).collect();
    let (languages, numbers) = by_frequency(words.iter().map(|&(_, language)| language));
    let common = |number: usize| !is_stray(languages[number].1, words.len());
    words.iter().zip(numbers).filter(|&(_, number)| common(number)).map(|(&(at, _), _)| at).collect()
}

pub(super) fn is_language(label: &str) -> bool {
    Given { form: "", label, split: None }.language().is_some()
}

/// Whether a language with `count` of so many `words` is too rare to be scored.
pub(super) fn is_stray(count: usize, words: usize) -> bool {
    count * STRAY_ONE_IN <= words
}

pub(crate) fn is_word(form: &str) -> bool {
    let categories = CodePointMapData::<GeneralCategory>::new();
    form.chars().any(|c| GeneralCategoryGroup::Letter.contains(categories.get(c)))
        && !form.starts_with(['@', '#'])
        && !form.starts_with("http")
}

/// The distinct labels with their counts, the commonest and then the earliest first; and each label's place there.
pub(crate) fn by_frequency<'a>(
    labels: impl Iterator<Item = &'a str> + Clone,
) -> (Vec<(&'a str, usize)>, Vec<usize>) {
    let ranked = ranked(labels.clone().map(|label| (label, 1)));
    let places = places(&ranked);
    (ranked, labels.map(|label| places[label]).collect())
}

/// The distinct labels with the sums of their counts, in that order.
pub(super) fn ranked<'a>(labels: impl Iterator<Item = (&'a str, usize)>) -> Vec<(&'a str, usize)> {
    let mut seen = HashMap::new();
    for (at, (label, count)) in labels.enumerate() {
        seen.entry(label).or_insert((0, at)).0 += count;
    }
    let mut ranked: Vec<_> = seen.into_iter().collect();
    ranked.sort_by_key(|&(_, (count, first))| (Reverse(count), first));
    ranked.into_iter().map(|(label, (count, _))| (label, count)).collect()
}

pub(super) fn places<'a>(ranked: &[(&'a str, usize)]) -> HashMap<&'a str, usize> {
    ranked.iter().map(|&(label, _)| label).zip(0..).collect()
}

/// `part` as a percentage of `whole`; 0 of nothing.
pub(crate) fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_of_common_languages_are_scored() {
        let mut tokens =
            vec![("Sofia", "name"), ("@ana", "de"), ("https://a.b", "de"), ("12", "de"), ("Ⓜ", "de")];
        tokens.extend([("oui", "fr"), ("da", "bg"), ("ne", "bg")]);
        tokens.extend([("und", "de"); 97]);
        assert_eq!(scored_words(tokens), (6..105).collect::<Vec<_>>());
    }
}
