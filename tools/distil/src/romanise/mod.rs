//! Spells native-script words in Latin letters, as people type them in chat.
//!
//! A script's module turns a word into a string of symbols that shows what the script leaves unwritten,
//! such as its short vowels. A table of weighted rewrite rules then spells the symbols. The weights are
//! estimates, fitted to no corpus.

mod abjad;
mod alphabet;
mod indic;
mod rules;
mod syllabary;

/// A variety that is commonly typed in Latin letters.
pub struct Romanised {
    /// The variety's ISO 639 code.
    pub code: &'static str,
    /// The code of the language whose native-script word list is converted.
    pub source: &'static str,
}

const fn own(code: &'static str) -> Romanised {
    Romanised { code, source: code }
}

const fn arabic(code: &'static str) -> Romanised {
    Romanised { code, source: "ar" }
}

/// The varieties that [`spellings`] knows. `hi` stands for Hindi and Urdu, which are one in Latin letters.
#[rustfmt::skip]
pub const VARIETIES: &[Romanised] = &[
    own("hi"), own("bn"), own("mr"), own("gu"), own("pa"), own("ne"), own("or"), own("as"), own("si"),
    own("ta"), own("te"), own("kn"), own("ml"),
    own("ar"), arabic("arz"), arabic("apc"), arabic("ary"), arabic("arq"), arabic("aeb"), arabic("afb"),
    arabic("acm"), own("fa"), own("he"),
    own("ru"), own("uk"), own("be"), own("bg"), own("mk"), own("el"), own("hy"), own("ka"), own("yi"),
    own("ja"), own("ko"), own("am"),
];

/// How many spellings of a word are kept. More would cover rarer habits, and lengthen the word lists.
const MAX_SPELLINGS: usize = 8;

/// The likeliest lower-case spellings of a word in the variety `code`, likeliest first, with probabilities
/// that sum to one.
///
/// `native_key` is in NFC and lower case, with final sigma folded and no Arabic vowel marks. The result is
/// empty if the word has letters that the variety does not use, or if the variety is unknown.
pub fn spellings(code: &str, native_key: &str) -> Vec<(String, f64)> {
    // The symbols that the rules read include Latin letters, which must not come from the word itself.
    if native_key.chars().any(|c| c < '\u{370}' && !matches!(c, '\'' | 'ʼ')) {
        return Vec::new();
    }
    let word = native_key.replace(['\u{200c}', '\u{200d}'], "");
    let families = [indic::spell, abjad::spell, alphabet::spell, syllabary::spell];
    let mut found = families.iter().find_map(|spell| spell(code, &word)).unwrap_or_default();
    found.retain(|(spelling, _)| spelling.bytes().any(|b| b.is_ascii_lowercase()));
    rules::keep_likeliest(&mut found, MAX_SPELLINGS);
    rules::normalise(&mut found);
    found
}

/// Checks that each `native=latin` pair of `pairs` is among the spellings.
#[cfg(test)]
fn assert_spells(code: &str, pairs: &str) {
    use unicode_normalization::UnicodeNormalization;
    let missing: Vec<_> = (pairs.split_whitespace().map(|pair| pair.split_once('=').unwrap()))
        .map(|(native, latin)| (latin, spellings(code, &native.nfc().collect::<String>())))
        .filter(|(latin, found)| found.iter().all(|(spelling, _)| spelling != latin))
        .collect();
    assert!(missing.is_empty(), "{code}: {missing:.2?}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_variety_gives_a_distribution_over_ascii_spellings() {
        let words = "पानी পানি પાણી ਪਾਣੀ ପାଣି වතුර நீர் నీరు ನೀರು വെള്ളം سلام שלום вода νερό ջուր წყალი みず 물 ውሃ";
        for Romanised { code, .. } in VARIETIES {
            let found: Vec<_> = words.split(' ').flat_map(|word| spellings(code, word)).collect();
            assert!(found.len() <= MAX_SPELLINGS, "{code}");
            assert!((found.iter().map(|(_, p)| p).sum::<f64>() - 1.0).abs() < 1e-9, "{code}");
            assert!(found.is_sorted_by(|a, b| a.1 >= b.1), "{code}");
            assert!(found.iter().all(|(s, _)| s.bytes().all(|b| b.is_ascii_lowercase())), "{code}");
        }
    }

    #[test]
    fn foreign_letters_and_unknown_varieties_give_nothing() {
        let cases =
            [("hi", "पाni"), ("hi", "१०"), ("ja", "食べる"), ("ru", "їжак"), ("ru", "ь"), ("en", "да")];
        for (code, word) in cases {
            assert_eq!(spellings(code, word), [], "{code} {word}");
        }
        assert!(VARIETIES.iter().all(|variety| spellings(variety.code, "").is_empty()));
    }
}
