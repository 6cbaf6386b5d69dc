//! Chooses the classes: adds the one that is likeliest to be a language, and drops any that is not, until no move is
//! likelier right than wrong.

use rayon::prelude::*;

use super::hypothesis::{Class, Hypothesis};
use super::languages::LEAST_UNNAMED;
use super::moves::{self, Move};
use super::sources::Sources;
use super::study::Study;
use super::{separation, writing};
use crate::Options;
use crate::context::MOST_CLASSES;
use crate::decision::{probability_in_corpus, sigmoid};
use crate::table;

/// A class is kept above these log odds: with nothing told, with two codes told, and where it would make more languages
/// than were told, so that the words of one become `und`.
const KEPT: f32 = 0.0;
const KEPT_TOLD: f32 = -0.5;
const KEPT_BEYOND_TOLD: f32 = 2.5;

/// More told codes than one beyond this raise the threshold no further.
const MOST_RIVALS: f32 = 3.0;

/// Log odds above any that the score gives.
const REQUIRED: f32 = 10.0;

/// A class's best split is looked for again once its size has changed by this part.
const STALE: f32 = 0.15;

/// No split is looked for in a class whose sources explain this share of its types. More takes longer.
const WELL_EXPLAINED: f32 = 0.6;

/// What the search found.
pub(super) struct Choice {
    pub(super) hypothesis: Hypothesis,
    /// For each type, the probability that it is in a language that was missed.
    pub(super) doubts: Vec<f32>,
}

struct Search<'a> {
    study: &'a Study,
    sources: &'a Sources<'a>,
    seed: u64,
    count: Option<usize>,
    shortlist: Vec<usize>,
    /// The best split of each class that was tried, by its commonest type and its size.
    splits: Vec<((usize, f32), Option<Move>)>,
}

pub(super) fn choose(study: &Study, sources: &Sources<'_>, options: &Options) -> Choice {
    let (mut best, shortlist) = moves::start(study, sources);
    let count = options.languages.count();
    let mut search = Search { study, sources, seed: options.seed, count, shortlist, splits: Vec::new() };
    separation::judge(&mut best, study, sources);
    best = search.pruned(best);
    let mut doubts = vec![0.0; study.corpus.keys.len()];
    // One class is kept free for text in no known language.
    for _ in best.classes.len() + 1..MOST_CLASSES {
        let is_short = count.is_some_and(|count| search.languages(&best) < count);
        let Some(mut next) = search.best_addition(&best, is_short) else { break };
        let (weakest, log_odds) = weakest(&next);
        if is_short && log_odds > f32::NEG_INFINITY {
            next.classes.iter_mut().for_each(|class| class.required |= class.log_odds <= KEPT);
        } else if log_odds <= search.threshold(&next) {
            if count.is_none() {
                let missed = probability_in_corpus(log_odds, study.corpus.types.len());
                doubts = next.lexicon.shares.rows().map(|posteriors| missed * posteriors[weakest]).collect();
            }
            break;
        }
        best = next;
        if best.classes.iter().any(|class| class.required && class.hint.is_none())
            && count == Some(search.languages(&best))
        {
            break;
        }
    }
    Choice { hypothesis: best, doubts }
}

/// The class that is least likely a language, of those that may be dropped, and its log odds.
fn weakest(hypothesis: &Hypothesis) -> (usize, f32) {
    // A required class goes only if it is empty, and else comes after all the others.
    let against = |class: &Class| match class.required && class.log_odds.is_finite() {
        true => -REQUIRED - sigmoid(class.log_odds),
        false => -class.log_odds,
    };
    let against: Vec<_> = hypothesis.classes.iter().map(against).collect();
    let class = table::best(&against);
    (class, -against[class])
}

