//! The ways of labelling that are compared, and one run of one of them.

use std::fmt;

use fastrand::Rng;
use langseam_core::{Em, Hints, Language, Languages, Method, Model, Options, Sample, Schedule, Tagged};

use super::gold::GoldDocument;
use super::plan::CompareError;
use super::split::{Answers, Set, Split};

/// A way of labelling. None uses a built-in profile, and each is told how many languages there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Approach {
    /// A language at random for each word.
    Random,
    /// The validation set's commonest language for every word.
    Majority,
    /// EM from a uniform start with noise.
    Em,
    /// Annealing from that start.
    Annealing,
    /// Naive Bayes from the validation labels, with no EM after it.
    LabelsAlone,
    /// EM from that estimate with noise.
    EmAfterLabels,
    /// Annealing from that start.
    AnnealingAfterLabels,
    /// Naive Bayes from the labels of all three sets, those that it is scored on among them.
    Ceiling,
    /// The word-level hidden Markov model.
    Hmm,
    /// Latent Dirichlet allocation.
    Lda,
    /// The default method.
    Default,
    /// The default method, with the validation labels as hints.
    DefaultWithLabels,
}

impl fmt::Display for Approach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Random => "random",
            Self::Majority => "majority",
            Self::Em => "em",
            Self::Annealing => "annealing",
            Self::LabelsAlone => "labels alone",
            Self::EmAfterLabels => "em after labels",
            Self::AnnealingAfterLabels => "annealing after labels",
            Self::Ceiling => "ceiling",
            Self::Hmm => "hmm",
            Self::Lda => "lda",
            Self::Default => "default",
            Self::DefaultWithLabels => "default with labels",
        })
    }
}

/// One start of one approach. Accuracies are percentages of a set's scored words.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Run {
    /// How the words were labelled.
    pub approach: Approach,
    /// The order of the n-grams, for Naive Bayes.
    pub order: Option<usize>,
    /// The seed of its start.
    pub seed: u64,
    /// For Naive Bayes, the log-likelihood of the unlabelled set, in nats a word.
    pub log_likelihood: Option<f64>,
    /// The accuracy on the test set.
    pub test: f64,
    /// A 95% interval for that.
    pub interval: [f64; 2],
    /// The accuracy on the validation set.
    pub validation: f64,
    /// The accuracy on the unlabelled set, by its hidden labels.
    pub unlabelled: f64,
}

/// What every run shares.
pub(super) struct Trials<'a> {
    split: &'a Split<'a>,
    /// The unlabelled set.
    sample: Sample,
    /// All three sets, which are labelled together so that each word has its neighbours.
    all: Set,
    text: Vec<GoldDocument>,
    validation_labels: Hints,
    all_labels: Hints,
}

impl<'a> Trials<'a> {
    pub fn new(split: &'a Split<'a>, seed: u64) -> Self {
        let (mut sample, all) = (Sample::new(seed), split.all());
        split.text(&split.unlabelled).iter().for_each(|words| sample.add(words.passage()));
        let (validation_labels, all_labels) = (split.hints(&split.validation), split.hints(&all));
        Self { split, sample, text: split.text(&all), all, validation_labels, all_labels }
    }

    pub fn run(&self, approach: Approach, order: Option<usize>, seed: u64) -> Result<Run, CompareError> {
        let split = self.split;
        let (answers, log_likelihood) = match self.options(approach, order, seed) {
            Some(options) => self.learn(&options)?,
            None => (self.baseline(approach, seed), None),
        };
        Ok(Run {
            approach,
            order,
            seed,
            log_likelihood,
            test: split.accuracy(&split.test, &answers),
            interval: split.test_interval(&answers),
            validation: split.accuracy(&split.validation, &answers),
            unlabelled: split.accuracy(&split.unlabelled, &answers),
        })
    }

    /// `None` for a baseline.
    fn options(&self, approach: Approach, order: Option<usize>, seed: u64) -> Option<Options> {
        let em = order.map_or_else(Em::default, |order| Em { order, ..Em::default() });
        let (annealing, counting) =
            (Method::Annealing(em, Schedule::default()), Method::Em(Em { iterations: 0, ..em }));
        let labels = Some(&self.validation_labels);
        let (method, hints) = match approach {
            Approach::Random | Approach::Majority => return None,
            Approach::Em => (Method::Em(em), None),
            Approach::Annealing => (annealing, None),
            Approach::LabelsAlone => (counting, labels),
            Approach::EmAfterLabels => (Method::Em(em), labels),
            Approach::AnnealingAfterLabels => (annealing, labels),
            Approach::Ceiling => (counting, Some(&self.all_labels)),
            Approach::Hmm => (Method::Hmm, None),
            Approach::Lda => (Method::Lda, None),
            Approach::Default => (Method::Auto, None),
            Approach::DefaultWithLabels => (Method::Auto, labels),
        };
        let languages = Languages::Count(self.split.languages.len());
        Some(Options {
            languages,
            method,
            hints: hints.cloned().unwrap_or_default(),
            builtin: false,
            seed,
            ..Options::default()
        })
    }

    fn baseline(&self, approach: Approach, seed: u64) -> Answers {
        let (split, languages) = (self.split, 0..self.split.languages.len() as u8);
        if approach == Approach::Random {
            let mut random = Rng::with_seed(seed);
            return split.truth.iter().map(|_| Some(random.u8(languages.clone()))).collect();
        }
        let mut one_class = vec![Some(0); split.truth.len()];
        split.name(&mut one_class);
        one_class
    }

    /// The answers of a model of the unlabelled set, and its log-likelihood a word.
    fn learn(&self, options: &Options) -> Result<(Answers, Option<f64>), CompareError> {
        let model = Model::learn(&self.sample, options, |_| ())?;
        let summary = model.summary();
        if summary.classes.is_empty() && matches!(options.method, Method::Em(_)) {
            return Err(CompareError::TooLittleText);
        }
        let (mut answers, mut tagger) = (vec![None; self.split.truth.len()], model.tagger());
        let tokens = tagger.tag_batch(self.text.iter().map(GoldDocument::passage)).flat_map(Tagged::tokens);
        for (at, token) in self.all.iter().cloned().flatten().zip(tokens) {
            answers[at] = token.language.and_then(Language::index).map(|class| class as u8);
        }
        self.split.name(&mut answers);
        Ok((answers, summary.log_likelihood.map(|total| total / summary.words as f64)))
    }
}
