//! ISO 639 codes and the BCP 47 tags that start with them: their spellings, and whether two are the same language.

use isolang::Language;

use crate::Languages;

/// The ISO 639-2/B codes of libraries' catalogues, each with its ISO 639-3 code. The profiles' aliases will not do
/// for this, since they also lead from a variety to its macrolanguage.
const BIBLIOGRAPHIC: &str = "alb=sqi arm=hye baq=eus bur=mya chi=zho cze=ces dut=nld fre=fra geo=kat ger=deu gre=ell \
    ice=isl mac=mkd mao=mri may=msa per=fas rum=ron slo=slk tib=bod wel=cym";

/// A label's usual spelling: small letters, the two-letter code of a language that has one, and subtags in the
/// letter case of BCP 47. `SPA` gives `es`, and `hin-latn` gives `hi-Latn`.
pub fn short_code(label: &str) -> String {
    let mut code = plain_code(label);
    for subtag in label[primary(label).len()..].split('-').skip(1) {
        let capitals = match subtag.len() {
            2 => 2,
            4 => 1,
            _ => 0,
        };
        code.extend([
            "-",
            &subtag[..capitals].to_ascii_uppercase(),
            &subtag[capitals..].to_ascii_lowercase(),
        ]);
    }
    code
}

/// The same without subtags: `por-BR` gives `pt`.
pub fn plain_code(label: &str) -> String {
    let code = primary(label).to_lowercase();
    of_three_letters(&code).and_then(|language| language.to_639_1()).map_or(code, str::to_owned)
}

/// Whether two labels are one, letter case and the length of a code aside, as `spa` and `ES` are.
pub fn same_label(one: &str, other: &str) -> bool {
    short_code(one) == short_code(other)
}

/// Whether two labels name one language, whatever their subtags, as `pt-BR` and `por` do.
///
/// A code is also the same language as the one that the built-in profiles answer it with: `no` as `nb`, `cmn` as
/// `zh`, and `arz` as `ar`. Two varieties of one macrolanguage, such as `arz` and `ary`, are different languages.
pub fn same_language(one: &str, other: &str) -> bool {
    let (one, other) = (plain_code(one), plain_code(other));
    let is_answered_with = |code: &str, answer: &str| {
        langseam_profiles::Language::find(code).is_some_and(|language| language.code == answer)
    };
    one == other || is_answered_with(&one, &other) || is_answered_with(&other, &one)
}

/// The place among `labels` of the one that `wanted` means: the same label or, failing that, the only label of a plain
/// code's language. So `pt` finds `pt-BR` and `no` finds `nb`, while `hi-Latn` does not find `hi`.
pub fn find_label(labels: &[impl AsRef<str>], wanted: &str) -> Option<usize> {
    let wanted = short_code(wanted);
    let labels = || labels.iter().map(AsRef::as_ref);
    labels().position(|label| short_code(label) == wanted).or_else(|| {
        let is_plain = primary(&wanted) == wanted;
        let mut same = labels().enumerate().filter(|(_, label)| is_plain && same_language(label, &wanted));
        same.next().filter(|_| same.next().is_none()).map(|(at, _)| at)
    })
}

/// The ISO 639-3 code of a label's language, if there is such a language.
pub fn long_code(label: &str) -> Option<String> {
    let code = primary(label).to_ascii_lowercase();
    if let Some(language) = Language::from_639_1(&code).or_else(|| of_three_letters(&code)) {
        return Some(language.to_639_3().to_owned());
    }
    // A profile's code may be newer than the table of codes.
    let has_profile =
        || langseam_profiles::Language::find(&code).is_some_and(|language| language.iso639_3 == code);
    (is_local_use(&code) || has_profile()).then_some(code)
}

/// Whether a code is one of `qaa` to `qtz`, which ISO 639 leaves for anyone to give a meaning.
pub fn is_local_use(code: &str) -> bool {
    matches!(code.as_bytes(), [b'q', b'a'..=b't', b'a'..=b'z'])
}

/// A tag's first subtag; any other label as it is.
fn primary(label: &str) -> &str {
    label.split_once('-').filter(|_| Languages::is_tag(label)).map_or(label, |(code, _)| code)
}

fn of_three_letters(code: &str) -> Option<Language> {
    let standard = || BIBLIOGRAPHIC.split(' ').find_map(|pair| pair.strip_prefix(code)?.strip_prefix('='));
    (code.len() == 3).then(|| Language::from_639_3(code).or_else(|| Language::from_639_3(standard()?)))?
}

/// Whether an input's mark is a language's code or tag, or the code for no language.
pub fn is_code_or_und(mark: &str) -> bool {
    Languages::is_tag(mark) || mark.eq_ignore_ascii_case("und")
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

    #[test]
    fn a_tag_is_a_label_of_its_own_in_the_language_of_its_code() {
        let labels = ["hin-latn", "PT-br", "es-419", "ger", "named-entity"];
        assert_eq!(labels.map(short_code), ["hi-Latn", "pt-BR", "es-419", "de", "named-entity"]);
        assert_eq!(labels.map(plain_code), ["hi", "pt", "es", "de", "named-entity"]);
        assert_eq!(long_code("zh-Hant").as_deref(), Some("zho"));
        assert!(
            same_language("pt-BR", "por") && !same_label("pt-BR", "por") && same_label("pt-BR", "por-br")
        );
    }

    #[test]
    fn a_plain_code_finds_its_only_tag() {
        let labels = ["pt-BR", "zh-Hans", "zh-Hant", "en-GB", "en", "hi"];
        let found = ["por", "zh", "zh-hant", "eng", "hi-Latn"].map(|wanted| find_label(&labels, wanted));
        assert_eq!(found, [Some(0), None, Some(2), Some(4), None]);
    }

    #[test]
    #[cfg(feature = "builtin")]
    fn a_code_is_the_language_that_it_is_answered_with() {
        for (one, other) in [("no", "nb"), ("nor", "nob"), ("fil", "tl"), ("cmn", "zh-Hant"), ("arz", "ara")]
        {
            assert!(same_language(one, other) && same_language(other, one), "{one}");
        }
        for (one, other) in [("nb", "nn"), ("hr", "sr"), ("yue", "zh"), ("arz", "ary"), ("L1", "L2")] {
            assert!(!same_language(one, other), "{one}");
        }
        assert_eq!(
            ["nb", "ar", "ary"].map(|code| find_label(&["nor", "arz", "ary"], code)),
            [Some(0), None, Some(2)]
        );
    }

    #[test]
    fn a_variety_is_not_replaced_by_its_macrolanguage() {
        for variety in ["arz", "cmn", "swh"] {
            assert_eq!(
                (plain_code(variety).as_str(), long_code(variety).as_deref()),
                (variety, Some(variety))
            );
        }
    }
}
