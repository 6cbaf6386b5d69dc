//! A trained and named set of classes: what the search compares.

use langseam_profiles::Profile;

use super::lexicon::Lexicon;
use super::sources::{SourceMixture, SourceScores};
use super::trainer::Trainer;

use crate::context::Scratch;
use crate::identify::{self, LanguageName, Unlabelled};
use crate::matrix::{self, Matrix};
use crate::text::Script;
use crate::tuning::selection::{MIN_SOURCE_PROBABILITY, SURE_NAME, WEIGHT_ROUNDS};
use crate::tuning::stages::{self, Stage};

#[derive(Clone, Debug)]
pub(super) struct LatentClass {
    pub(super) system: Script,
    /// The built-in profile and the hint that it draws on.
    pub(super) profile: Option<usize>,
    pub(super) hint: Option<usize>,
    pub(super) name: LanguageName,
    /// The log odds that it is a language of its own; infinite for the largest class of a writing system.
    pub(super) log_odds: f32,
    /// Whether it is kept whatever those odds are, because it holds the words of a short list.
    pub(super) required: bool,
    /// If a told count forced it, the keys that no other class may take.
    pub(super) anchors: Vec<String>,
}

impl LatentClass {
    pub(super) fn new(system: Script, profile: Option<usize>) -> Self {
        Self {
            system,
            profile,
            hint: None,
            name: LanguageName::default(),
            log_odds: f32::INFINITY,
            required: false,
            anchors: Vec::new(),
        }
    }

    /// Whether a word in `script` can be in it.
    pub(super) fn writes(&self, script: Script) -> bool {
        // Only Japanese has kana.
        let has_kana = |profile: usize| Profile::all()[profile].scripts().contains(&script.0);
        script.system() == self.system
            && (!script.is_kana() || self.hint.is_some() || self.profile.is_none_or(has_kana))
    }
}

#[derive(Clone)]
pub(super) struct Hypothesis {
    pub(super) classes: Vec<LatentClass>,
    pub(super) lexicon: Lexicon,
    pub(super) mixture: SourceMixture,
    /// Each type's leave-one-out log probability in each class, sources included.
    pub(super) scores: Matrix,
    /// Each class's expected number of tokens.
    pub(super) sizes: Vec<f32>,
    /// The hints that explain some words but have no class, each with its posterior for each type.
    pub(super) unplaced: Vec<(usize, Vec<f32>)>,
}

impl Hypothesis {
    /// Trains and names classes, starting from these posteriors.
    pub(super) fn new(
        classes: Vec<LatentClass>,
        mut posteriors: Matrix,
        trainer: &Trainer,
        sources: &SourceScores<'_>,
    ) -> Self {
        posteriors.rows_mut().for_each(matrix::normalise);
        let (lexicon, mixture) = (Lexicon::new(posteriors), SourceMixture::default());
        let mut hypothesis = Self {
            classes,
            lexicon,
            mixture,
            scores: Matrix::default(),
            sizes: Vec::new(),
            unplaced: Vec::new(),
        };
        hypothesis.train(trainer, sources, stages::MOVE);
        if hypothesis.rename(trainer, sources) {
            hypothesis.train(trainer, sources, stages::RENAME);
            name(&mut hypothesis.classes, &hypothesis.lexicon.posteriors, trainer, sources);
        }
        hypothesis
    }

    /// This hypothesis with one more class, which starts with the fraction `taken` of each type of its writing
    /// system.
    pub(super) fn with(
        &self,
        class: LatentClass,
        taken: &[f32],
        trainer: &Trainer,
        sources: &SourceScores<'_>,
    ) -> Self {
        let (old, new) = (&self.lexicon.posteriors, self.classes.len());
        let posteriors = Matrix::from_fn(old.len(), new + 1, |number, at| {
            let taken = if trainer.scripts[number].system() == class.system { taken[number] } else { 0.0 };
            1e-6 + if at == new { taken } else { old[number][at] * (1.0 - taken).max(0.0) }
        });
        Self::new([&self.classes[..], &[class]].concat(), posteriors, trainer, sources)
    }

    /// The class that is least likely a language, of those that may be dropped: any that is not the largest of its
    /// writing system, and a required one only if it is empty.
    pub(super) fn weakest(&self) -> Option<usize> {
        let odds = |at: usize| self.classes[at].log_odds;
        let may_go =
            |&at: &usize| odds(at) < f32::INFINITY && !(self.classes[at].required && odds(at).is_finite());
        (0..self.classes.len()).filter(may_go).min_by(|&a, &b| odds(a).total_cmp(&odds(b)))
    }

