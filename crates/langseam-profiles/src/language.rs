//! The languages that profiles answer with, and the codes that lead to them.

use crate::catalogue::{ALIASES, LANGUAGES};

/// A language that has at least one profile.
#[derive(Debug, PartialEq, Eq)]
pub struct Language {
    /// Its ISO 639-1 code if it has one, or else its ISO 639-3 code.
    pub code: &'static str,
    /// Its ISO 639-3 code.
    pub iso639_3: &'static str,
    /// Its name in English.
    pub name: &'static str,
    /// The BCP 47 script subtags of its profiles, the most used first.
    pub scripts: &'static [&'static str],
    pub(crate) number: u16,
    pub(crate) profiles: &'static [u16],
}

impl Language {
    /// Every one, in the order of their codes.
    pub fn all() -> &'static [Language] {
        LANGUAGES
    }

    /// Its place in [`Language::all`].
    pub fn number(&self) -> usize {
        self.number.into()
    }

    /// The language that serves an ISO 639 code of two or three letters, in any letter case. A member of a
    /// macrolanguage, such as `arz`, leads to the macrolanguage if that is what its text is answered with.
    pub fn find(code: &str) -> Option<&'static Language> {
        if !matches!(code.len(), 2 | 3) || !code.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return None;
        }
        let mut padded = *b"   ";
        padded.iter_mut().zip(code.bytes()).for_each(|(to, from)| *to = from.to_ascii_lowercase());
        let at = ALIASES.binary_search_by_key(&padded, |alias| alias.0).ok()?;
        Some(&LANGUAGES[usize::from(ALIASES[at].1)])
    }

    /// The numbers of its profiles, the most used first. Urdu has romanised Hindi's among them.
    pub fn profiles(&self) -> impl Iterator<Item = usize> + use<> {
        self.profiles.iter().map(|&number| number.into())
    }
}
