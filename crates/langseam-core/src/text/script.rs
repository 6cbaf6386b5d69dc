//! The writing system of a word.

use std::fmt;

use icu_properties::{CodePointMapData, PropertyNamesShort, props};

/// A script, as its ISO 15924 tag, which no Unicode version changes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Script(pub(crate) [u8; 4]);

impl Script {
    pub(crate) const LATIN: Self = Self(*b"Latn");
    /// Of letters that belong to no one script.
    pub(crate) const COMMON: Self = Self(*b"Zyyy");
    pub(crate) const HAN: Self = Self(*b"Hani");

    pub(crate) fn is_kana(self) -> bool {
        matches!(&self.0, b"Hira" | b"Kana")
    }

    /// Its writing system: itself, except that kana go with the Chinese characters that Japanese mixes them with.
    pub(crate) fn system(self) -> Self {
        if self.is_kana() { Self::HAN } else { self }
    }

    /// Whether its letters, or the words cut from its unspaced text, are morphemes. Topics then differ in spelling as
    /// much as languages do.
    pub(crate) fn is_morphemic(self) -> bool {
        matches!(&self.system().0, b"Hani" | b"Thai" | b"Laoo" | b"Khmr" | b"Mymr" | b"Tibt")
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0.escape_ascii())
    }
}

/// The script of a key's first letter that has one.
pub(crate) fn script(key: &str) -> Script {
    if key.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Script::LATIN;
    }
    key.chars()
        .filter(|c| c.is_alphabetic())
        .map(|c| CodePointMapData::<props::Script>::new().get(c))
        .find(|&script| script != props::Script::Common && script != props::Script::Inherited)
        .and_then(|script| PropertyNamesShort::<props::Script>::new().get(script)?.as_bytes().try_into().ok())
        .map_or(Script::COMMON, Script)
}
