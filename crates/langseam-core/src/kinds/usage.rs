//! How a text uses capitals: in each language, and on each type.

use super::survey::{self, MARKS, Survey};
use crate::context::Gap;
use crate::corpus::Corpus;
use crate::lanes::ln;
use crate::text::Case;

/// A language capitalises its nouns if more than this share of its words inside sentences have a capital, ...
const NOUN_SHARE: f32 = 0.08;

/// ... and one capital makes the next at most this much likelier. Names come in runs, and nouns do not.
const NOUN_RUNS: f32 = 1.4;

/// The chance of a capitalised noun after a word about which nothing is known.
const NOUN_CHANCE: f32 = 0.15;

/// So many average tokens are added to a word's own before it counts as drawing or repelling names.
const DOUBT: f32 = 5.0;

/// What a capital counts for near one stray capital, which may belong to a long name or to a headline.
const NEAR_A_STRAY: f32 = 0.3;

/// Whether a word is a single letter, alone or with a clitic: `I`, `I'm`.
pub(super) fn is_letter(key: &str) -> bool {
    let mut rest = key.chars().skip(1);
    rest.next().is_none_or(|second| second == '\'' && rest.count() <= 2)
}

/// For each language, whether it capitalises its nouns.
pub(super) fn capitalises_nouns(survey: &Survey<'_>) -> Vec<bool> {
    let Corpus { keys, types, gaps, cases, .. } = survey.corpus;
    let capital = |at: usize| {
        cases[at] == Case::Title && gaps[at] == Gap::SPACE && !is_letter(&keys[types[at] as usize])
    };
    let mut tallies = vec![[0f32; 4]; survey.count];
    for &at in survey.fresh.iter().filter(|&&at| gaps[at] == Gap::SPACE) {
        let Some(language) = survey.languages[at] else { continue };
        let (here, before) = (capital(at), capital(at - 1));
        let seen = [true, here, before, here && before];
        tallies[usize::from(language)].iter_mut().zip(seen).for_each(|(sum, seen)| *sum += f32::from(seen));
    }
    let of_nouns = |&[words, capitals, openings, runs]: &[f32; 4]| {
        capitals > NOUN_SHARE * words && runs * words < NOUN_RUNS * capitals * openings
    };
    tallies.iter().map(of_nouns).collect()
}

/// What a type's fresh tokens show.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub(super) tokens: f32,
    pub(super) small: f32,
    /// Capitals that neither the start of a sentence, a headline nor shouting explains.
    pub(super) capitals: f32,
    /// Capitals that a headline or shouting explains.
    pub(super) loud: f32,
    /// Capitals beside another word that looks like a name.
    pub(super) in_runs: f32,
    /// Tokens in sentences that start without a capital.
    pub(super) careless: f32,
    /// The sum of the log odds of a name between their neighbours.
    pub(super) setting: f32,
    /// The sum of the chances of a capitalised noun after the words before them.
    pub(super) after_articles: f32,
    /// Tokens that are all in capitals.
    pub(super) upper: f32,
}

impl Usage {
    /// The share of its tokens that have a capital for no other reason.
    pub(super) fn capitalised(&self) -> f32 {
        self.capitals / (self.capitals + self.small + 0.5)
    }
}

/// The words that stand next to a type or a mark.
#[derive(Clone, Copy, Debug, Default)]
struct Company {
    /// After it and before it: the words inside sentences, and those among them that look like names.
    words: [f32; 2],
    names: [f32; 2],
    /// The capitalised words after it, in languages that capitalise their nouns.
    nouns: f32,
}

pub(super) fn of_types(survey: &Survey<'_>, nouns: &[bool]) -> Vec<Usage> {
    let corpus @ Corpus { keys, types, gaps, cases, .. } = survey.corpus;
    let number = |at: usize| types[at] as usize;
    let inside = |at: usize| gaps.get(at).is_some_and(|&gap| gap < Gap::SENTENCE);
    let capital = |at: usize| cases[at] != Case::Lower;
    let of_nouns = |at: usize| survey.languages[at].is_some_and(|language| nouns[usize::from(language)]);
    let shouted = |at: usize| {
        cases[at] == Case::Upper
            && survey::neighbours(corpus, at).into_iter().flatten().any(|at| cases[at] == Case::Upper)
    };
    let mut leanings = vec![0; keys.len()];
    for &at in &survey.fresh {
        leanings[number(at)] += if capital(at) { i32::from(inside(at) && !shouted(at)) } else { -1 };
    }
    let letters: Vec<_> = keys.iter().map(|key| is_letter(key)).collect();
    let marked = |at: usize| capital(at) && inside(at) && !letters[number(at)];
    let name_like: Vec<_> =
        (0..types.len()).map(|at| marked(at) && leanings[number(at)] >= 0 && !shouted(at)).collect();
    // Headlines give themselves away by capitals on words that seldom have them.
    let strays_near = |at: usize| {
        let before = (at.saturating_sub(2)..at).rev().take_while(|&other| inside(other + 1));
        let after = (at + 1..at + 3).take_while(|&other| inside(other));
        before.chain(after).filter(|&other| marked(other) && leanings[number(other)] < 0).count()
    };

    let mut settings = vec![Company::default(); keys.len() + MARKS];
    let plain_name = |at: usize| f32::from(name_like[at] && !of_nouns(at));
    let mut names = 1.0;
    for &at in &survey.fresh {
        for (side, setting) in survey::settings(corpus, at).into_iter().enumerate() {
            settings[setting].words[side] += f32::from(inside(at));
            settings[setting].names[side] += plain_name(at);
            settings[setting].nouns += f32::from(side == 0 && name_like[at] && of_nouns(at));
        }
        names += plain_name(at);
    }
    let chance = names / (survey.fresh.len() + 1) as f32;

    let mut careless = Vec::with_capacity(types.len());
    for at in 0..types.len() {
        careless.push(if inside(at) { careless[at - 1] } else { !capital(at) });
    }
    let mut usages = vec![Usage::default(); keys.len()];
    for &at in &survey.fresh {
        let (usage, around) = (&mut usages[number(at)], survey::settings(corpus, at));
        let beside = [0, 1].map(|side| around[side] < keys.len() && name_like[at + 2 * side - 1]);
        usage.tokens += 1.0;
        usage.careless += f32::from(careless[at]);
        let odds = |side: usize| {
            let seen = settings[around[side]];
            ((seen.names[side] - plain_name(at)) / chance + DOUBT)
                / (seen.words[side] - f32::from(inside(at)) + DOUBT)
        };
        usage.setting += ln(odds(0) * odds(1));
        let before = settings[around[0]];
        usage.after_articles += if gaps[at] == Gap::SPACE {
            (before.nouns + 2.0 * NOUN_CHANCE) / (before.words[0] + 2.0)
        } else {
            NOUN_CHANCE
        };
        if !capital(at) {
            usage.small += 1.0;
            continue;
        }
        let strays = strays_near(at);
        usage.upper += f32::from(cases[at] == Case::Upper);
        if shouted(at) || strays > 1 {
            usage.loud += 1.0;
        } else {
            usage.capitals += f32::from(inside(at)) * if strays == 0 { 1.0 } else { NEAR_A_STRAY };
            usage.in_runs += f32::from(beside.contains(&true) && strays == 0);
        }
    }
    usages
}
