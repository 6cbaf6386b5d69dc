//! Takes the words of widely used languages out of other languages' lists.

use rayon::prelude::*;

use crate::evidence::Collection;
use crate::lexicon::{Lexicon, Source, Words, ranked};
use crate::mixture;

/// The profiles whose text strays into other sources.
const DONORS: [(&str, &str); 11] = [
    ("en", "Latn"),
    ("fr", "Latn"),
    ("es", "Latn"),
    ("pt", "Latn"),
    ("de", "Latn"),
    ("it", "Latn"),
    ("nl", "Latn"),
    ("id", "Latn"),
    ("ru", "Cyrl"),
    ("ar", "Arab"),
    ("hi", "Deva"),
];
/// A donor's share of a list is judged by this many of its commonest words.
const MARKERS: usize = 60;
/// A list with more of a donor's words than this is of a relative, to which they belong.
const MOST_STRAY: f64 = 0.15;

pub fn clean(collection: &mut Collection) {
    for donor in DONORS {
        let words = mixture::words(&collection.0[&donor].lexicons);
        let markers = &ranked(&words)[..MARKERS];
        collection.0.par_iter_mut().filter(|(name, _)| name.1 == donor.1 && **name != donor).for_each(
            |(_, evidence)| {
                if evidence.variety.language != donor.0 {
                    let crawled =
                        |lexicon: &&mut Lexicon| !matches!(lexicon.source, Source::Udhr | Source::Talk);
                    evidence
                        .lexicons
                        .iter_mut()
                        .filter(crawled)
                        .for_each(|lexicon| subtract(lexicon, &words, markers));
                }
            },
        );
    }
}

/// Stray text brings all of the donor's commonest words, in proportion. A language shares only some of them, so a
/// low quantile of the ratios measures the stray text alone.
fn subtract(lexicon: &mut Lexicon, donor: &Words, markers: &[(&str, f64)]) {
    let mut ratios: Vec<f64> =
        markers.iter().map(|&(word, share)| lexicon.words.get(word).map_or(0.0, |own| own / share)).collect();
    ratios.sort_by(f64::total_cmp);
    let stray = ratios[ratios.len() / 4];
    if stray == 0.0 || stray > MOST_STRAY {
        return;
    }
    let (margin, left) = (crate::tune("MARGIN", 3.0), crate::tune("LEFT", 0.1));
    let before: f64 = lexicon.words.values().sum();
    for (word, share) in &mut lexicon.words {
        *share = (*share - margin * stray * donor.get(word).unwrap_or(&0.0)).max(left * *share);
    }
    let scale = before / lexicon.words.values().sum::<f64>();
    lexicon.words.values_mut().for_each(|share| *share *= scale);
}
