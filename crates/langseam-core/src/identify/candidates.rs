//! The languages that a text may hold. What the user tells changes only these and their priors.

use std::sync::{Arc, OnceLock};

use langseam_profiles::{Index, Language, Profile, Scorer};

use crate::classifier::{Classifiers, Fitted, ProfileFacts};
use crate::tag::Tag;
use crate::text::Script;
use crate::tuning::identification::{
    PRIOR_PER_WORD, PRIOR_POWER, TOLD_ROMANISED, UNPROFILED_COST, UNTOLD_COST, UNTOLD_WORD_COST,
};
use crate::{Languages, Options};

/// What a model keeps of the options, and of the languages that its corpus showed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Restrictions {
    /// The only tags that may be given, in alphabetical order; any if there are none.
    pub(crate) told: Vec<String>,
    pub(crate) excluded: Vec<String>,
    /// Languages that are known to occur, each with the nats by which that raises its prior.
    pub(crate) seen: Vec<(String, f32)>,
}

impl Restrictions {
    pub(crate) fn new(options: &Options) -> Self {
        let mut told = match &options.languages {
            Languages::Codes(codes) => codes.clone(),
            _ => Vec::new(),
        };
        told.sort_by_key(|tag| tag.to_ascii_lowercase());
        Self { told, excluded: options.exclude.clone(), seen: Vec::new() }
    }
}

/// A profile's prior.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prior {
    /// Negative log priors: of its presence in a text, and of each word. The first is infinite if it is excluded.
    pub(crate) cost: f32,
    pub(crate) word_cost: f32,
    /// Its label's place in [`Candidates::codes`]; `None` if it is not among the told languages.
    pub(crate) label: Option<u16>,
}

#[derive(Clone, Debug)]
pub(crate) struct Candidates {
    pub(crate) told: Vec<Tag>,
    /// For each built-in profile; none if they may not be used.
    pub(crate) priors: Vec<Prior>,
    pub(crate) classifiers: Arc<dyn Classifiers>,
    /// Cached for the Latin script, whose index is by far the widest.
    latin: OnceLock<Arc<ColumnPriors>>,
}

/// The priors of an index's profiles, in the order of its columns.
#[derive(Debug)]
pub(super) struct ColumnPriors {
    pub(super) costs: Vec<f32>,
    pub(super) word_costs: Vec<f32>,
}

impl Candidates {
    pub(crate) fn new(
        restrictions: &Restrictions,
        builtin: bool,
        classifiers: Option<Arc<dyn Classifiers>>,
    ) -> Self {
        let classifiers = classifiers.unwrap_or_else(|| Arc::new(Fitted));
        let told: Vec<_> = restrictions.told.iter().map(|tag| Tag::new(tag)).collect();
        let prior =
            |log_prior: f32, label| Prior { cost: -log_prior, word_cost: -PRIOR_PER_WORD * log_prior, label };
        let profiles = if builtin { Profile::all() } else { &[] };
        let own = |(number, profile): (usize, &Profile)| {
            let log_prior =
                classifiers.replacement(number).map_or(profile.log_prior(), |facts| facts.log_prior);
            let mut prior = prior(log_prior * PRIOR_POWER, Some(profile.language().number() as u16));
            if !told.is_empty() {
                prior = Prior {
                    cost: prior.cost + UNTOLD_COST,
                    word_cost: prior.word_cost + UNTOLD_WORD_COST,
                    label: None,
                };
            }
            prior
        };
        let mut priors: Vec<_> = profiles.iter().enumerate().map(own).collect();
        let named = |tag: &Tag| tag.profiles().filter(|_| builtin).collect::<Vec<_>>();
        let mut closest = vec![None; priors.len()];
        for (label, tag) in (0..).zip(&told) {
            for (number, closeness) in named(tag) {
                if closest[number] < Some(closeness) {
                    let profile = &profiles[number];
                    let log_prior =
                        if profile.is_romanised() && !tag.has_script() { TOLD_ROMANISED } else { 0.0 };
                    priors[number] = prior(log_prior, Some(label));
                    closest[number] = Some(closeness);
                }
            }
        }
        for (code, bonus) in &restrictions.seen {
            for (number, _) in named(&Tag::new(code)) {
                // A language that was seen in its own script is no likelier to be romanised.
                if !profiles[number].is_romanised() && priors[number].label.is_some() {
                    priors[number].cost = (priors[number].cost - bonus).max(0.0);
                }
            }
        }
        for tag in restrictions.excluded.iter().map(|tag| Tag::new(tag)) {
            named(&tag).into_iter().for_each(|(number, _)| priors[number].cost = f32::INFINITY);
        }
        Self { told, priors, classifiers, latin: OnceLock::new() }
    }

