//! Chooses the languages of one document.
//!
//! A set of languages is scored by the document's log-likelihood under a sticky HMM over them, plus their log priors.
//! The search adds one language at a time, and replaces earlier ones where that raises the score. The presence
//! classifier then accepts or rejects each addition.

use hashbrown::HashMap;

use super::chain::{self, Position};
use super::scores::{ProfileScores, Word};
use super::{Candidates, naming};
use crate::context::Gap;
use crate::lanes::{self, Lanes, WIDTH};
use crate::matrix::Matrix;
use crate::text::{self, Case};
use crate::tuning::identification::{
    KEPT_EXTENSIONS, MIN_PRESENCE, NEW_SCRIPT_COST, REPLACEMENT_SHARE, SEARCH_BEAM, SHORTLIST_WINDOW,
    SWITCH_COST,
};

/// The most languages in one set.
const MAX_DOCUMENT_LANGUAGES: usize = 24;

/// A set of columns, with the HMM fitted to the document.
#[derive(Clone)]
pub(super) struct LanguageSet {
    pub(super) columns: Vec<usize>,
    /// For each word of the document, the posterior of each of those columns.
    pub(super) posteriors: Matrix,
    pub(super) likelihood: f32,
    pub(super) score: f32,
}

/// What the search found.
pub(super) struct Selection {
    /// The best set, and then others of as many languages.
    pub(super) ranked: Vec<LanguageSet>,
    /// For each language of the best, the log odds that it is present.
    pub(super) presence: Vec<f32>,
    /// The likeliest set of one language more, and its log odds.
    pub(super) rejected: Option<(LanguageSet, f32)>,
}

pub(super) struct DocumentSearch<'a> {
    pub(super) scores: ProfileScores<'a>,
    pub(super) positions: Vec<Position>,
    /// For each distinct word: the total weight of its tokens, and the resulting power on each one's emission. It
    /// keeps one repeated word from passing for a language.
    weights: Vec<f32>,
    powers: Vec<f32>,
    /// For each column and distinct word.
    emissions: Vec<Vec<f32>>,
}

