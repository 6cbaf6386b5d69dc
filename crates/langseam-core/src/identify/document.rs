//! Which languages one document holds, and which each word is in.

use super::chain::Position;
use super::search::{DocumentSearch, LanguageSet, Selection};
use super::{Candidates, LanguageName, Unlabelled, naming};
use crate::classifier::sigmoid;
use crate::context::Gap;
use crate::matrix;
use crate::text::{Case, Script};
use crate::tuning::identification::HYPOTHESIS_TEMPERATURE;

/// One of a document's languages.
#[derive(Debug)]
pub(crate) struct DocumentLanguage {
    pub(crate) name: LanguageName,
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
    pub(crate) languages: Vec<DocumentLanguage>,
    /// For each word: its label, and the probability that this is right.
    pub(crate) words: Vec<(Option<u16>, f32)>,
    /// The profiles that were tried.
    pub(crate) shortlist: Vec<usize>,
}

impl Document {
    /// Labels words, each given as its key, its case and the gap before it. The `taken` labels are already in use by
    /// the model's learnt classes.
    pub(crate) fn new<'a>(words: &[(&'a str, Case, Gap)], candidates: &'a Candidates, taken: &[u16]) -> Self {
        if words.is_empty() {
            return Self::default();
        }
        let mut search = DocumentSearch::new(words, candidates);
        let mut selection = search.choose();
        let best = &selection.ranked[0];
        if best.columns.len() > 1 {
            // The words of each language may suggest profiles that the whole did not.
            let weights = |at| search.counts(best, at).into_iter().enumerate().filter(|word| word.1 > 0.3);
            let classes: Vec<Vec<_>> = (0..best.columns.len()).map(|at| weights(at).collect()).collect();
            let small = classes
                .iter()
                .filter(|words| words.len() >= 3 && 3 * words.len() < 2 * search.scores.words.len());
            let best = small.flat_map(|words| search.scores.shortlist([words.iter().copied()].into_iter()));
            if search.add(best.collect()) {
                selection = search.choose();
            }
        }
        search.label(&selection, taken)
    }
}

impl DocumentSearch<'_> {
    fn language(&self, set: &LanguageSet, at: usize) -> DocumentLanguage {
        let (counts, own) = (self.counts(set, at), set.columns[at]);
        let weights: Vec<_> = counts.iter().map(|&count| naming::weight(count)).collect();
        let words = self.scores.words.iter().zip(&counts).map(|(word, &count)| (word.key, count));
        let mut ranking = self.scores.rank(&weights);
        ranking.retain(|&(column, _)| column == own || !set.columns.contains(&column));
        ranking.sort_by_key(|&(column, _)| column != own);
        let name =
            self.scores.name(&ranking, &weights, &words.filter(|word| word.1 > 0.01).collect::<Vec<_>>());
        let column = &self.scores.columns[own];
        let share = counts.iter().sum::<f32>() / self.positions.len() as f32;
        DocumentLanguage {
            name,
            unprofiled: column.profile.is_none(),
            system: column.system,
            share,
            label: None,
        }
    }

    fn label(&self, Selection { ranked: tried, presence, rejected }: &Selection, taken: &[u16]) -> Document {
        let (best, columns, candidates) = (&tried[0], &self.scores.columns, self.scores.candidates);
        let mut languages: Vec<_> = (0..best.columns.len()).map(|at| self.language(best, at)).collect();
        for found in languages.iter_mut().filter(|found| found.unprofiled && !candidates.told.is_empty()) {
            found.name.profile.take_if(|&mut profile| candidates.priors[profile].label.is_some());
        }
        let classes: Vec<_> = languages
            .iter()
            .map(|found| Unlabelled { name: &found.name, system: found.system, share: found.share })
            .collect();
        let (labels, named): (Vec<_>, Vec<_>) = candidates.labels(&classes, taken).into_iter().unzip();
        languages.iter_mut().zip(&labels).for_each(|(found, &label)| found.label = label);

        let mut odds: Vec<_> = tried.iter().map(|set| set.score / HYPOTHESIS_TEMPERATURE).collect();
        matrix::softmax(&mut odds);
        let label_of = |column: usize| match best.columns.iter().position(|&own| own == column) {
            Some(at) => labels[at],
            None => columns[column].prior.label,
        };
        let word = |(at, position): (usize, &Position)| {
            let class = matrix::argmax(&best.posteriors[at]);
            let named_profile =
                labels[class].and(languages[class].name.profile).filter(|_| candidates.told.is_empty());
            let own =
                columns.iter().find(|column| named_profile.is_some() && column.profile == named_profile);
            if !own.unwrap_or(&columns[best.columns[class]]).covers(position.word) {
                return (None, 1.0);
            }
            let agreeing = |set: &LanguageSet| -> f32 {
                let posteriors = set.columns.iter().zip(&set.posteriors[at]);
                posteriors
                    .filter(|&(&column, _)| label_of(column) == labels[class])
                    .map(|(_, posterior)| posterior)
                    .sum()
            };
            let averaged: f32 = tried.iter().zip(&odds).map(|(set, odds)| odds * agreeing(set)).sum();
            let chosen = averaged.min(named[class] * agreeing(best)) * sigmoid(presence[class]);
            let missed = rejected
                .as_ref()
                .map_or(0.0, |(other, log_odds)| sigmoid(*log_odds) * (1.0 - agreeing(other)));
            (labels[class], (chosen * (1.0 - missed)).clamp(0.0, 1.0))
        };
        let words = self.positions.iter().enumerate().map(word).collect();
        Document { languages, words, shortlist: columns.iter().filter_map(|column| column.profile).collect() }
    }
}
