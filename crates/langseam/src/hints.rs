//! What the user already knows about the languages.

/// Words whose language is known. They guide learning and name the classes.
#[derive(Clone, Debug, Default)]
pub struct Hints {}

impl Hints {
    /// Adds an entry of a word list for the language `code`, with its count if the list has one.
    pub fn add_word(&mut self, _code: &str, _word: &str, _count: Option<f64>) {}

    /// Adds running text that is all in the language `code`.
    pub fn add_sample(&mut self, _code: &str, _text: &str) {}

    /// Adds one token that somebody labelled with the language `code`.
    pub fn add_label(&mut self, _code: &str, _form: &str) {}
}
