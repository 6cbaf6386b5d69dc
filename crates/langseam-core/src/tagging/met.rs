//! What a tagger has made of the written words that it has met.

use crate::kinds::{Form, Mixture};
use crate::model::{JUDGED_AT_ONCE, Learnt};
use crate::reading::NewForms;
use crate::table::Table;
use crate::text::Case;

/// How much likelier a mixed word is among words of its affix's language than among any others.
const AFFIX_PULL: f32 = 2.0;

/// What every token is asked. Few forms have more to say, so the rest stays out of the cache.
#[derive(Clone, Copy, Debug)]
pub(super) struct Brief {
    pub(super) familiarity: f32,
    /// The place of its [`Form`]; zero for an ordinary word.
    form: u32,
}

impl Brief {
    #[inline(always)]
    pub(super) fn is_ordinary(self) -> bool {
        self.form == 0
    }
}

/// For each form, by its number.
#[derive(Debug)]
pub(super) struct Met {
    pub(super) emissions: Table,
    pub(super) briefs: Vec<Brief>,
    pub(super) surprises: Vec<i8>,
    /// The probability that it is in a language that was missed; none if the model has no such doubts.
    pub(super) doubts: Vec<f32>,
    forms: Vec<Form>,
    /// A bit for whether it may be mixed; none at all until one may.
    mixed: Vec<u64>,
    keys: [String; JUDGED_AT_ONCE],
}

impl Met {
    pub(super) fn new(learnt: &Learnt) -> Self {
        let emissions = Table::filled(0, learnt.classes(), 0.0);
        Self {
            emissions,
            briefs: Vec::new(),
            surprises: Vec::new(),
            doubts: Vec::new(),
            forms: vec![Form::default()],
            mixed: Vec::new(),
            keys: [const { String::new() }; _],
        }
    }

    pub(super) fn add(&mut self, learnt: &Learnt, new: &NewForms) {
        if new.iter().len() > 2 * JUDGED_AT_ONCE {
            learnt.knowledge.warm();
        }
        let mut new = new.iter().peekable();
        while new.peek().is_some() {
            let (mut words, mut count) = ([("", Case::Lower); JUDGED_AT_ONCE], 0);
            for ((place, key), word) in words.iter_mut().zip(&mut self.keys).zip(&mut new) {
                *place = (word, learnt.folding.key(word, key));
                count += 1;
            }
            let keys = &mut self.keys[..count];
            let familiarities = learnt.judge(keys, &mut self.emissions);
            for (((word, case), key), familiarity) in words.into_iter().zip(&*keys).zip(familiarities) {
                let number = self.briefs.len();
                let form = match learnt.kinds.exists() || learnt.open.is_some() {
                    true => learnt.kinds.form(word, key, (case, learnt.folding), familiarity > 0.0),
                    false => Form::default(),
                };
                self.surprises
                    .push(super::profiles::surprise(self.emissions[number][learnt.classes() - 1], case));
                if learnt.doubts.len() > 0 {
                    let doubt = (familiarity > 0.0).then(|| learnt.doubts.get(key)).flatten();
                    self.doubts.push(doubt.map_or(0.0, |doubt| doubt[0].clamp(0.0, 1.0)));
                }
                if let Some(mixture) = form.mixture {
                    side_with_affix(mixture, &learnt.labels, &mut self.emissions[number]);
                    self.mixed.resize(number / 64 + 1, 0);
                    self.mixed[number / 64] |= 1 << (number % 64);
                }
                let is_ordinary = form.mixture.is_none() && form.name.is_ordinary();
                self.briefs
                    .push(Brief { familiarity, form: if is_ordinary { 0 } else { self.forms.len() as u32 } });
                self.forms.extend((!is_ordinary).then_some(form));
            }
        }
        if !self.mixed.is_empty() {
            self.mixed.resize(self.briefs.len().div_ceil(64), 0);
        }
    }

    #[inline(always)]
    pub(super) fn form(&self, number: u32) -> &Form {
        &self.forms[self.briefs[number as usize].form as usize]
    }

    /// Calls `found` with the place of each of these words that may be mixed.
    #[inline(always)]
    pub(super) fn find_mixed(&self, numbers: &[u32], mut found: impl FnMut(usize, Mixture)) {
        if self.mixed.is_empty() {
            return;
        }
        for (at, &number) in numbers.iter().enumerate() {
            if self.mixed[number as usize / 64] >> (number % 64) & 1 == 1 {
                self.form(number).mixture.inspect(|&mixture| found(at, mixture));
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.emissions.cells()) + size_of_val(&self.briefs[..]) + size_of_val(&self.forms[..])
    }

    pub(super) fn clear(&mut self) {
        self.emissions.resize(0);
        self.briefs.clear();
        self.surprises.clear();
        self.doubts.clear();
        self.forms.truncate(1);
        self.mixed.clear();
    }
}

/// Lets a mixed word pass for its affix's language, which is the one that its neighbours are likely to be in.
fn side_with_affix(mixture: Mixture, labels: &[Option<u8>], emissions: &mut [f32]) {
    let labelled = labels.iter().zip(&*emissions).filter(|(label, _)| label.is_some());
    let top = labelled.fold(0.0, |top, (_, &emission)| emission.max(top));
    for (&label, emission) in labels.iter().zip(emissions) {
        if label == Some(mixture.affix) {
            *emission = emission.max(top * AFFIX_PULL);
        }
    }
}
