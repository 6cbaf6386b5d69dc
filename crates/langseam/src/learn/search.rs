//! Finds the classes: first one for each writing system, then more by splitting one class at a time.

use rayon::prelude::*;

use super::conviction::CONVINCING;
use super::lexicon::Lexicon;
use super::split::{self, Split};
use super::study::Study;
use super::{conviction, stage, writing};
use crate::context::{MOST_CLASSES, Scratch};
use crate::knob;
use crate::table::{self, Table};
use crate::text::Script;

/// A class with fewer words or types is not split unless it must be: any split of it would be chance.
pub(super) const LEAST_WORDS: usize = 150;
const LEAST_TYPES: usize = 60;

/// The least share of the words that makes a language of its own, when nobody asked for it.
fn least_share() -> f32 {
    knob("least", 0.015)
}

/// When there are as many classes as were asked for, a further one is set aside as `und`. If it has more than
/// this share of the words, a mistake would be dear, and the split must be beyond doubt.
const LARGE_SHARE: f32 = 0.1;
const BEYOND_DOUBT: f32 = 1.0;

/// A split's shares, with the number that each of its types has in the study.
struct Attempt {
    split: Split,
    numbers: Vec<u32>,
    /// The smaller part's share of the whole study.
    share: f32,
    conviction: f32,
}

pub(super) struct Search<'a> {
    pub(super) study: &'a Study,
    pub(super) lexicon: Lexicon,
    /// For each class.
    pub(super) systems: Vec<Script>,
    /// For each class, its best split once that is known: `Some(None)` if it is too small to have one.
    attempts: Vec<Option<Option<Attempt>>>,
    seed: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(study: &'a Study, seed: u64) -> Self {
        let mut systems = study.systems.clone();
        systems.sort_unstable();
        systems.dedup();
        let own = |number, class| if study.systems[number] == systems[class] { 1.0 } else { 1e-6 };
        let lexicon = Lexicon::new(Table::from_fn(study.systems.len(), systems.len(), own));
        Self { study, lexicon, attempts: systems.iter().map(|_| None).collect(), systems, seed }
    }

    /// Makes every split that is convincing.
    pub(super) fn split_naturally(&mut self, wanted: Option<usize>) {
        loop {
            let enough = wanted.is_some_and(|wanted| self.systems.len() >= wanted);
            let Some(class) = self.best_attempt(|attempt| {
                let needed = if enough && attempt.share > LARGE_SHARE { BEYOND_DOUBT } else { CONVINCING };
                (attempt.conviction >= needed && attempt.share >= least_share()).then_some(attempt.conviction)
            }) else {
                return;
            };
            self.split(class);
        }
    }

    /// Makes the best split, however poor, and returns whether there was one and whether it is convincing.
    pub(super) fn split_anyway(&mut self) -> Option<bool> {
        let class = self.best_attempt(|attempt| Some(attempt.conviction * attempt.share.sqrt().sqrt()))?;
        Some(self.split(class) >= CONVINCING)
    }

    /// Adds a class, which takes the given part of each type's share from the others.
    pub(super) fn add_class(&mut self, system: Script, taken: impl Fn(usize, usize) -> f32) {
        let (old, new) = (&self.lexicon.shares, self.systems.len());
        let mut shares = Table::filled(old.len(), new + 1, 1e-6);
        for (number, row) in shares.rows_mut().enumerate() {
            for (class, share) in old[number].iter().enumerate() {
                row[class] += share * (1.0 - taken(number, class));
                row[new] += share * taken(number, class);
            }
        }
        self.systems.push(system);
        self.attempts.push(None);
        self.lexicon = Lexicon::new(shares);
    }

    /// The class whose split is worth most, if any is worth anything.
    fn best_attempt(&mut self, worth: impl Fn(&Attempt) -> Option<f32>) -> Option<usize> {
        let classes = self.systems.len();
        if classes + 1 >= MOST_CLASSES {
            return None;
        }
        let mut attempts = std::mem::take(&mut self.attempts);
        attempts
            .par_iter_mut()
            .enumerate()
            .for_each(|(class, known)| _ = known.get_or_insert_with(|| self.attempt(class)));
        self.attempts = attempts;
        let worths = self
            .attempts
            .iter()
            .enumerate()
            .filter_map(|(class, attempt)| Some((class, worth(attempt.as_ref()?.as_ref()?)?)));
        worths.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(class, _)| class)
    }

    fn attempt(&self, class: usize) -> Option<Attempt> {
        let corpus = &self.study.corpus;
        let owned: Vec<_> = self.lexicon.shares.rows().map(|shares| table::best(shares) == class).collect();
        let (part, numbers) = corpus.part(|at| owned[corpus.types[at] as usize]);
        if part.types.len() < LEAST_WORDS || part.keys.len() < LEAST_TYPES {
            return None;
        }
        let size = part.types.len() as f32 / corpus.types.len() as f32;
        let own;
        let study = if part.types.len() == corpus.types.len() {
            self.study
        } else {
            own = Study::new(part, self.study.method);
            &own
        };
        let split = split::best(study, self.seed);
        let conviction = conviction::of(&study.corpus, &split);
        if knob("dump", 0.0) > 0.0 {
            let top = |side: usize| {
                numbers
                    .iter()
                    .zip(split.shares.rows())
                    .filter(|(_, s)| s[side] > 0.9)
                    .take(8)
                    .map(|(&n, _)| corpus.keys[n as usize].as_str())
                    .collect::<Vec<_>>()
                    .join(" ")
            };
            eprintln!(
                "TRY {class}/{} conv {:.2} share {:.3} merit {:.2}: {} | {}",
                self.systems.len(),
                conviction,
                size * split.smaller,
                split.merit,
                top(0),
                top(1)
            );
        }
        Some(Attempt { share: size * split.smaller, split, numbers, conviction })
    }

    /// Carries out a class's best split, and returns its conviction.
    fn split(&mut self, class: usize) -> f32 {
        let Attempt { split, numbers, conviction, .. } =
            self.attempts[class].take().flatten().expect("it was chosen for its split");
        let mut taken = vec![split.smaller; self.lexicon.shares.len()];
        numbers
            .iter()
            .zip(split.shares.rows())
            .for_each(|(&number, shares)| taken[number as usize] = shares[1]);
        self.add_class(self.systems[class], |number, from| if from == class { taken[number] } else { 0.0 });
        if self.systems.len() > 2 {
            self.lexicon.bias = writing::bars(&self.study.systems, &self.systems);
            self.study.learn(&mut self.lexicon, &stage::search(), &mut Scratch::default());
        }
        conviction
    }
}
