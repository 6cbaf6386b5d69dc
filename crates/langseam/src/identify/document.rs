//! Which languages one document holds, and which each word is in.
//!
//! A hypothesis is a set of languages. Its score is the document's log-likelihood under a sticky chain over them,
//! less their costs. The search adds, drops and replaces one language at a time while that raises the score.

use hashbrown::HashMap;

use super::chain::{self, Chain, Link};
use super::evidence::{Evidence, Word};
use super::{Candidates, Name, Unlabelled, naming, shortlist};
use crate::context::Gap;
use crate::lanes;
use crate::table::{self, Table};
use crate::text::{self, Case, Script};

/// The most languages in one hypothesis.
const MOST_LANGUAGES: usize = 24;

/// Each language after the first costs this many nats beyond its prior, and this many more with the root of the
/// number of words, as chance likenesses add up. More finds fewer false languages and fewer true ones.
const LANGUAGE_COST: f32 = 1.0;
const TOLD_LANGUAGE_COST: f32 = -1.0;
const COST_GROWTH: f32 = 0.3;

/// The cost of each word of a language beside a larger one of the same script. A relative's profile suits some of
/// any text's words a little better; a language that is really there suits its words much better.
const MINORITY_WORD_COST: f32 = 0.6;

/// Every column is tried with this share, and the best few have their chains fitted.
const TRIAL_SHARE: f32 = 0.15;
const FINALISTS: usize = 3;

/// Differences of score are this much too sure, as odds between hypotheses.
const TEMPERATURE: f32 = 1.5;

/// Some columns, fitted to the document.
#[derive(Clone)]
struct Hypothesis {
    columns: Vec<usize>,
    chain: Chain,
    /// For each word of the document, the posterior of each of those columns.
    posteriors: Table,
    score: f32,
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

struct Search<'a> {
    evidence: Evidence<'a>,
    links: Vec<Link>,
    /// For each distinct word, the power on its emission: one odd word repeated is not a language.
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
        let mut tried = search.choose();
        if tried[0].columns.len() > 1 {
            // The words of each language may suggest profiles that the whole did not.
            let weights = |at| search.counts(&tried[0], at).into_iter().enumerate().filter(|word| word.1 > 0.3);
            let classes: Vec<Vec<_>> = (0..tried[0].columns.len()).map(|at| weights(at).collect()).collect();
            let small = classes.iter().filter(|words| words.len() >= 3 && 3 * words.len() < 2 * search.powers.len());
            let best = small.flat_map(|words| search.evidence.shortlist([words.iter().copied()].into_iter()));
            if search.add(best.collect()) {
                tried = search.choose();
            }
        }
        search.label(&tried, taken)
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
        let powers = counts.into_iter().map(|count| naming::weight(count) / count).collect();
        let mut search = Self { evidence: Evidence::new(words, candidates), links, powers, emissions: Vec::new() };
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

    /// The best hypothesis, and then its close rivals.
    fn choose(&self) -> Vec<Hypothesis> {
        let mut tried = self.extensions(None);
        let by_score = |tried: &mut Vec<Hypothesis>| {
            tried.sort_by(|a, b| b.score.total_cmp(&a.score));
        };
        by_score(&mut tried);
        while tried[0].columns.len() < MOST_LANGUAGES {
            let size = tried[0].columns.len();
            tried.extend(self.extensions(Some(&tried[0])));
            by_score(&mut tried);
            tried.truncate(2 * FINALISTS);
            if tried[0].columns.len() == size {
                break;
            }
        }
        // An early choice may have been a compromise between two languages, or a relative of the right one.
        for column in tried[0].columns.clone().into_iter().rev().skip(1) {
            let fewer = self.fit(tried[0].columns.iter().copied().filter(|&other| other != column).collect());
            let mut more = self.extensions(Some(&fewer));
            more.push(fewer);
            let same = |a: &Hypothesis, b: &Hypothesis| {
                a.columns.len() == b.columns.len() && a.columns.iter().all(|column| b.columns.contains(column))
            };
            more.retain(|new| !tried.iter().any(|old| same(old, new)));
            tried.extend(more);
            by_score(&mut tried);
            tried.truncate(2 * FINALISTS);
            if tried[0].columns.len() == 1 {
                break;
            }
        }
        tried
    }

