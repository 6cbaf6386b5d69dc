//! Estimates one profile from its evidence.

use anyhow::Result;
use langseam_profiles::hash;

use crate::draft::Draft;
use crate::evidence::Evidence;
use crate::gram::{Counts, EDGE};
use crate::lexicon::{self, Source, Words, ranked};
use crate::model::Sample;
use crate::relatives::VOCABULARY;
use crate::{encode, events, model, script, tune};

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
    fn estimate(samples: &[Sample], ngrams: usize) -> Characters {
        let mut letters = Counts::default();
        for &(events, scale) in samples {
            events
                .iter()
                .for_each(|(gram, &count)| crate::gram::add(&mut letters, gram.last(1), scale * count));
        }
        let rare = letters.values().filter(|&&count| (0.5..2.0).contains(&count)).count() as f64;
        let unseen = ((1.0 + rare) / letters.values().sum::<f64>() + tune("UNSEEN", 0.005)).min(0.3);
        Characters {
            weights: model::weights(samples, &model::prune(samples, ngrams), unseen),
            unseen,
            letters,
        }
    }

    fn log_probability(&self, word: &str) -> f64 {
        model::log_probability(&self.weights, self.unseen.ln() - 7.0, word)
    }
}

/// How many words and n-grams a profile keeps.
fn budget(evidence: &Evidence, rivals: usize, borrowed: f64) -> (usize, usize) {
    let (words, ngrams) = match evidence.log_prior() {
        _ if evidence.has(Source::Alphabet) => (0.0, 0.0),
        _ if rivals == 0 => (2000.0, 3000.0),
        prior if evidence.promised && prior > -2.5 => (tune("BW0", 16000.0), tune("BN0", 23000.0)),
        _ if evidence.promised => (tune("BW1", 6000.0), tune("BN1", 14000.0)),
        prior if prior > -10.0 && borrowed > 0.35 => (tune("BW4", 4000.0), tune("BN4", 6500.0)),
        _ if evidence.is_common() => (3500.0, 6500.0),
        prior if prior > -10.0 && borrowed > 0.2 => (tune("BW2", 2000.0), tune("BN2", 5000.0)),
        prior if prior > -10.0 => (1000.0, 3000.0),
        _ => (tune("BW3", 350.0), tune("BN3", 1300.0)),
    };
    (words as usize, ngrams as usize)
}

/// What a well-described language lends to others.
pub struct Lender {
    words: Words,
    events: Counts,
    /// The same cut to trigrams, which is all that pruning would leave of a small loan.
    trigrams: Counts,
}

impl Lender {
    pub fn of(draft: &Draft) -> Lender {
        let words: Words = ranked(&draft.words)
            .into_iter()
            .take(VOCABULARY)
            .map(|(word, share)| (word.to_owned(), share))
            .collect();
        let least = words.values().copied().fold(1.0, f64::min);
        let mut events = Counts::default();
        words.iter().for_each(|(word, share)| {
            events::add_word(&mut events, word, (share / least).powf(tune("LALPHA", 0.2)))
        });
        let mut trigrams = Counts::default();
        events.iter().for_each(|(gram, &count)| crate::gram::add(&mut trigrams, gram.last(3), count));
        Lender { words, events, trigrams }
    }
}

/// `rivals` is the number of other profiles in its script.
pub fn estimate<'a>(draft: &Draft<'a>, loans: &[(&Lender, f64)], rivals: usize) -> Result<Profile<'a>> {
    let Draft { evidence, types, ngrams, .. } = draft;
    let mut words = draft.words.clone();
    let tokens = evidence.tokens().min(tune("NEFF", 1000.0));
    let (fall, bw) = (tune("FALL", 1.0), tune("BWORD", 1.0));
    let own: f64 = words.values().sum();
    let mut borrowed = Words::default();
    for (lender, share) in loans {
        for (word, &theirs) in lender.words.iter().filter(|(_, theirs)| **theirs * share > 3e-6) {
            lexicon::add(&mut borrowed, word, bw * share * theirs / (1.0 + tokens * theirs).powf(fall));
        }
    }
    // Borrowed words take their share from the known words and the new ones alike.
    let taken: f64 = borrowed.values().sum();
    let _ = own;
    words.values_mut().for_each(|share| *share *= 1.0 - taken);
    borrowed.iter().for_each(|(word, &share)| lexicon::add(&mut words, word, share));
    let (most_words, most_ngrams) = budget(evidence, rivals, loans.iter().map(|loan| loan.1).sum());
    let characters_of = |keeps: &dyn Fn(&str) -> bool| {
        let mut events = ngrams.clone();
        types
            .iter()
            .filter(|(word, _)| keeps(word))
            .for_each(|(word, &count)| events::add_word(&mut events, word, count));
        let size = events.values().sum::<f64>();
        let mut samples = vec![(&events, 1.0)];
        let boost = tune("BOOST", 1.0) * (1.0 + tune("SMALL", 10000.0) / size);
        samples.extend(loans.iter().map(|(lender, share)| {
            (
                if *share < 0.12 { &lender.trigrams } else { &lender.events },
                boost * share / (1.0 - share) * size / lender.events.values().sum::<f64>(),
            )
        }));
        Characters::estimate(&samples, most_ngrams)
    };
    let cache =
        format!("{}/target/{}-{}.bin", env!("CARGO_MANIFEST_DIR"), evidence.variety.code, evidence.tag);
    if tune("REUSE", 0.0) > 0.0 && evidence.is_broad() {
        return Ok(Profile {
            evidence,
            bytes: std::fs::read(cache)?,
            entropy: 0.0,
            commonest: vec![],
            text: text(words),
        });
    }
    let characters = characters_of(&|_| true);
    let (listed, escape) = list(&words, &characters, most_words);

    let entropy = if ngrams.len() > 20_000 || tune("FAST", 0.0) > 0.0 {
        entropy(evidence, &listed, escape, &characters, words.keys().take(2000))
    } else {
        let is_held = |word: &str| hash::word(word).is_multiple_of(HELD_OUT);
        entropy(
            evidence,
            &listed,
            escape,
            &characters_of(&|word| !is_held(word)),
            types.keys().filter(|word| is_held(word)),
        )
    };
    let letters = characters.letters.iter().filter_map(|(gram, count)| Some((gram.symbols().next()?, count)));
    let letter =
        letters.filter(|&(letter, _)| letter != EDGE).max_by(|a, b| a.1.total_cmp(b.1)).map_or('a', |a| a.0);
    let range = script::range(evidence.tag, letter);
    let bytes = encode::encode(&script::covered(evidence.tag), range, &listed, escape, &characters)?;
    if evidence.is_broad() && tune("SAVE", 0.0) > 0.0 {
        std::fs::write(cache, &bytes)?;
    }
    Ok(Profile { evidence, bytes, entropy, commonest: commonest(&draft.words), text: text(words) })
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
    evidence: &Evidence,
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
    let novelty = if evidence.is_broad() { 1.08 } else { 1.17 };
    let cost = novelty * scale * cost - listed.values().map(|share| share * share.ln()).sum::<f64>();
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
