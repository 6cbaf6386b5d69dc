//! Whether a word is a proper name.

use serde::{Deserialize, Serialize};

use super::letters::Letters;
use super::survey::Survey;
use super::usage::{self, Usage};
use crate::lanes::ln;
use crate::table::{self, Table};
use crate::text::Case;

const SIGNS: usize = 17;

/// The weights of the [`signs`] in the log odds of a name: for a word with a capital, for one in a language that
/// capitalises its nouns, and for a word without. They are a logistic regression over twelve corpora.
const WEIGHTS: [[f32; SIGNS]; 3] = [
    [
        -0.12, 0.68, -0.46, 0.08, 0.98, 1.65, 0.75, 0.54, -3.04, 0.17, -1.16, 0.23, 1.71, -2.88, 0.08, -0.43,
        -0.96,
    ],
    [
        -0.13, 1.29, -0.07, -0.58, 1.36, 2.61, -0.82, 0.46, -3.25, 0.11, 1.87, 0.05, 0.34, -0.21, 3.2, -1.03,
        -0.39,
    ],
    [-7.06, 3.15, -0.78, 1.26, 1.2, -1.35, 2.71, 0.77, -0.89, 0.7, 0.5, 0.32, 2.81, -0.74, 1.46, 1.5, 0.0],
];

/// A word is a name above these log odds, about one in four. That balances the names missed against the words
/// taken for names; higher misses most of those that are not always capitalised.
const THRESHOLD: f32 = -1.05;

/// The log odds for a capital that the corpus has no say on: one that nothing explains, and one that may only
/// mark a noun or the start of a sentence.
const UNEXPLAINED: f32 = -0.5;
const EXPLAINED: f32 = -1.5;

/// What a capital gains beside a word whose own odds are [`UNEXPLAINED`] or better: names come in runs.
const IN_A_RUN: f32 = 0.5;

/// A capital on a word with odds below the first is the sign of a headline, and costs its neighbours the second.
const STRAY: (f32, f32) = (-2.0, 0.7);

/// The log odds of a word that is no name whatever its neighbours are.
const NEVER: f32 = -20.0;

fn signs(survey: &Survey<'_>, number: usize, usage: &Usage, spelled: f32) -> [f32; SIGNS] {
    let (corpus, beside) = (survey.corpus, &survey.beside[number]);
    let key = &corpus.keys[number];
    let (length, neighbours) = (key.chars().count() as f32, beside.iter().sum::<f32>());
    let mean = |sum: f32| sum / (usage.tokens + 1.0);
    [
        1.0,
        usage.capitalised().sqrt(),
        ln(usage.small + 0.3),
        ln(1.0 + 2000.0 * usage.tokens / corpus.types.len() as f32),
        // Slogans are capitalised, and repeated word for word.
        ln(usage.tokens.max(1.0) / corpus.counts[number]),
        mean(usage.in_runs),
        mean(usage.careless),
        mean(usage.setting),
        mean(usage.after_articles),
        mean(usage.loud),
        mean(usage.upper),
        spelled / length.sqrt(),
        // A name is at home in every language.
        (neighbours - beside[table::best(beside)]) / (neighbours + 2.0),
        f32::from(usage::is_letter(key)),
        f32::from(key.contains('\'')),
        ln(length + 1.0),
        f32::from(usage.capitals + usage.in_runs == 0.0),
    ]
}

/// A type's log odds of being a name: without a capital, with one inside a sentence, and with one at its start.
/// `None` if the corpus does not tell.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Naming(Option<[f32; 3]>);

