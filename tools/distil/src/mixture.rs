//! Mixes a profile's sources into the shares of its words, and into counts for its character model.

use crate::gram::{Counts, add};
use crate::lexicon::{self, Lexicon, Source, Words};

/// A source counts by this power of its size, up to a million words. More trusts size; less trusts variety.
const SIZE_POWER: f64 = 0.3;
/// What is taken from each word's count, for the words that the source lacks.
const DISCOUNT: f64 = 0.6;
/// A word teaches the character model by this power of its count. The model is for words that are not listed, so
/// a common word should count little more than a rare one.
const TYPE_POWER: f64 = 0.35;
/// The same for an n-gram of Lingua's, whose count sums many words.
const NGRAM_POWER: f64 = 0.75;
/// A larger table counts as so many symbols, so that it does not drown the word lists.
const MOST_SYMBOLS: f64 = 3e6;
/// Pruning would drop an n-gram with less than this share, and there are very many, so it counts as a trigram.
const LEAST_NGRAM: f64 = 3e-7;

/// How many of the lexicons come from the same source as this one. They share its weight.
fn alike(lexicon: &Lexicon, lexicons: &[Lexicon]) -> f64 {
    lexicons.iter().filter(|other| other.source == lexicon.source).count() as f64
}

fn weight(lexicon: &Lexicon, lexicons: &[Lexicon]) -> f64 {
    let kind = match lexicon.source {
        Source::Dictionary => 0.3,
        // No other source has the words of chat and speech.
        Source::Talk => 4.0,
        _ => 1.0,
    };
    kind * lexicon.tokens.min(1e6).powf(SIZE_POWER) / alike(lexicon, lexicons)
}

/// The share of new text that is like the source. It is low for a text on one subject.
fn trust(lexicon: &Lexicon) -> f64 {
    match lexicon.source {
        Source::Talk => 1.0,
        Source::Udhr => 0.6,
        // These are mostly from the Bible.
        Source::Unilex if lexicon.tokens < 1.5e6 => 0.7,
        _ => 0.9,
    }
}

/// Each word's share of new text. What is left is for the character model.
pub fn words(lexicons: &[Lexicon]) -> Words {
    let total: f64 = lexicons.iter().map(|lexicon| weight(lexicon, lexicons)).sum();
    let mut words = Words::default();
    for lexicon in lexicons.iter().filter(|lexicon| lexicon.source != Source::Alphabet) {
        let scale = weight(lexicon, lexicons) / total * trust(lexicon);
        for (word, &share) in &lexicon.words {
            // A word that cleaning has made rarer than one occurrence keeps a part of its share.
            lexicon::add(&mut words, word, scale * (share - DISCOUNT / lexicon.tokens).max(0.3 * share));
        }
    }
    words
}

/// How much each word teaches the character model. A rare word counts once.
pub fn types(lexicons: &[Lexicon]) -> Words {
    let mut types = Words::default();
    for lexicon in lexicons.iter().filter(|lexicon| lexicon.source != Source::Lingua) {
        let (rare, scale) = (lexicon.rare_share(), alike(lexicon, lexicons).powf(-0.5));
        for (word, share) in &lexicon.words {
            lexicon::add(&mut types, word, scale * (share / rare).powf(TYPE_POWER).min(share / rare));
        }
    }
    types
}

/// The events of Lingua's table, with their counts flattened likewise.
pub fn flattened(ngrams: &Counts) -> Counts {
    let scale = (MOST_SYMBOLS / ngrams.values().map(|count| count.powf(NGRAM_POWER)).sum::<f64>()).min(1.0);
    let least = ngrams.values().sum::<f64>() * LEAST_NGRAM;
    let mut events = Counts::default();
    for (&gram, &count) in ngrams {
        add(&mut events, if count < least { gram.last(3) } else { gram }, scale * count.powf(NGRAM_POWER));
    }
    events
}
