//! Finds classes in the text itself: first one for each writing system, then more by splitting one at a time.

use rayon::prelude::*;

use super::advice::Advice;
use super::conviction::CONVINCING;
use super::lexicon::Lexicon;
use super::split::{self, Split};
use super::study::Study;
use super::{conviction, stage, writing};
use crate::Method;
use crate::context::{MOST_CLASSES, Scratch};
use crate::corpus::Corpus;
use crate::table::{self, Table};
use crate::text::Script;

/// With fewer words or types, a split is wrong too often to be worth giving. A class within a larger text can do
/// with fewer, as the search need not accept its split.
const LEAST_WORDS: usize = 400;
const LEAST_CLASS_WORDS: usize = 150;
const LEAST_TYPES: usize = 60;

/// The least share of the words that makes a language of its own, when nobody asked for it.
const LEAST_SHARE: f32 = 0.015;

/// Classes beyond those asked for are set aside as `und`. If they have more than this share of the words, a
/// mistake would be dear, and the split must be beyond doubt.
const LARGE_SHARE: f32 = 0.1;
const BEYOND_DOUBT: f32 = 1.0;

pub(super) fn can_split(corpus: &Corpus) -> bool {
    corpus.types.len() >= LEAST_WORDS && corpus.keys.len() >= LEAST_TYPES
}

/// A class's best split.
struct Attempt {
    split: Split,
    /// The number that each of its types has in the study.
    numbers: Vec<u32>,
    /// The smaller part's share of the whole study.
    share: f32,
    conviction: f32,
}

pub(super) struct Class {
    pub(super) system: Script,
    /// The number of what is known of its language.
    pub(super) lead: Option<usize>,
    /// Its best split once that is known: `Some(None)` if it is too small to have one.
    attempt: Option<Option<Attempt>>,
}

