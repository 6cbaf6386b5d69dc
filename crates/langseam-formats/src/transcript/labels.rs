//! The languages of a transcript's tokens, in four bytes a token.

use std::borrow::Cow;
use std::collections::BTreeMap;

use langseam_core::{Language, Token};

const NO_LANGUAGE: u16 = u16::MAX;
/// Stands for `und`, which has no number and sorts after the model's languages.
const UNDETERMINED: u16 = u16::MAX - 1;

#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    /// The code of each language that occurs, by its number in the model.
    codes: BTreeMap<u16, String>,
    /// For each token, the numbers of its language and of its affix's.
    tokens: Vec<[u16; 2]>,
}

/// A word's language and, if it is mixed, its affix's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label<'a> {
    pub code: &'a str,
    pub affix: Option<&'a str>,
}

impl<'a> Label<'a> {
    /// What a language tier says of a token.
    pub fn tier_value(label: Option<Self>) -> Cow<'a, str> {
        match label {
            Some(Self { code, affix: Some(affix) }) => format!("{code}+{affix}").into(),
            label => label.map_or("other", |label| label.code).into(),
        }
    }
}

impl Labels {
    pub fn push(&mut self, token: &Token<'_>) {
        let is_known = |language: Option<Language<'_>>| language.and_then(Language::number).is_some();
        let affix = token.affix_language.filter(|&affix| is_known(token.language) && is_known(Some(affix)));
        let numbers = [token.language, affix].map(|language| {
            let Some(language) = language else { return NO_LANGUAGE };
            let number = language.number().map_or(UNDETERMINED, |number| number as u16);
            self.codes.entry(number).or_insert_with(|| language.code().to_owned());
            number
        });
        self.tokens.push(numbers);
    }

    pub fn append(&mut self, later: &Self) {
        self.codes.extend(later.codes.clone());
        self.tokens.extend_from_slice(&later.tokens);
    }

    /// Whether any token has a language other than `und`.
    pub fn has_languages(&self) -> bool {
        self.codes.keys().any(|&number| number != UNDETERMINED)
    }

    /// The codes that occur, in the model's order.
    pub fn codes(&self) -> impl Iterator<Item = &str> {
        self.codes.values().map(String::as_str)
    }

    /// Spells each code as a format wants it.
    pub fn respell(&mut self, spell: impl Fn(&str) -> String) {
        self.codes.values_mut().for_each(|code| *code = spell(code));
    }

    /// The label of each token from the `first` on; `None` for one that is no word.
    pub fn from(&self, first: usize) -> impl Iterator<Item = Option<Label<'_>>> {
        self.tokens.get(first..).unwrap_or_default().iter().map(|numbers| {
            let [code, affix] = numbers.map(|number| self.codes.get(&number).map(String::as_str));
            Some(Label { code: code?, affix: affix.filter(|&affix| Some(affix) != code) })
        })
    }
}