/// Judges each type. `of_nouns` tells by its number whether its language capitalises nouns.
pub(super) fn learn(survey: &Survey<'_>, usages: &[Usage], of_nouns: impl Fn(usize) -> bool) -> Vec<Naming> {
    let keys = &survey.corpus.keys;
    let shares = Table::from_fn(usages.len(), 2, |number, group| {
        let Usage { capitals, small, .. } = usages[number];
        [capitals, small][group] / (capitals + small + 0.2)
    });
    let letters = Letters::learn(keys, &shares);
    let naming = |(number, usage): (usize, &Usage)| {
        let explained = usage.capitals + usage.in_runs == 0.0;
        if explained && usage.small + usage.loud > 0.0 {
            // One use without a capital is no proof against it.
            let odds = EXPLAINED - 0.5 * ln(usage.small.max(1.0));
            return Naming((usage.small > 0.0).then_some([NEVER, odds, NEVER]));
        }
        let spelled = letters.score(&keys[number], (true, true), &shares[number]);
        let signs = signs(survey, number, usage, spelled[0] - spelled[1]);
        let capital = super::weigh(&signs, &WEIGHTS[usize::from(of_nouns(number))]);
        let small = super::weigh(&signs, &WEIGHTS[2]).min(capital);
        // A capital at the start says nothing, unless the word often has one elsewhere.
        let first = if usage.small > 3.0 * usage.capitals { small } else { capital };
        // A word that has only ever started sentences may be anything, unless it looks like a name.
        Naming((!explained || capital > THRESHOLD).then_some([small, capital, first]))
    };
    usages.iter().enumerate().map(naming).collect()
}

impl Naming {
    /// Takes a person's word for whether the type is a name where it has a capital inside a sentence.
    pub(super) fn teach(&mut self, is_name: bool) {
        let [small, _, first] = self.0.unwrap_or([NEVER, UNEXPLAINED, EXPLAINED]);
        self.0 = Some(if is_name { [small, -NEVER, first] } else { [NEVER; 3] });
    }

    /// The odds for the type with this key when it is written in this case.
    #[inline]
    pub(super) fn odds(self, key: &str, case: Case) -> NameOdds {
        let (inside, first) = match (self.0, case) {
            (Some([small, ..]), Case::Lower) => (small, small),
            (Some([_, inside, first]), _) => (inside, first),
            (None, _) if case == Case::Lower || usage::is_letter(key) => (NEVER, NEVER),
            (None, _) => (UNEXPLAINED, EXPLAINED),
        };
        let new = self.0.is_none();
        // An apostrophe before an ending is a habit with names, not with nouns.
        let maybe_noun = new && case == Case::Title && !key.contains('\'');
        let capital = case != Case::Lower && !usage::is_letter(key);
        NameOdds { inside, first, capital, upper: case == Case::Upper, new, maybe_noun }
    }
}

/// The log odds that a written word is a name, before its neighbours are heard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NameOdds {
    /// Inside a sentence, and at its start.
    inside: f32,
    first: f32,
    /// Whether it has a capital and is more than a letter, and whether it has only capitals.
    capital: bool,
    upper: bool,
    /// Whether the odds go by its capitals alone.
    new: bool,
    maybe_noun: bool,
}

impl NameOdds {
    /// Whether it is no name in any setting, and says nothing of its neighbours.
    pub(crate) fn is_ordinary(self) -> bool {
        !self.capital && !self.upper && self.inside.max(self.first) <= THRESHOLD
    }
}

impl Default for NameOdds {
    fn default() -> Self {
        Self { inside: NEVER, first: NEVER, capital: false, upper: false, new: false, maybe_noun: false }
    }
}

/// A word at its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    pub(crate) odds: NameOdds,
    pub(crate) starts_sentence: bool,
    /// Whether its language capitalises nouns.
    pub(crate) of_nouns: bool,
}

impl Setting {
    #[inline]
    fn alone(self) -> f32 {
        let explained = self.starts_sentence || (self.odds.maybe_noun && self.of_nouns);
        if explained { self.odds.first } else { self.odds.inside }
    }

    /// Whether it is a name, given the words that only a space parts from it.
    #[inline]
    pub(crate) fn is_name(self, neighbours: impl FnOnce() -> [Option<Self>; 2]) -> bool {
        let mut odds = self.alone();
        if !self.odds.capital {
            return odds > THRESHOLD;
        }
        for other in neighbours().into_iter().flatten() {
            if self.odds.new && self.odds.upper && other.odds.upper {
                return false;
            } else if other.odds.capital && other.alone() >= UNEXPLAINED {
                odds += IN_A_RUN;
            } else if other.odds.capital
                && other.alone() < STRAY.0
                && !other.starts_sentence
                && !other.of_nouns
            {
                odds -= STRAY.1;
            }
        }
        odds > THRESHOLD
    }
}
