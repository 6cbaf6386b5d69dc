//! The writing system of a word.

use std::fmt;

use icu_properties::{CodePointMapData, PropertyNamesShort, props};
use serde::{Deserialize, Serialize};

/// A script, as its ISO 15924 tag, which no Unicode version changes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Script(pub(crate) [u8; 4]);

impl Script {
    pub(crate) const LATIN: Self = Self(*b"Latn");
    /// Of letters that belong to no one script.
    pub(crate) const COMMON: Self = Self(*b"Zyyy");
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
