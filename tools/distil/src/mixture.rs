//! Mixes a profile's sources into the shares of its words, and into events for its character model.

use crate::gram::{Counts, add};
use crate::lexicon::{self, Lexicon, Source, Words};
use crate::tune;

/// How much each lexicon counts. They sum to one.
fn weights(lexicons: &[Lexicon]) -> Vec<f64> {
    let weight = |lexicon: &Lexicon| {
        let alike = lexicons.iter().filter(|other| other.source == lexicon.source).count() as f64;
        let kind = match lexicon.source {
            Source::Lingua => tune("WLI", 1.0),
            Source::Unilex => tune("WUN", 1.0),
            Source::Langdata => tune("WLA", 1.0),
            Source::Dictionary => 0.3,
            Source::Udhr => tune("WUD", 1.0),
            Source::Hinglish | Source::Romanised | Source::Alphabet => 1.0,
            Source::Talk => tune("WTA", 4.0),
        };
        kind * lexicon.tokens.min(1e6).powf(tune("WPOW", 0.3)) / alike
    };
    let total: f64 = lexicons.iter().map(weight).sum();
    lexicons.iter().map(|lexicon| weight(lexicon) / total).collect()
}

/// Each word's share of new text. What is left is for the character model.
pub fn words(lexicons: &[Lexicon]) -> Words {
    let mut words = Words::default();
    for (lexicon, weight) in
        lexicons.iter().zip(weights(lexicons)).filter(|(lexicon, _)| lexicon.tokens > 0.0)
    {
        let trust = match lexicon.source {
            Source::Talk => tune("TTA", 1.0),
            Source::Udhr => tune("TUD", 0.6),
            Source::Unilex if lexicon.tokens < 1.5e6 => tune("TBI", 0.7),
            _ => tune("TRU", 0.9),
        };
        let discount = tune("DISC", 0.6) / lexicon.tokens;
        for (word, &share) in &lexicon.words {
            lexicon::add(&mut words, word, weight * trust * (share - discount).max(0.3 * share));
        }
    }
    words
}

/// How much each word teaches the character model. A rare word counts once and a common one little more, since
/// the model is for words that are not listed.
pub fn types(lexicons: &[Lexicon]) -> Words {
    let mut types = Words::default();
    let power = tune("ALPHA", 0.35);
    for lexicon in lexicons.iter().filter(|lexicon| lexicon.source != Source::Lingua) {
        let least = lexicon.least_share();
        let alike = lexicons.iter().filter(|other| other.source == lexicon.source).count() as f64;
        for (word, share) in &lexicon.words {
            let ratio = share / least;
            lexicon::add(&mut types, word, ratio.powf(power).min(ratio) / alike.sqrt());
        }
    }
    types
}

/// The events of Lingua's table, with their counts flattened likewise.
pub fn flattened(ngrams: &Counts) -> Counts {
    let (power, size) = (tune("BETA", 0.75), tune("LSIZE", 3e6));
    let scale = (size / ngrams.values().map(|count| count.powf(power)).sum::<f64>()).min(1.0);
    let least = ngrams.values().sum::<f64>() * 3e-7;
    let mut events = Counts::default();
    for (&gram, &count) in ngrams {
        // Pruning would drop so rare an n-gram anyway, and there are very many.
        add(&mut events, if count < least { gram.last(3) } else { gram }, scale * count.powf(power));
    }
    events
}
