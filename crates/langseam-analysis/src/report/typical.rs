//! The words by which a reader knows each language.

use std::cmp::Reverse;
use std::collections::HashMap;

use langseam_core::{Kind, Summary};

use super::Names;
use super::excerpt::Excerpt;
use crate::sorted::entry;

const TYPICAL_WORDS: usize = 12;
/// A typical word has at least this share of its occurrences in its language.
const LOYALTY: f64 = 0.9;

/// For each language, its commonest words that other languages hardly have. Masked ones never count.
pub(super) fn typical_words(excerpt: &Excerpt, names: &Names) -> Vec<Vec<String>> {
    let mut counts = HashMap::<String, Vec<(usize, u32)>>::new();
    let tokens = excerpt.lines().flat_map(|line| line.forms());
    for (form, token) in
        tokens.filter(|(_, token)| token.kind == Kind::Word && token.numbered && !token.masked)
    {
        if let Some(language) = token.language {
            *entry(counts.entry(form.to_lowercase()).or_default(), names.place(language)) += 1;
        }
    }
    let mut loyal = vec![Vec::new(); names.languages.len()];
    for (word, languages) in &counts {
        let all: u32 = languages.iter().map(|(_, count)| count).sum();
        for &(language, count) in
            languages.iter().filter(|(_, count)| f64::from(*count) >= LOYALTY * f64::from(all))
        {
            loyal[language].push((Reverse(count), word));
        }
    }
    let typical = |mut words: Vec<(_, &String)>| {
        words.sort_unstable();
        words.into_iter().take(TYPICAL_WORDS).map(|(_, word)| word.clone()).collect()
    };
    loyal.into_iter().map(typical).collect()
}

/// `summary` with the `typical` words for its own, which may stem from masked text or from another corpus.
pub(super) fn with_typical(summary: &Summary, typical: &[Vec<String>], names: &Names) -> Summary {
    let mut summary = summary.clone();
    for class in &mut summary.classes {
        let place = names.languages.iter().position(|code| *code == class.code);
        class.typical = place.map(|place| typical[place].clone()).unwrap_or_default();
    }
    summary
}
