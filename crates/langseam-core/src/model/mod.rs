//! A trained model: what every method ends in, and what a tagger reads.

mod calibration;
pub(crate) mod describe;
mod emission_table;
mod emissions;
mod merge;
mod open_set;
mod scripts;
mod sources;
mod teach;

use std::sync::Arc;

pub(crate) use calibration::Calibration;
pub(crate) use describe::ClassGroup;
pub(crate) use emission_table::EmissionTable;
pub(crate) use emissions::{GROUP_SIZE, UnknownWordModel};
pub(crate) use open_set::{OpenLabels, OpenSet};
pub(crate) use scripts::Scripts;
pub(crate) use sources::{IMPOSSIBLE, MixtureWeights, Source, SourceSet};

use crate::context::{Chain, Context, MAX_CLASSES};
use crate::kinds::Kinds;
use crate::spelling::CharacterModel;
use crate::text::Folding;
use crate::{Note, Summary};

/// Learnt languages. A model never changes, and its clones share one copy.
///
/// It holds the words of the text that it learnt from, but no links, addresses or numbers.
#[derive(Clone, Debug)]
pub struct Model(pub(crate) Arc<Parameters>);

/// Word emissions and a context model. The last class is the unknown one, for whatever the others do not explain.
#[derive(Clone, Debug)]
pub(crate) struct Parameters {
    pub(crate) summary: Summary,
    /// For each class, its place in the summary; `None` for a class whose words are `und`.
    pub(crate) labels: Vec<Option<u8>>,
    pub(crate) context: Context,
    /// The words of the corpus, each with its emissions and then its [`Calibration::familiarity`].
    pub(crate) known: EmissionTable,
    pub(crate) spelling: CharacterModel,
    pub(crate) sources: SourceSet,
    pub(crate) unknown_words: UnknownWordModel,
    /// `None` for the slides' Naive Bayes, which reports its posterior as it is.
    pub(crate) calibration: Option<Calibration>,
    pub(crate) kinds: Kinds,
    pub(crate) scripts: Scripts,
    pub(crate) folding: Folding,
    /// For each class, the probability that it is a language and has the right name; none if all are sure.
    pub(crate) reliabilities: Vec<f32>,
    /// The words that may be in a language that was missed, each with the probability of that.
    pub(crate) missed: EmissionTable,
    /// `None` if the built-in profiles may add no language.
    pub(crate) open: Option<OpenSet>,
}

impl Parameters {
    /// The model that calls every word `und`, after seeing too few.
    pub(crate) fn nothing(words: usize) -> Self {
        Self {
            summary: Summary {
                words,
                undetermined: 1.0,
                notes: vec![Note::TooLittleText],
                ..Summary::default()
            },
            labels: vec![None],
            context: Context::Markov(Chain::independent(&[1.0])),
            known: EmissionTable::none(2),
            spelling: CharacterModel::none(1),
            sources: SourceSet::default(),
            unknown_words: UnknownWordModel::default(),
            calibration: None,
            kinds: Kinds::default(),
            scripts: Scripts::default(),
            folding: Folding::Full,
            reliabilities: Vec::new(),
            missed: EmissionTable::none(1),
            open: None,
        }
    }

    pub(crate) fn classes(&self) -> usize {
        self.labels.len()
    }

    /// The place of a class's language among the model's codes. Past the model's classes come the languages that
    /// profiles and answers give.
    #[inline]
    pub(crate) fn label(&self, class: u16) -> Option<u16> {
        self.labels
            .get(usize::from(class))
            .map_or_else(|| Some(class - self.classes() as u16), |label| label.map(u16::from))
    }

    /// The class of `language` that suits a word with these emissions best, if the language has any.
    pub(crate) fn class_of(&self, language: usize, emissions: &[f32]) -> Option<usize> {
        let own = (0..self.classes()).filter(|&class| self.labels[class].map(usize::from) == Some(language));
        own.max_by(|&a, &b| emissions[a].total_cmp(&emissions[b]))
    }

    /// Whether labelling with it keeps within bounds. A checksum alone would not stop a crafted file.
    pub(crate) fn validate(&self) -> bool {
        let classes = self.classes();
        (1..=MAX_CLASSES).contains(&classes)
            && self.labels.iter().flatten().all(|&label| usize::from(label) < self.summary.classes.len())
            && self.context.validate(classes)
            && self.known.validate(classes + 1)
            && self.spelling.validate(classes)
            && self.sources.validate(classes)
            && self.scripts.validate(classes)
            && self.missed.validate(1)
            && self.summary.classes.len() <= usize::from(u16::MAX / 4)
            && self.unknown_words.validate(classes)
            && self
                .kinds
                .validate(self.labels.iter().flatten().max().map_or(0, |&last| usize::from(last) + 1))
    }
}

impl Model {
    /// Every label but `und` that a word can get: those of [`Summary::classes`] in their order, and then the
    /// built-in languages that a document may turn out to hold.
    pub fn codes(&self) -> Vec<&str> {
        let further = self.0.open_labels().into_iter().flat_map(|labels| &labels.codes);
        self.0.summary.classes.iter().map(|class| &class.code).chain(further).map(String::as_str).collect()
    }

    /// What was learnt.
    pub fn summary(&self) -> &Summary {
        &self.0.summary
    }

    fn changed(mut self, change: impl FnOnce(&mut Parameters)) -> Self {
        let parameters = Arc::make_mut(&mut self.0);
        change(parameters);
        parameters.open.iter_mut().for_each(OpenSet::forget_labels);
        self
    }
}
