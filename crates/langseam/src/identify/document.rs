//! Which languages one document holds, and which each word is in.
//!
//! A hypothesis is a set of languages. Its score is the document's log-likelihood under a sticky chain over them,
//! less their costs. The search adds one language at a time, and replaces earlier ones where that raises the score.
//! A fitted score then has the last word on whether each is present.

use hashbrown::HashMap;

use super::chain::{self, Link};
use super::evidence::{Evidence, Word};
use super::{Candidates, Name, Unlabelled, naming, shortlist};
use crate::context::Gap;
use crate::decision::sigmoid;
use crate::lanes::{self, Lanes, WIDTH};
use crate::table::{self, Table};
use crate::text::{self, Case, Script};

/// The most languages in one hypothesis.
const MOST_LANGUAGES: usize = 24;

/// A language is considered though it lowers the score by up to this many nats. More takes longer.
const SLACK: f32 = 4.0;

/// What a language in other scripts than the rest must add to the score, in nats.
const NEW_SCRIPT_COST: f32 = 0.5;

/// A language is kept above these log odds.
const PRESENT: f32 = 0.7;
const PRESENT_TOLD: f32 = -0.7;

/// How many of the hypotheses that add a language are kept.
const FINALISTS: usize = 3;

/// A word counts towards trying a column where its emission there is this many nats above the present one.
const SWITCH_COST: f32 = 1.0;

/// Earlier languages are reconsidered when a new one takes this share of the words.
const LARGE_SHARE: f32 = 0.15;

/// Differences of score are this much too sure, as odds between hypotheses.
const TEMPERATURE: f32 = 1.5;

/// Some columns, fitted to the document.
#[derive(Clone)]
pub(super) struct Hypothesis {
    pub(super) columns: Vec<usize>,
    /// For each word of the document, the posterior of each of those columns.
    pub(super) posteriors: Table,
    pub(super) likelihood: f32,
    score: f32,
}

/// What the search found.
struct Choice {
    /// The best hypothesis, and then others of as many languages.
    ranked: Vec<Hypothesis>,
    /// For each language of the best, the log odds that it is present.
    presence: Vec<f32>,
    /// The likeliest hypothesis of one language more, and its log odds.
    rejected: Option<(Hypothesis, f32)>,
}

/// One of a document's languages.
#[derive(Debug)]
pub(crate) struct Found {
    pub(crate) name: Name,
    /// Whether it was chosen as a language without a profile; `name` is then only the closest.
    pub(crate) unprofiled: bool,
    pub(crate) system: Script,
    pub(crate) share: f32,
    /// A place in [`Candidates::codes`].
    pub(crate) label: Option<u16>,
}

/// A labelled document.
#[derive(Debug, Default)]
pub(crate) struct Document {
    pub(crate) languages: Vec<Found>,
    /// For each word: its label, and the probability that this is right.
    pub(crate) words: Vec<(Option<u16>, f32)>,
    /// The profiles that were tried.
    pub(crate) shortlist: Vec<usize>,
}

pub(super) struct Search<'a> {
    pub(super) evidence: Evidence<'a>,
    links: Vec<Link>,
    /// For each distinct word: what its tokens weigh together, and so the power on each one's emission. One odd word
    /// repeated is not a language.
    weights: Vec<f32>,
    powers: Vec<f32>,
    /// For each column and distinct word.
    emissions: Vec<Vec<f32>>,
}

impl Document {
    /// Labels words, each given by its key, its case and the gap before it. The `taken` labels are known to be
    /// those of other text.
    pub(crate) fn new<'a>(words: &[(&'a str, Case, Gap)], candidates: &'a Candidates, taken: &[u16]) -> Self {
        if words.is_empty() {
            return Self::default();
        }
        let mut search = Search::new(words, candidates);
        let mut choice = search.choose();
        let best = &choice.ranked[0];
        if best.columns.len() > 1 {
            // The words of each language may suggest profiles that the whole did not.
            let weights = |at| search.counts(best, at).into_iter().enumerate().filter(|word| word.1 > 0.3);
            let classes: Vec<Vec<_>> = (0..best.columns.len()).map(|at| weights(at).collect()).collect();
            let small = classes.iter().filter(|words| words.len() >= 3 && 3 * words.len() < 2 * search.powers.len());
            let best = small.flat_map(|words| search.evidence.shortlist([words.iter().copied()].into_iter()));
            if search.add(best.collect()) {
                choice = search.choose();
            }
        }
        search.label(&choice, taken)
    }
}

