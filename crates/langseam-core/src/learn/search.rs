//! Chooses the classes: adds the one that is likeliest to be a language, and drops any that is not, until no move is
//! likelier right than wrong.

use rayon::prelude::*;

use super::hypothesis::{Hypothesis, LatentClass};
use super::moves::{self, Move};
use super::sources::SourceScores;
use super::trainer::Trainer;
use super::{separation, writing};
use crate::Options;
use crate::classifier::{probability_in_corpus, sigmoid};
use crate::context::MAX_CLASSES;
use crate::matrix;
use crate::tuning::selection::MIN_UNNAMED_TOKENS;
use crate::tuning::selection::{
    MIN_LOG_ODDS, MIN_LOG_ODDS_BEYOND_TOLD, MIN_LOG_ODDS_TOLD, MOST_RIVALS, STALE_SPLIT, WELL_EXPLAINED,
};

/// Log odds above any that the score gives.
const REQUIRED: f32 = 10.0;

/// What the search found.
pub(super) struct SearchResult {
    pub(super) hypothesis: Hypothesis,
    /// For each type, the probability that it is in a language that was missed.
    pub(super) missed: Vec<f32>,
}

struct Search<'a> {
    trainer: &'a Trainer<'a>,
    sources: &'a SourceScores<'a>,
    seed: u64,
    count: Option<usize>,
    shortlist: Vec<usize>,
    /// The best split of each class that was tried, by its commonest type and its size.
    splits: Vec<((usize, f32), Option<Move>)>,
}