    /// The best few hypotheses that have one language more.
    fn extensions(&self, base: Option<&Hypothesis>) -> Vec<Hypothesis> {
        let chosen = base.map_or(&[][..], |base| &base.columns);
        let chain = base.map_or_else(|| Chain::new(1), |base| base.chain.with_another(TRIAL_SHARE));
        let (mut emissions, mut beliefs) = (self.emissions_of(chosen), Table::default());
        emissions.push(&[]);
        let trial = |column: usize| {
            emissions[chosen.len()] = &self.emissions[column];
            let likelihood = chain.forward(&self.links, &emissions, &mut beliefs);
            let words: f32 = beliefs.rows().map(|beliefs| beliefs[chosen.len()]).sum();
            let prior = self.evidence.columns[column].prior;
            (column, likelihood - prior.cost - words * prior.word_cost)
        };
        let mut trials: Vec<_> = (0..self.emissions.len()).filter(|column| !chosen.contains(column)).map(trial).collect();
        trials.sort_by(|a, b| b.1.total_cmp(&a.1));
        trials.into_iter().take(FINALISTS).map(|(column, _)| self.fit([chosen, &[column]].concat())).collect()
    }

    fn fit(&self, columns: Vec<usize>) -> Hypothesis {
        let (chain, posteriors, mut score) = chain::fit(&self.links, &self.emissions_of(&columns));
        let sizes = posteriors.weighted_sum(self.links.iter().map(|link| self.powers[link.word]));
        let column = |at: usize| &self.evidence.columns[columns[at]];
        for at in 0..columns.len() {
            let is_larger = |other: usize| (sizes[other], other) > (sizes[at], at);
            let is_minority = (0..columns.len()).any(|other| is_larger(other) && column(other).system == column(at).system);
            let word_cost = column(at).prior.word_cost + if is_minority { t!(MINORITY_WORD_COST) } else { 0.0 };
            score -= column(at).prior.cost + sizes[at] * word_cost;
        }
        score -= (columns.len() - 1) as f32 * (if self.evidence.candidates.told.is_empty() { t!(LANGUAGE_COST) } else { t!(TOLD_LANGUAGE_COST) } + t!(COST_GROWTH) * (self.links.len() as f32).sqrt());
        Hypothesis { columns, chain, posteriors, score }
    }

    fn emissions_of(&self, columns: &[usize]) -> Vec<&[f32]> {
        columns.iter().map(|&column| &self.emissions[column][..]).collect()
    }

    /// How often each distinct word is in one of a hypothesis's languages.
    fn counts(&self, hypothesis: &Hypothesis, at: usize) -> Vec<f32> {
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

    fn label(&self, tried: &[Hypothesis], taken: &[u16]) -> Document {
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
            if !columns[best.columns[class]].covers(link.word) {
                return (None, 1.0);
            }
            let agreeing = |hypothesis: &Hypothesis| -> f32 {
                let posteriors = hypothesis.columns.iter().zip(&hypothesis.posteriors[at]);
                posteriors.filter(|&(&column, _)| label_of(column) == labels[class]).map(|(_, posterior)| posterior).sum()
            };
            let averaged: f32 = tried.iter().zip(&odds).map(|(hypothesis, odds)| odds * agreeing(hypothesis)).sum();
            (labels[class], averaged.min(named[class] * agreeing(best)).min(1.0))
        };
        let words = self.links.iter().enumerate().map(word).collect();
        Document { languages, words, shortlist: columns.iter().filter_map(|column| column.profile).collect() }
    }
}
