//! Updates a finished model with a person's answers.
//!
//! It is not retrained, since training might then find other classes than those that the answers refer to.

use std::collections::BTreeMap;

use super::{Model, Parameters};
use crate::corpus::Corpus;
use crate::matrix::Matrix;
use crate::tuning::tagging::{MODEL_WEIGHT, MODEL_WEIGHT_POWER};
use crate::{Answer, Class, Error, Note, Sample, matrix};

impl Model {
    /// This model with these codes for its languages, in the order of [`Summary::classes`](crate::Summary::classes).
    /// Further codes add languages that only a [`Fix`](crate::Fix) can give to a word.
    pub fn with_codes(self, codes: &[String]) -> Result<Self, Error> {
        Ok(self.changed(|Parameters { summary, .. }| {
            let added = Class { code: String::new(), share: 0.0, typical: Vec::new(), closest: None };
            summary.classes.resize(codes.len().max(summary.classes.len()), added);
            for (class, code) in
                summary.classes.iter_mut().zip(codes).filter(|(class, code)| class.code != **code)
            {
                (class.code, class.closest) = (code.clone(), None);
                summary.notes.retain(|note| !matches!(note, Note::WhichIsWhich(_)));
            }
        }))
    }

    /// This model, which was learnt from `sample`, updated with answers. Each is for one token of the word beside it.
    pub fn taught<'a>(self, sample: &Sample, answers: impl IntoIterator<Item = (&'a str, Answer)>) -> Self {
        let (mut told, mut key) = (BTreeMap::<String, (f32, Vec<usize>)>::new(), String::new());
        let model = self.changed(|parameters| {
            for (word, answer) in answers {
                let case = parameters.folding.key(word, &mut key);
                parameters.kinds.teach(&key, case, answer);
                if let Answer::Language(language) = answer {
                    told.entry(key.clone()).or_insert((1.0, Vec::new())).1.push(language);
                }
            }
        });
        let (corpus, _) = Corpus::read(sample);
        for (key, &count) in corpus.keys.iter().zip(&corpus.counts) {
            told.get_mut(key).into_iter().for_each(|word| word.0 = count);
        }
        model.changed(|parameters| {
            let updated = told.into_iter().filter_map(|(mut key, (count, languages))| {
                let mut scored = Matrix::filled(0, parameters.classes(), 0.0);
                let [familiarity, ..] =
                    parameters.push_emissions(std::slice::from_mut(&mut key), &mut scored);
                let mut emissions = scored[0].to_vec();
                let is_applied = parameters.apply_answers(&languages, count, &mut emissions);
                emissions.push(familiarity);
                is_applied.then_some((key, emissions))
            });
            let updated = updated.collect();
            parameters.known.set(updated);
        })
    }
}

impl Parameters {
    /// Moves the emissions of a word with `count` tokens towards the answered `languages`; `false` if none of
    /// them has a class.
    fn apply_answers(&self, languages: &[usize], count: f32, emissions: &mut [f32]) -> bool {
        let classes: Vec<_> =
            languages.iter().filter_map(|&language| self.class_of(language, emissions)).collect();
        let Some((unknown, posteriors)) = emissions.split_last_mut().filter(|_| !classes.is_empty()) else {
            return false;
        };
        let priors = &self.unknown_words.prior;
        posteriors.iter_mut().zip(priors).for_each(|(posterior, prior)| *posterior *= prior);
        matrix::normalise(posteriors);
        let weight = MODEL_WEIGHT * count.powf(MODEL_WEIGHT_POWER);
        posteriors.iter_mut().for_each(|posterior| *posterior *= weight);
        classes.iter().for_each(|&class| posteriors[class] += 1.0);
        matrix::normalise(posteriors);
        posteriors.iter_mut().zip(priors).for_each(|(posterior, prior)| *posterior /= prior);
        *unknown = unknown.min(1.0);
        true
    }
}
