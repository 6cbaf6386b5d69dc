//! The types of the options' values, and how each is written as text.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use langseam_analysis::mixing::By;
use langseam_core::{BuiltinLanguage, Languages};
use langseam_formats::{DateOrder, Encoding, InputFormat, OutputFormat, Unit};

use super::declare::Value;

/// Words, each with its count if that is known.
pub type WordList = Vec<(String, Option<f64>)>;

/// Tokens, each with its label. Only labels that are language codes count.
pub type LabelledTokens = Vec<(String, String)>;

/// A file, or what it would hold.
#[derive(Clone, Debug)]
pub enum Source<T> {
    /// The file.
    File(PathBuf),
    /// Its content.
    Given(T),
}

impl<T> Source<T> {
    pub(crate) fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

/// The encoding of files that have no byte-order mark.
#[derive(Clone, Debug)]
pub struct FileEncoding {
    /// The encoding.
    pub encoding: &'static Encoding,
    /// The one file or folder that has it; `None` for all others.
    pub path: Option<PathBuf>,
}

/// Classes, and the label that they are to share.
#[derive(Clone, Debug)]
pub struct Merge {
    /// The classes' labels.
    pub from: Vec<String>,
    /// Their new label.
    pub into: String,
}

/// A [`Method`](langseam_core::Method) without its parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is documented as the method of its name")]
pub enum MethodName {
    #[default]
    Auto,
    Em,
    Annealing,
    Hmm,
    Lda,
}

impl MethodName {
    const NAMES: &[(&str, Self)] = &[
        ("auto", Self::Auto),
        ("em", Self::Em),
        ("annealing", Self::Annealing),
        ("hmm", Self::Hmm),
        ("lda", Self::Lda),
    ];
}

/// Types whose values are listed in `NAMES`, and taken in any letter case.
macro_rules! named {
    ($($type:ty),+) => {$(
        impl Value for $type {
            fn parse(text: &OsStr) -> Result<Self, String> {
                let found = Self::NAMES.iter().find(|(name, _)| text.eq_ignore_ascii_case(name));
                found.map(|&(_, value)| value).ok_or_else(|| format!("choose from {}", Self::choices().join(", ")))
            }

            fn choices() -> Vec<&'static str> {
                Self::NAMES.iter().map(|&(name, _)| name).collect()
            }
        }
    )+};
}
named!(InputFormat, OutputFormat, Unit, DateOrder, MethodName);

macro_rules! numbers {
    ($($type:ty: $remedy:literal),+) => {$(
        impl Value for $type {
            fn parse(text: &OsStr) -> Result<Self, String> {
                utf8(text)?.trim().parse().map_err(|_| $remedy.into())
            }
        }
    )+};
}
numbers!(usize: "give a whole number from 0 on", u64: "give a whole number from 0 on", f64: "give a number");

fn utf8(text: &OsStr) -> Result<&str, String> {
    text.to_str().ok_or("it is not UTF-8".into())
}

impl Value for String {
    fn parse(text: &OsStr) -> Result<Self, String> {
        Ok(utf8(text)?.to_owned())
    }
}

impl Value for PathBuf {
    fn parse(text: &OsStr) -> Result<Self, String> {
        if text.is_empty() { Err("name a file".into()) } else { Ok(text.into()) }
    }
}

impl Value for By {
    fn parse(text: &OsStr) -> Result<Self, String> {
        Ok(utf8(text)?.into())
    }
}

impl<T> Value for Source<T> {
    fn parse(text: &OsStr) -> Result<Self, String> {
        PathBuf::parse(text).map(Self::File)
    }
}

impl<T> Value for (String, Source<T>) {
    fn parse(text: &OsStr) -> Result<Self, String> {
        let parts = utf8(text)?.split_once('=').filter(|(_, path)| !path.is_empty());
        let (code, path) = parts.ok_or("name the language and the file, as in de=german.txt")?;
        Ok((code.trim().to_owned(), Source::File(path.into())))
    }
}

impl Value for FileEncoding {
    fn parse(text: &OsStr) -> Result<Self, String> {
        let (name, path) = match utf8(text)?.split_once('=') {
            Some((name, path)) => (name, Some(PathBuf::parse(path.as_ref())?)),
            None => (utf8(text)?, None),
        };
        // People also write Python's spellings, such as `latin-1` and `utf_8`.
        let spellings = [name.to_owned(), name.replace('_', "-"), name.replace(['-', '_'], "")];
        let known = spellings.iter().find_map(|name| Encoding::for_label_no_replacement(name.as_bytes()));
        let usual = "utf-8, utf-16le, windows-1252, windows-1251, iso-8859-2, gbk or shift_jis";
        Ok(Self { encoding: known.ok_or(format!("no such encoding; try {usual}"))?, path })
    }
}

impl std::str::FromStr for FileEncoding {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text.as_ref())
    }
}

impl Value for Languages {
    fn parse(text: &OsStr) -> Result<Self, String> {
        Ok(match utf8(text)?.trim() {
            "auto" => Self::Auto,
            text if let Ok(count) = text.parse() => Self::Count(count),
            text => Self::Codes(text.split(',').map(|code| code.trim().to_owned()).collect()),
        })
    }
}

impl Value for Merge {
    fn parse(text: &OsStr) -> Result<Self, String> {
        let parts = utf8(text)?.split_once('=').map(|(from, into)| Merge {
            from: from.split(',').map(|class| class.trim().to_owned()).collect(),
            into: into.trim().to_owned(),
        });
        let is_whole = |merge: &Merge| !merge.into.is_empty() && !merge.from.iter().any(String::is_empty);
        parts.filter(is_whole).ok_or("name the classes and their new label, as in L1,L2=nhi".into())
    }
}

/// Refuses what is no language code or tag, and says what to write instead.
pub(super) fn check_code(text: &str) -> Result<(), String> {
    if Languages::is_tag(text) {
        return Ok(());
    }
    Err(match BuiltinLanguage::all().find(|language| language.name.eq_ignore_ascii_case(text)) {
        Some(named) => format!("`{text}` is no language code; its ISO 639 code is {}", named.code),
        None => format!(
            "`{text}` is no language code; use ISO 639 codes of two or three letters, as in de,tur, or tags such as \
             hi-Latn"
        ),
    })
}
