//! Compact character models of 75 languages, for `langseam`. This crate is data only.
//!
//! The models are distilled from the tables of [Lingua](https://github.com/pemistahl/lingua-rs); `NOTICE` gives
//! the credit. They are constants, read in place.

#![no_std]

/// One language and its profile.
pub struct Language {
    /// Its ISO 639-1 code.
    pub code: &'static str,
    /// Its ISO 639-3 code.
    pub iso639_3: &'static str,
    /// Its name in English.
    pub name: &'static str,
    /// The ISO 15924 codes of the scripts that the profile describes.
    pub scripts: &'static [&'static str],
    /// A rough rank of how widely it is written, from 0 to 4.
    pub reach: u8,
    /// What the profile's own source costs it, in nats for each character and each end of a word.
    pub entropy: f32,
    /// Its commonest short words, each with its share of running text.
    pub commonest: &'static [(&'static str, f32)],
    /// The profile, in the format that `langseam` reads.
    pub bytes: &'static [u8],
}

macro_rules! language {
    ($code:literal, $iso639_3:literal, $name:literal, $scripts:expr, $reach:literal, $entropy:literal, $commonest:expr) => {
        Language {
            code: $code,
            iso639_3: $iso639_3,
            name: $name,
            scripts: &$scripts,
            reach: $reach,
            entropy: $entropy,
            commonest: &$commonest,
            bytes: include_bytes!(concat!("../data/", $code, ".bin")),
        }
    };
}

/// Every language, in the order of their codes.
#[allow(clippy::approx_constant, reason = "measured figures may happen to lie near one")]
pub static LANGUAGES: &[Language] = &include!("table.rs");
