//! A labelled corpus as the slides see it: words in small letters, and nothing else.

use std::collections::HashMap;
use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
use langseam_core::Passage;
use langseam_core::code::short_code;
use langseam_formats::Document;

use crate::score::is_word;

/// A sentence is dealt out in parts of at most this many words, so that text without breaks can be split too.
/// Longer parts keep more context, and make a small set less like the whole.
const LONGEST_PART: usize = 50;

/// The labelled words that a [`Comparison`](crate::Comparison) runs on.
#[derive(Debug, Default)]
pub struct Gold {
    pub(super) documents: Vec<GoldDocument>,
    /// For each word of all the documents, its label in small letters.
    pub(super) labels: Vec<String>,
    /// The sentences, as ranges of those words.
    pub(super) sentences: Vec<Range<usize>>,
    /// The first spelling of each label by its short code, so that `spa` and `es` are one.
    spellings: HashMap<String, String>,
}

/// The words of one document, with a line feed between its sentences.
#[derive(Debug, Default)]
pub(super) struct GoldDocument {
    text: String,
    tokens: Vec<Range<usize>>,
}

impl GoldDocument {
    pub fn push(&mut self, form: &str, starts_sentence: bool) {
        self.text.push(if starts_sentence { '\n' } else { ' ' });
        self.tokens.push(self.text.len()..self.text.len() + form.len());
        self.text.push_str(form);
    }

    pub fn passage(&self) -> Passage<'_> {
        Passage::tokens(&self.text, &self.tokens)
    }

    /// Each word, and whether it starts a sentence.
    pub fn forms(&self) -> impl Iterator<Item = (&str, bool)> {
        self.tokens.iter().map(|token| (&self.text[token.clone()], self.text[..token.start].ends_with('\n')))
    }
}

impl Gold {
    /// Adds a document or piece with labelled tokens. Tokens that are no words are dropped, and so is whatever
    /// in a word is no letter or accent.
    pub fn add(&mut self, document: &Document<'_>) {
        let categories = CodePointMapData::<GeneralCategory>::new();
        let kept = GeneralCategoryGroup::Letter.union(GeneralCategoryGroup::Mark);
        let (mut words, mut end) = (GoldDocument::default(), None);
        let tokens = document.given().zip(document.tokens.unwrap_or_default());
        for (given, token) in tokens.filter(|(given, _)| is_word(given.form)) {
            let starts =
                end.replace(token.end).is_none_or(|end| document.text[end..token.start].contains('\n'));
            let letters: String = given.form.chars().filter(|&c| kept.contains(categories.get(c))).collect();
            words.push(&letters.to_lowercase(), starts);
            let at = self.labels.len();
            let label =
                self.spellings.entry(short_code(given.label)).or_insert_with(|| given.label.to_lowercase());
            self.labels.push(label.clone());
            match self.sentences.last_mut().filter(|last| !starts && last.len() < LONGEST_PART) {
                Some(sentence) => sentence.end += 1,
                None => self.sentences.push(at..at + 1),
            }
        }
        self.documents.extend(end.map(|_| words));
    }

    /// How many words it has, scored or not.
    pub fn words(&self) -> usize {
        self.labels.len()
    }

    pub(super) fn forms(&self) -> impl Iterator<Item = &str> {
        self.documents.iter().flat_map(GoldDocument::forms).map(|(form, _)| form)
    }
}
