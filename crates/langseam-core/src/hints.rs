//! What the user already knows about the languages.

use std::collections::BTreeMap;

use crate::text::{self, Role};
use crate::tuning::corpus::MIN_LABEL_SHARE;

/// Words whose language is known. They guide learning and name the classes.
///
/// A model holds the words of its hints as it holds those of its corpus.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// In order of first mention.
    pub(crate) languages: Vec<LanguageHints>,
}

/// The hints for one language, as keys with their counts.
#[derive(Clone, Debug, Default)]
pub(crate) struct LanguageHints {
    pub(crate) code: String,
    /// From word lists and samples: how the language is elsewhere.
    pub(crate) listed: BTreeMap<String, f32>,
    /// From labelled tokens.
    pub(crate) labelled: BTreeMap<String, f32>,
}

impl Hints {
    /// Adds an entry of a word list for the language `code`, with its count if the list has one.
    pub fn add_word(&mut self, code: &str, word: &str, count: Option<f64>) {
        let count =
            count.filter(|count| count.is_finite()).map_or(1.0, |count| count.clamp(1e-12, 1e15) as f32);
        add_text(&mut self.told(code).listed, word, count);
    }

    /// Adds running text that is all in the language `code`.
    pub fn add_sample(&mut self, code: &str, text: &str) {
        add_text(&mut self.told(code).listed, text, 1.0);
    }

    /// Adds one token that somebody labelled with the language `code`.
    pub fn add_label(&mut self, code: &str, form: &str) {
        if text::role(form) == Role::Word {
            add(&mut self.told(code).labelled, form, 1.0, &mut String::new());
        }
    }

    /// The languages that have a list, a sample or more than a few stray labels.
    pub(crate) fn main_languages(&self) -> impl Iterator<Item = &LanguageHints> {
        let labels = |told: &LanguageHints| told.labelled.values().sum::<f32>();
        let least = MIN_LABEL_SHARE * self.languages.iter().map(labels).sum::<f32>();
        self.languages.iter().filter(move |told| !told.listed.is_empty() || labels(told) > least)
    }

    fn told(&mut self, code: &str) -> &mut LanguageHints {
        let found = self.languages.iter().position(|told| told.code.eq_ignore_ascii_case(code));
        let at = found.unwrap_or_else(|| {
            self.languages.push(LanguageHints { code: code.to_owned(), ..LanguageHints::default() });
            self.languages.len() - 1
        });
        &mut self.languages[at]
    }
}

fn add_text(counts: &mut BTreeMap<String, f32>, text: &str, count: f32) {
    let mut key = String::new();
    for chunk in text.split(|c| c <= ' ') {
        text::split(chunk, |range, role| {
            if role == Role::Word {
                add(counts, &chunk[range], count, &mut key);
            }
        });
    }
}

fn add(counts: &mut BTreeMap<String, f32>, word: &str, count: f32, key: &mut String) {
    text::key(word, key);
    match counts.get_mut(key.as_str()) {
        Some(total) => *total += count,
        None => _ = counts.insert(key.clone(), count),
    }
}
