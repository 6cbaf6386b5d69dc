//! The ways in which people spell a language that its sources do not show.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::lexicon::{Words, add};

/// The share of text typed without diacritics. More suits chat; less tells apart relatives that differ in them.
const PLAIN_SHARE: f64 = 0.1;

/// What each letter becomes.
pub type Spelling<'a> = Box<dyn Fn(char) -> String + 'a>;

/// OpenCC's tables of Chinese characters.
#[derive(Default)]
pub struct Han {
    pub simplified: FxHashMap<char, char>,
    pub traditional: FxHashMap<char, char>,
}

/// The respellings of a profile's text, in order, each with the share of the text that it applies to.
pub fn variants<'a>(code: &str, tag: &str, han: &'a Han) -> Vec<(f64, Spelling<'a>)> {
    let rules = |rules: &'static str| -> Spelling { Box::new(move |letter| replaced(letter, rules)) };
    let table = |table: &'a FxHashMap<char, char>| -> Spelling<'a> {
        Box::new(move |letter| table.get(&letter).unwrap_or(&letter).to_string())
    };
    let mut variants = match (code, tag) {
        ("zh", "Hant") => vec![],
        (_, "Hans") => vec![(1.0, table(&han.simplified))],
        (_, "Hant") => vec![(0.85, table(&han.traditional)), (0.8, rules("爲為 裏裡 衆眾 啓啟 羣群 峯峰"))],
        ("ro", "Latn") => vec![(1.0, rules("şș ţț")), (0.3, rules("șş țţ"))],
        ("fa", "Arab") => vec![(1.0, rules("يی كک")), (0.15, rules("یي کك"))],
        ("ru", "Cyrl") => vec![(0.3, rules("ёе"))],
        _ => vec![],
    };
    if matches!(tag, "Latn" | "Grek") {
        variants.push((PLAIN_SHARE, Box::new(plain)));
    }
    variants
}

/// Rewrites `share` of the text letter by letter.
pub fn respell(words: &mut Words, share: f64, spelling: impl Fn(char) -> String) {
    let mut letters = FxHashMap::default();
    let mut respelt = Words::default();
    for (word, &amount) in &*words {
        let mut written = String::new();
        word.chars().for_each(|letter| written += letters.entry(letter).or_insert_with(|| spelling(letter)));
        add(&mut respelt, word, (1.0 - share) * amount);
        add(&mut respelt, &written, share * amount);
    }
    respelt.retain(|word, amount| *amount > 0.0 && !word.is_empty());
    *words = respelt;
}

/// A small letter of Lingua's tables as it stands in a key. Where that adds a mark, the base.
pub fn folded(letter: char) -> String {
    replaced(letter, "ßss ςσ ևեւ ſs ﬁfi ﬂfl").nfc().filter(|&part| !is_combining_mark(part)).collect()
}

fn plain(letter: char) -> String {
    replaced(letter, "ıi łl đd øo əe ðd þth æae œoe ɛe ɔo ǝe ɲny ŋng ɓb ɗd ƙk ƴy ɖd ɨi ʉu ħh")
        .nfd()
        .filter(|&part| !is_combining_mark(part))
        .collect()
}

/// Each of `rules` is a letter and then what replaces it.
pub fn replaced(letter: char, rules: &str) -> String {
    rules.split(' ').find_map(|rule| rule.strip_prefix(letter)).map_or_else(|| letter.into(), String::from)
}
