//! The tables of the chosen features. tools/distil writes `common.rs` and `all.rs`.

use crate::{Language, Profile, Script};

/// A script, its profiles, and the range of its matrix in `INDEX`.
type Indexed = (Script, &'static [u16], [usize; 2]);

#[cfg(feature = "all")]
include!("all.rs");
#[cfg(all(feature = "common", not(feature = "all")))]
include!("common.rs");
#[cfg(not(feature = "common"))]
include!("none.rs");

/// A row of `LANGUAGES`.
#[cfg(feature = "common")]
const fn l(
    number: u16,
    [code, iso639_3, name]: [&'static str; 3],
    scripts: &'static [&'static str],
    profiles: &'static [u16],
) -> Language {
    Language { code, iso639_3, name, scripts, number, profiles }
}

/// A row of `PROFILES`.
#[cfg(feature = "common")]
const fn p(
    (number, language, writing, romanised): (u16, u16, u8, bool),
    (log_prior, source_words, entropy): (f32, u32, f32),
    part: u8,
    offsets: [u32; 3],
) -> Profile {
    Profile { language, number, writing, romanised, log_prior, source_words, entropy, part, offsets }
}
