//! ISO 639 codes of two and of three letters.

use isolang::Language;
use langseam::{BuiltinLanguage, Languages};

/// The two-letter code of a language that has one; any other label as it is. Both come in small letters.
pub fn short_code(label: &str) -> String {
    let label = label.to_lowercase();
    of_three_letters(&label).and_then(|language| language.to_639_1()).map_or(label, str::to_owned)
}

/// Whether two labels are one, letter case and the length of a code aside, as `spa` and `ES` are.
pub fn same_language(one: &str, other: &str) -> bool {
    short_code(one) == short_code(other)
}

/// The ISO 639-3 code, if there is such a language.
pub fn long_code(label: &str) -> Option<String> {
    let label = label.to_ascii_lowercase();
    let for_local_use = matches!(label.as_bytes(), [b'q', b'a'..=b't', b'a'..=b'z']);
    let known = Language::from_639_1(&label).or_else(|| of_three_letters(&label));
    known.map(|language| language.to_639_3().to_owned()).or(for_local_use.then_some(label))
}

/// Libraries' catalogues have codes of their own for some languages, such as `ger`, which the profiles answer to.
fn of_three_letters(code: &str) -> Option<Language> {
    let profiled = || BuiltinLanguage::find(Some(code).filter(|code| code.len() == 3)?);
    Language::from_639_3(code).or_else(|| Language::from_639_3(profiled()?.iso639_3))
}

/// Whether an input's mark is a language's code, or the code for no language.
pub(crate) fn is_code_or_und(mark: &str) -> bool {
    Languages::is_code(mark) || mark.eq_ignore_ascii_case("und")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_convert_both_ways() {
        assert_eq!(["spa", "DE", "zho", "yue", "L1"].map(short_code), ["es", "de", "zh", "yue", "l1"]);
        for (label, long) in [("es", "spa"), ("CY", "cym"), ("yue", "yue"), ("qaa", "qaa"), ("und", "und")] {
            assert_eq!(long_code(label).as_deref(), Some(long));
        }
        assert_eq!(["jp", "xx", "L1"].map(long_code), [None, None, None]);
        assert!(same_language("spa", "ES") && !same_language("est", "es"));
    }
}
