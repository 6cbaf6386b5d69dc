//! The key that a word is learnt under: one spelling for all the ways of typing it.

use std::ops::Range;

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_segmenter::GraphemeClusterSegmenter;

use super::shape::{self, INVISIBLE, Shape, TATWEEL, UNSPACED};
use super::{Case, entity};

/// Replaces `key` with the form that a word is learnt under, which is never empty.
///
/// It is in NFC and small letters, with references such as `&ntilde;` decoded, one kind of apostrophe, no invisible
/// characters, no punctuation at its edges but an apostrophe, and no letter three times in a row. Full-width, half-width and other presentation
/// forms become plain letters, and Arabic and Hebrew lose their vowel marks.
#[inline]
pub(crate) fn key(word: &str, key: &mut String) -> Case {
    Folding::Full.key(word, key)
}

/// Which differences between forms a key ignores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Folding {
    /// As [`key`] says.
    #[default]
    Full,
    /// Presentation forms and vowel marks are kept, as in the keys of a model of format 1.
    Canonical,
}

impl Folding {
    #[inline]
    pub(crate) fn key(self, word: &str, key: &mut String) -> Case {
        plain_key(word, key).unwrap_or_else(|| general_key(word, self, key))
    }
}

/// The fast path, for common letters that fold to one letter each and that NFC leaves alone.
#[inline]
fn plain_key(word: &str, key: &mut String) -> Option<Case> {
    key.clear();
    let mut squeezer = Squeezer::default();
    let (mut capitals, mut small) = (0, false);
    for c in word.chars() {
        let folded = match c {
            'a'..='z' | 'à'..='ö' | 'ø'..='ÿ' | 'а'..='џ' | 'ά'..='ί' | 'α'..='ρ' | 'σ'..='ώ' => {
                c
            }
            'A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ' | 'А'..='Я' | 'Α'..='Ρ' | 'Σ'..='Ω' => {
                char::from_u32(u32::from(c) + 32)?
            }
            'İ' | 'ŉ' | 'ſ' => return None,
            'Ā'..='ž' if c.is_lowercase() => c,
            'Ā'..='ž' | 'Ѐ'..='Џ' => c.to_lowercase().next()?,
            'ς' => 'σ',
            _ => {
                let caseless = caseless(c, key)?;
                key.extend(squeezer.keeps(caseless).then_some(caseless));
                continue;
            }
        };
        let capital = folded != c && c != 'ς';
        capitals += usize::from(capital);
        small |= !capital;
        if squeezer.keeps(folded) {
            key.push(folded);
        }
    }
    (!key.is_empty() && !key.ends_with(['\'', '-'])).then(|| case(capitals, small))
}

/// What the fast path makes of a character without case, after the key so far.
fn caseless(c: char, before: &str) -> Option<char> {
    match c {
        '\'' | '’' if !before.is_empty() => Some('\''),
        '-' if !before.is_empty() => Some(c),
        // Hebrew, Arabic and Devanagari letters, then kana, Han and Hangul.
        '\u{5d0}'..='\u{5ea}' | '\u{621}'..='\u{63a}' | '\u{641}'..='\u{64a}' | '\u{904}'..='\u{939}' => {
            Some(c)
        }
        'ぁ'..='ゖ' | 'ァ'..='ヺ' | '\u{4e00}'..='\u{9fff}' | '가'..='힣' => Some(c),
        // Devanagari's vowel signs.
        '\u{901}'..='\u{903}' | '\u{93e}'..='\u{94d}' if before.ends_with(|c: char| !c.is_ascii()) => Some(c),
        _ => None,
    }
}

pub(super) fn general_key(word: &str, folding: Folding, key: &mut String) -> Case {
    key.clear();
    key.extend(spelling(&word[core(word)], folding));
    if key.is_empty() {
        key.push(char::REPLACEMENT_CHARACTER);
    }
    case(
        entity::chars(word).filter(|c| c.is_uppercase()).count(),
        entity::chars(word).any(char::is_lowercase),
    )
}

