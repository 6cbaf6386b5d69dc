//! Measures of labels against gold. Every figure is a percentage unless it says otherwise.

mod agreement;
mod evaluation;
mod marked;
mod matching;
mod outcomes;
mod table;

use std::cmp::Reverse;
use std::collections::HashMap;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
use langseam_formats::Given;

pub use agreement::{Agreement, LanguageScore, Matching};
pub use evaluation::{Calibration, Detection, Evaluation, Switching};
pub(crate) use matching::best_matching;
pub use outcomes::Outcomes;

/// A gold language with no more than one in so many words is a stray, which no learner is asked to find.
const STRAY_ONE_IN: usize = 100;

/// The places of the tokens that are scored, given each token's form and gold label.
///
/// A token is scored when its label is a language with over 1% of the words, it has a letter, and it is no
/// mention, hashtag or link. Names, mixed and ambiguous words are thereby left out.
pub fn scored_words<'a>(tokens: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<usize> {
    let word = |(at, (form, label))| {
        Some((at, Given { form, label, split: None }.language().filter(|_| is_word(form))?))
    };
    let words: Vec<(usize, &str)> = tokens.into_iter().enumerate().filter_map(word).collect();
    let (languages, numbers) = by_frequency(words.iter().map(|&(_, language)| language));
    let common = |number: usize| languages[number].1 * STRAY_ONE_IN > words.len();
    words.iter().zip(numbers).filter(|&(_, number)| common(number)).map(|(&(at, _), _)| at).collect()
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
    let mut seen: HashMap<&str, (usize, usize)> = HashMap::new();
    for (at, label) in labels.clone().enumerate() {
        seen.entry(label).or_insert((0, at)).0 += 1;
    }
    let mut ranked: Vec<_> = seen.into_iter().collect();
    ranked.sort_by_key(|&(_, (count, first))| (Reverse(count), first));
    let places: HashMap<_, _> =
        ranked.iter().enumerate().map(|(place, &(label, _))| (label, place)).collect();
    (
        ranked.iter().map(|&(label, (count, _))| (label, count)).collect(),
        labels.map(|label| places[label]).collect(),
    )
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
