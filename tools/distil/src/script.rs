//! Writing systems, by their BCP 47 subtags.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use unicode_script::{Script, UnicodeScript};

use crate::lexicon::Words;

/// The script of a character, unless it belongs to many.
fn of_letter(letter: char) -> Option<&'static str> {
    match letter {
        'a'..='z' => Some("Latn"),
        _ => Some(letter.script())
            .filter(|s| !matches!(s, Script::Common | Script::Inherited))
            .map(Script::short_name),
    }
}

/// The script that most of the text is in.
pub fn of_words(words: &Words) -> Option<&'static str> {
    let mut shares = BTreeMap::new();
    for (word, share) in words {
        *shares.entry(word.chars().find_map(of_letter)).or_insert(0.0) += share;
    }
    shares.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?.0
}

/// The scripts of the keys that a subtag stands for.
pub fn covered(tag: &'static str) -> Vec<&'static str> {
    match tag {
        "Jpan" => vec!["Hani", "Hira", "Kana"],
        "Hans" | "Hant" => vec!["Hani"],
        "Kore" => vec!["Hang"],
        _ => vec![tag],
    }
}

/// Whether a character can be part of a word in these scripts.
pub fn allows(scripts: &[&str], letter: char) -> bool {
    of_letter(letter).is_none_or(|script| scripts.contains(&script))
}

/// Whether a key is wholly in these scripts.
pub fn writes(scripts: &[&str], key: &str) -> bool {
    key.chars().all(|letter| allows(scripts, letter)) && key.chars().any(|letter| of_letter(letter).is_some())
}

/// The code points where a letter that the sources lack most likely lies, given the commonest letter.
pub fn range(tag: &str, commonest: char) -> RangeInclusive<u32> {
    match tag {
        "Latn" => 0x20..=0x36f,
        "Jpan" | "Hans" | "Hant" => 0x3000..=0x9fff,
        "Kore" => 0xac00..=0xd7a3,
        "Ethi" => 0x1200..=0x139f,
        "Cans" => 0x1400..=0x167f,
        "Yiii" => 0xa000..=0xa48f,
        "Vaii" => 0xa500..=0xa63f,
        _ => u32::from(commonest) & !0xff..=u32::from(commonest) | 0xff,
    }
}
