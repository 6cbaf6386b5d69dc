//! What is learnt, ready to label text.

mod calibration;
pub(crate) mod describe;
mod file;
mod knowledge;
mod known;
mod merge;
mod open;
mod scripts;
mod teach;
mod version1;
mod words;

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use calibration::Calibration;
pub(crate) use describe::Identity;
pub(crate) use knowledge::{Blend, IMPOSSIBLE, Knowledge, Source};
pub(crate) use known::Known;
pub(crate) use open::{Labels, Open};
pub(crate) use scripts::Scripts;
pub(crate) use words::{Guess, JUDGED_AT_ONCE};

use crate::context::{Chain, Context, MOST_CLASSES};
use crate::decision::Decider;
use crate::identify::Restrictions;
use crate::kinds::Kinds;
use crate::spelling::Spelling;
use crate::text::Folding;
use crate::{Error, Method, Note, Options, Sample, Summary, Tagger};

/// Learnt languages. A model never changes, and its clones share one copy.
///
/// It holds the words of the text that it learnt from, but no links, addresses or numbers.
#[derive(Clone, Debug)]
pub struct Model(pub(crate) Arc<Learnt>);

/// Every method makes one of these: word emissions and a kind of context. Its last class is for whatever
/// the others do not explain.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Learnt {
    pub(crate) summary: Summary,
    /// For each class, its place in the summary; `None` for a class whose words are `und`.
    pub(crate) labels: Vec<Option<u8>>,
    pub(crate) context: Context,
    /// The words of the corpus, each with its emissions and then its familiarity.
    pub(crate) known: Known,
    pub(crate) spelling: Spelling,
    pub(crate) knowledge: Knowledge,
    pub(crate) guess: Guess,
    /// `None` for the slides' Naive Bayes, which reports its posterior as it is.
    pub(crate) calibration: Option<Calibration>,
    pub(crate) kinds: Kinds,
    pub(crate) scripts: Scripts,
    pub(crate) folding: Folding,
    /// For each class, the probability that it is a language and has the right name; none if all are sure.
    pub(crate) reliabilities: Vec<f32>,
    /// The words that may be in a language that was missed, each with the probability of that.
    pub(crate) doubts: Known,
    /// `None` if the built-in profiles may add no language.
    pub(crate) open: Option<Open>,
}

impl Learnt {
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
            known: Known::none(2),
            spelling: Spelling::none(1),
            knowledge: Knowledge::default(),
            guess: Guess::default(),
            calibration: None,
            kinds: Kinds::default(),
            scripts: Scripts::default(),
            folding: Folding::Full,
            reliabilities: Vec::new(),
            doubts: Known::none(1),
            open: None,
        }
    }

    pub(crate) fn classes(&self) -> usize {
        self.labels.len()
    }

    /// Whether labelling with it keeps within bounds. A checksum alone would not stop a crafted file.
    fn is_sound(&self) -> bool {
        let classes = self.classes();
        (1..=MOST_CLASSES).contains(&classes)
            && self.labels.iter().flatten().all(|&label| usize::from(label) < self.summary.classes.len())
            && self.context.is_sound(classes)
            && self.known.is_sound(classes + 1)
            && self.spelling.is_sound(classes)
            && self.knowledge.is_sound(classes)
            && self.scripts.is_sound(classes)
            && self.doubts.is_sound(1)
            && self.summary.classes.len() <= usize::from(u16::MAX / 4)
            && self.guess.is_sound(classes)
            && self
                .kinds
                .is_sound(self.labels.iter().flatten().max().map_or(0, |&last| usize::from(last) + 1))
    }
}

impl Model {
    /// Learns from a sample, telling `progress` the fraction done now and then.
    pub fn learn(sample: &Sample, options: &Options, progress: impl Fn(f32) + Sync) -> Result<Self, Error> {
        Self::learn_with(sample, options, None, progress)
    }

    /// The same with other scores than the fitted ones, for the program that fits them.
    #[doc(hidden)]
    pub fn learn_with(
        sample: &Sample,
        options: &Options,
        decider: Option<Arc<dyn Decider>>,
        progress: impl Fn(f32) + Sync,
    ) -> Result<Self, Error> {
        options.check()?;
        let learnt = match options.method {
            Method::Em(em) => crate::bayes::learn(sample, options, (em, None), &progress),
            Method::Annealing(em, steps) => {
                crate::bayes::learn(sample, options, (em, Some(steps)), &progress)
            }
            _ => crate::learn::learn(sample, options, decider, &progress),
        };
        progress(1.0);
        Ok(Self(Arc::new(learnt)))
    }

    /// The model that learns nothing: it labels each document by itself, with the built-in profiles. Of the
    /// options it takes the languages, which cannot be a count, and those to exclude.
    pub fn builtin(options: &Options) -> Result<Self, Error> {
        options.check()?;
        if options.languages.count().is_some() {
            return Err(Error::Options(
                "without learning, the languages can be given as codes but not as a count".into(),
            ));
        }
        let open = Some(Open::new(Restrictions::new(options), true));
        Ok(Self(Arc::new(Learnt { summary: Summary::default(), open, ..Learnt::nothing(0) })))
    }

    /// Every label but `und` that a word can get: those of [`Summary::classes`] in their order, and then the
    /// built-in languages that a document may turn out to hold.
    pub fn codes(&self) -> Vec<&str> {
        let further = self.0.open_labels().into_iter().flat_map(|labels| &labels.codes);
        self.0.summary.classes.iter().map(|class| &class.code).chain(further).map(String::as_str).collect()
    }

    /// A tagger for this model.
    pub fn tagger(&self) -> Tagger {
        Tagger::new(self.clone())
    }

    /// What was learnt.
    pub fn summary(&self) -> &Summary {
        &self.0.summary
    }

    /// The model file's bytes, which are the same for the same text and options.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::encode(&self.0)
    }

    /// Opens the bytes of a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self(Arc::new(file::decode(bytes)?)))
    }

    /// Writes the model file atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(crate::atomic::write(path.as_ref(), &self.to_bytes())?)
    }

    /// Opens a model file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_bytes(&file::read(path.as_ref())?)
    }
}
