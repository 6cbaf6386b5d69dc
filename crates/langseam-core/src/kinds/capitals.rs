//! How a text uses capitals: in each language, and on each type.

use super::labelled::{self, LabelledCorpus, MARKS};
use crate::context::Gap;
use crate::corpus::Corpus;
use crate::lanes::ln;
use crate::text::Case;
use crate::tuning::kinds::{
    MAX_NOUN_SHARE, NEAR_HEADLINE_WEIGHT, NEIGHBOUR_PSEUDO_COUNT, NOUN_PRIOR, NOUN_RUNS, NOUN_SHARE,
};

/// The built-in languages that capitalise their nouns.
pub(crate) const NOUN_CAPITALISERS: [&str; 5] = ["bar", "de", "gsw", "lb", "nds"];

/// Whether a word is a single letter, alone or with a clitic: `I`, `I'm`.
pub(super) fn is_letter(key: &str) -> bool {
    let mut rest = key.chars().skip(1);
    rest.next().is_none_or(|second| second == '\'' && rest.count() <= 2)
}

/// For each language, whether it capitalises its nouns.
pub(super) fn capitalises_nouns(labelled: &LabelledCorpus<'_>) -> Vec<bool> {
    let Corpus { keys, types, gaps, cases, .. } = labelled.corpus;
    let capital = |at: usize| {
        cases[at] == Case::Title && gaps[at] == Gap::SPACE && !is_letter(&keys[types[at] as usize])
    };
    let mut tallies = vec![[0f32; 4]; labelled.count];
    for &at in labelled.distinct.iter().filter(|&&at| gaps[at] == Gap::SPACE) {
        let Some(language) = labelled.languages[at] else { continue };
        let (here, before) = (capital(at), capital(at - 1));
        let seen = [true, here, before, here && before];
        tallies[usize::from(language)].iter_mut().zip(seen).for_each(|(sum, seen)| *sum += f32::from(seen));
    }
    let of_nouns = |([words, capitals, openings, runs], code): ([f32; 4], &&str)| {
        // A class that is mostly capitalised is foreign names, unless it is known to be inserted German nouns.
        let is_listed = NOUN_CAPITALISERS.iter().any(|listed| crate::code::same_language(listed, code));
        (is_listed || capitals < MAX_NOUN_SHARE * words)
            && capitals > NOUN_SHARE * words
            && runs * words < NOUN_RUNS * capitals * openings
    };
    tallies.into_iter().zip(&labelled.codes).map(of_nouns).collect()
}

/// Counts over a type's tokens in distinct contexts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CaseCounts {
    pub(super) tokens: f32,
    pub(super) small: f32,
    /// Capitals that neither the start of a sentence, a headline nor shouting explains.
    pub(super) capitals: f32,
    /// Capitals that a headline or shouting explains.
    pub(super) in_headlines: f32,
    /// Capitals beside another word that looks like a name.
    pub(super) in_runs: f32,
    /// Tokens in sentences that start without a capital.
    pub(super) in_uncapitalised_sentence: f32,
    /// The sum of the log odds of a name between their neighbours.
    pub(super) context: f32,
    /// The sum of the probabilities of a capitalised noun after the words before them.
    pub(super) after_articles: f32,
    /// Tokens that are all in capitals.
    pub(super) upper: f32,
}

impl CaseCounts {
    /// The share of its tokens that have a capital for no other reason.
    pub(super) fn capitalised(&self) -> f32 {
        self.capitals / (self.capitals + self.small + 0.5)
    }
}

/// Counts of the words next to a type or a punctuation mark.
#[derive(Clone, Copy, Debug, Default)]
struct NeighbourCounts {
    /// After it and before it: the words inside sentences, and those among them that look like names.
    words: [f32; 2],
    names: [f32; 2],
    /// The capitalised words after it, in languages that capitalise their nouns.
    nouns: f32,
}