pub(super) struct Search<'a> {
    pub(super) study: &'a Study,
    pub(super) lexicon: Lexicon,
    pub(super) classes: Vec<Class>,
    /// Whether some class came from what is known, because the text did not give it.
    pub(super) seeded: bool,
    seed: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(study: &'a Study, seed: u64) -> Self {
        let mut systems = study.systems.clone();
        systems.sort_unstable();
        systems.dedup();
        let own = |number, class| if study.systems[number] == systems[class] { 1.0 } else { 1e-6 };
        let lexicon = Lexicon::new(Table::from_fn(study.systems.len(), systems.len(), own));
        let classes = systems.into_iter().map(|system| Class { system, lead: None, attempt: None }).collect();
        Self { study, lexicon, classes, seeded: false, seed }
    }

    pub(super) fn systems(&self) -> Vec<Script> {
        self.classes.iter().map(|class| class.system).collect()
    }

    /// The classes of each language. Classes that have different leads stay apart.
    pub(super) fn languages(&self) -> Vec<Vec<usize>> {
        let apart = |a: usize, b: usize| self.classes[a].lead.is_some() && self.classes[b].lead.is_some();
        writing::languages(&self.study.corpus, &self.lexicon.shares, apart)
    }

    /// Makes every split that is convincing.
    pub(super) fn split_naturally(&mut self, wanted: Option<usize>) {
        loop {
            let mut shares = self.study.emissions(&self.lexicon.shares).0;
            shares.sort_by(|a, b| b.total_cmp(a));
            // A further split pushes out its own smaller part, or else the smallest class that is wanted.
            let last_wanted = wanted.and_then(|wanted| shares.get(wanted - 1)).copied().unwrap_or(0.0);
            let worth = |attempt: &Attempt| {
                let needed =
                    if attempt.share.min(last_wanted) > LARGE_SHARE { BEYOND_DOUBT } else { CONVINCING };
                (attempt.conviction >= needed && attempt.share >= LEAST_SHARE).then_some(attempt.conviction)
            };
            let Some(class) = self.best_attempt(worth) else { return };
            self.split(class);
        }
    }

    /// Makes the best split, however poor, and returns whether there was one and whether it is convincing.
    pub(super) fn split_anyway(&mut self) -> Option<bool> {
        let class = self.best_attempt(|attempt| Some(attempt.conviction * attempt.share.sqrt().sqrt()))?;
        let attempt = self.classes[class].attempt.as_mut()?.as_mut()?;
        let convincing = attempt.conviction >= CONVINCING;
        if !convincing && attempt.numbers.len() <= split::FEW_TYPES {
            let (part, numbers) = self.words_in(class);
            let mut study = Study::new(part, Method::Auto);
            study.expect_faint_class();
            let attempt = self.classes[class].attempt.as_mut()?.as_mut()?;
            (attempt.split, attempt.numbers) = (split::bred(&study, self.seed), numbers);
        }
        self.split(class);
        Some(convincing)
    }

    /// Adds a class in the writing system of `beside`, which takes this part of each type there.
    pub(super) fn seed_class(&mut self, lead: Option<usize>, beside: usize, taken: impl Fn(usize) -> f32) {
        let (systems, system) = (self.systems(), self.classes[beside].system);
        if self.has_room() {
            self.seeded = true;
            self.add_class(
                system,
                lead,
                |number, class| if systems[class] == system { taken(number) } else { 0.0 },
            );
            self.classes.iter_mut().for_each(|class| class.attempt = None);
        }
    }

    /// Hands a class's types to the others.
    pub(super) fn remove_class(&mut self, gone: usize) {
        self.classes.remove(gone);
        let old = &self.lexicon.shares;
        let mut shares = Table::from_fn(old.len(), self.classes.len(), |number, class| {
            let allowed = self.study.systems[number] == self.classes[class].system;
            old[number][class + usize::from(class >= gone)] + if allowed { 1e-3 } else { 1e-9 }
        });
        shares.rows_mut().for_each(table::normalise);
        self.lexicon = Lexicon::new(shares);
    }

    /// Lets all the classes settle together.
    pub(super) fn relearn(&mut self, advice: &mut Advice) {
        self.lexicon.bars = writing::bars(&self.study.systems, &self.systems());
        self.study.learn(&mut self.lexicon, &stage::SEARCH, advice, &mut Scratch::default());
    }

    /// One class is kept free for the unknown.
    fn has_room(&self) -> bool {
        self.classes.len() + 1 < MOST_CLASSES
    }

    /// `taken` is the part of a type's share in an old class that goes to the new one.
    fn add_class(&mut self, system: Script, lead: Option<usize>, taken: impl Fn(usize, usize) -> f32) {
        let (old, new) = (&self.lexicon.shares, self.classes.len());
        let mut shares = Table::filled(old.len(), new + 1, 1e-6);
        for (number, row) in shares.rows_mut().enumerate() {
            for (class, share) in old[number].iter().enumerate() {
                row[class] += share * (1.0 - taken(number, class)).max(0.0);
                row[new] += share * taken(number, class);
            }
        }
        self.classes.push(Class { system, lead, attempt: None });
        self.lexicon = Lexicon::new(shares);
    }

    /// The class whose split is worth most, if any is worth anything.
    fn best_attempt(&mut self, worth: impl Fn(&Attempt) -> Option<f32>) -> Option<usize> {
        if !self.has_room() {
            return None;
        }
        let mut classes = std::mem::take(&mut self.classes);
        classes
            .par_iter_mut()
            .enumerate()
            .for_each(|(at, class)| _ = class.attempt.get_or_insert_with(|| self.attempt(at)));
        self.classes = classes;
        let attempts = self.classes.iter().map(|class| class.attempt.as_ref()?.as_ref());
        let worths = attempts.enumerate().filter_map(|(at, attempt)| Some((at, worth(attempt?)?)));
        worths.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
    }

    /// The tokens whose types are mostly in a class, and those types' numbers.
    fn words_in(&self, class: usize) -> (Corpus, Vec<u32>) {
        let owned: Vec<_> = self.lexicon.shares.rows().map(|shares| table::best(shares) == class).collect();
        self.study.corpus.part(|at| owned[self.study.corpus.types[at] as usize])
    }

    fn attempt(&self, class: usize) -> Option<Attempt> {
        let (part, numbers) = self.words_in(class);
        if !can_split(&self.study.corpus)
            || part.types.len() < LEAST_CLASS_WORDS
            || part.keys.len() < LEAST_TYPES
        {
            return None;
        }
        let size = part.types.len() as f32 / self.study.corpus.types.len() as f32;
        let own = (size < 1.0).then(|| Study::new(part, Method::Auto));
        let study = own.as_ref().unwrap_or(self.study);
        let split = split::best(study, self.seed);
        let conviction = conviction::of(&study.corpus, &split, study.systems[0]);
        Some(Attempt { share: size * split.smaller, split, numbers, conviction })
    }

    /// Carries out a class's best split.
    fn split(&mut self, class: usize) {
        let attempt = self.classes[class].attempt.take().flatten().expect("it was chosen for its split");
        let mut taken = vec![attempt.split.smaller; self.lexicon.shares.len()];
        for (&number, shares) in attempt.numbers.iter().zip(attempt.split.shares.rows()) {
            taken[number as usize] = shares[1];
        }
        self.add_class(
            self.classes[class].system,
            None,
            |number, from| if from == class { taken[number] } else { 0.0 },
        );
        if self.classes.len() > 2 {
            self.relearn(&mut Advice::default());
        }
    }
}
