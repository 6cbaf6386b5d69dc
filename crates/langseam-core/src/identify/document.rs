//! Which languages one document holds, and which each word is in.

use super::chain::Link;
use super::search::{Choice, Hypothesis, Search};
use super::{Candidates, Name, Unlabelled, naming};
use crate::context::Gap;
use crate::decision::sigmoid;
use crate::table;
use crate::text::{Case, Script};

/// Differences of score are this much too sure, as odds between hypotheses.
const TEMPERATURE: f32 = 1.5;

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
            let small = classes
                .iter()
                .filter(|words| words.len() >= 3 && 3 * words.len() < 2 * search.evidence.words.len());
            let best = small.flat_map(|words| search.evidence.shortlist([words.iter().copied()].into_iter()));
            if search.add(best.collect()) {
                choice = search.choose();
            }
        }
        search.label(&choice, taken)
    }
}

impl Search<'_> {
    fn found(&self, hypothesis: &Hypothesis, at: usize) -> Found {
        let (counts, own) = (self.counts(hypothesis, at), hypothesis.columns[at]);
        let weights: Vec<_> = counts.iter().map(|&count| naming::weight(count)).collect();
        let words = self.evidence.words.iter().zip(&counts).map(|(word, &count)| (word.key, count));
        let mut ranking = self.evidence.rank(&weights);
        ranking.retain(|&(column, _)| column == own || !hypothesis.columns.contains(&column));
        ranking.sort_by_key(|&(column, _)| column != own);
        let name =
            self.evidence.name(&ranking, &weights, &words.filter(|word| word.1 > 0.01).collect::<Vec<_>>());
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
        let classes: Vec<_> = languages
            .iter()
            .map(|found| Unlabelled { name: &found.name, system: found.system, share: found.share })
            .collect();
        let (labels, named): (Vec<_>, Vec<_>) = candidates.labels(&classes, taken).into_iter().unzip();
        languages.iter_mut().zip(&labels).for_each(|(found, &label)| found.label = label);

        let mut odds: Vec<_> = tried.iter().map(|hypothesis| hypothesis.score / TEMPERATURE).collect();
        table::softmax(&mut odds);
        let label_of = |column: usize| match best.columns.iter().position(|&own| own == column) {
            Some(at) => labels[at],
            None => columns[column].prior.label,
        };
        let word = |(at, link): (usize, &Link)| {
            let class = table::best(&best.posteriors[at]);
            let namesake =
                labels[class].and(languages[class].name.profile).filter(|_| candidates.told.is_empty());
            let own = columns.iter().find(|column| namesake.is_some() && column.profile == namesake);
            if !own.unwrap_or(&columns[best.columns[class]]).covers(link.word) {
                return (None, 1.0);
            }
            let agreeing = |hypothesis: &Hypothesis| -> f32 {
                let posteriors = hypothesis.columns.iter().zip(&hypothesis.posteriors[at]);
                posteriors
                    .filter(|&(&column, _)| label_of(column) == labels[class])
                    .map(|(_, posterior)| posterior)
                    .sum()
            };
            let averaged: f32 =
                tried.iter().zip(&odds).map(|(hypothesis, odds)| odds * agreeing(hypothesis)).sum();
            let chosen = averaged.min(named[class] * agreeing(best)) * sigmoid(presence[class]);
            let missed = rejected
                .as_ref()
                .map_or(0.0, |(other, log_odds)| sigmoid(*log_odds) * (1.0 - agreeing(other)));
            (labels[class], (chosen * (1.0 - missed)).clamp(0.0, 1.0))
        };
        let words = self.links.iter().enumerate().map(word).collect();
        Document { languages, words, shortlist: columns.iter().filter_map(|column| column.profile).collect() }
    }
}
