//! A set of classes, learnt and named: what the search compares.

use langseam_profiles::Profile;

use super::lexicon::Lexicon;
use super::sources::{SourceId, SourceMixture, Sources};
use super::stage::{self, Stage};
use super::study::Study;
use super::writing;
use crate::context::Scratch;
use crate::identify::{self, Name, Unlabelled};
use crate::table::{self, Table};
use crate::text::Script;

/// A class draws on its closest profile, but on a well-known language's only if that is its own with at least this
/// probability; it would otherwise draw that language's words.
const LEAST_SOURCE_PROBABILITY: f32 = 0.1;

/// A class that is this surely a profile's language keeps the name, though another class or a list claims it.
pub(super) const SURE_NAME: f32 = 0.8;

/// Enough rounds of learning where only the sources' weights can change.
const WEIGHT_ROUNDS: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Class {
    pub(super) system: Script,
    /// The built-in profile and the hint that it draws on.
    pub(super) profile: Option<usize>,
    pub(super) hint: Option<usize>,
    pub(super) name: Name,
    /// The log odds that it is a language of its own; infinite for the largest class of a writing system.
    pub(super) log_odds: f32,
    /// Whether it stays whatever those odds are, since the user asked for it.
    pub(super) required: bool,
}

impl Class {
    pub(super) fn new(system: Script, profile: Option<usize>) -> Self {
        Self { system, profile, hint: None, name: Name::default(), log_odds: f32::INFINITY, required: false }
    }

    pub(super) fn sources(&self, sources: &Sources<'_>) -> Vec<SourceId> {
        let lists = self.hint.into_iter().flat_map(|hint| sources.hinted.hints[hint].lists.iter().copied());
        self.profile.map(SourceId::Profile).into_iter().chain(lists).collect()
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
    pub(super) classes: Vec<Class>,
    pub(super) lexicon: Lexicon,
    pub(super) mixture: SourceMixture,
    /// Each type's leave-one-out log probability in each class, sources included.
    pub(super) scores: Table,
    /// The hints that explain some words but have no class, each with its posterior for each type.
    pub(super) unplaced: Vec<(usize, Vec<f32>)>,
}

impl Hypothesis {
    /// Learns and names classes that start with these posteriors.
    pub(super) fn new(
        classes: Vec<Class>,
        mut posteriors: Table,
        study: &Study,
        sources: &Sources<'_>,
    ) -> Self {
        posteriors.rows_mut().for_each(table::normalise);
        let (lexicon, mixture) = (Lexicon::new(posteriors), SourceMixture::default());
        let mut hypothesis =
            Self { classes, lexicon, mixture, scores: Table::default(), unplaced: Vec::new() };
        hypothesis.learn(study, sources, stage::MOVE);
        if hypothesis.rename(study, sources) {
            hypothesis.learn(study, sources, stage::RENAME);
            name(&mut hypothesis.classes, &hypothesis.lexicon.shares, study, sources);
        }
        hypothesis
    }

    /// The same with a class more, which takes this part of each type of its writing system.
    pub(super) fn with(&self, class: Class, taken: &[f32], study: &Study, sources: &Sources<'_>) -> Self {
        let posteriors = self.parted(class.system, taken, study);
        Self::new([&self.classes[..], &[class]].concat(), posteriors, study, sources)
    }

    /// The same for a class that must stay as it starts, since learning would empty it.
    pub(super) fn with_forced(
        &self,
        class: Class,
        taken: &[f32],
        study: &Study,
        sources: &Sources<'_>,
    ) -> Self {
        let mut posteriors = self.parted(class.system, taken, study);
        posteriors.rows_mut().for_each(table::normalise);
        let mut forced = Self {
            classes: [&self.classes[..], &[class]].concat(),
            lexicon: Lexicon::new(posteriors),
            ..self.clone()
        };
        forced.learn(study, sources, Stage { rounds: 1, momentum: 1.0, ..stage::MOVE });
        forced
    }

    fn parted(&self, system: Script, taken: &[f32], study: &Study) -> Table {
        let (old, new) = (&self.lexicon.shares, self.classes.len());
        Table::from_fn(old.len(), new + 1, |number, at| {
            let taken = if study.scripts[number].system() == system { taken[number] } else { 0.0 };
            1e-6 + if at == new { taken } else { old[number][at] * (1.0 - taken).max(0.0) }
        })
    }

