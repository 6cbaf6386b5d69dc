//! Open-set labelling: the built-in languages that a model's documents may hold beside those that it learnt.

use std::sync::OnceLock;

use hashbrown::HashMap;

use super::Parameters;
use crate::identify::{Candidates, Restrictions};
use crate::tag::Tag;
use crate::{Note, Summary};

#[derive(Clone, Debug)]
pub(crate) struct OpenSet {
    pub(crate) restrictions: Restrictions,
    /// Whether the profiles see every document, and not only the sentences that the learnt classes explain badly.
    pub(crate) always: bool,
    /// Codes that the user joined or renamed, each with the code that it now has.
    pub(crate) renamed: Vec<(String, String)>,
    pub(crate) labels: OnceLock<OpenLabels>,
}

/// An [`OpenSet`] resolved against this release's profiles.
#[derive(Clone, Debug)]
pub(crate) struct OpenLabels {
    pub(crate) candidates: Candidates,
    /// The codes that follow those of the summary.
    pub(crate) codes: Vec<String>,
    /// For each of the candidates' labels, its place among all the codes.
    pub(crate) numbers: Vec<u16>,
    /// The candidates' labels that have a learnt class.
    pub(crate) learnt: Vec<u16>,
    /// The profiles of those labels.
    pub(crate) learnt_profiles: Vec<u16>,
}

impl OpenSet {
    pub(crate) fn new(restrictions: Restrictions, always: bool) -> Self {
        Self { restrictions, always, renamed: Vec::new(), labels: OnceLock::new() }
    }

    /// To be called when the summary's codes change.
    pub(super) fn forget_labels(&mut self) {
        self.labels.take();
    }
}

impl Parameters {
    /// `None` if the model gives only what it learnt.
    pub(crate) fn open_labels(&self) -> Option<&OpenLabels> {
        let open = self.open.as_ref()?;
        Some(open.labels.get_or_init(|| {
            let candidates = Candidates::new(&open.restrictions, true, None);
            let own = || self.summary.classes.iter().map(|class| class.code.as_str()).enumerate();
            let mut places: HashMap<_, _> = own().map(|(at, code)| (code, at)).collect();
            // A hint may have given a language another of its codes.
            for (at, code) in own().filter(|_| candidates.told.is_empty()) {
                Tag::new(code).language_code().inspect(|&plain| _ = places.entry(plain).or_insert(at));
            }
            let mut codes = Vec::new();
            let number =
                |code| -> u16 {
                    let code = open.renamed.iter().fold(code, |code: &str, (old, new)| {
                        if old.as_str() == code { new.as_str() } else { code }
                    });
                    *places.entry(code).or_insert_with(|| {
                        codes.push(code.to_owned());
                        self.summary.classes.len() + codes.len() - 1
                    }) as u16
                };
            let numbers: Vec<_> = candidates.codes().into_iter().map(number).collect();
            drop(places);
            let is_learnt =
                |number: u16| self.labels.iter().flatten().any(|&label| u16::from(label) == number);
            let learnt: Vec<_> = (0..)
                .zip(&numbers)
                .filter(|&(_, &number)| is_learnt(number))
                .map(|(label, _)| label)
                .collect();
            let own = (0..)
                .zip(&candidates.priors)
                .filter(|(_, prior)| prior.label.is_some_and(|label| learnt.contains(&label)));
            let learnt_profiles = own.map(|(profile, _)| profile).collect();
            OpenLabels { candidates, codes, numbers, learnt, learnt_profiles }
        }))
    }

    /// The code at this place in [`Model::codes`](crate::Model::codes).
    #[inline]
    pub(crate) fn code(&self, number: usize) -> &str {
        match self.summary.classes.get(number) {
            Some(class) => &class.code,
            None => {
                &self.open_labels().expect("only profiles give further codes").codes
                    [number - self.summary.classes.len()]
            }
        }
    }

    /// Takes the shares from a summary by the profiles, and lists its other languages after the learnt ones.
    pub(crate) fn absorb(&mut self, mut surveyed: Summary) {
        for class in &mut self.summary.classes {
            let same = surveyed.classes.iter().position(|other| other.code == class.code);
            class.share = same.map_or(0.0, |same| surveyed.classes.remove(same).share);
        }
        self.summary.classes.append(&mut surveyed.classes);
        (self.summary.words, self.summary.undetermined) = (surveyed.words, surveyed.undetermined);
        let is_empty = self.summary.classes.is_empty();
        self.summary.notes.retain(|note| *note == Note::TooLittleText && is_empty);
    }
}
