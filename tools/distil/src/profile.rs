//! Estimates one profile from its draft and its loans.

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::characters::Characters;
use crate::draft::Draft;
use crate::evidence::Evidence;
use crate::lexicon::{Words, ranked};
use crate::loan::{self, Loan};
use crate::{budget, encode, entropy, events, script};

/// How many of its commonest words a profile names.
const COMMONEST: usize = 24;
/// One word in so many is held out of a second character model, to estimate the entropy.
const HELD_OUT: usize = 6;
/// A rarer word would cost more than the format can say.
const LEAST_LISTED: f64 = 1e-7;
/// In the index, known words stand for new ones by this power of their shares. Less favours the rare ones.
const NEW_WORD_POWER: f64 = 0.3;

pub struct Profile<'a> {
    pub evidence: &'a Evidence,
    pub bytes: Vec<u8>,
    pub entropy: f64,
    pub commonest: Vec<(String, f64)>,
    /// Words that stand for its running text, with their shares.
    pub text: Words,
}

pub fn estimate<'a>(draft: &Draft<'a>, loans: &[Loan], alone_in_script: bool) -> Result<Profile<'a>> {
    let evidence = draft.evidence;
    let budget = budget::of(evidence, alone_in_script, loans.iter().map(|loan| loan.share).sum());
    let characters_without = |held_out: &[&str]| {
        let (held_out, mut events) = (FxHashSet::from_iter(held_out), draft.ngrams.clone());
        for (word, &count) in draft.types.iter().filter(|(word, _)| !held_out.contains(&word.as_str())) {
            events::add_word(&mut events, word, count);
        }
        Characters::estimate(&loan::samples(&events, loans), budget.ngrams)
    };
    let characters = characters_without(&[]);
    let words = loan::words(draft, loans);
    let (listed, escape) = list(&words, &characters, budget.words);

    // No word can be held out of Lingua's table, but that is so large that one word hardly matters.
    let known = if draft.types.len() > draft.words.len() / 4 { &draft.types } else { &draft.words };
    let held_out: Vec<&str> = ranked(known).into_iter().step_by(HELD_OUT).map(|(word, _)| word).collect();
    let entropy = entropy::estimate(evidence, &listed, escape, &characters_without(&held_out), &held_out);

    let range = script::range(evidence.tag, characters.commonest_letter());
    let bytes = encode::encode(&script::covered(evidence.tag), range, &listed, escape, &characters)?;
    Ok(Profile { evidence, bytes, entropy, commonest: commonest(&draft.words), text: text(words) })
}

/// The words that gain most from being listed, each with its whole probability, and the character model's share.
fn list(words: &Words, characters: &Characters, most: usize) -> (Words, f64) {
    let spelt = |word: &str| characters.log_probability(word).exp();
    // The character model's share is not known yet, and is about a half.
    let gain = |(word, &share): (&String, &f64)| (word.clone(), share * (2.0 * share / spelt(word)).ln_1p());
    let gains: Words = words.iter().filter(|(_, share)| **share > LEAST_LISTED).map(gain).collect();
    let chosen: Vec<&str> = ranked(&gains).into_iter().take(most).map(|(word, _)| word).collect();
    let escape = 1.0 - chosen.iter().map(|&word| words[word]).sum::<f64>();
    (chosen.into_iter().map(|word| (word.to_owned(), words[word] + escape * spelt(word))).collect(), escape)
}

/// Long words must be commoner to qualify, since they are more often the subject of the source.
fn commonest(words: &Words) -> Vec<(String, f64)> {
    let length = |word: &str| word.chars().count().max(3) as f64;
    let merits: Words =
        words.iter().map(|(word, share)| (word.clone(), share / length(word).powi(2))).collect();
    let chosen: Words =
        ranked(&merits).into_iter().take(COMMONEST).map(|(word, _)| (word.to_owned(), words[word])).collect();
    ranked(&chosen).into_iter().map(|(word, share)| (word.to_owned(), share)).collect()
}

/// Spreads the share of new words over the known ones.
fn text(mut words: Words) -> Words {
    let flat = |share: &f64| share.powf(NEW_WORD_POWER);
    let scale = (1.0 - words.values().sum::<f64>()) / words.values().map(flat).sum::<f64>();
    words.values_mut().for_each(|share| *share += scale * flat(share));
    words
}

#[cfg(test)]
mod tests {
    use langseam_profiles::Scorer;

    use super::*;
    use crate::evidence::Collection;
    use crate::lexicon::{Lexicon, Source};
    use crate::loan::Lender;
    use crate::registry::CODES;
    use crate::spelling::Han;

    fn collection() -> Collection {
        let mut collection = Collection::default();
        for (code, text) in [("fy", "a ab b a ba abba a b ab "), ("nl", "b bab aa b bb baab b ")] {
            let lexicon = Lexicon::count(Source::Udhr, text.repeat(300).split_whitespace().map(String::from));
            collection.entry(CODES[code], "Latn").lexicons.push(lexicon);
        }
        collection
    }

    fn bytes(share: f64) -> Vec<u8> {
        let collection = collection();
        let [own, other] =
            ["fy", "nl"].map(|code| Draft::of(&collection.0[&(code, "Latn")], &Han::default()));
        estimate(&own, &[Loan { lender: &Lender::of(&other), share }], false).unwrap().bytes
    }

    /// The probability of every word that adds up to `letters` letters to `word`. `c` stands for all the letters
    /// of the script's range that the profile lacks.
    fn mass(scorer: &Scorer, word: &mut String, letters: usize) -> f64 {
        let mut total = f64::from(scorer.log_probability(word)).exp();
        let unseen = script::range("Latn", 'a').count() as f64;
        for (letter, how_many) in [('a', 1.0), ('b', 1.0), ('c', unseen)] {
            if letters > 0 && !(letter == 'c' && word.contains('c')) {
                word.push(letter);
                total += how_many * mass(scorer, word, letters - 1);
                word.pop();
            }
        }
        total
    }

    #[test]
    fn the_reader_finds_that_all_words_sum_to_one() {
        for share in [0.01, 0.6] {
            let bytes = bytes(share);
            let scorer = Scorer::open(&bytes).filter(Scorer::validate).unwrap();
            let total = mass(&scorer, &mut String::new(), 11);
            assert!((total - 1.0).abs() < 0.08, "{total} with a loan of {share}");
        }
    }

    #[test]
    fn a_loan_makes_the_lenders_words_likelier() {
        let [small, large] =
            [0.01, 0.6].map(|share| Scorer::open(&bytes(share)).unwrap().log_probability("baab"));
        assert!(large > small + 0.5, "{small} and {large}");
    }

    #[test]
    fn the_same_evidence_gives_the_same_bytes() {
        assert_eq!(bytes(0.3), bytes(0.3));
    }
}
