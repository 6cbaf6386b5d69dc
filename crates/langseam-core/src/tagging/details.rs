//! What tokens have beyond a language. Spans need none of it, so it is worked out when first asked for.

use crate::context::Gap;
use crate::kinds::{Form, Setting};
use crate::lanes::vectorised;
use crate::model::Calibration;
use crate::places::Places;
use crate::{Kind, Tagger};

/// The built-in languages that capitalise their nouns. Of a learnt language, the text tells.
const CAPITALISE_NOUNS: [&str; 5] = ["bar", "de", "gsw", "lb", "nds"];

/// For each word of a batch.
#[derive(Debug)]
pub(super) struct Details {
    /// The probability that its language is right.
    pub(super) confidences: Vec<f32>,
    /// Its kind, and whether it has a split.
    pub(super) kinds: Vec<(Kind, bool)>,
}

impl Tagger {
    #[inline]
    pub(super) fn details(&self) -> &Details {
        self.details.get_or_init(|| find_details(self))
    }

    /// The form of the batch's word at `at`.
    #[inline]
    pub(super) fn form(&self, at: usize) -> &Form {
        self.met.form(self.reading.numbers[at])
    }

    #[inline(always)]
    fn is_name(&self, at: usize) -> bool {
        let (learnt, gaps) = (&self.model.0, &self.reading.gaps);
        let setting = |at: usize| Setting {
            odds: self.form(at).name,
            starts_sentence: gaps[at] >= Gap::SENTENCE,
            of_nouns: learnt.label(self.classes[at]).is_some_and(|language| {
                let by_code = || CAPITALISE_NOUNS.contains(&learnt.code(language.into()));
                learnt.kinds.capitalises_nouns(language.into()).unwrap_or_else(by_code)
            }),
        };
        let joins = |at: usize| gaps.get(at) == Some(&Gap::SPACE);
        setting(at).is_name(|| [joins(at).then(|| setting(at - 1)), joins(at + 1).then(|| setting(at + 1))])
    }
}

vectorised! {
    fn find_details(tagger: &Tagger) -> Details {
        let (learnt, numbers) = (&tagger.model.0, &tagger.reading.numbers);
        let (mut confidences, mut maybe_names) = (vec![0.0; numbers.len()], vec![false; numbers.len()]);
        for ((familiarity, maybe_name), &number) in confidences.iter_mut().zip(&mut maybe_names).zip(numbers) {
            let brief = tagger.met.briefs[number as usize];
            (*familiarity, *maybe_name) = (brief.familiarity, !brief.is_ordinary());
        }
        match learnt.calibration {
            Some(calibration) => calibrate(calibration, &tagger.sure, &mut confidences),
            None => confidences.copy_from_slice(&tagger.sure),
        }
        if learnt.reliabilities.iter().any(|&reliability| reliability < 1.0) {
            for (confidence, &class) in confidences.iter_mut().zip(&tagger.classes) {
                *confidence *= learnt.reliabilities.get(usize::from(class)).map_or(1.0, |own| own.clamp(0.0, 1.0));
            }
        }
        if !tagger.met.doubts.is_empty() {
            for (confidence, &number) in confidences.iter_mut().zip(numbers) {
                *confidence *= 1.0 - tagger.met.doubts[number as usize];
            }
        }
        tagger.by_profiles.iter().for_each(|&(word, confidence)| confidences[word] = confidence);
        let mut kinds = vec![(Kind::Word, false); numbers.len()];
        for &at in &tagger.mixed {
            // A person's answer may have given it another language since.
            if tagger.form(at).mixture.is_some_and(|mixture| learnt.label(tagger.classes[at]) == Some(mixture.stem.into())) {
                kinds[at] = (Kind::Mixed, true);
            }
        }
        let mut places = Places::default();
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
