//! Chooses the languages of one document.
//!
//! A hypothesis is a set of languages. Its score is the document's log-likelihood under a sticky chain over them,
//! less their costs. The search adds one language at a time, and replaces earlier ones where that raises the score.
//! A fitted score then has the last word on whether each is present.

use hashbrown::HashMap;

use super::chain::{self, Link};
use super::evidence::{Evidence, Word};
use super::{Candidates, naming, shortlist};
use crate::context::Gap;
use crate::lanes::{self, Lanes, WIDTH};
use crate::table::Table;
use crate::text::{self, Case};

/// The most languages in one hypothesis.
const MOST_LANGUAGES: usize = 24;

/// A language is considered though it lowers the score by up to this many nats. More takes longer.
const SLACK: f32 = 4.0;

/// What a language in other scripts than the rest must add to the score, in nats.
const NEW_SCRIPT_COST: f32 = 0.5;

/// A language is kept above these log odds, with nothing told and with codes told.
const PRESENT: f32 = 0.7;
const PRESENT_TOLD: f32 = -0.7;

/// Between these numbers of told codes, the odds that it takes rise in proportion.
const FEW_TOLD: f32 = 4.0;
const MANY_TOLD: f32 = 60.0;

/// How many of the hypotheses that add a language are kept.
const FINALISTS: usize = 3;

/// A word counts towards trying a column where its emission there is this many nats above the present one.
const SWITCH_COST: f32 = 1.0;

/// Earlier languages are reconsidered when a new one takes this share of the words.
const LARGE_SHARE: f32 = 0.15;

/// Some columns, fitted to the document.
#[derive(Clone)]
pub(super) struct Hypothesis {
    pub(super) columns: Vec<usize>,
    /// For each word of the document, the posterior of each of those columns.
    pub(super) posteriors: Table,
    pub(super) likelihood: f32,
    pub(super) score: f32,
}

/// What the search found.
pub(super) struct Choice {
    /// The best hypothesis, and then others of as many languages.
    pub(super) ranked: Vec<Hypothesis>,
    /// For each language of the best, the log odds that it is present.
    pub(super) presence: Vec<f32>,
    /// The likeliest hypothesis of one language more, and its log odds.
    pub(super) rejected: Option<(Hypothesis, f32)>,
}