    /// A script's index and the priors of its columns, if any profile covers the script and may be used.
    pub(super) fn index(&self, script: Script) -> Option<(Index, Arc<ColumnPriors>)> {
        let index = Index::of(script.0).filter(|_| !self.priors.is_empty())?;
        let list = || {
            let priors = index.profiles().iter().map(|&profile| self.priors[usize::from(profile)]);
            let (costs, word_costs) = priors.map(|prior| (prior.cost, prior.word_cost)).unzip();
            Arc::new(ColumnPriors { costs, word_costs })
        };
        let priors = if script == Script::LATIN { self.latin.get_or_init(list).clone() } else { list() };
        Some((index, priors))
    }

    /// The labels that profiles can give.
    pub(crate) fn codes(&self) -> Vec<&str> {
        match &self.told[..] {
            [] if self.priors.is_empty() => Vec::new(),
            [] => Language::all().iter().map(|language| language.code).collect(),
            told => told.iter().map(|tag| tag.text.as_str()).collect(),
        }
    }

    pub(crate) fn code(&self, label: u16) -> &str {
        let label = usize::from(label);
        self.told.get(label).map_or_else(|| Language::all()[label].code, |tag| &tag.text)
    }

    pub(crate) fn facts(&self, profile: usize) -> ProfileFacts {
        self.classifiers.replacement(profile).cloned().unwrap_or_else(|| {
            let profile = &Profile::all()[profile];
            ProfileFacts {
                bytes: profile.bytes(),
                log_prior: profile.log_prior(),
                source_words: profile.source_words(),
                entropy: profile.entropy(),
                commonest: profile.commonest().collect(),
            }
        })
    }

    pub(crate) fn bytes(&self, profile: usize) -> &'static [u8] {
        self.classifiers.replacement(profile).map_or(Profile::all()[profile].bytes(), |facts| facts.bytes)
    }

    /// A profile's scorer, and how many words it rests on.
    pub(crate) fn scorer(&self, profile: usize) -> (Scorer<'static>, u32) {
        let own = &Profile::all()[profile];
        let replacement =
            self.classifiers.replacement(profile).map(|facts| (facts.bytes, facts.source_words));
        let (bytes, source_words) = replacement.unwrap_or((own.bytes(), own.source_words()));
        (Scorer::open(bytes).expect("built-in profiles are tested"), source_words)
    }

    /// A profile's prior for naming a whole class. A told romanised profile loses its advantage for each word, or any
    /// text's loans would pass for that language in Latin letters.
    pub(super) fn naming_prior(&self, profile: usize) -> Prior {
        let prior = self.priors[profile];
        let is_favoured =
            !self.told.is_empty() && prior.label.is_some() && Profile::all()[profile].is_romanised();
        Prior { word_cost: prior.word_cost + if is_favoured { UNTOLD_WORD_COST } else { 0.0 }, ..prior }
    }

    /// The prior of a language in `script` that no profile describes.
    pub(super) fn unprofiled(&self, script: Script) -> Prior {
        let (cost, word_cost) = match (self.told.is_empty(), self.expects_unprofiled(script, &[])) {
            (true, _) => (UNPROFILED_COST, 0.0),
            (false, true) => (0.0, 0.0),
            (false, false) => (UNPROFILED_COST + UNTOLD_COST, UNTOLD_WORD_COST),
        };
        Prior { cost, word_cost, label: None }
    }
}
