//! The languages that have a built-in profile, and the codes that lead to them.

use super::{Bytes, Profile, Table};
use crate::text::Script;

/// Nats of prior for each step of reach. More settles short texts for big languages, at small ones' expense.
const PRIOR_PER_REACH: f32 = 1.75;

/// Standards so alike that one's text often suits the other for a sentence.
const TWINS: [&[&str]; 4] = [&["bs", "hr", "sr"], &["id", "ms"], &["nb", "nn"], &["xh", "zu"]];

/// ISO 639-2/B codes, and the codes of macrolanguages and their standard members, each with the code of the
/// profile that serves it. Spoken varieties, such as `arq` or `yue`, differ too much from their standard.
const ALIASES: &str = "alb=sq arm=hy baq=eu chi=zh cze=cs dut=nl fre=fr geo=ka ger=de gre=el ice=is mac=mk mao=mi \
    may=ms per=fa rum=ro slo=sk wel=cy als=sq arb=ar azj=az cmn=zh cnr=sr ekk=et fil=tl hbs=sr khk=mn lvs=lv no=nb \
    nor=nb pes=fa prs=fa sh=sr swh=sw zlm=ms zsm=ms";

/// A language that has a built-in profile.
#[derive(Clone, Copy)]
pub struct BuiltinLanguage {
    /// Its ISO 639-1 code, which is the label that its words get.
    pub code: &'static str,
    /// Its ISO 639-3 code.
    pub iso639_3: &'static str,
    /// Its name in English.
    pub name: &'static str,
    /// The ISO 15924 codes of the scripts that the profile describes.
    pub scripts: &'static [&'static str],
    /// How many words of text the profile was made from.
    pub source_words: u32,
    /// Whether it also has a profile in Latin letters, beside those of its own scripts.
    pub romanised: bool,
    pub(super) reach: u8,
    pub(super) entropy: f32,
    pub(super) commonest: &'static [(&'static str, f32)],
    bytes: &'static [u8],
}

impl BuiltinLanguage {
    /// Every one, in the order of their codes. There are none without the `builtin` feature.
    pub fn all() -> impl Iterator<Item = BuiltinLanguage> {
        #[cfg(feature = "builtin")]
        return langseam_profiles::LANGUAGES.iter().map(|language| {
            let &langseam_profiles::Language {
                code,
                iso639_3,
                name,
                scripts,
                reach,
                entropy,
                commonest,
                bytes,
            } = language;
            BuiltinLanguage {
                code,
                iso639_3,
                name,
                scripts,
                source_words: 0,
                romanised: false,
                reach,
                entropy,
                commonest,
                bytes,
            }
        });
        #[cfg(not(feature = "builtin"))]
        std::iter::empty()
    }

    /// The language whose profile serves an ISO 639 code of two or three letters, in any letter case.
    pub fn find(code: &str) -> Option<BuiltinLanguage> {
        let code = code.to_ascii_lowercase();
        let alias = ALIASES.split(' ').find_map(|pair| pair.strip_prefix(&code)?.strip_prefix('='));
        let code = alias.unwrap_or(&code);
        Self::all().find(|language| language.code == code || language.iso639_3 == code)
    }

    /// Whether two ISO 639 codes are the same but for letter case, or lead to the same profile.
    pub(crate) fn same(one: &str, other: &str) -> bool {
        let code = |code| Self::find(code).map(|language| language.code);
        one.eq_ignore_ascii_case(other) || code(one).is_some_and(|found| Some(found) == code(other))
    }

    pub(crate) fn profile(&self) -> Profile {
        Profile(Bytes::Builtin(self.bytes))
    }

    /// Scores words for telling languages apart: minus infinity in a script that the language lacks.
    pub(super) fn scorer(&self) -> impl Fn(&str, Script) -> f32 + use<> {
        let table = Table::open(self.bytes).expect("built-in profiles are tested");
        // The profile gives half of its words to each alphabet, but a text keeps to one.
        let one_alphabet = if self.scripts == ["Cyrl", "Latn"] { std::f32::consts::LN_2 } else { 0.0 };
        move |key, script| match table.scripts.contains(&script.0) {
            true => table.log_probability(key) + one_alphabet,
            false => f32::NEG_INFINITY,
        }
    }

    pub(super) fn is_twin_of(&self, other: BuiltinLanguage) -> bool {
        TWINS.iter().any(|twins| twins.contains(&self.code) && twins.contains(&other.code))
    }

    /// The log of its odds, before any text is seen, against the least widely written languages.
    pub(super) fn prior(&self) -> f32 {
        PRIOR_PER_REACH * f32::from(self.reach)
    }
}

impl std::fmt::Debug for BuiltinLanguage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.code)
    }
}
