//! Parses the values of flags. An error says what to write instead.

use std::collections::HashSet;
use std::path::PathBuf;

use langseam::{BuiltinLanguage, Languages, MAX_LANGUAGES};
use langseam_formats::{Encoding, short_code};

pub(crate) fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    // People also write Python's spellings, such as `latin-1` and `utf_8`.
    let spellings = [name.to_owned(), name.replace('_', "-"), name.replace(['-', '_'], "")];
    let known = spellings.iter().find_map(|name| Encoding::for_label_no_replacement(name.as_bytes()));
    known.ok_or(
        "no such encoding; try utf-8, utf-16le, windows-1252, windows-1251, iso-8859-2, gbk or shift_jis",
    )
}

pub(crate) fn code(text: &str) -> Result<String, String> {
    let text = text.trim();
    Languages::is_tag(text).then(|| text.to_owned()).ok_or_else(|| {
        match BuiltinLanguage::all().find(|language| language.name.eq_ignore_ascii_case(text)) {
            Some(named) => format!("`{text}` is no language code; its ISO 639 code is {}", named.code),
            None => format!(
                "`{text}` is no language code; use ISO 639 codes of two or three letters, as in de,tur, or tags \
                 such as hi-Latn"
            ),
        }
    })
}

pub(crate) fn languages(text: &str) -> Result<Languages, String> {
    if text == "auto" {
        return Ok(Languages::Auto);
    }
    if let Ok(count) = text.trim().parse() {
        return match count {
            1..=MAX_LANGUAGES => Ok(Languages::Count(count)),
            _ => Err(format!(
                "a count can be from 1 to {MAX_LANGUAGES} languages; for more, give their codes or nothing"
            )),
        };
    }
    let codes = text.split(',').map(code).collect::<Result<Vec<_>, _>>()?;
    let mut seen = HashSet::new();
    match codes.iter().find(|code| !seen.insert(short_code(code))) {
        Some(code) => Err(format!("`{code}` is there twice")),
        None => Ok(Languages::Codes(codes)),
    }
}

pub(crate) fn coded_file(text: &str) -> Result<(String, PathBuf), String> {
    let parts = text.split_once('=').filter(|(_, path)| !path.is_empty());
    let (language, path) = parts.ok_or("name the language and the file, as in de=german.txt")?;
    Ok((code(language)?, path.into()))
}

/// Classes, and the label that they are to share.
#[derive(Clone)]
pub(crate) struct Merge {
    pub from: Vec<String>,
    pub into: String,
}

pub(crate) fn merge(text: &str) -> Result<Merge, &'static str> {
    let parts = text.split_once('=').map(|(from, into)| Merge {
        from: from.split(',').map(|class| class.trim().to_owned()).collect(),
        into: into.trim().to_owned(),
    });
    let is_whole = |merge: &Merge| !merge.into.is_empty() && !merge.from.iter().any(String::is_empty);
    parts.filter(is_whole).ok_or("name the classes and their new label, as in L1,L2=nhi")
}
