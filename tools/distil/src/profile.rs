//! Estimates one profile from its evidence.

use anyhow::Result;
use langseam_profiles::hash;

use crate::evidence::Evidence;
use crate::gram::{Counts, EDGE};
use crate::lexicon::{self, Lexicon, Source, Words, ranked};
use crate::spelling::{self, Han};
use crate::{encode, events, mixture, model, script, tune};

/// How many of its commonest words a profile names.
const COMMONEST: usize = 24;
/// One word in so many is held out to estimate the entropy.
const HELD_OUT: u64 = 6;

pub struct Profile<'a> {
    pub evidence: &'a Evidence,
    pub bytes: Vec<u8>,
    pub entropy: f64,
    pub commonest: Vec<(String, f64)>,
    /// Words that stand for its running text, with their shares.
    pub text: Words,
}

/// A character model, with a share for the letters that it lacks.
pub struct Characters {
    pub weights: Counts,
    pub unseen: f64,
    /// How often each symbol occurs.
    pub letters: Counts,
}

impl Characters {
    fn estimate(events: &Counts, ngrams: usize) -> Characters {
        let mut letters = Counts::default();
        events.iter().for_each(|(gram, &count)| crate::gram::add(&mut letters, gram.last(1), count));
        let rare = letters.values().filter(|&&count| count < 2.0).count() as f64;
        let unseen = ((1.0 + rare) / letters.values().sum::<f64>() + tune("UNSEEN", 0.005)).min(0.3);
        Characters { weights: model::weights(events, &model::prune(events, ngrams), unseen), unseen, letters }
    }

    fn log_probability(&self, word: &str) -> f64 {
        model::log_probability(&self.weights, self.unseen.ln() - 7.0, word)
    }
}

/// How many words and n-grams a profile keeps.
fn budget(evidence: &Evidence, rivals: usize) -> (usize, usize) {
    let (words, ngrams) = match evidence.log_prior() {
        _ if rivals == 0 => (2000.0, 3000.0),
        prior if evidence.promised && prior > -2.5 => (tune("BW0", 16000.0), tune("BN0", 28000.0)),
        _ if evidence.promised => (tune("BW1", 6000.0), tune("BN1", 22000.0)),
        _ if evidence.is_common() => (5000.0, 8000.0),
        prior if prior > -10.0 => (1500.0, 4000.0),
        _ => (tune("BW3", 450.0), tune("BN3", 1600.0)),
    };
    (words as usize, ngrams as usize)
}

/// `rivals` is the number of other profiles in its script.
pub fn estimate<'a>(evidence: &'a Evidence, rivals: usize, han: &Han) -> Result<Profile<'a>> {
    let mut words = mixture::words(&evidence.lexicons);
    let real: Vec<Lexicon> =
        evidence.lexicons.iter().filter(|lexicon| lexicon.source != Source::Lingua).cloned().collect();
    let mut types = mixture::types(&real);
    let mut ngrams = evidence.ngrams.clone();
    for (share, spelling) in spelling::variants(evidence.variety.code, evidence.tag, han) {
        spelling::respell(&mut words, share, &spelling);
        spelling::respell(&mut types, share, &spelling);
        events::respell(&mut ngrams, share, &spelling);
    }
    let (most_words, most_ngrams) = budget(evidence, rivals);
    let characters = Characters::estimate(&mixture::events(types.iter(), &ngrams), most_ngrams);
    let (listed, escape) = list(&words, &characters, most_words);

    let entropy = if ngrams.len() > 20_000 {
        entropy(&listed, escape, &characters, words.keys())
    } else {
        let is_held = |word: &str| hash::word(word).is_multiple_of(HELD_OUT);
        let rest = mixture::events(types.iter().filter(|(word, _)| !is_held(word)), &ngrams);
        entropy(
            &listed,
            escape,
            &Characters::estimate(&rest, most_ngrams),
            types.keys().filter(|word| is_held(word)),
        )
    };
    let letters = characters.letters.iter().filter_map(|(gram, count)| Some((gram.symbols().next()?, count)));
    let letter =
        letters.filter(|&(letter, _)| letter != EDGE).max_by(|a, b| a.1.total_cmp(b.1)).map_or('a', |a| a.0);
    let range = script::range(evidence.tag, letter);
    let bytes = encode::encode(&script::covered(evidence.tag), range, &listed, escape, &characters)?;
    Ok(Profile { evidence, bytes, entropy, commonest: commonest(&words), text: text(words) })
}

/// The words that gain most from being listed, each with its whole probability, and the share of the character
/// model.
fn list(words: &Words, characters: &Characters, most: usize) -> (Words, f64) {
    let spelt = |word: &str| characters.log_probability(word).exp();
    let gain =
        |(word, &share): (&String, &f64)| (word.clone(), share * (share / (0.5 * spelt(word))).ln_1p());
    let gains: Words = words.iter().filter(|(_, share)| **share > 1e-7).map(gain).collect();
    let chosen: Vec<&str> = ranked(&gains).into_iter().take(most).map(|(word, _)| word).collect();
    let escape = 1.0 - chosen.iter().map(|&word| words[word]).sum::<f64>();
    (chosen.into_iter().map(|word| (word.to_owned(), words[word] + escape * spelt(word))).collect(), escape)
}

/// The cost for each symbol of text that has the listed words in their shares, and otherwise words like `new`.
fn entropy<'a>(
    listed: &Words,
    escape: f64,
    characters: &Characters,
    new: impl Iterator<Item = &'a String>,
) -> f64 {
    let length = |word: &str| (word.chars().count() + 1) as f64;
    let (mut count, mut cost, mut symbols) = (0.0, 0.0, 0.0);
    for word in new {
        (count, cost, symbols) =
            (count + 1.0, cost - escape.ln() - characters.log_probability(word), symbols + length(word));
    }
    let scale = (1.0 - listed.values().sum::<f64>()) / count;
    let cost = scale * cost - listed.values().map(|share| share * share.ln()).sum::<f64>();
    cost / (scale * symbols + listed.iter().map(|(word, share)| share * length(word)).sum::<f64>())
}

/// Long words must be commoner to qualify, since they are more often the subject of the source.
fn commonest(words: &Words) -> Vec<(String, f64)> {
    let merit =
        |(word, share): (&String, &f64)| (word.clone(), share / (word.chars().count().max(3) as f64).powi(2));
    let merits: Words = words.iter().map(merit).collect();
    let chosen: Words =
        ranked(&merits).into_iter().take(COMMONEST).map(|(word, _)| (word.to_owned(), words[word])).collect();
    ranked(&chosen).into_iter().map(|(word, share)| (word.to_owned(), share)).collect()
}

/// Spreads the share of new words over the known ones, the rare ones above all.
fn text(words: Words) -> Words {
    let flat = |share: &f64| share.powf(0.3);
    let scale = (1.0 - words.values().sum::<f64>()) / words.values().map(flat).sum::<f64>();
    let mut text = Words::default();
    words.iter().for_each(|(word, share)| lexicon::add(&mut text, word, share + scale * flat(share)));
    text
}
