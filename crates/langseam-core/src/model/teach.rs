//! Changes a finished model by a person's answers.
//!
//! Learning is not run again, since it might then find other classes than those that the answers are about.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Learnt, Model, file};
use crate::corpus::Corpus;
use crate::table::Table;
use crate::{Answer, Class, Error, Note, Sample, table};

/// How many answers the model's own view of a word is worth: the first times a power of the word's count. More
/// keeps one odd token from turning a frequent word, and mends fewer of the words that are wrong throughout.
const BELIEF: f32 = 0.03;
const BELIEF_GROWTH: f32 = 1.2;

impl Model {
    /// This model with these codes for its languages, in the order of [`Summary::classes`](crate::Summary::classes).
    /// Further codes add languages that only a [`Fix`](crate::Fix) can give to a word.
    pub fn with_codes(self, codes: &[String]) -> Result<Self, Error> {
        Ok(self.changed(|Learnt { summary, .. }| {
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

    /// This model, which was learnt from `sample`, after hearing that an answer for one token of each word.
    pub fn taught<'a>(self, sample: &Sample, answers: impl IntoIterator<Item = (&'a str, Answer)>) -> Self {
        let (mut told, mut key) = (BTreeMap::<String, (f32, Vec<usize>)>::new(), String::new());
        let model = self.changed(|learnt| {
            for (word, answer) in answers {
                let case = learnt.folding.key(word, &mut key);
                learnt.kinds.teach(&key, case, answer);
                if let Answer::Language(language) = answer {
                    told.entry(key.clone()).or_insert((1.0, Vec::new())).1.push(language);
                }
            }
        });
        let (corpus, _) = Corpus::read(sample);
        for (key, &count) in corpus.keys.iter().zip(&corpus.counts) {
            told.get_mut(key).into_iter().for_each(|word| word.0 = count);
        }
        model.changed(|learnt| {
            let heard = told.into_iter().filter_map(|(mut key, (count, languages))| {
                let mut judged = Table::filled(0, learnt.classes(), 0.0);
                let [familiarity, ..] = learnt.judge(std::slice::from_mut(&mut key), &mut judged);
                let mut emissions = judged[0].to_vec();
                let is_heard = learnt.hear(&languages, count, &mut emissions);
                emissions.push(familiarity);
                is_heard.then_some((key, emissions))
            });
            let heard = heard.collect();
            learnt.known.set(heard);
        })
    }

    pub(super) fn changed(self, change: impl FnOnce(&mut Learnt)) -> Self {
        let copy =
            |shared: Arc<Learnt>| file::decode(&file::encode(&shared)).expect("a model reads its own bytes");
        let mut learnt = Arc::try_unwrap(self.0).unwrap_or_else(copy);
        change(&mut learnt);
        learnt.open.iter_mut().for_each(super::Open::forget_labels);
        Self(Arc::new(learnt))
    }
}

impl Learnt {
    /// Moves the emissions of a word with `count` tokens towards the answered `languages`; `false` if none of
    /// them has a class.
    fn hear(&self, languages: &[usize], count: f32, emissions: &mut [f32]) -> bool {
        let classes: Vec<_> =
            languages.iter().filter_map(|&language| self.class_of(language, emissions)).collect();
        let Some((unknown, shares)) = emissions.split_last_mut().filter(|_| !classes.is_empty()) else {
            return false;
        };
        let priors = &self.guess.prior;
        shares.iter_mut().zip(priors).for_each(|(share, prior)| *share *= prior);
        table::normalise(shares);
        let belief = BELIEF * count.powf(BELIEF_GROWTH);
        shares.iter_mut().for_each(|share| *share *= belief);
        classes.iter().for_each(|&class| shares[class] += 1.0);
        table::normalise(shares);
        shares.iter_mut().zip(priors).for_each(|(share, prior)| *share /= prior);
        *unknown = unknown.min(1.0);
        true
    }
}
