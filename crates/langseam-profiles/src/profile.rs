//! The built-in profiles.

use std::fmt;

use crate::catalogue::{LANGUAGES, PARTS, PROFILES, VARIETIES, WRITINGS};
use crate::{Language, Script};

/// One way of writing one language. A language may have several: scripts, a romanisation, dialects.
// It holds no pointers, so the loader has nothing to relocate.
pub struct Profile {
    pub(crate) language: u16,
    pub(crate) number: u16,
    /// Its place in `WRITINGS`.
    pub(crate) writing: u8,
    pub(crate) romanised: bool,
    pub(crate) log_prior: f32,
    pub(crate) source_words: u32,
    pub(crate) entropy: f32,
    /// Its place in `PARTS`.
    pub(crate) part: u8,
    /// In that part: where its bytes start, where its commonest words start, and where they end.
    pub(crate) offsets: [u32; 3],
}

impl Profile {
    /// Every one. A profile's number is its place here, and the common ones come first.
    pub fn all() -> &'static [Profile] {
        PROFILES
    }

    /// The language that its text is answered with.
    pub fn language(&self) -> &'static Language {
        &LANGUAGES[usize::from(self.language)]
    }

    /// Its own ISO 639 code, such as `arz` where the language is `ar`.
    pub fn variety(&self) -> &'static str {
        VARIETIES[3 * usize::from(self.number)..][..3].trim_ascii_end()
    }

    /// Its BCP 47 script subtag, such as `Latn`, `Hant` or `Jpan`.
    pub fn script_tag(&self) -> &'static str {
        WRITINGS[usize::from(self.writing)].0
    }

    /// The scripts of the keys that it covers.
    pub fn scripts(&self) -> &'static [Script] {
        WRITINGS[usize::from(self.writing)].1
    }

    /// Whether it is the informal Latin typing of a language that is usually written otherwise.
    pub fn is_romanised(&self) -> bool {
        self.romanised
    }

    /// The log of its share of the world's written text, flattened: 0 for English, and -12 for the rarest.
    pub fn log_prior(&self) -> f32 {
        self.log_prior
    }

    /// About how many words of text it rests on.
    pub fn source_words(&self) -> u32 {
        self.source_words
    }

    /// What new text of its own language is expected to cost, in nats for each symbol. A word's symbols are its
    /// characters and its end.
    pub fn entropy(&self) -> f32 {
        self.entropy
    }

    /// Its commonest words, each with its share of running text, the commonest first.
    pub fn commonest(&self) -> impl Iterator<Item = (&'static str, f32)> + use<> {
        let mut rest = self.section(1);
        std::iter::from_fn(move || {
            let &[low, high, length] = rest.split_off(..3)?.first_chunk()?;
            let word = str::from_utf8(rest.split_off(..usize::from(length))?).ok()?;
            Some((word, f32::from(u16::from_le_bytes([low, high])) / 65536.0))
        })
    }

    /// Its model, for [`Scorer::open`](crate::Scorer::open). The bytes refer to nothing outside them.
    pub fn bytes(&self) -> &'static [u8] {
        self.section(0)
    }

    fn section(&self, at: usize) -> &'static [u8] {
        &PARTS[usize::from(self.part)][self.offsets[at] as usize..self.offsets[at + 1] as usize]
    }
}

impl fmt::Debug for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.variety(), self.script_tag())
    }
}