impl<'a> DocumentSearch<'a> {
    pub(super) fn new(tokens: &[(&'a str, Case, Gap)], candidates: &'a Candidates) -> Self {
        // If most words are capitalised, a capital is no sign of a name.
        let capitals_tell = 3 * tokens.iter().filter(|token| token.1 == Case::Lower).count() >= tokens.len();
        let (mut places, mut words, mut counts) =
            (HashMap::with_capacity(tokens.len()), Vec::new(), Vec::new());
        let position = |(at, &(key, case, gap)): (usize, &(&'a str, Case, Gap))| {
            let starts_sentence = gap >= Gap::SENTENCE;
            let joins_name =
                || tokens.get(at + 1).is_some_and(|next| next.1 != Case::Lower && next.2 == Gap::SPACE);
            let capitalised = capitals_tell
                && case != Case::Lower
                && (!starts_sentence || case == Case::Upper || joins_name())
                && key.chars().nth(1).is_some();
            let word = *places.entry((key, capitalised)).or_insert_with(|| {
                words.push(Word { key, script: text::script(key), capitalised });
                counts.push(0.0);
                words.len() - 1
            });
            counts[word] += 1.0;
            Position { word, gap: if at == 0 { Gap::START } else { gap.min(Gap::SENTENCE) } }
        };
        let positions: Vec<_> = tokens.iter().enumerate().map(position).collect();
        let weights: Vec<_> = counts.iter().map(|&count| naming::weight(count)).collect();
        let powers = weights.iter().zip(counts).map(|(weight, count)| weight / count).collect();
        let mut search = Self {
            scores: ProfileScores::new(words, candidates),
            positions,
            weights,
            powers,
            emissions: Vec::new(),
        };
        let sentences = search.positions.chunk_by(|_, next| next.gap < Gap::SENTENCE);
        let windows = sentences.flat_map(|sentence| {
            sentence.chunks(sentence.len().div_ceil(sentence.len().div_ceil(SHORTLIST_WINDOW)))
        });
        let windows =
            windows.map(|window| window.iter().map(|position| (position.word, search.powers[position.word])));
        let profiles = search.scores.shortlist(windows);
        search.add(profiles);
        search
    }

    pub(super) fn add(&mut self, profiles: Vec<usize>) -> bool {
        let changed = self.scores.add(profiles);
        let emissions = self.scores.columns.iter().map(|column| {
            column
                .log_emissions
                .iter()
                .zip(&self.powers)
                .map(|(log, power)| lanes::exp(log * power))
                .collect()
        });
        self.emissions = emissions.collect();
        changed
    }

    pub(super) fn choose(&self) -> Selection {
        let mut selection =
            Selection { ranked: self.extensions(&[]), presence: vec![f32::INFINITY], rejected: None };

        'grow: while selection.ranked[0].columns.len() < MAX_DOCUMENT_LANGUAGES {
            let (least, mut tried) = (selection.ranked[0].score, Vec::new());
            for next in self
                .extensions(&selection.ranked[0].columns)
                .into_iter()
                .filter(|next| next.score > least - SEARCH_BEAM)
            {
                let mut ranked = self.with_replacements(next);
                let mut columns = ranked[0].columns.clone();
                columns.sort_unstable();
                if tried.contains(&columns) {
                    continue;
                }
                tried.push(columns);
                let presence = self.presence(&ranked[0]);
                let sizes = ranked[0].posteriors.weighted_sum(std::iter::repeat(1.0));
                let smallest = sizes.into_iter().fold(f32::MAX, f32::min);
                let threshold = self.scores.candidates.min_log_odds(smallest, 1.0).unwrap_or(MIN_PRESENCE);
                // A language in a script of its own needs only to raise the score.
                let is_new_script = presence.iter().filter(|odds| odds.is_finite()).count()
                    == selection.presence.iter().filter(|odds| odds.is_finite()).count();
                let log_odds = match is_new_script {
                    true => threshold + ranked[0].score - least - NEW_SCRIPT_COST,
                    false => presence.iter().copied().fold(f32::INFINITY, f32::min),
                };
                if log_odds > threshold {
                    selection = Selection { ranked, presence, rejected: None };
                    continue 'grow;
                } else if selection.rejected.as_ref().is_none_or(|rejected| rejected.1 < log_odds) {
                    selection.rejected = Some((ranked.swap_remove(0), log_odds));
                }
            }
            break;
        }
        selection
    }

    /// The best few sets that replace one earlier language in the newest one's script, which may have been a
    /// compromise between two languages.
    fn with_replacements(&self, set: LanguageSet) -> Vec<LanguageSet> {
        let (&newest, earlier) = set.columns.split_last().expect("a set has a language");
        let words = set.posteriors.weighted_sum(std::iter::repeat(1.0))[earlier.len()];
        let system = |column: usize| self.scores.columns[column].system;
        let concerned = earlier.iter().copied().filter(|&column| system(column) == system(newest));
        let concerned: Vec<_> = concerned
            .take(if words > REPLACEMENT_SHARE * self.positions.len() as f32 { 2 } else { 0 })
            .collect();
        let mut ranked = vec![set];
        for column in concerned {
            let others: Vec<_> = ranked[0].columns.iter().copied().filter(|&other| other != column).collect();
            for new in self.extensions(&others) {
                if !ranked.iter().any(|old| old.columns.iter().all(|column| new.columns.contains(column))) {
                    ranked.push(new);
                }
            }
            ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        }
        ranked
    }

    /// The best few sets that have these columns and one more, the best first.
    fn extensions(&self, chosen: &[usize]) -> Vec<LanguageSet> {
        let columns = &self.scores.columns;
        let floor = |word: usize| {
            chosen
                .iter()
                .map(|&column| columns[column].log_emissions[word] + SWITCH_COST)
                .fold(-30.0, f32::max)
        };
        let floors: Vec<_> = (0..self.weights.len()).map(floor).collect();
        let optimistic_gain = |column: usize| {
            let prior = columns[column].prior;
            let words = columns[column].log_emissions.iter().zip(&floors).zip(&self.weights);
            let gain: f32 =
                words.map(|((log, floor), weight)| weight * (log - floor - prior.word_cost).max(0.0)).sum();
            (column, gain - prior.cost)
        };
        let mut others: Vec<_> =
            (0..columns.len()).filter(|column| !chosen.contains(column)).map(optimistic_gain).collect();
        others.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.fit(chosen, &others.iter().take(WIDTH).map(|other| other.0).collect::<Vec<_>>())
    }

    /// Fits the `chosen` columns with each of the `others` in turn, and returns the best few, the best first.
    pub(super) fn fit(&self, chosen: &[usize], others: &[usize]) -> Vec<LanguageSet> {
        let languages = chosen.len() + 1;
        let mut emissions = vec![Lanes::ONE; self.weights.len() * languages];
        for (word, row) in emissions.chunks_exact_mut(languages).enumerate() {
            chosen
                .iter()
                .zip(&mut *row)
                .for_each(|(&column, cell)| *cell = Lanes::splat(self.emissions[column][word]));
            others
                .iter()
                .zip(&mut row[languages - 1].0)
                .for_each(|(&column, cell)| *cell = self.emissions[column][word]);
        }
        let (posteriors, likelihoods) = chain::fit(&self.positions, &emissions, languages);
        let mut sizes = vec![Lanes::ZERO; languages];
        for (position, row) in self.positions.iter().zip(posteriors.chunks_exact(languages)) {
            sizes
                .iter_mut()
                .zip(row)
                .for_each(|(size, &posterior)| *size += posterior * self.powers[position.word]);
        }
        let score = |lane: usize| {
            let priors =
                chosen.iter().chain([&others[lane]]).map(|&column| self.scores.columns[column].prior);
            let cost: f32 =
                priors.zip(&sizes).map(|(prior, words)| prior.cost + words.0[lane] * prior.word_cost).sum();
            (lane, likelihoods.0[lane] - cost)
        };
        let mut scores: Vec<_> = (0..others.len()).map(score).collect();
        scores.sort_by(|a, b| b.1.total_cmp(&a.1));
        let set = |(lane, score): (usize, f32)| LanguageSet {
            columns: [chosen, &[others[lane]]].concat(),
            posteriors: Matrix::from_fn(self.positions.len(), languages, |at, class| {
                posteriors[at * languages + class].0[lane]
            }),
            likelihood: likelihoods.0[lane],
            score,
        };
        scores.into_iter().take(KEPT_EXTENSIONS).map(set).collect()
    }

    /// Each distinct word's expected count in one language of a set.
    pub(super) fn counts(&self, set: &LanguageSet, at: usize) -> Vec<f32> {
        let (mut counts, column) = (vec![0.0; self.powers.len()], &self.scores.columns[set.columns[at]]);
        for (position, posterior) in self.positions.iter().zip(set.posteriors.rows()) {
            counts[position.word] += if column.covers(position.word) { posterior[at] } else { 0.0 };
        }
        counts
    }
}
