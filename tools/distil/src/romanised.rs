//! Makes the evidence for romanised profiles from that of the native script.

use crate::evidence::Collection;
use crate::lexicon::{Lexicon, Source, Words, add, ranked};
use crate::mixture;
use crate::registry::CODES;
use crate::romanise::{Romanised, VARIETIES, spellings};

/// So many of the commonest native words are converted.
const NATIVE_WORDS: usize = 10_000;
/// Converted words count as so many words of text at most, as rules only guess how people type.
const MOST_TOKENS: f64 = 1e5;

pub fn add_all(collection: &mut Collection) {
    for &Romanised { code, source } in VARIETIES {
        let native = collection.entry(CODES[source], CODES[source].script);
        let tokens = native.tokens().min(MOST_TOKENS);
        let mut words = Words::default();
        for (word, share) in ranked(&mixture::words(&native.lexicons)).into_iter().take(NATIVE_WORDS) {
            for (spelling, probability) in spellings(code, word) {
                for (key, _) in langseam_core::keys(&spelling) {
                    add(&mut words, &key, share * probability);
                }
            }
        }
        let evidence = collection.entry(CODES[code], "Latn");
        evidence.romanised = true;
        evidence.lexicons.push(Lexicon { source: Source::Romanised, words, tokens });
    }
}
