//! What langseam knows of each language before it sees any text.
//!
//! A [`Profile`] is one way of writing one [`Language`]. Its bytes open as a [`Scorer`], which gives the
//! probability of any word. An [`Index`] scores a word roughly under all the profiles of a script at once.
//! Everything is read in place.
//!
//! The feature `common` brings the most written languages, and `all` every one. With neither there are no
//! profiles, but a [`Scorer`] still reads those that a saved model holds.
//!
//! Words are given as *keys*: in NFC and small letters, as langseam folds them.
//!
//! ```
//! use langseam_profiles::{Language, Profile, Scorer};
//!
//! let score = |code, key| {
//!     let profile = &Profile::all()[Language::find(code)?.profiles().next()?];
//!     Some(Scorer::open(profile.bytes())?.log_probability(key))
//! };
//! # #[cfg(feature = "common")]
//! assert!(score("en", "weekend") > score("de", "weekend"));
//! ```

mod catalogue;
#[doc(hidden)]
pub mod hash;
mod index;
mod language;
#[doc(hidden)]
pub mod matrix;
mod profile;
mod scorer;
mod trie;
mod word_list;

pub use index::Index;
pub use language::Language;
pub use profile::Profile;
pub use scorer::Scorer;

/// The ISO 15924 code of a key's first letter that has a script. `Hani`, `Hira`, `Kana` and `Hang` are distinct.
pub type Script = [u8; 4];
