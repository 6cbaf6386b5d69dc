//! The ways to make a model.

use std::sync::Arc;

use crate::classifier::Classifiers;
use crate::identify::Restrictions;
use crate::model::{OpenSet, Parameters};
use crate::{Error, Method, Model, Options, Passage, Sample, Summary, bayes, learn};

/// Learns the languages of `documents`, which are strings or [`Passage`]s.
pub fn train<'a, P: Into<Passage<'a>>>(
    documents: impl IntoIterator<Item = P>,
    options: &Options,
) -> Result<Model, Error> {
    let mut sample = Sample::new(options.seed);
    documents.into_iter().for_each(|document| sample.add(document));
    Model::learn(&sample, options, |_| ())
}

impl Model {
    /// Learns from a sample, telling `progress` the fraction done now and then.
    pub fn learn(sample: &Sample, options: &Options, progress: impl Fn(f32) + Sync) -> Result<Self, Error> {
        Self::learn_with(sample, options, None, progress)
    }

    /// The same with other classifiers than the fitted ones, for the program that fits them.
    #[doc(hidden)]
    pub fn learn_with(
        sample: &Sample,
        options: &Options,
        classifiers: Option<Arc<dyn Classifiers>>,
        progress: impl Fn(f32) + Sync,
    ) -> Result<Self, Error> {
        options.check()?;
        let parameters = match options.method {
            Method::Em(em) => bayes::learn(sample, options, (em, None), &progress)?,
            Method::Annealing(em, steps) => bayes::learn(sample, options, (em, Some(steps)), &progress)?,
            _ => learn::learn(sample, options, classifiers, &progress),
        };
        progress(1.0);
        Ok(Self(Arc::new(parameters)))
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
        let open = Some(OpenSet::new(Restrictions::new(options), true));
        Ok(Self(Arc::new(Parameters { summary: Summary::default(), open, ..Parameters::nothing(0) })))
    }
}