pub(super) struct Search<'a> {
    pub(super) evidence: Evidence<'a>,
    pub(super) links: Vec<Link>,
    /// For each distinct word: what its tokens weigh together, and so the power on each one's emission. One odd word
    /// repeated is not a language.
    weights: Vec<f32>,
    powers: Vec<f32>,
    /// For each column and distinct word.
    emissions: Vec<Vec<f32>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(tokens: &[(&'a str, Case, Gap)], candidates: &'a Candidates) -> Self {
        // Where most words have one, a capital is no sign of a name.
        let capitals_tell = 3 * tokens.iter().filter(|token| token.1 == Case::Lower).count() >= tokens.len();
        let (mut places, mut words, mut counts) =
            (HashMap::with_capacity(tokens.len()), Vec::new(), Vec::new());
        let link = |(at, &(key, case, gap)): (usize, &(&'a str, Case, Gap))| {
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
            Link { word, gap: if at == 0 { Gap::START } else { gap.min(Gap::SENTENCE) } }
        };
        let links: Vec<_> = tokens.iter().enumerate().map(link).collect();
        let weights: Vec<_> = counts.iter().map(|&count| naming::weight(count)).collect();
        let powers = weights.iter().zip(counts).map(|(weight, count)| weight / count).collect();
        let mut search = Self {
            evidence: Evidence::new(words, candidates),
            links,
            weights,
            powers,
            emissions: Vec::new(),
        };
        let sentences = search.links.chunk_by(|_, next| next.gap < Gap::SENTENCE);
        let windows = sentences.flat_map(|sentence| {
            sentence.chunks(sentence.len().div_ceil(sentence.len().div_ceil(shortlist::WINDOW)))
        });
        let windows = windows.map(|window| window.iter().map(|link| (link.word, search.powers[link.word])));
        let profiles = search.evidence.shortlist(windows);
        search.add(profiles);
        search
    }

    pub(super) fn add(&mut self, profiles: Vec<usize>) -> bool {
        let changed = self.evidence.add(profiles);
        let emissions = self.evidence.columns.iter().map(|column| {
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

    pub(super) fn choose(&self) -> Choice {
        let mut choice =
            Choice { ranked: self.extensions(&[]), presence: vec![f32::INFINITY], rejected: None };
        let threshold = match self.evidence.candidates.told.len() {
            0 => PRESENT,
            // The more codes there are, the likelier each is absent.
            told => PRESENT_TOLD + lanes::ln((told as f32 / FEW_TOLD).clamp(1.0, MANY_TOLD / FEW_TOLD)),
        };
        'grow: while choice.ranked[0].columns.len() < MOST_LANGUAGES {
            let (least, mut tried) = (choice.ranked[0].score, Vec::new());
            for next in self
                .extensions(&choice.ranked[0].columns)
                .into_iter()
                .filter(|next| next.score > least - SLACK)
            {
                let mut ranked = self.with_replacements(next);
                let mut columns = ranked[0].columns.clone();
                columns.sort_unstable();
                if tried.contains(&columns) {
                    continue;
                }
                tried.push(columns);
                let presence = self.presence(&ranked[0]);
                // A language in a script of its own needs only to raise the score.
                let is_new_script = presence.iter().filter(|odds| odds.is_finite()).count()
                    == choice.presence.iter().filter(|odds| odds.is_finite()).count();
                let log_odds = match is_new_script {
                    true => threshold + ranked[0].score - least - NEW_SCRIPT_COST,
                    false => presence.iter().copied().fold(f32::INFINITY, f32::min),
                };
                if log_odds > threshold {
                    choice = Choice { ranked, presence, rejected: None };
                    continue 'grow;
                } else if choice.rejected.as_ref().is_none_or(|rejected| rejected.1 < log_odds) {
                    choice.rejected = Some((ranked.swap_remove(0), log_odds));
                }
            }
            break;
        }
        choice
    }

    /// The best few hypotheses that differ from this one in an earlier language of the newest one's script, which may
    /// have been a compromise between the two.
    fn with_replacements(&self, hypothesis: Hypothesis) -> Vec<Hypothesis> {
        let (&newest, earlier) = hypothesis.columns.split_last().expect("a hypothesis has a language");
        let words = hypothesis.posteriors.weighted_sum(std::iter::repeat(1.0))[earlier.len()];
        let system = |column: usize| self.evidence.columns[column].system;
        let concerned = earlier.iter().copied().filter(|&column| system(column) == system(newest));
        let concerned: Vec<_> =
            concerned.take(if words > LARGE_SHARE * self.links.len() as f32 { 2 } else { 0 }).collect();
        let mut ranked = vec![hypothesis];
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

    /// The best few hypotheses that have these columns and one more, the best first.
    fn extensions(&self, chosen: &[usize]) -> Vec<Hypothesis> {
        let columns = &self.evidence.columns;
        let floor = |word: usize| {
            chosen
                .iter()
                .map(|&column| columns[column].log_emissions[word] + SWITCH_COST)
                .fold(-30.0, f32::max)
        };
        let floors: Vec<_> = (0..self.weights.len()).map(floor).collect();
        let promise = |column: usize| {
            let prior = columns[column].prior;
            let words = columns[column].log_emissions.iter().zip(&floors).zip(&self.weights);
            let gain: f32 =
                words.map(|((log, floor), weight)| weight * (log - floor - prior.word_cost).max(0.0)).sum();
            (column, gain - prior.cost)
        };
        let mut others: Vec<_> =
            (0..columns.len()).filter(|column| !chosen.contains(column)).map(promise).collect();
        others.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.fit(chosen, &others.iter().take(WIDTH).map(|other| other.0).collect::<Vec<_>>())
    }

    /// Fits the `chosen` columns with each of the `others` in turn, and returns the best few, the best first.
    pub(super) fn fit(&self, chosen: &[usize], others: &[usize]) -> Vec<Hypothesis> {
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
        let (posteriors, likelihoods) = chain::fit(&self.links, &emissions, languages);
        let mut sizes = vec![Lanes::ZERO; languages];
        for (link, row) in self.links.iter().zip(posteriors.chunks_exact(languages)) {
            sizes
                .iter_mut()
                .zip(row)
                .for_each(|(size, &posterior)| *size += posterior * self.powers[link.word]);
        }
        let score = |lane: usize| {
            let priors =
                chosen.iter().chain([&others[lane]]).map(|&column| self.evidence.columns[column].prior);
            let cost: f32 =
                priors.zip(&sizes).map(|(prior, words)| prior.cost + words.0[lane] * prior.word_cost).sum();
            (lane, likelihoods.0[lane] - cost)
        };
        let mut scores: Vec<_> = (0..others.len()).map(score).collect();
        scores.sort_by(|a, b| b.1.total_cmp(&a.1));
        let hypothesis = |(lane, score): (usize, f32)| Hypothesis {
            columns: [chosen, &[others[lane]]].concat(),
            posteriors: Table::from_fn(self.links.len(), languages, |at, class| {
                posteriors[at * languages + class].0[lane]
            }),
            likelihood: likelihoods.0[lane],
            score,
        };
        scores.into_iter().take(FINALISTS).map(hypothesis).collect()
    }

    /// How often each distinct word is in one of a hypothesis's languages.
    pub(super) fn counts(&self, hypothesis: &Hypothesis, at: usize) -> Vec<f32> {
        let (mut counts, column) =
            (vec![0.0; self.powers.len()], &self.evidence.columns[hypothesis.columns[at]]);
        for (link, posterior) in self.links.iter().zip(hypothesis.posteriors.rows()) {
            counts[link.word] += if column.covers(link.word) { posterior[at] } else { 0.0 };
        }
        counts
    }
}