    /// The same without a class, whose types go to the others.
    pub(super) fn without(&self, gone: usize, study: &Study, sources: &Sources<'_>) -> Self {
        let (mut classes, old, sizes) = (self.classes.clone(), &self.lexicon.shares, self.sizes(study));
        classes.remove(gone);
        let posteriors = Table::from_fn(old.len(), classes.len(), |number, class| {
            let (allowed, class) =
                (classes[class].writes(study.scripts[number]), class + usize::from(class >= gone));
            old[number][class]
                + if allowed { 0.05 * sizes[class] / study.corpus.types.len() as f32 } else { 0.0 }
                + 1e-9
        });
        Self::new(classes, posteriors, study, sources)
    }

    /// How many tokens each class has.
    pub(super) fn sizes(&self, study: &Study) -> Vec<f32> {
        self.lexicon.shares.weighted_sum(study.corpus.counts.iter().copied())
    }

    /// The classes as labelling sees them, given their sizes.
    pub(super) fn unlabelled(&self, sizes: &[f32]) -> Vec<Unlabelled<'_>> {
        let total: f32 = sizes.iter().sum();
        self.classes
            .iter()
            .zip(sizes)
            .map(|(class, size)| Unlabelled { name: &class.name, system: class.system, share: size / total })
            .collect()
    }

    fn learn(&mut self, study: &Study, sources: &Sources<'_>, mut stage: Stage) {
        let classes = &self.classes;
        if classes
            .iter()
            .all(|class| classes.iter().filter(|other| other.system == class.system).count() == 1)
        {
            stage.rounds = WEIGHT_ROUNDS;
        }
        self.mixture =
            sources.mixture(&classes.iter().map(|class| class.sources(sources)).collect::<Vec<_>>());
        self.lexicon.bars = writing::script_mask(&study.scripts, classes);
        self.scores = study.learn(&mut self.lexicon, &stage, &mut self.mixture, &mut Scratch::default());
    }

    /// Gives each class the sources that now suit it, and returns whether any changed.
    fn rename(&mut self, study: &Study, sources: &Sources<'_>) -> bool {
        let drawn_on =
            |classes: &[Class]| classes.iter().map(|class| (class.profile, class.hint)).collect::<Vec<_>>();
        let before = drawn_on(&self.classes);
        name(&mut self.classes, &self.lexicon.shares, study, sources);
        let candidates = sources.candidates;
        for class in &mut self.classes {
            let is_told =
                |profile: usize| !candidates.told.is_empty() && candidates.priors[profile].label.is_some();
            class.profile = class.name.profile.filter(|&own| {
                is_told(own)
                    || !identify::is_reliable(own)
                    || class.name.probability >= LEAST_SOURCE_PROBABILITY
            });
        }
        if !sources.hinted.hints.is_empty() {
            self.place_hints(study, sources);
        }
        drawn_on(&self.classes) != before
    }
}

/// Names each class. Of two that are closest to one language, the less sure takes its next closest.
pub(super) fn name(classes: &mut [Class], posteriors: &Table, study: &Study, sources: &Sources<'_>) {
    if sources.candidates.priors.is_empty() {
        return;
    }
    let words: Vec<_> =
        (0..classes.len()).map(|class| study.words_of(posteriors, class, classes[class].system)).collect();
    for (class, words) in classes.iter_mut().zip(&words) {
        class.name = identify::recognise(words, sources.candidates, |_| false);
    }
    let mut order: Vec<_> = (0..classes.len()).collect();
    order.sort_by(|&a, &b| classes[b].name.probability.total_cmp(&classes[a].name.probability));
    let key =
        |profile: usize| (Profile::all()[profile].language().number(), Profile::all()[profile].scripts());
    let mut taken = Vec::new();
    for at in order {
        let is_taken = |profile: usize| taken.contains(&key(profile));
        let name = &mut classes[at].name;
        if name.profile.is_some_and(is_taken) && name.probability < SURE_NAME {
            *name = identify::recognise(&words[at], sources.candidates, is_taken);
        }
        taken.extend(name.profile.map(key));
    }
}