    /// This hypothesis without one class, whose types go to the others.
    pub(super) fn without(&self, gone: usize, trainer: &Trainer, sources: &SourceScores<'_>) -> Self {
        let (mut classes, old, sizes) = (self.classes.clone(), &self.lexicon.posteriors, &self.sizes);
        classes.remove(gone);
        let posteriors = Matrix::from_fn(old.len(), classes.len(), |number, class| {
            let (allowed, class) =
                (classes[class].writes(trainer.scripts[number]), class + usize::from(class >= gone));
            old[number][class]
                + if allowed { 0.05 * sizes[class] / trainer.corpus.types.len() as f32 } else { 0.0 }
                + 1e-9
        });
        Self::new(classes, posteriors, trainer, sources)
    }

    /// The classes as [`Candidates::labels`](crate::identify::Candidates::labels) takes them.
    pub(super) fn unlabelled(&self) -> Vec<Unlabelled<'_>> {
        let total: f32 = self.sizes.iter().sum();
        self.classes
            .iter()
            .zip(&self.sizes)
            .map(|(class, size)| Unlabelled { name: &class.name, system: class.system, share: size / total })
            .collect()
    }

    fn train(&mut self, trainer: &Trainer, sources: &SourceScores<'_>, mut stage: Stage) {
        let classes = &self.classes;
        if classes
            .iter()
            .all(|class| classes.iter().filter(|other| other.system == class.system).count() == 1)
        {
            stage.rounds = WEIGHT_ROUNDS;
        }
        self.mixture = sources.mixture(classes);
        self.lexicon.mask = trainer.mask(classes);
        self.scores = trainer.train(&mut self.lexicon, &stage, &mut self.mixture, &mut Scratch::default());
        self.sizes = self.lexicon.posteriors.weighted_sum(trainer.corpus.counts.iter().copied());
    }

    /// Chooses each class's sources anew, and returns whether any changed.
    fn rename(&mut self, trainer: &Trainer, sources: &SourceScores<'_>) -> bool {
        let drawn_on = |classes: &[LatentClass]| {
            classes.iter().map(|class| (class.profile, class.hint)).collect::<Vec<_>>()
        };
        let before = drawn_on(&self.classes);
        name(&mut self.classes, &self.lexicon.posteriors, trainer, sources);
        let candidates = sources.candidates;
        for class in &mut self.classes {
            let is_told =
                |profile: usize| !candidates.told.is_empty() && candidates.priors[profile].label.is_some();
            class.profile = class.name.profile.filter(|&own| {
                is_told(own)
                    || !identify::is_reliable(own)
                    || class.name.probability >= MIN_SOURCE_PROBABILITY
            });
        }
        if !sources.hinted.hints.is_empty() {
            self.place_hints(trainer, sources);
        }
        drawn_on(&self.classes) != before
    }
}

/// Names each class. Of two that are closest to one language, the less sure takes its next closest.
pub(super) fn name(
    classes: &mut [LatentClass],
    posteriors: &Matrix,
    trainer: &Trainer,
    sources: &SourceScores<'_>,
) {
    if sources.candidates.priors.is_empty() {
        return;
    }
    let words: Vec<_> =
        (0..classes.len()).map(|class| trainer.words_of(posteriors, class, classes[class].system)).collect();
    for (class, words) in classes.iter_mut().zip(&words) {
        class.name = identify::name_class(words, sources.candidates, |_| false);
    }
    let mut order: Vec<_> = (0..classes.len()).collect();
    // A forced class must be a further language, however well it fits one that is taken.
    let claims: Vec<_> = classes
        .iter()
        .map(|class| if class.anchors.is_empty() { class.name.probability } else { -1.0 })
        .collect();
    order.sort_by(|&a, &b| claims[b].total_cmp(&claims[a]));
    let key =
        |profile: usize| (Profile::all()[profile].language().number(), Profile::all()[profile].scripts());
    let mut taken = Vec::new();
    for at in order {
        let is_taken = |profile: usize| taken.contains(&key(profile));
        let name = &mut classes[at].name;
        if name.profile.is_some_and(is_taken) && claims[at] < SURE_NAME {
            *name = identify::name_class(&words[at], sources.candidates, is_taken);
        }
        taken.extend(name.profile.map(key));
    }
}
