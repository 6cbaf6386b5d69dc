//! Words of scripts without spaces: Chinese, Japanese, Thai, Lao, Khmer and Burmese.

use std::ops::Range;
use std::sync::LazyLock;

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

use super::entity;
use super::shape::{self, INVISIBLE, Shape};

/// The dictionaries are part of the binary and are read in place, so they cost nothing until used.
static SEGMENTER: LazyLock<WordSegmenterBorrowed> =
    LazyLock::new(|| WordSegmenter::new_dictionary(Default::default()));

/// Reports the words in a run of unspaced letters, by their cells.
pub(super) fn words(shape: &Shape, cells: Range<usize>, mut word: impl FnMut(Range<usize>)) {
    // The dictionaries are in NFC and know no invisible characters.
    let mut clean = String::with_capacity(3 * cells.len());
    let mut ends = Vec::with_capacity(cells.len());
    for at in cells.clone() {
        let letter = shape.text(at..at + 1);
        if letter.len() == 3
            && letter.starts_with(|c| matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}'))
        {
            clean.push_str(letter);
        } else {
            let visible = entity::chars(letter).filter(|&c| shape::class(c) != INVISIBLE);
            clean.extend(ComposingNormalizerBorrowed::new_nfc().normalize_iter(visible));
        }
        ends.push(clean.len());
    }
    let mut start = 0;
    for boundary in SEGMENTER.segment_str(&clean) {
        let end = start + ends[start..].iter().take_while(|&&end| end <= boundary).count();
        if end > start {
            word(cells.start + start..cells.start + end);
            start = end;
        }
    }
}
