//! Chooses the classes by greedy search. It drops those that are probably no language, and then adds the likeliest
//! further one for as long as that probably is one. If a told count is not yet reached, further classes are forced.

use rayon::prelude::*;

use super::hypothesis::Hypothesis;
use super::moves::{self, Move};
use super::sources::SourceScores;
use super::trainer::Trainer;
use super::{separation, writing};
use crate::classifier::probability_in_corpus;
use crate::context::MAX_CLASSES;
use crate::tuning::selection::{
    LASTING_RIVALS, MIN_LOG_ODDS, MIN_LOG_ODDS_BEYOND_TOLD, MIN_LOG_ODDS_OF_THIRD, MIN_UNNAMED_TOKENS,
    STALE_SPLIT, WELL_EXPLAINED,
};
use crate::{Options, lanes};

pub(super) struct SearchResult {
    pub(super) hypothesis: Hypothesis,
    /// For each type, the probability that it is in the best language that was rejected.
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
    // One class is kept free for text in no known language.
    let has_room = |hypothesis: &Hypothesis| hypothesis.classes.len() + 1 < MAX_CLASSES;
    let mut missed = Vec::new();
    while has_room(&best)
        && let Some(next) = search.best_addition(&best, false)
    {
        if let Some(class) = search.rejected(&next) {
            let probability = probability_in_corpus(next.classes[class].log_odds, trainer.corpus.types.len());
            let posteriors = next.lexicon.posteriors.rows().filter(|_| count.is_none());
            missed = posteriors.map(|posteriors| probability * posteriors[class]).collect();
            break;
        }
        best = next;
    }
    while has_room(&best)
        && search.is_short(&best)
        && let Some(next) = search.best_addition(&best, true)
    {
        best = next;
    }
    SearchResult { hypothesis: best, missed }
}

impl Search<'_> {
    fn languages(&self, hypothesis: &Hypothesis) -> usize {
        writing::languages(self.trainer.corpus, &hypothesis.lexicon.posteriors, &hypothesis.classes).len()
    }

    /// Whether it has fewer languages than the told count.
    fn is_short(&self, hypothesis: &Hypothesis) -> bool {
        self.count.is_some_and(|count| self.languages(hypothesis) < count)
    }

    /// The weakest class, if it is too improbable to keep.
    fn rejected(&self, hypothesis: &Hypothesis) -> Option<usize> {
        let at = hypothesis.weakest()?;
        let class = &hypothesis.classes[at];
        let has_source = class.profile.or(class.hint).is_some();
        let in_script = hypothesis.classes.iter().filter(|other| other.system == class.system).count();
        let threshold = match self.sources.candidates.min_log_odds(hypothesis.sizes[at], LASTING_RIVALS) {
            _ if self.is_beyond_told(hypothesis, at) => MIN_LOG_ODDS_BEYOND_TOLD,
            Some(told) => told,
            None if self.count.is_none() && !has_source && in_script > 2 => MIN_LOG_ODDS_OF_THIRD,
            None => MIN_LOG_ODDS,
        };
        // A few stray words must not use up one of a told count.
        let is_stray = self.count.is_some() && !has_source && hypothesis.sizes[at] < MIN_UNNAMED_TOKENS;
        (class.log_odds <= threshold || is_stray).then_some(at)
    }

    /// Whether keeping a class makes more languages than were told, so that some words become `und`.
    fn is_beyond_told(&self, hypothesis: &Hypothesis, class: usize) -> bool {
        let (candidates, classes) = (self.sources.candidates, &hypothesis.classes);
        if candidates.told.is_empty() {
            return self.count.is_some_and(|count| self.languages(hypothesis) > count);
        }
        let (system, labels) = (classes[class].system, candidates.labels(&hypothesis.unlabelled(), &[]));
        // Classes that lack a label only because several codes would do are shown as L1 and L2.
        let is_ambiguous =
            candidates.open(system, &[]).nth(1).is_some() && classes.len() <= candidates.told.len();
        !is_ambiguous
            && classes
                .iter()
                .zip(labels)
                .any(|(class, label)| class.system == system && label.0.is_none() && class.hint.is_none())
    }

    fn pruned(&self, mut hypothesis: Hypothesis) -> Hypothesis {
        while let Some(class) = self.rejected(&hypothesis) {
            hypothesis = hypothesis.without(class, self.trainer, self.sources);
            separation::score_classes(&mut hypothesis, self.trainer, self.sources);
        }
        hypothesis
    }

    /// The best hypothesis with one more class. A `forced` class is anchored, so that training cannot empty it.
    fn best_addition(&mut self, base: &Hypothesis, forced: bool) -> Option<Hypothesis> {
        let (trainer, sources, is_short) = (self.trainer, self.sources, self.is_short(base));
        let mut moves = moves::hints(base, trainer, sources);
        // A short list that explains words of its own must get a class: one of the text's splits, or else its own.
        let is_listed = moves.iter().any(|next| next.class.required);
        moves.extend(moves::profiles(base, &self.shortlist, trainer, sources));
        moves.extend(moves::remainders(base, trainer));
        moves.extend(self.splits(base, is_short || is_listed));
        let apply = |next: Move| {
            let Move { class, taken } = if forced { next.anchored(trainer) } else { next };
            let is_list_alone = class.required;
            let mut hypothesis = base.with(class, &taken, trainer, sources);
            separation::score_classes(&mut hypothesis, trainer, sources);
            let weakest = hypothesis.weakest().unwrap_or(base.classes.len());
            let log_odds = hypothesis.classes[weakest].log_odds;
            let places_list = is_listed
                && hypothesis.unplaced.len() < base.unplaced.len()
                && hypothesis.weakest().is_none_or(|_| log_odds > MIN_LOG_ODDS);
            // A told count more likely means a large class than a small one.
            let size = if is_short { lanes::ln(hypothesis.sizes[weakest] + 0.01) } else { 0.0 };
            let merit = (places_list, places_list && !is_list_alone, log_odds + size);
            (merit, hypothesis)
        };
        let tried: Vec<_> = moves.into_par_iter().map(apply).collect();
        let best =
            tried.into_iter().max_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
        best.map(|best| best.1)
    }

    /// Each class's best split by the text alone. Unless `all` are wanted, a class that its sources explain is left
    /// out.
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
                ((commonest, sizes[class]), moves::split(base, class, self.trainer, self.seed))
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
