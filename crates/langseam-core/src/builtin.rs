//! The languages that have a built-in profile.

use langseam_profiles::{Language, Profile};

/// A language that has a built-in profile.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct BuiltinLanguage {
    /// The label that its words get: its ISO 639-1 code if it has one, and else its ISO 639-3 code.
    pub code: &'static str,
    /// Its ISO 639-3 code.
    pub iso639_3: &'static str,
    /// Its name in English.
    pub name: &'static str,
    /// The ISO 15924 codes of the scripts that its profiles describe.
    pub scripts: &'static [&'static str],
    /// How many words of text its best-founded profile rests on.
    pub source_words: u32,
    /// Whether it has a profile for informal typing in Latin letters.
    pub romanised: bool,
}

impl BuiltinLanguage {
    /// Every one, in the order of their codes. There are none without the feature `builtin` or `common`.
    pub fn all() -> impl Iterator<Item = BuiltinLanguage> {
        Language::all().iter().map(Self::of)
    }

    /// The language whose profiles serve an ISO 639 code of two or three letters, in any letter case.
    pub fn find(code: &str) -> Option<BuiltinLanguage> {
        Language::find(code).map(Self::of)
    }

    fn of(language: &'static Language) -> Self {
        let profiles = || language.profiles().map(|number| &Profile::all()[number]);
        Self {
            code: language.code,
            iso639_3: language.iso639_3,
            name: language.name,
            scripts: language.scripts,
            source_words: profiles().map(Profile::source_words).max().unwrap_or(0),
            romanised: profiles().any(Profile::is_romanised),
        }
    }
}

impl std::fmt::Debug for BuiltinLanguage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.code)
    }
}
