//! The tokens' confidences and kinds. Spans need neither, so they are computed on first use.

use crate::context::Gap;
use crate::indices::Indices;
use crate::kinds::{Form, NOUN_CAPITALISERS, NameCandidate};
use crate::lanes::vectorised;
use crate::model::Calibration;
use crate::{Kind, Tagger};

/// For each word of a batch.
#[derive(Debug)]
pub(super) struct Details {
    /// The probability that its language is right.
    pub(super) confidences: Vec<f32>,
    /// Its kind, and whether it has a split.
    pub(super) kinds: Vec<(Kind, bool)>,
}

impl Tagger {
    /// The confidence classifier's features for each word of the last batch, for the program that fits it.
    #[doc(hidden)]
    pub fn confidence_features(&self) -> Option<Vec<[f32; 3]>> {
        let calibration = self.model.0.calibration?;
        let features = |(&probability, &number): (&f32, &u32)| {
            calibration.features(probability, self.cache.summaries[number as usize].familiarity)
        };
        Some(self.probabilities.iter().zip(&self.batch.numbers).map(features).collect())
    }

    #[inline]
    pub(super) fn details(&self) -> &Details {
        self.details.get_or_init(|| find_details(self))
    }

    /// The form of the batch's word at `at`.
    #[inline]
    pub(super) fn form(&self, at: usize) -> &Form {
        self.cache.form(self.batch.numbers[at])
    }

    #[inline(always)]
    fn is_name(&self, at: usize) -> bool {
        let (parameters, gaps) = (&self.model.0, &self.batch.gaps);
        let candidate = |at: usize| NameCandidate {
            odds: self.form(at).name,
            starts_sentence: gaps[at] >= Gap::SENTENCE,
            of_nouns: parameters.label(self.classes[at]).is_some_and(|language| {
                let by_code = || NOUN_CAPITALISERS.contains(&parameters.code(language.into()));
                parameters.kinds.capitalises_nouns(language.into()).unwrap_or_else(by_code)
            }),
        };
        let joins = |at: usize| gaps.get(at) == Some(&Gap::SPACE);
        candidate(at)
            .is_name(|| [joins(at).then(|| candidate(at - 1)), joins(at + 1).then(|| candidate(at + 1))])
    }
}

vectorised! {
    fn find_details(tagger: &Tagger) -> Details {
        let (parameters, numbers) = (&tagger.model.0, &tagger.batch.numbers);
        let (mut confidences, mut maybe_names) = (vec![0.0; numbers.len()], vec![false; numbers.len()]);
        for ((familiarity, maybe_name), &number) in confidences.iter_mut().zip(&mut maybe_names).zip(numbers) {
            let summary = tagger.cache.summaries[number as usize];
            (*familiarity, *maybe_name) = (summary.familiarity, !summary.is_ordinary());
        }
        match parameters.calibration {
            Some(calibration) => calibrate(calibration, &tagger.probabilities, &mut confidences),
            None => confidences.copy_from_slice(&tagger.probabilities),
        }
        if parameters.reliabilities.iter().any(|&reliability| reliability < 1.0) {
            for (confidence, &class) in confidences.iter_mut().zip(&tagger.classes) {
                *confidence *= parameters.reliabilities.get(usize::from(class)).map_or(1.0, |own| own.clamp(0.0, 1.0));
            }
        }
        if !tagger.cache.missed.is_empty() {
            for (confidence, &number) in confidences.iter_mut().zip(numbers) {
                *confidence *= 1.0 - tagger.cache.missed[number as usize];
            }
        }
        tagger.by_profiles.iter().for_each(|&(word, confidence)| confidences[word] = confidence);
        let mut kinds = vec![(Kind::Word, false); numbers.len()];
        for &at in &tagger.mixed {
            // A person's answer may have given it another language since.
            let language = parameters.label(tagger.classes[at]);
            if tagger.form(at).mixed_word.is_some_and(|mixed_word| language == Some(mixed_word.stem.into())) {
                kinds[at] = (Kind::Mixed, true);
            }
        }
        let mut places = Indices::default();
        places.find(numbers.len(), |range| maybe_names[range].iter().copied());
        for &at in places.all() {
            let kind = &mut kinds[at as usize].0;
            *kind = std::hint::select_unpredictable(tagger.is_name(at as usize), Kind::Name, *kind);
        }
        Details { confidences, kinds }
    }
}

/// Turns each word's familiarity into its confidence.
#[inline(always)]
fn calibrate(calibration: Calibration, probabilities: &[f32], familiarities: &mut [f32]) {
    for (cell, &probability) in familiarities.iter_mut().zip(probabilities) {
        *cell = calibration.confidence(probability, *cell);
    }
}
