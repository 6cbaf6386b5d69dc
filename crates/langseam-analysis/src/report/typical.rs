//! The words by which a reader knows each language.

use std::cmp::Reverse;
use std::collections::HashMap;

use langseam::{Kind, Summary};

use super::Names;
use super::excerpt::Excerpt;

const TYPICAL_WORDS: usize = 12;
/// A typical word has at least this share of its occurrences in its language.
const LOYALTY: f64 = 0.9;

/// For each language, its commonest words that other languages hardly have. Masked ones never count.
pub(super) fn typical_words(excerpt: &Excerpt, names: &Names) -> Vec<Vec<String>> {
    let mut counts = HashMap::<String, Vec<u32>>::new();
    let tokens = excerpt.lines().flat_map(|line| line.forms());
    for (form, token) in
        tokens.filter(|(_, token)| token.kind == Kind::Word && token.numbered && !token.masked)
    {
        if let Some(language) = token.language {
            let languages =
                counts.entry(form.to_lowercase()).or_insert_with(|| vec![0; names.languages.len()]);
            languages[names.place(language)] += 1;
        }
    }
    let typical = |language: usize| {
        let loyal = |all: &[u32]| f64::from(all[language]) >= LOYALTY * f64::from(all.iter().sum::<u32>());
        let words = counts.iter().filter(|(_, all)| loyal(all));
        let mut words: Vec<_> = words.map(|(word, all)| (Reverse(all[language]), word)).collect();
        words.sort_unstable();
        words.into_iter().take(TYPICAL_WORDS).map(|(_, word)| word.clone()).collect()
    };
    (0..names.languages.len()).map(typical).collect()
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