impl<'a> Search<'a> {
    fn new(tokens: &[(&'a str, Case, Gap)], candidates: &'a Candidates) -> Self {
        // Where most words have one, a capital is no sign of a name.
        let capitals_tell = 3 * tokens.iter().filter(|token| token.1 == Case::Lower).count() >= tokens.len();
        let (mut places, mut words, mut counts) = (HashMap::with_capacity(tokens.len()), Vec::new(), Vec::new());
        let link = |(at, &(key, case, gap)): (usize, &(&'a str, Case, Gap))| {
            let starts_sentence = gap >= Gap::SENTENCE;
            let joins_name = || tokens.get(at + 1).is_some_and(|next| next.1 != Case::Lower && next.2 == Gap::SPACE);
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
        let mut search = Self { evidence: Evidence::new(words, candidates), links, weights, powers, emissions: Vec::new() };
        let sentences = search.links.chunk_by(|_, next| next.gap < Gap::SENTENCE);
        let windows = sentences.flat_map(|sentence| {
            sentence.chunks(sentence.len().div_ceil(sentence.len().div_ceil(shortlist::WINDOW)))
        });
        let windows = windows.map(|window| window.iter().map(|link| (link.word, search.powers[link.word])));
        let profiles = search.evidence.shortlist(windows);
        search.add(profiles);
        search
    }

    fn add(&mut self, profiles: Vec<usize>) -> bool {
        let changed = self.evidence.add(profiles);
        let emissions = self.evidence.columns.iter().map(|column| {
            column.log_emissions.iter().zip(&self.powers).map(|(log, power)| lanes::exp(log * power)).collect()
        });
        self.emissions = emissions.collect();
        changed
    }

    fn choose(&self) -> Choice {
        let mut choice = Choice { ranked: self.extensions(&[]), presence: vec![f32::INFINITY], rejected: None };
        let threshold = if self.evidence.candidates.told.is_empty() { t!(PRESENT) } else { t!(PRESENT_TOLD) };
        'grow: while choice.ranked[0].columns.len() < MOST_LANGUAGES {
            let (least, mut tried) = (choice.ranked[0].score, Vec::new());
            for next in self.extensions(&choice.ranked[0].columns).into_iter().filter(|next| next.score > least - t!(SLACK)) {
                let mut ranked = self.with_replacements(next);
                let mut columns = ranked[0].columns.clone();
                columns.sort_unstable();
                if tried.contains(&columns) {
                    continue;
                }
                tried.push(columns);
                let presence = self.presence(&ranked[0]);
                // A language in a script of its own needs only to raise the score.
                let is_new_script = presence.iter().filter(|odds| odds.is_finite()).count() == choice.presence.iter().filter(|odds| odds.is_finite()).count();
                let log_odds = match is_new_script {
                    true => threshold + ranked[0].score - least - t!(NEW_SCRIPT_COST),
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
        let concerned: Vec<_> = concerned.take(if words > LARGE_SHARE * self.links.len() as f32 { 2 } else { 0 }).collect();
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
        let floor = |word: usize| chosen.iter().map(|&column| columns[column].log_emissions[word] + SWITCH_COST).fold(-30.0, f32::max);
        let floors: Vec<_> = (0..self.weights.len()).map(floor).collect();
        let promise = |column: usize| {
            let prior = columns[column].prior;
            let words = columns[column].log_emissions.iter().zip(&floors).zip(&self.weights);
            let gain: f32 = words.map(|((log, floor), weight)| weight * (log - floor - prior.word_cost).max(0.0)).sum();
            (column, gain - prior.cost)
        };
        let mut others: Vec<_> = (0..columns.len()).filter(|column| !chosen.contains(column)).map(promise).collect();
        others.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.fit(chosen, &others.iter().take(WIDTH).map(|other| other.0).collect::<Vec<_>>())
    }

    /// Fits the `chosen` columns with each of the `others` in turn, and returns the best few, the best first.
    pub(super) fn fit(&self, chosen: &[usize], others: &[usize]) -> Vec<Hypothesis> {
        let languages = chosen.len() + 1;
        let mut emissions = vec![Lanes::ONE; self.weights.len() * languages];
        for (word, row) in emissions.chunks_exact_mut(languages).enumerate() {
            chosen.iter().zip(&mut *row).for_each(|(&column, cell)| *cell = Lanes::splat(self.emissions[column][word]));
            others.iter().zip(&mut row[languages - 1].0).for_each(|(&column, cell)| *cell = self.emissions[column][word]);
        }
        let (posteriors, likelihoods) = chain::fit(&self.links, &emissions, languages);
        let mut sizes = vec![Lanes::ZERO; languages];
        for (link, row) in self.links.iter().zip(posteriors.chunks_exact(languages)) {
            sizes.iter_mut().zip(row).for_each(|(size, &posterior)| *size += posterior * self.powers[link.word]);
        }
        let score = |lane: usize| {
            let priors = chosen.iter().chain([&others[lane]]).map(|&column| self.evidence.columns[column].prior);
            let cost: f32 = priors.zip(&sizes).map(|(prior, words)| prior.cost + words.0[lane] * prior.word_cost).sum();
            (lane, likelihoods.0[lane] - cost)
        };
        let mut scores: Vec<_> = (0..others.len()).map(score).collect();
        scores.sort_by(|a, b| b.1.total_cmp(&a.1));
        let hypothesis = |(lane, score): (usize, f32)| Hypothesis {
            columns: [chosen, &[others[lane]]].concat(),
            posteriors: Table::from_fn(self.links.len(), languages, |at, class| posteriors[at * languages + class].0[lane]),
            likelihood: likelihoods.0[lane],
            score,
        };
        scores.into_iter().take(FINALISTS).map(hypothesis).collect()
    }

    /// How often each distinct word is in one of a hypothesis's languages.
    pub(super) fn counts(&self, hypothesis: &Hypothesis, at: usize) -> Vec<f32> {
        let (mut counts, column) = (vec![0.0; self.powers.len()], &self.evidence.columns[hypothesis.columns[at]]);
        for (link, posterior) in self.links.iter().zip(hypothesis.posteriors.rows()) {
            counts[link.word] += if column.covers(link.word) { posterior[at] } else { 0.0 };
        }
        counts
    }

    fn found(&self, hypothesis: &Hypothesis, at: usize) -> Found {
        let (counts, own) = (self.counts(hypothesis, at), hypothesis.columns[at]);
        let weights: Vec<_> = counts.iter().map(|&count| naming::weight(count)).collect();
        let words = self.evidence.words.iter().zip(&counts).map(|(word, &count)| (word.key, count));
        let mut ranking = self.evidence.rank(&weights);
        ranking.retain(|&(column, _)| column == own || !hypothesis.columns.contains(&column));
        ranking.sort_by_key(|&(column, _)| column != own);
        let name = self.evidence.name(&ranking, &weights, &words.filter(|word| word.1 > 0.01).collect::<Vec<_>>());
        let column = &self.evidence.columns[own];
        let share = counts.iter().sum::<f32>() / self.links.len() as f32;
        Found { name, unprofiled: column.profile.is_none(), system: column.system, share, label: None }
    }

    fn label(&self, Choice { ranked: tried, presence, rejected }: &Choice, taken: &[u16]) -> Document {
        let (best, columns, candidates) = (&tried[0], &self.evidence.columns, self.evidence.candidates);
        let mut languages: Vec<_> = (0..best.columns.len()).map(|at| self.found(best, at)).collect();
        for found in languages.iter_mut().filter(|found| found.unprofiled && !candidates.told.is_empty()) {
            found.name.profile.take_if(|&mut profile| candidates.priors[profile].label.is_some());
        }
        let classes: Vec<_> = languages.iter().map(|found| Unlabelled { name: &found.name, system: found.system, share: found.share }).collect();
        let (labels, named): (Vec<_>, Vec<_>) = candidates.labels(&classes, taken).into_iter().unzip();
        languages.iter_mut().zip(&labels).for_each(|(found, &label)| found.label = label);

        let mut odds: Vec<_> = tried.iter().map(|hypothesis| hypothesis.score / t!(TEMPERATURE)).collect();
        table::softmax(&mut odds);
        let label_of = |column: usize| match best.columns.iter().position(|&own| own == column) {
            Some(at) => labels[at],
            None => columns[column].prior.label,
        };
        let word = |(at, link): (usize, &Link)| {
            let class = table::best(&best.posteriors[at]);
            let namesake = labels[class].and(languages[class].name.profile).filter(|_| candidates.told.is_empty());
            let own = columns.iter().find(|column| namesake.is_some() && column.profile == namesake);
            if !own.unwrap_or(&columns[best.columns[class]]).covers(link.word) {
                return (None, 1.0);
            }
            let agreeing = |hypothesis: &Hypothesis| -> f32 {
                let posteriors = hypothesis.columns.iter().zip(&hypothesis.posteriors[at]);
                posteriors.filter(|&(&column, _)| label_of(column) == labels[class]).map(|(_, posterior)| posterior).sum()
            };
            let averaged: f32 = tried.iter().zip(&odds).map(|(hypothesis, odds)| odds * agreeing(hypothesis)).sum();
            let chosen = averaged.min(named[class] * agreeing(best)) * sigmoid(presence[class]);
            let missed = rejected.as_ref().map_or(0.0, |(other, log_odds)| sigmoid(*log_odds) * (1.0 - agreeing(other)));
            (labels[class], (chosen * (1.0 - missed)).clamp(0.0, 1.0))
        };
        let words = self.links.iter().enumerate().map(word).collect();
        Document { languages, words, shortlist: columns.iter().filter_map(|column| column.profile).collect() }
    }
}