pub(super) fn choose(trainer: &Trainer, sources: &SourceScores<'_>, options: &Options) -> SearchResult {
    let (mut best, shortlist) = moves::start(trainer, sources);
    let count = options.languages.count();
    let mut search = Search { trainer, sources, seed: options.seed, count, shortlist, splits: Vec::new() };
    separation::score_classes(&mut best, trainer, sources);
    best = search.pruned(best);
    let mut missed = vec![0.0; trainer.corpus.keys.len()];
    // One class is kept free for text in no known language.
    for _ in best.classes.len() + 1..MAX_CLASSES {
        let is_short = count.is_some_and(|count| search.languages(&best) < count);
        let Some(mut next) = search.best_addition(&best, is_short) else { break };
        let (weakest, log_odds) = weakest(&next);
        if is_short && log_odds > f32::NEG_INFINITY {
            next.classes.iter_mut().for_each(|class| class.required |= class.log_odds <= MIN_LOG_ODDS);
        } else if log_odds <= search.threshold(&next) {
            if count.is_none() {
                let probability = probability_in_corpus(log_odds, trainer.corpus.types.len());
                missed = next
                    .lexicon
                    .posteriors
                    .rows()
                    .map(|posteriors| probability * posteriors[weakest])
                    .collect();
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
    SearchResult { hypothesis: best, missed }
}

/// The class that is least likely a language, of those that may be dropped, and its log odds.
fn weakest(hypothesis: &Hypothesis) -> (usize, f32) {
    // A required class goes only if it is empty, and else comes after all the others.
    let against = |class: &LatentClass| match class.required && class.log_odds.is_finite() {
        true => -REQUIRED - sigmoid(class.log_odds),
        false => -class.log_odds,
    };
    let against: Vec<_> = hypothesis.classes.iter().map(against).collect();
    let class = matrix::argmax(&against);
    (class, -against[class])
}

impl Search<'_> {
    fn languages(&self, hypothesis: &Hypothesis) -> usize {
        writing::languages(self.trainer.corpus, &hypothesis.lexicon.posteriors, &hypothesis.classes).len()
    }

    fn threshold(&self, hypothesis: &Hypothesis) -> f32 {
        let (candidates, sizes) = (self.sources.candidates, &hypothesis.sizes);
        let is_beyond = match self.count {
            Some(count) => self.languages(hypothesis) > count,
            None if candidates.told.is_empty() => false,
            None => {
                let (class, unlabelled) = (weakest(hypothesis).0, hypothesis.unlabelled());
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
            true => MIN_LOG_ODDS_BEYOND_TOLD,
            false if candidates.told.is_empty() => MIN_LOG_ODDS,
            // The more codes there are, the likelier each is absent.
            false => {
                MIN_LOG_ODDS_TOLD
                    + crate::lanes::ln((candidates.told.len() as f32 - 1.0).clamp(1.0, MOST_RIVALS))
            }
        }
    }

    fn pruned(&self, mut hypothesis: Hypothesis) -> Hypothesis {
        loop {
            let (class, log_odds) = weakest(&hypothesis);
            if log_odds > self.threshold(&hypothesis) {
                return hypothesis;
            }
            hypothesis = hypothesis.without(class, self.trainer, self.sources);
            separation::score_classes(&mut hypothesis, self.trainer, self.sources);
        }
    }

    /// The best hypothesis with one class more. If there `must` be one, more moves are tried.
    fn best_addition(&mut self, base: &Hypothesis, must: bool) -> Option<Hypothesis> {
        let (trainer, sources) = (self.trainer, self.sources);
        let mut moves = moves::hints(base, trainer, sources);
        // A short list that explains words of its own must have a class: one of the text's splits, or else its own.
        let is_listed = moves.iter().any(|next| next.class.required);
        moves.extend(moves::profiles(base, &self.shortlist, trainer, sources));
        moves.extend(moves::remainders(base, trainer));
        moves.extend(self.splits(base, must || is_listed));
        let tried = |moves: Vec<Move>| {
            let apply = |next: Move| {
                let mut hypothesis = base.with(next.class, &next.taken, trainer, sources);
                separation::score_classes(&mut hypothesis, trainer, sources);
                hypothesis
            };
            moves.into_par_iter().map(apply).collect::<Vec<_>>()
        };
        let split_score = |hypothesis: &Hypothesis| {
            let (class, log_odds) = weakest(hypothesis);
            let places_list =
                is_listed && log_odds > MIN_LOG_ODDS && hypothesis.unplaced.len() < base.unplaced.len();
            let is_natural = !hypothesis.classes.last().is_some_and(|class| class.required);
            // Of splits that are all doubtful, a larger one is likelier what was asked for.
            let size = if must { crate::lanes::ln(hypothesis.sizes[class] + 0.01) } else { 0.0 };
            (places_list, places_list && is_natural, log_odds + size)
        };
        let best = |tried: Vec<Hypothesis>| {
            tried.into_iter().max_by(|a, b| {
                split_score(a).partial_cmp(&split_score(b)).unwrap_or(std::cmp::Ordering::Equal)
            })
        };
        let first = best(tried(moves));
        let is_clear = |first: &Hypothesis| {
            let (class, log_odds) = weakest(first);
            log_odds > MIN_LOG_ODDS
                && (first.classes[class].profile.is_some() || first.sizes[class] >= MIN_UNNAMED_TOKENS)
        };
        if !must || first.as_ref().is_some_and(is_clear) {
            return first;
        }
        let largest = matrix::argmax(&base.sizes);
        let genetic_search = moves::split(base, largest, trainer, self.seed, true);
        let mut chosen =
            best(tried(genetic_search.clone().into_iter().collect()).into_iter().chain(first).collect())?;
        if let Some(Move { class, taken }) =
            genetic_search.filter(|_| chosen.sizes[weakest(&chosen).0] < MIN_UNNAMED_TOKENS)
        {
            return Some(base.with_forced(
                LatentClass { log_odds: MIN_LOG_ODDS, ..class },
                &taken,
                trainer,
                sources,
            ));
        }
        // The best of so many splits looks better than it is.
        let class = weakest(&chosen).0;
        chosen.classes[class].log_odds = chosen.classes[class].log_odds.min(MIN_LOG_ODDS);
        Some(chosen)
    }

    /// Each class's best split by the text alone. Unless `all` are wanted, a class that its sources explain is left out.
    fn splits(&mut self, base: &Hypothesis, all: bool) -> Vec<Move> {
        let sizes = &base.sizes;
        let split = |class: usize| {
            let commonest =
                base.lexicon.posteriors.rows().position(|row| row[class] > 0.9).unwrap_or(usize::MAX);
            let is_fresh = |(number, size): (usize, f32)| {
                number == commonest && (size - sizes[class]).abs() < STALE_SPLIT * size
            };
            let earlier = self.splits.iter().find(|split| is_fresh(split.0)).cloned();
            earlier.unwrap_or_else(|| {
                ((commonest, sizes[class]), moves::split(base, class, self.trainer, self.seed, false))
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