/// The byte offset in `word` that answers to the offset `at` in its key.
///
/// It never parts a letter from its accents, and a stretched letter stays whole, before the offset.
pub(crate) fn offset_in_word(word: &str, folding: Folding, at: usize) -> usize {
    if at == 0 {
        return 0;
    }
    let core = core(word);
    let letters = &word[core.clone()];
    let mut boundaries: Vec<usize> = GraphemeClusterSegmenter::new().segment_str(letters).collect();
    if letters.contains('&') {
        let ends: Vec<_> = entity::char_ranges(letters).map(|(range, _)| range.end).collect();
        boundaries.retain(|end| *end == 0 || ends.binary_search(end).is_ok());
    }
    let fits = |&end: &usize| spelling(&letters[..end], folding).map(char::len_utf8).sum::<usize>() <= at;
    match boundaries[boundaries.partition_point(fits) - 1] {
        end if end == letters.len() => word.len(),
        end => core.start + end,
    }
}

fn case(capitals: usize, small: bool) -> Case {
    match capitals {
        0 => Case::Lower,
        2.. if !small => Case::Upper,
        _ => Case::Title,
    }
}

/// From the first letter or digit to the last, and an apostrophe on either side.
fn core(word: &str) -> Range<usize> {
    let is_core = |cell: u8| shape::is_alphanumeric(cell) || cell == UNSPACED;
    let at_edge = |c| is_core(shape::class(c));
    if word.starts_with(at_edge) && word.ends_with(at_edge) {
        return 0..word.len();
    }
    let shape = Shape::of(word);
    let cells = || shape.cells.iter().copied();
    let Some((first, last)) = cells().position(is_core).zip(cells().rposition(is_core)) else {
        return 0..word.len();
    };
    let apostrophe = |at: usize| usize::from(shape::cell(&shape.cells, at) == b'\'');
    shape.bytes(first - apostrophe(first.wrapping_sub(1))..last + 1 + apostrophe(last + 1))
}

fn spelling(letters: &str, folding: Folding) -> impl Iterator<Item = char> {
    let full = folding == Folding::Full;
    let visible =
        entity::chars(letters).filter(|&c| c != TATWEEL && shape::class(c) != INVISIBLE).flat_map(move |c| {
            let plain = (full && is_presentation_form(c))
                .then(|| DecomposingNormalizerBorrowed::new_nfkd().normalize_iter(std::iter::once(c)));
            plain.is_none().then_some(c).into_iter().chain(plain.into_iter().flatten().filter(|&c| c != ' '))
        });
    let mut before = ' ';
    let folded = DecomposingNormalizerBorrowed::new_nfd()
        .normalize_iter(visible)
        .filter(move |&c| !(full && is_vowel_mark(c)))
        .flat_map(fold)
        // What is left of İ is a dot above an i, which has one already.
        .filter(move |&c| (std::mem::replace(&mut before, c), c) != ('i', '\u{307}'))
        .map(|c| match shape::class(c) {
            cell @ (b'\'' | b'"' | b'-' | b' ') => char::from(cell),
            _ => c,
        });
    let mut squeezer = Squeezer::default();
    ComposingNormalizerBorrowed::new_nfc()
        .normalize_iter(folded)
        .filter(move |&c| squeezer.keeps(c) || c.is_ascii_digit())
}

/// Ligatures, Arabic positional forms, full-width and half-width forms, and mathematical letters.
fn is_presentation_form(c: char) -> bool {
    matches!(c, '\u{fb00}'..='\u{ffef}' | '\u{1d400}'..='\u{1d7ff}')
}

/// The optional marks of Hebrew (points and cantillation) and of Arabic (short vowels and Quranic signs).
fn is_vowel_mark(c: char) -> bool {
    matches!(c, '\u{591}'..='\u{5bd}' | '\u{5bf}' | '\u{5c1}' | '\u{5c2}' | '\u{5c4}' | '\u{5c5}' | '\u{5c7}')
        || matches!(c, '\u{64b}'..='\u{652}' | '\u{670}' | '\u{6d6}'..='\u{6dc}' | '\u{6df}'..='\u{6e4}')
}

/// Goes by way of the capital, so that `ß` meets `SS` and `ς` meets `Σ`. Dotless `ı` is spared that: it is
/// too good a sign of Turkish to be merged with `i`.
fn fold(c: char) -> impl Iterator<Item = char> {
    let dotless = c == 'ı';
    let c = if c == 'ẞ' { 'ß' } else { c };
    c.to_uppercase().flat_map(char::to_lowercase).map(move |small| if dotless { 'ı' } else { small })
}

/// Lets a character through twice in a row and no more.
#[derive(Default)]
struct Squeezer([char; 2]);

impl Squeezer {
    fn keeps(&mut self, c: char) -> bool {
        let third = self.0 == [c, c];
        self.0 = [self.0[1], c];
        !third
    }
}
