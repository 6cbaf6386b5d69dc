//! The languages that something is known of, and which words of a text each one explains.

use super::advice::Advice;
use super::study::Study;
use crate::corpus::Corpus;
use crate::model::Source;
use crate::table::{self, Table};
use crate::{BuiltinLanguage, Languages, Options, lanes, text};

/// A profile is for a text if it covers the script of this share of the words. Fewer are strays, as when a
/// romanised language is now and then written in its own letters.
const COVERED_SHARE: f32 = 0.005;

/// Enough rounds of EM for the leads' shares of a text to settle.
const ROUNDS: usize = 8;

/// A language that is, or may be, in the text.
#[derive(Debug)]
pub(super) struct Lead {
    pub(super) code: String,
    /// The numbers of its sources; none for a language that is only named.
    pub(super) sources: Vec<usize>,
    pub(super) builtin: Option<BuiltinLanguage>,
    /// Whether the user said that it is there.
    pub(super) told: bool,
}

#[derive(Debug, Default)]
pub(super) struct Leads {
    pub(super) all: Vec<Lead>,
    pub(super) sources: Vec<Source>,
}

impl Leads {
    /// The languages that the options name. Where they list the codes, hints for other languages are left out.
    pub(super) fn told(options: &Options, corpus: &Corpus) -> Self {
        let hinted = &options.hints.languages;
        let codes = match &options.languages {
            Languages::Codes(codes) => codes.clone(),
            _ => options.hints.main_languages().map(|told| told.code.clone()).collect(),
        };
        let mut leads = Self::default();
        for code in codes {
            let hints = hinted.iter().find(|told| BuiltinLanguage::same(&told.code, &code));
            let lists = hints.into_iter().flat_map(|told| [&told.listed, &told.labelled]);
            let lists: Vec<_> = lists.filter(|counts| !counts.is_empty()).map(Source::list).collect();
            let builtin =
                BuiltinLanguage::find(&code).filter(|&language| options.builtin && suits(language, corpus));
            leads.add(code, builtin, lists, true);
        }
        leads
    }

    /// Adds a language that the text seems to hold, unless it is a lead already, and returns its number.
    pub(super) fn add_found(&mut self, language: BuiltinLanguage) -> Option<usize> {
        let known = self.all.iter().any(|lead| BuiltinLanguage::same(&lead.code, language.code));
        (!known).then(|| self.add(language.code.to_owned(), Some(language), Vec::new(), false))
    }

    /// Whether enough is known of a lead for it to draw the border of a class. A narrower one, such as ten words,
    /// only names a class that the text gives.
    pub(super) fn is_broad(&self, lead: Option<usize>) -> bool {
        self.sources_of(lead).iter().any(|&source| self.sources[source].is_broad())
    }

    pub(super) fn sources_of(&self, lead: Option<usize>) -> &[usize] {
        lead.map_or(&[], |lead| &self.all[lead].sources)
    }

    fn add(
        &mut self,
        code: String,
        builtin: Option<BuiltinLanguage>,
        lists: Vec<Source>,
        told: bool,
    ) -> usize {
        let first = self.sources.len();
        self.sources
            .extend(builtin.map(|language| Source::Profile(language.profile())).into_iter().chain(lists));
        self.all.push(Lead { code, sources: (first..self.sources.len()).collect(), builtin, told });
        self.all.len() - 1
    }

    /// For each type, the chance that each lead explains it, and last that none does better than the text's own
    /// spelling.
    pub(super) fn explain(&self, study: &Study, advice: &mut Advice) -> Table {
        let (corpus, leads) = (&study.corpus, self.all.len());
        let scores = advice.score(corpus, &self.sources);
        let pooled = study.pooled();
        let scores = Table::from_fn(pooled.len(), leads + 1, |number, lead| match self.all.get(lead) {
            Some(lead) => lead.sources.iter().map(|&source| scores[source][number]).fold(-1e3, f32::max),
            None => pooled[number][0],
        });
        let (mut explained, mut weights) = (scores.clone(), vec![1.0; leads + 1]);
        for _ in 0..ROUNDS {
            weights.iter_mut().for_each(|weight| *weight = lanes::ln(*weight));
            for (row, scores) in explained.rows_mut().zip(scores.rows()) {
                row.iter_mut().enumerate().for_each(|(lead, cell)| *cell = scores[lead] + weights[lead]);
                table::softmax(row);
            }
            weights = table::shares(explained.weighted_sum(std::iter::repeat(1.0)));
        }
        explained
    }
}

/// Whether a language's profile is for the way that it is written here.
fn suits(language: BuiltinLanguage, corpus: &Corpus) -> bool {
    let profile = language.profile();
    let covered = corpus.keys.iter().zip(&corpus.counts).filter(|(key, _)| profile.covers(text::script(key)));
    covered.map(|(_, count)| count).sum::<f32>() >= COVERED_SHARE * corpus.types.len() as f32
}
