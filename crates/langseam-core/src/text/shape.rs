//! A chunk's shape: one byte for each visible character, accents included.
//!
//! Every token rule reads the shape and not the text, so none of them can tell NFC from NFD, capitals from
//! small letters or curly quotes from straight ones, and none sees an invisible character. An ASCII
//! character stands for itself and its look-alikes; the rest fall into the classes below.

use std::ops::Range;

use icu_properties::props::{
    DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup as Group, Script, SentenceTerminal,
};
use icu_properties::{CodePointMapData, CodePointSetData};

use super::entity;

/// A Latin, Greek or Cyrillic letter beyond ASCII. These scripts share look-alikes, so a word may mix them.
pub(super) const LETTER: u8 = 0x80;
/// A letter of any other script that puts spaces between words.
pub(super) const SPACED: u8 = 0x81;
/// A letter of a script that does not.
pub(super) const UNSPACED: u8 = 0x82;
/// An emoji or other symbol.
pub(super) const SYMBOL: u8 = 0x83;
/// A sentence's closing mark beyond ASCII.
pub(super) const STOP: u8 = 0x84;
/// Any other punctuation beyond ASCII.
pub(super) const PUNCTUATION: u8 = 0x85;
/// Punctuation that some spellings use inside words: Catalan's middle dot, Hebrew's geresh.
pub(super) const JOINER: u8 = 0x86;
/// Part of the character before it. Never in a shape.
pub(super) const ACCENT: u8 = 0x87;
/// A control or zero-width character. Never in a shape.
pub(super) const INVISIBLE: u8 = 0x88;

/// Arabic's stroke for stretching a word.
pub(super) const TATWEEL: char = '\u{640}';

pub(super) struct Shape<'a> {
    text: &'a str,
    pub(super) cells: Vec<u8>,
    places: Vec<Range<u32>>,
}

impl<'a> Shape<'a> {
    /// The shape of a chunk, which like any piece of a passage is far shorter than 4 GB.
    pub(super) fn of(text: &'a str) -> Self {
        let mut cells = Vec::with_capacity(text.len());
        let mut places: Vec<Range<u32>> = Vec::with_capacity(text.len());
        for (range, c) in entity::char_ranges(text) {
            let (class, end) = (class(c), range.end as u32);
            match (class, cells.last_mut().zip(places.last_mut())) {
                // Variation selectors and tags say how an emoji is drawn, so they stay with it.
                (INVISIBLE, Some((&mut SYMBOL, place)))
                    if matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{e0020}'..) =>
                {
                    place.end = end;
                }
                (INVISIBLE, _) => {}
                (ACCENT, Some((cell, place))) if *cell != b' ' => {
                    place.end = end;
                    *cell = match *cell {
                        b'a'..=b'z' => LETTER,
                        LETTER | SPACED | UNSPACED => *cell,
                        _ => SYMBOL,
                    };
                }
                _ => {
                    cells.push(if class == ACCENT { SYMBOL } else { class });
                    places.push(range.start as u32..end);
                }
            }
        }
        Self { text, cells, places }
    }

    /// The bytes of the text that some cells stand for.
    pub(super) fn bytes(&self, cells: Range<usize>) -> Range<usize> {
        self.places[cells.start].start as usize..self.places[cells.end - 1].end as usize
    }

    /// The text that some cells stand for.
    pub(super) fn text(&self, cells: Range<usize>) -> &'a str {
        &self.text[self.bytes(cells)]
    }
}

/// Whether a character is one of the commonest letters, which need no table.
pub(super) fn is_common_letter(c: char) -> bool {
    matches!(c, 'a'..='z' | 'A'..='Z' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ɏ' | 'Ѐ'..='џ')
}

/// What a character is in a shape.
#[inline]
pub(super) fn class(c: char) -> u8 {
    match c {
        '`' => b'\'',
        '!'..='~' => c.to_ascii_lowercase() as u8,
        ' ' | '\t'..='\r' => b' ',
        _ => class_beyond_ascii(c),
    }
}

fn class_beyond_ascii(c: char) -> u8 {
    match c {
        // These turn into ASCII in capitals or in NFD.
        'ı' => b'i',
        'ß' | 'ẞ' | 'ſ' => b's',
        '\u{212a}' => b'k',
        '\u{37e}' => b';',
        _ if is_common_letter(c) => LETTER,
        '\u{4e00}'..='\u{9fff}' | 'ー' | 'ｰ' | '〆' => UNSPACED,
        '’' | '‘' | '‛' | 'ʼ' | 'ʻ' | '´' | '′' | '＇' | '\u{1fef}' | '\u{1ffd}' => b'\'',
        '“' | '”' | '„' => b'"',
        '\u{2010}' | '\u{2011}' => b'-',
        '＠' => b'@',
        '＃' => b'#',
        '％' | '٪' | '‰' | '°' | 'º' | 'ª' => b'%',
        '٫' | '٬' => b',',
        '²' => b'2',
        '\u{b7}' | '\u{387}' | '׳' | '״' => JOINER,
        '…' => STOP,
        'ℹ' => SYMBOL,
        _ if c.is_whitespace() => b' ',
        _ if CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c) => INVISIBLE,
        // The second range is the vowels and finals that NFD splits from a Korean syllable.
        TATWEEL | '\u{1160}'..='\u{11ff}' | 'ﾞ' | 'ﾟ' => ACCENT,
        _ => class_by_category(c),
    }
}

fn class_by_category(c: char) -> u8 {
    match CodePointMapData::<GeneralCategory>::new().get(c) {
        category if Group::Letter.contains(category) => match CodePointMapData::<Script>::new().get(c) {
            Script::Latin | Script::Greek | Script::Cyrillic | Script::Common => LETTER,
            Script::Han | Script::Hiragana | Script::Katakana => UNSPACED,
            Script::Thai | Script::Lao | Script::Khmer | Script::Myanmar => UNSPACED,
            _ => SPACED,
        },
        category if Group::Mark.contains(category) => ACCENT,
        category if Group::Number.contains(category) => b'0',
        category if Group::Punctuation.contains(category) => {
            if CodePointSetData::new::<SentenceTerminal>().contains(c) { STOP } else { PUNCTUATION }
        }
        GeneralCategory::CurrencySymbol => b'$',
        GeneralCategory::Control | GeneralCategory::Format => INVISIBLE,
        _ => SYMBOL,
    }
}

/// Whether a cell is a letter of a script with spaces.
pub(super) fn is_letter(cell: u8) -> bool {
    matches!(cell, b'a'..=b'z' | LETTER | SPACED)
}

/// Whether a cell is a digit, or a letter of a script with spaces.
pub(super) fn is_alphanumeric(cell: u8) -> bool {
    is_letter(cell) || cell.is_ascii_digit()
}

pub(super) fn is_stop(cell: u8) -> bool {
    matches!(cell, b'.' | b'?' | b'!' | STOP)
}

/// The cell at an index; a space past the end.
pub(super) fn cell(cells: &[u8], index: usize) -> u8 {
    cells.get(index).copied().unwrap_or(b' ')
}

/// How many cells at the start pass a test.
pub(super) fn run(cells: &[u8], test: impl Fn(u8) -> bool) -> usize {
    cells.iter().take_while(|&&cell| test(cell)).count()
}

/// Whether some cells spell one of the space-separated entries of `list`.
pub(super) fn listed(list: &str, cells: &[u8]) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|entry| entry == cells)
}
