//! A tagger's cache of the emissions and kinds of the written forms that it has seen.

use crate::batch::NewForms;
use crate::kinds::{Form, MixedWord};
use crate::matrix::Matrix;
use crate::model::{GROUP_SIZE, Parameters};
use crate::text::Case;
use crate::tuning::tagging::AFFIX_PULL;

/// The part of a form's entry that every token reads. Few forms need more, so the rest is stored apart.
#[derive(Clone, Copy, Debug)]
pub(super) struct FormSummary {
    pub(super) familiarity: f32,
    /// The place of its [`Form`]; zero for an ordinary word.
    form: u32,
}

impl FormSummary {
    #[inline(always)]
    pub(super) fn is_ordinary(self) -> bool {
        self.form == 0
    }
}

/// For each form, by its number.
#[derive(Debug)]
pub(super) struct EmissionCache {
    pub(super) emissions: Matrix,
    pub(super) summaries: Vec<FormSummary>,
    pub(super) surprises: Vec<i8>,
    /// The probability that it is in a language that was missed; none if the model has no such doubts.
    pub(super) missed: Vec<f32>,
    forms: Vec<Form>,
    /// A bit for each form that may be mixed; empty until there is one.
    mixed: Vec<u64>,
    keys: [String; GROUP_SIZE],
}

impl EmissionCache {
    pub(super) fn new(parameters: &Parameters) -> Self {
        let emissions = Matrix::filled(0, parameters.classes(), 0.0);
        Self {
            emissions,
            summaries: Vec::new(),
            surprises: Vec::new(),
            missed: Vec::new(),
            forms: vec![Form::default()],
            mixed: Vec::new(),
            keys: [const { String::new() }; _],
        }
    }

    pub(super) fn add(&mut self, parameters: &Parameters, new: &NewForms) {
        if new.iter().len() > 2 * GROUP_SIZE {
            parameters.sources.warm();
        }
        let mut new = new.iter().peekable();
        while new.peek().is_some() {
            let (mut words, mut count) = ([("", Case::Lower); GROUP_SIZE], 0);
            for ((place, key), word) in words.iter_mut().zip(&mut self.keys).zip(&mut new) {
                *place = (word, parameters.folding.key(word, key));
                count += 1;
            }
            let keys = &mut self.keys[..count];
            let familiarities = parameters.push_emissions(keys, &mut self.emissions);
            for (((word, case), key), familiarity) in words.into_iter().zip(&*keys).zip(familiarities) {
                let number = self.summaries.len();
                let form = match parameters.kinds.exists() || parameters.open.is_some() {
                    true => parameters.kinds.form(word, key, (case, parameters.folding), familiarity > 0.0),
                    false => Form::default(),
                };
                self.surprises
                    .push(super::profiles::surprise(self.emissions[number][parameters.classes() - 1], case));
                if parameters.missed.len() > 0 {
                    let doubt = (familiarity > 0.0).then(|| parameters.missed.get(key)).flatten();
                    self.missed.push(doubt.map_or(0.0, |doubt| doubt[0].clamp(0.0, 1.0)));
                }
                if let Some(mixed_word) = form.mixed_word {
                    favour_affix(mixed_word, &parameters.labels, &mut self.emissions[number]);
                    self.mixed.resize(number / 64 + 1, 0);
                    self.mixed[number / 64] |= 1 << (number % 64);
                }
                let is_ordinary = form.mixed_word.is_none() && form.name.is_ordinary();
                self.summaries.push(FormSummary {
                    familiarity,
                    form: if is_ordinary { 0 } else { self.forms.len() as u32 },
                });
                self.forms.extend((!is_ordinary).then_some(form));
            }
        }
        if !self.mixed.is_empty() {
            self.mixed.resize(self.summaries.len().div_ceil(64), 0);
        }
    }

    #[inline(always)]
    pub(super) fn form(&self, number: u32) -> &Form {
        &self.forms[self.summaries[number as usize].form as usize]
    }

    /// Calls `found` with the place of each of these words that may be mixed.
    #[inline(always)]
    pub(super) fn find_mixed(&self, numbers: &[u32], mut found: impl FnMut(usize, MixedWord)) {
        if self.mixed.is_empty() {
            return;
        }
        for (at, &number) in numbers.iter().enumerate() {
            if self.mixed[number as usize / 64] >> (number % 64) & 1 == 1 {
                self.form(number).mixed_word.inspect(|&mixed_word| found(at, mixed_word));
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.emissions.cells()) + size_of_val(&self.summaries[..]) + size_of_val(&self.forms[..])
    }

    pub(super) fn clear(&mut self) {
        self.emissions.resize(0);
        self.summaries.clear();
        self.surprises.clear();
        self.missed.clear();
        self.forms.truncate(1);
        self.mixed.clear();
    }
}

/// Raises a mixed word's emission in its affix's language, which its neighbours are likely to be in.
fn favour_affix(mixed_word: MixedWord, labels: &[Option<u8>], emissions: &mut [f32]) {
    let labelled = labels.iter().zip(&*emissions).filter(|(label, _)| label.is_some());
    let top = labelled.fold(0.0, |top, (_, &emission)| emission.max(top));
    for (&label, emission) in labels.iter().zip(emissions) {
        if label == Some(mixed_word.affix) {
            *emission = emission.max(top * AFFIX_PULL);
        }
    }
}
