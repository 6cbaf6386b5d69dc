//! Parses the values of flags. An error says what to write instead.

use std::path::PathBuf;

use langseam::{BuiltinLanguage, Languages, MAX_LANGUAGES};
use langseam_formats::{Encoding, same_language};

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
    Languages::is_code(text).then(|| text.to_owned()).ok_or_else(|| {
        match BuiltinLanguage::all().find(|language| language.name.eq_ignore_ascii_case(text)) {
            Some(named) => format!("`{text}` is no language code; its ISO 639 code is {}", named.code),
            None => format!(
                "`{text}` is no language code; use ISO 639 codes of two or three letters, as in de,tur"
            ),
        }
    })
}

pub(crate) fn languages(text: &str) -> Result<Languages, String> {
    let in_range = |count: usize| match count {
        1..=MAX_LANGUAGES => Ok(count),
        _ => Err(format!("there can be from 1 to {MAX_LANGUAGES} languages")),
    };
    if text == "auto" {
        return Ok(Languages::Auto);
    }
    if let Ok(count) = text.trim().parse() {
        return in_range(count).map(Languages::Count);
    }
    let codes = text.split(',').map(code).collect::<Result<Vec<_>, _>>()?;
    in_range(codes.len())?;
    match (1..codes.len()).find(|&at| codes[..at].iter().any(|code| same_language(code, &codes[at]))) {
        Some(at) => Err(format!("`{}` is there twice", codes[at])),
        None => Ok(Languages::Codes(codes)),
    }
}

pub(crate) fn coded_file(text: &str) -> Result<(String, PathBuf), String> {
    let parts = text.split_once('=').filter(|(_, path)| !path.is_empty());
    let (language, path) = parts.ok_or("name the language and the file, as in de=german.txt")?;
    Ok((code(language)?, path.into()))
}
