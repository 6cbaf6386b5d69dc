//! The BCP 47 tags that users name languages by.

use langseam_profiles::{Language, Profile};

use crate::text::Script;

/// A tag, and what its subtags say.
#[derive(Clone, Debug)]
pub(crate) struct Tag {
    /// As it was given.
    pub(crate) text: String,
    code: String,
    script: Option<Script>,
    language: Option<&'static Language>,
}

impl Tag {
    pub(crate) fn new(text: &str) -> Self {
        let lower = text.to_ascii_lowercase();
        let mut subtags = lower.split('-');
        let code = subtags.next().unwrap_or_default().to_owned();
        let script = subtags.next().and_then(|subtag| <[u8; 4]>::try_from(subtag.as_bytes()).ok());
        let script = script.filter(|tag| tag[0].is_ascii_alphabetic()).map(|mut tag| {
            tag[0].make_ascii_uppercase();
            Script(tag)
        });
        Self { text: text.to_owned(), language: Language::find(&code), code, script }
    }

    /// Whether the two name one language, whatever their scripts and regions.
    pub(crate) fn is_same_language(&self, other: &Self) -> bool {
        crate::code::same_language(&self.code, &other.code)
    }

    /// Whether it may label a word in `script`.
    pub(crate) fn allows(&self, script: Script) -> bool {
        self.script.is_none_or(|own| match &own.0 {
            b"Hans" | b"Hant" => script == Script::HAN,
            b"Jpan" => script == Script::HAN || script.is_kana(),
            b"Kore" => script == Script::HAN || &script.0 == b"Hang",
            b"Hrkt" => script.is_kana(),
            _ => own == script,
        })
    }

    /// The code that the profiles give its language.
    pub(crate) fn language_code(&self) -> Option<&'static str> {
        self.language.map(|language| language.code)
    }

    pub(crate) fn has_script(&self) -> bool {
        self.script.is_some()
    }

    /// The numbers of all its language's profiles, whatever their scripts.
    pub(crate) fn language_profiles(&self) -> impl Iterator<Item = usize> {
        self.language.into_iter().flat_map(Language::profiles)
    }

    /// The numbers of the profiles that it names, each with how closely: a script or a variety counts for more
    /// than the language alone.
    pub(crate) fn profiles(&self) -> impl Iterator<Item = (usize, u8)> {
        self.language_profiles().filter_map(|number| {
            let profile = &Profile::all()[number];
            let script = self.script.map(|script| {
                script.0 == profile.script_tag().as_bytes()
                    || (script == Script::HAN || &script.0 == b"Hang") && profile.scripts() == [script.0]
            });
            let own = [profile.language().code, profile.language().iso639_3].contains(&&*self.code);
            let closeness =
                4 * u8::from(script.is_some()) + 2 * u8::from(profile.variety() == self.code) + u8::from(own);
            (script != Some(false)).then_some((number, closeness))
        })
    }
}
