//! The words by which a reader knows each language.

use std::cmp::Reverse;
use std::collections::HashMap;

use langseam_core::{Class, Kind, Summary};

use super::excerpt::Excerpt;
use super::names::Names;
use crate::sorted::entry;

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
    let mut by_language = vec![Vec::new(); names.languages.len()];
    for (word, languages) in &counts {
        let all: u32 = languages.iter().map(|(_, count)| count).sum();
        languages
            .iter()
            .for_each(|&(language, count)| by_language[language].push((Reverse(all), word, count)));
    }
    let typical = |mut words: Vec<(Reverse<u32>, &String, u32)>| {
        words.sort_unstable();
        Class::typical_words(words.into_iter().map(|(all, word, count)| (word, count as f32, all.0 as f32)))
    };
    by_language.into_iter().map(typical).collect()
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