pub(super) fn of_types(labelled: &LabelledCorpus<'_>, nouns: &[bool]) -> Vec<CaseCounts> {
    let corpus @ Corpus { keys, types, gaps, cases, .. } = labelled.corpus;
    let number = |at: usize| types[at] as usize;
    let inside = |at: usize| gaps.get(at).is_some_and(|&gap| gap < Gap::SENTENCE);
    let capital = |at: usize| cases[at] != Case::Lower;
    let of_nouns = |at: usize| labelled.languages[at].is_some_and(|language| nouns[usize::from(language)]);
    let shouted = |at: usize| {
        cases[at] == Case::Upper
            && labelled::neighbours(corpus, at).into_iter().flatten().any(|at| cases[at] == Case::Upper)
    };
    let mut capital_balance = vec![0; keys.len()];
    for &at in &labelled.distinct {
        capital_balance[number(at)] += if capital(at) { i32::from(inside(at) && !shouted(at)) } else { -1 };
    }
    let letters: Vec<_> = keys.iter().map(|key| is_letter(key)).collect();
    let marked = |at: usize| capital(at) && inside(at) && !letters[number(at)];
    let name_like: Vec<_> =
        (0..types.len()).map(|at| marked(at) && capital_balance[number(at)] >= 0 && !shouted(at)).collect();
    // A headline shows by capitals on words that seldom have them.
    let strays_near = |at: usize| {
        let before = (at.saturating_sub(2)..at).rev().take_while(|&other| inside(other + 1));
        let after = (at + 1..at + 3).take_while(|&other| inside(other));
        before.chain(after).filter(|&other| marked(other) && capital_balance[number(other)] < 0).count()
    };

    let mut contexts = vec![NeighbourCounts::default(); keys.len() + MARKS];
    let plain_name = |at: usize| f32::from(name_like[at] && !of_nouns(at));
    let mut names = 1.0;
    for &at in &labelled.distinct {
        for (side, context) in labelled::contexts(corpus, at).into_iter().enumerate() {
            contexts[context].words[side] += f32::from(inside(at));
            contexts[context].names[side] += plain_name(at);
            contexts[context].nouns += f32::from(side == 0 && name_like[at] && of_nouns(at));
        }
        names += plain_name(at);
    }
    let chance = names / (labelled.distinct.len() + 1) as f32;

    let mut in_uncapitalised_sentence = Vec::with_capacity(types.len());
    for at in 0..types.len() {
        in_uncapitalised_sentence.push(if inside(at) {
            in_uncapitalised_sentence[at - 1]
        } else {
            !capital(at)
        });
    }
    let mut case_counts = vec![CaseCounts::default(); keys.len()];
    for &at in &labelled.distinct {
        let (counts, sides) = (&mut case_counts[number(at)], labelled::contexts(corpus, at));
        let beside_name = [0, 1].map(|side| sides[side] < keys.len() && name_like[at + 2 * side - 1]);
        counts.tokens += 1.0;
        counts.in_uncapitalised_sentence += f32::from(in_uncapitalised_sentence[at]);
        let odds = |side: usize| {
            let seen = contexts[sides[side]];
            ((seen.names[side] - plain_name(at)) / chance + NEIGHBOUR_PSEUDO_COUNT)
                / (seen.words[side] - f32::from(inside(at)) + NEIGHBOUR_PSEUDO_COUNT)
        };
        counts.context += ln(odds(0) * odds(1));
        let before = contexts[sides[0]];
        counts.after_articles += if gaps[at] == Gap::SPACE {
            (before.nouns + 2.0 * NOUN_PRIOR) / (before.words[0] + 2.0)
        } else {
            NOUN_PRIOR
        };
        if !capital(at) {
            counts.small += 1.0;
            continue;
        }
        let strays = strays_near(at);
        counts.upper += f32::from(cases[at] == Case::Upper);
        if shouted(at) || strays > 1 {
            counts.in_headlines += 1.0;
        } else {
            counts.capitals += f32::from(inside(at)) * if strays == 0 { 1.0 } else { NEAR_HEADLINE_WEIGHT };
            counts.in_runs += f32::from(beside_name.contains(&true) && strays == 0);
        }
    }
    case_counts
}
