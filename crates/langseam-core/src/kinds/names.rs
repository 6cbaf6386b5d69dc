//! Whether a word is a proper name.

use super::capitals::{self, CaseCounts};
use super::labelled::LabelledCorpus;
use super::ngrams::HashedNgrams;
use crate::classifier::{Classifier, Classifiers, Subject};
use crate::lanes::ln;
use crate::matrix::{self, Matrix};
use crate::text::Case;
use crate::tuning::kinds::{EXPLAINED_CAPITAL, HEADLINE, MIN_NAME_LOG_ODDS, NAME_RUN_BONUS, NEW_CAPITAL};

/// The log odds of a word that is no name whatever its neighbours are.
const NEVER: f32 = -20.0;

fn features(labelled: &LabelledCorpus<'_>, number: usize, cases: &CaseCounts, spelling: f32) -> [f32; 16] {
    let (corpus, neighbour_counts) = (labelled.corpus, &labelled.neighbour_counts[number]);
    let key = &corpus.keys[number];
    let (length, neighbours) = (key.chars().count() as f32, neighbour_counts.iter().sum::<f32>());
    let mean = |sum: f32| sum / (cases.tokens + 1.0);
    [
        cases.capitalised().sqrt(),
        ln(cases.small + 0.3),
        ln(1.0 + 2000.0 * cases.tokens / corpus.types.len() as f32),
        // The share of its contexts that are distinct: slogans are capitalised too, but repeated word for word.
        ln(cases.tokens.max(1.0) / corpus.counts[number]),
        mean(cases.in_runs),
        mean(cases.in_uncapitalised_sentence),
        mean(cases.context),
        mean(cases.after_articles),
        mean(cases.in_headlines),
        mean(cases.upper),
        spelling / length.sqrt(),
        // The share of its neighbours outside its commonest language: a name occurs in any.
        (neighbours - neighbour_counts[matrix::argmax(neighbour_counts)]) / (neighbours + 2.0),
        f32::from(capitals::is_letter(key)),
        f32::from(key.contains('\'')),
        ln(length + 1.0),
        f32::from(cases.capitals + cases.in_runs == 0.0),
    ]
}

/// A type's log odds of being a name: without a capital, with one inside a sentence, and with one at its start.
/// `None` if the corpus does not tell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NameScores(pub(crate) Option<[f32; 3]>);

/// Scores each type. `of_nouns` says, by its number, whether its language capitalises nouns.
pub(super) fn learn(
    labelled: &LabelledCorpus<'_>,
    case_counts: &[CaseCounts],
    of_nouns: impl Fn(usize) -> bool,
    classifiers: &dyn Classifiers,
) -> Vec<NameScores> {
    let keys = &labelled.corpus.keys;
    let shares = Matrix::from_fn(case_counts.len(), 2, |number, group| {
        let CaseCounts { capitals, small, .. } = case_counts[number];
        [capitals, small][group] / (capitals + small + 0.2)
    });
    let ngrams = HashedNgrams::learn(keys, &shares);
    let name_scores = |(number, cases): (usize, &CaseCounts)| {
        let explained = cases.capitals + cases.in_runs == 0.0;
        if explained && cases.small + cases.in_headlines > 0.0 {
            // One use without a capital is no proof against it.
            let odds = EXPLAINED_CAPITAL - 0.5 * ln(cases.small.max(1.0));
            return NameScores((cases.small > 0.0).then_some([NEVER, odds, NEVER]));
        }
        let spelling = ngrams.score(&keys[number], (true, true), &shares[number]);
        let features = features(labelled, number, cases, spelling[0] - spelling[1]);
        let ask = |classifier| classifiers.log_odds(classifier, &features, &|| Subject::Word(&keys[number]));
        let capital =
            ask(if of_nouns(number) { Classifier::NameAmongNouns } else { Classifier::CapitalisedName });
        let small = ask(Classifier::LowercaseName).min(capital);
        // A capital at the start says nothing, unless the word often has one elsewhere.
        let first = if cases.small > 3.0 * cases.capitals { small } else { capital };
        // A word that has only ever started sentences may be anything, unless it looks like a name.
        NameScores((!explained || capital > MIN_NAME_LOG_ODDS).then_some([small, capital, first]))
    };
    case_counts.iter().enumerate().map(name_scores).collect()
}

impl NameScores {
    /// Records a person's answer on whether the type is a name when it is capitalised inside a sentence.
    pub(super) fn teach(&mut self, is_name: bool) {
        let [small, _, first] = self.0.unwrap_or([NEVER, NEW_CAPITAL, EXPLAINED_CAPITAL]);
        self.0 = Some(if is_name { [small, -NEVER, first] } else { [NEVER; 3] });
    }

    /// The odds for the type with this key when it is written in this case.
    #[inline]
    pub(super) fn odds(self, key: &str, case: Case) -> NameOdds {
        let (inside, first) = match (self.0, case) {
            (Some([small, ..]), Case::Lower) => (small, small),
            (Some([_, inside, first]), _) => (inside, first),
            (None, _) if case == Case::Lower || capitals::is_letter(key) => (NEVER, NEVER),
            (None, _) => (NEW_CAPITAL, EXPLAINED_CAPITAL),
        };
        let new = self.0.is_none();
        // An apostrophe before an ending is a habit with names, not with nouns.
        let maybe_noun = new && case == Case::Title && !key.contains('\'');
        let capital = case != Case::Lower && !capitals::is_letter(key);
        NameOdds { inside, first, capital, upper: case == Case::Upper, new, maybe_noun }
    }
}

/// The log odds that a written word is a name, apart from its neighbours.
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
    /// Whether it is never a name, and does not affect its neighbours.
    pub(crate) fn is_ordinary(self) -> bool {
        !self.capital && !self.upper && self.inside.max(self.first) <= MIN_NAME_LOG_ODDS
    }
}

impl Default for NameOdds {
    fn default() -> Self {
        Self { inside: NEVER, first: NEVER, capital: false, upper: false, new: false, maybe_noun: false }
    }
}

/// A word in its position in a sentence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NameCandidate {
    pub(crate) odds: NameOdds,
    pub(crate) starts_sentence: bool,
    /// Whether its language capitalises nouns.
    pub(crate) of_nouns: bool,
}

impl NameCandidate {
    #[inline]
    fn alone(self) -> f32 {
        let explained = self.starts_sentence || (self.odds.maybe_noun && self.of_nouns);
        if explained { self.odds.first } else { self.odds.inside }
    }

    /// Whether it is a name, given its neighbours across a plain space.
    #[inline]
    pub(crate) fn is_name(self, neighbours: impl FnOnce() -> [Option<Self>; 2]) -> bool {
        let mut odds = self.alone();
        if !self.odds.capital {
            return odds > MIN_NAME_LOG_ODDS;
        }
        for other in neighbours().into_iter().flatten() {
            if self.odds.new && self.odds.upper && other.odds.upper {
                return false;
            } else if other.odds.capital && other.alone() >= NEW_CAPITAL {
                odds += NAME_RUN_BONUS;
            } else if other.odds.capital
                && other.alone() < HEADLINE.0
                && !other.starts_sentence
                && !other.of_nouns
            {
                odds -= HEADLINE.1;
            }
        }
        odds > MIN_NAME_LOG_ODDS
    }
}
