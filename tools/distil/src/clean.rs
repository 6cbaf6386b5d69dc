//! Takes the words of widely used languages out of other languages' lists.

use rayon::prelude::*;

use crate::evidence::{Collection, Evidence};
use crate::lexicon::{Lexicon, Source, Words, ranked};
use crate::mixture;
use crate::registry::CODES;
use crate::tune;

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

pub fn clean(collection: &mut Collection) {
    for donor in DONORS {
        let words = mixture::words(&collection.0[&donor].lexicons);
        let markers = &ranked(&words)[..MARKERS];
        let others = collection.0.par_iter_mut().filter(|(name, _)| name.1 == donor.1 && **name != donor);
        others.for_each(|(_, evidence)| {
            // A relative shares the donor's words honestly, and a clean text shows them.
            let is_shared =
                |(word, _): &&(&str, f64)| declaration(evidence).any(|text| text.words.contains_key(*word));
            if markers.iter().filter(is_shared).count() > MARKERS / 4 {
                return;
            }
            for lexicon in crawled(evidence) {
                let stray = stray(lexicon, markers, 0.15);
                if stray > 0.0 && stray <= MOST_STRAY {
                    subtract(lexicon, &words, tune("MARGIN", MARGIN) * stray);
                    if donor.0 == "en" {
                        demote_loans(lexicon, &words);
                    }
                }
            }
        });
    }
    for (code, donor) in CONFUSED {
        let [own, donor] = [code, donor].map(|code| &collection.0[&(code, "Latn")]);
        let words = mixture::words(&donor.lexicons);
        let has = |evidence, word: &str| declaration(evidence).any(|text| text.words.contains_key(word));
        let mut markers = ranked(&words);
        markers.retain(|(word, _)| has(donor, word) && !has(own, word));
        markers.truncate(MARKERS);
        for lexicon in crawled(collection.entry(CODES[code], "Latn")) {
            let stray = stray(lexicon, &markers, 0.25).min(0.6);
            subtract(lexicon, &words, stray);
        }
    }
}

fn declaration(evidence: &Evidence) -> impl Iterator<Item = &Lexicon> {
    evidence.lexicons.iter().filter(|lexicon| lexicon.source == Source::Udhr)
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

/// A long word that English uses more is most often a loan or an insertion, which mixed text should call English.
fn demote_loans(lexicon: &mut Lexicon, english: &Words) {
    let kept = tune("LOAN", 0.3);
    for (word, share) in &mut lexicon.words {
        if word.len() >= 5 && english.get(word).is_some_and(|theirs| *theirs > 1.5 * *share) {
            *share *= kept;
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
