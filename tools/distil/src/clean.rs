//! Takes the words of widely used languages out of other languages' lists.

use rayon::prelude::*;

use crate::evidence::{Collection, Evidence};
use crate::lexicon::{Lexicon, Source, Words, ranked};
use crate::mixture;
use crate::registry::CODES;

/// The profiles whose text strays into other sources.
const DONORS: [(&str, &str); 7] = [
    ("en", "Latn"),
    ("fr", "Latn"),
    ("es", "Latn"),
    ("pt", "Latn"),
    ("de", "Latn"),
    ("ru", "Cyrl"),
    ("hi", "Deva"),
];
/// Relatives that crawlers confuse: the first's sources hold text of the second.
const CONFUSED: [(&str, &str); 2] = [("rw", "rn"), ("ms", "id")];
/// A donor's share of a list is judged by this many of its commonest words.
const MARKERS: usize = 60;
/// A list with more of a donor's words than this is of a relative, to which they belong.
const MOST_STRAY: f64 = 0.08;
/// Stray text is of other kinds than the donor's sources, so this multiple of the expected share is taken out.
const MARGIN: f64 = 3.0;
/// The least part of its share that a word keeps, as it may be a loan.
const LEAST_KEPT: f64 = 0.1;
/// The part of its share that an English loan keeps. Less calls it English more surely.
const LOAN_KEPT: f64 = 0.3;

pub fn clean(collection: &mut Collection) {
    DONORS.into_iter().for_each(|donor| remove_donor(collection, donor));
    CONFUSED.into_iter().for_each(|(code, relative)| remove_relative(collection, code, relative));
}

fn remove_donor(collection: &mut Collection, donor: (&'static str, &'static str)) {
    let words = mixture::words(&collection.0[&donor].lexicons);
    let markers = &ranked(&words)[..MARKERS];
    let web =
        collection.0[&donor].lexicons.iter().find(|lexicon| lexicon.source == Source::Langdata).cloned();
    let others = collection.0.par_iter_mut().filter(|(name, _)| name.1 == donor.1 && **name != donor);
    others.for_each(|(_, evidence)| {
        // A relative shares the donor's words honestly, and its clean text shows them.
        if markers.iter().filter(|(word, _)| declares(evidence, word)).count() > MARKERS / 4 {
            return;
        }
        for lexicon in crawled(evidence) {
            let stray = stray(lexicon, markers, 0.15);
            if stray > 0.0 && stray <= MOST_STRAY {
                subtract(lexicon, &words, MARGIN * stray);
                match (donor.0, lexicon.source, &web) {
                    // English words fill the menus of the whole web, so there they need not be commoner in English.
                    ("en", Source::Langdata, Some(web)) => demote_loans(lexicon, &web.words, 0.5),
                    ("en", ..) => demote_loans(lexicon, &words, 1.5),
                    _ => {}
                }
            }
        }
    });
}

/// A relative's text is measured by the words that only its own clean text has.
fn remove_relative(collection: &mut Collection, code: &'static str, relative: &'static str) {
    let [own, relative] = [code, relative].map(|code| &collection.0[&(code, "Latn")]);
    let words = mixture::words(&relative.lexicons);
    let mut markers = ranked(&words);
    markers.retain(|(word, _)| declares(relative, word) && !declares(own, word));
    markers.truncate(MARKERS);
    for lexicon in crawled(collection.entry(CODES[code], "Latn")) {
        subtract(lexicon, &words, stray(lexicon, &markers, 0.25));
    }
}

/// Whether a word is in the language's UDHR, the one source that has no stray text.
fn declares(evidence: &Evidence, word: &str) -> bool {
    evidence.lexicons.iter().any(|lexicon| lexicon.source == Source::Udhr && lexicon.words.contains_key(word))
}

fn crawled(evidence: &mut Evidence) -> impl Iterator<Item = &mut Lexicon> {
    evidence.lexicons.iter_mut().filter(|lexicon| !matches!(lexicon.source, Source::Udhr | Source::Talk))
}

/// The share of a lexicon that is the donor's text. Stray text brings all of the donor's commonest words, in
/// proportion. A language has only some of them, so a low quantile of the ratios measures the stray text alone.
fn stray(lexicon: &Lexicon, markers: &[(&str, f64)], quantile: f64) -> f64 {
    let mut ratios: Vec<f64> =
        markers.iter().map(|&(word, share)| lexicon.words.get(word).map_or(0.0, |own| own / share)).collect();
    ratios.sort_by(f64::total_cmp);
    ratios[(quantile * ratios.len() as f64) as usize]
}

/// A long word that English uses `ratio` times as much is most often a loan or an insertion, which mixed text
/// should call English.
fn demote_loans(lexicon: &mut Lexicon, english: &Words, ratio: f64) {
    for (word, share) in &mut lexicon.words {
        if word.len() >= 5 && english.get(word).is_some_and(|theirs| *theirs > ratio * *share) {
            *share *= LOAN_KEPT;
        }
    }
}

fn subtract(lexicon: &mut Lexicon, donor: &Words, stray: f64) {
    let before: f64 = lexicon.words.values().sum();
    for (word, share) in &mut lexicon.words {
        *share = (*share - stray * donor.get(word).unwrap_or(&0.0)).max(LEAST_KEPT * *share);
    }
    let scale = before / lexicon.words.values().sum::<f64>();
    lexicon.words.values_mut().for_each(|share| *share *= scale);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stray_text_goes_and_a_shared_word_stays() {
        let english = [("the", 0.4), ("of", 0.3), ("in", 0.2), ("and", 0.1)];
        let owned =
            |words: &[(&str, f64)]| words.iter().map(|&(word, share)| (word.to_owned(), share)).collect();
        let words = owned(&[("der", 0.6), ("in", 0.392), ("the", 0.004), ("of", 0.003), ("and", 0.001)]);
        let mut german = Lexicon { source: Source::Langdata, words, tokens: 1e6 };
        let stray = stray(&german, &english, 0.15);
        assert!((stray - 0.01).abs() < 1e-9);
        subtract(&mut german, &owned(&english), MARGIN * stray);
        assert!(german.words["the"] < 0.0005 && german.words["in"] > 0.38, "{:?}", german.words);
    }
}