impl Search<'_> {
    fn languages(&self, hypothesis: &Hypothesis) -> usize {
        writing::languages(&self.study.corpus, &hypothesis.lexicon.shares, &hypothesis.classes).len()
    }

    fn threshold(&self, hypothesis: &Hypothesis) -> f32 {
        let (candidates, sizes) = (self.sources.candidates, hypothesis.sizes(self.study));
        let is_beyond = match self.count {
            Some(count) => self.languages(hypothesis) > count,
            None if candidates.told.is_empty() => false,
            None => {
                let (class, unlabelled) = (weakest(hypothesis).0, hypothesis.unlabelled(&sizes));
                let labels = candidates.labels(&unlabelled, &[]);
                let is_ambiguous = candidates.open(unlabelled[class].system, &[]).nth(1).is_some()
                    && hypothesis.classes.len() <= candidates.told.len();
                let same_system =
                    (0..sizes.len()).filter(|&at| unlabelled[at].system == unlabelled[class].system);
                !is_ambiguous
                    && same_system
                        .into_iter()
                        .any(|at| labels[at].0.is_none() && hypothesis.classes[at].hint.is_none())
            }
        };
        match is_beyond {
            true => KEPT_BEYOND_TOLD,
            false if candidates.told.is_empty() => KEPT,
            // The more codes there are, the likelier each is absent.
            false => {
                KEPT_TOLD + crate::lanes::ln((candidates.told.len() as f32 - 1.0).clamp(1.0, MOST_RIVALS))
            }
        }
    }

    fn pruned(&self, mut hypothesis: Hypothesis) -> Hypothesis {
        loop {
            let (class, log_odds) = weakest(&hypothesis);
            if log_odds > self.threshold(&hypothesis) {
                return hypothesis;
            }
            hypothesis = hypothesis.without(class, self.study, self.sources);
            separation::judge(&mut hypothesis, self.study, self.sources);
        }
    }

    /// The best hypothesis with one class more. If there `must` be one, more moves are tried.
    fn best_addition(&mut self, base: &Hypothesis, must: bool) -> Option<Hypothesis> {
        let (study, sources) = (self.study, self.sources);
        let mut moves = moves::hints(base, study, sources);
        // A short list that explains words of its own must have a class: one of the text's splits, or else its own.
        let is_listed = moves.iter().any(|next| next.class.required);
        moves.extend(moves::profiles(base, &self.shortlist, study, sources));
        moves.extend(moves::remainders(base, study));
        moves.extend(self.splits(base, must || is_listed));
        let tried = |moves: Vec<Move>| {
            let apply = |next: Move| {
                let mut hypothesis = base.with(next.class, &next.taken, study, sources);
                separation::judge(&mut hypothesis, study, sources);
                hypothesis
            };
            moves.into_par_iter().map(apply).collect::<Vec<_>>()
        };
        let merit = |hypothesis: &Hypothesis| {
            let (class, log_odds) = weakest(hypothesis);
            let places_list = is_listed && log_odds > KEPT && hypothesis.unplaced.len() < base.unplaced.len();
            let is_natural = !hypothesis.classes.last().is_some_and(|class| class.required);
            // Of splits that are all doubtful, a larger one is likelier what was asked for.
            let size = if must { crate::lanes::ln(hypothesis.sizes(study)[class] + 0.01) } else { 0.0 };
            (places_list, places_list && is_natural, log_odds + size)
        };
        let best = |tried: Vec<Hypothesis>| {
            tried
                .into_iter()
                .max_by(|a, b| merit(a).partial_cmp(&merit(b)).unwrap_or(std::cmp::Ordering::Equal))
        };
        let first = best(tried(moves));
        let is_clear = |first: &Hypothesis| {
            let (class, log_odds) = weakest(first);
            log_odds > KEPT
                && (first.classes[class].profile.is_some() || first.sizes(study)[class] >= LEAST_UNNAMED)
        };
        if !must || first.as_ref().is_some_and(is_clear) {
            return first;
        }
        let largest = table::best(&base.sizes(study));
        let bred = moves::split(base, largest, study, self.seed, true);
        let mut chosen = best(tried(bred.clone().into_iter().collect()).into_iter().chain(first).collect())?;
        if let Some(Move { class, taken }) =
            bred.filter(|_| chosen.sizes(study)[weakest(&chosen).0] < LEAST_UNNAMED)
        {
            return Some(base.with_forced(Class { log_odds: KEPT, ..class }, &taken, study, sources));
        }
        // The best of so many splits looks better than it is.
        let class = weakest(&chosen).0;
        chosen.classes[class].log_odds = chosen.classes[class].log_odds.min(KEPT);
        Some(chosen)
    }

    /// Each class's best split by the text alone. Unless `all` are wanted, a class that its sources explain is left out.
    fn splits(&mut self, base: &Hypothesis, all: bool) -> Vec<Move> {
        let sizes = base.sizes(self.study);
        let split = |class: usize| {
            let commonest = base.lexicon.shares.rows().position(|row| row[class] > 0.9).unwrap_or(usize::MAX);
            let is_fresh = |(number, size): (usize, f32)| {
                number == commonest && (size - sizes[class]).abs() < STALE * size
            };
            let earlier = self.splits.iter().find(|split| is_fresh(split.0)).cloned();
            earlier.unwrap_or_else(|| {
                ((commonest, sizes[class]), moves::split(base, class, self.study, self.seed, false))
            })
        };
        self.splits = (0..sizes.len())
            .into_par_iter()
            .filter(|&class| all || base.mixture.weight(class) < WELL_EXPLAINED)
            .map(split)
            .collect();
        self.splits.iter().filter_map(|split| split.1.clone()).collect()
    }
}
