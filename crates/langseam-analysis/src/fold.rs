//! The form in which two spellings of one name or word are equal.

use icu_normalizer::ComposingNormalizerBorrowed;

/// `text` in NFC and small letters.
pub(crate) fn folded(text: &str) -> impl Iterator<Item = char> {
    ComposingNormalizerBorrowed::new_nfc().normalize_iter(text.chars()).flat_map(char::to_lowercase)
}
