//! The languages that a text may hold. What the user tells changes only these and their priors.

use std::sync::Arc;

use langseam_profiles::{Language, Profile, Scorer};
use serde::{Deserialize, Serialize};

use super::Name;
use crate::decision::{Decider, Fitted, ProfileFacts};
use crate::tag::Tag;
use crate::text::Script;
use crate::{Languages, Options};

/// Where codes are told, a language outside them costs this many nats beyond its prior, and this many for each of
/// its words. It can only give `und`; less makes more of a told language's slang `und`.
const UNTOLD_COST: f32 = 8.0;
const UNTOLD_WORD_COST: f32 = 0.8;

/// The log prior of a told language in Latin letters that are not its own.
const TOLD_ROMANISED: f32 = -2.0;

/// The part of its log prior that a told language keeps, which settles ties.
const TOLD_PRIOR: f32 = 0.15;

/// Each word costs this part of its language's log prior. A profile's errors are systematic, so no fixed prior
/// would keep a rare relative from a long text.
const PRIOR_PER_WORD: f32 = 0.02;

/// A language with at least this log prior has a profile that its text is sure to fit.
const WELL_KNOWN: f32 = -5.5;

/// A class is named if its name is at least this likely. Less gives more right names, and more wrong ones.
const LEAST_NAME_PROBABILITY: f32 = 0.3;

/// A class that is this surely some language outside the told ones is `und`, though a told code has no profile.
const SURELY_OTHER: f32 = 0.9;

/// A class in a script that a told language is not known in needs this share of the words to take its code.
const LEAST_SHARE_IN_NEW_SCRIPT: f32 = 0.05;

/// What a model keeps of the options, and of the languages that its corpus showed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Restrictions {
    /// The only tags that may be given, in alphabetical order; any if there are none.
    told: Vec<String>,
    excluded: Vec<String>,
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

/// What is believed of a profile before any text is seen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prior {
    /// In nats: the cost of its being in a text at all, and of each word. Infinite if it is excluded.
    pub(crate) cost: f32,
    pub(crate) word_cost: f32,
    /// Its label's place in [`Candidates::codes`]; `None` if it is not among the told languages.
    pub(crate) label: Option<u16>,
}

#[derive(Debug)]
pub(crate) struct Candidates {
    pub(crate) told: Vec<Tag>,
    /// For each built-in profile; none if they may not be used.
    pub(crate) priors: Vec<Prior>,
    pub(crate) decider: Arc<dyn Decider>,
}

impl Candidates {
    pub(crate) fn new(restrictions: &Restrictions, builtin: bool, decider: Option<Arc<dyn Decider>>) -> Self {
        let decider = decider.unwrap_or_else(|| Arc::new(Fitted));
        let told: Vec<_> = restrictions.told.iter().map(|tag| Tag::new(tag)).collect();
        let prior = |log_prior: f32, label| Prior { cost: -log_prior, word_cost: -t!(PRIOR_PER_WORD) * log_prior, label };
        let profiles = if builtin { Profile::all() } else { &[] };
        let own = |(number, profile): (usize, &Profile)| {
            let log_prior = decider.replacement(number).map_or(profile.log_prior(), |facts| facts.log_prior);
            let mut prior = prior(log_prior, Some(profile.language().number() as u16));
            if !told.is_empty() {
                prior = Prior { cost: prior.cost + t!(UNTOLD_COST), word_cost: prior.word_cost + t!(UNTOLD_WORD_COST), label: None };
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
                    let romanised = if profile.is_romanised() && !tag.has_script() { t!(TOLD_ROMANISED) } else { 0.0 };
                    priors[number] = prior(t!(TOLD_PRIOR) * profile.log_prior() + romanised, Some(label));
                    closest[number] = Some(closeness);
                }
            }
        }
        for (code, bonus) in &restrictions.seen {
            for (number, _) in named(&Tag::new(code)) {
                // Text in a language's own script is no sign that it is also romanised.
                if !profiles[number].is_romanised() && priors[number].label.is_some() {
                    priors[number].cost = (priors[number].cost - bonus).max(0.0);
                }
            }
        }
        for tag in restrictions.excluded.iter().map(|tag| Tag::new(tag)) {
            named(&tag).into_iter().for_each(|(number, _)| priors[number].cost = f32::INFINITY);
        }
        Self { told, priors, decider }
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
        self.decider.replacement(profile).cloned().unwrap_or_else(|| {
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
        self.decider.replacement(profile).map_or(Profile::all()[profile].bytes(), |facts| facts.bytes)
    }

    /// The told languages that have no class yet, and that text in `script` may be without fitting a profile.
    pub(crate) fn open(&self, script: Script, used: &[u16]) -> impl Iterator<Item = &Tag> {
        (0..).zip(&self.told).filter(move |(label, tag)| !used.contains(label) && self.may_name(tag, script)).map(|(_, tag)| tag)
    }

    pub(crate) fn awaits(&self, script: Script, used: &[u16]) -> bool {
        self.open(script, used).next().is_some()
    }

    /// A profile's scorer, and how many words it rests on.
    pub(crate) fn scorer(&self, profile: usize) -> (Scorer<'static>, u32) {
        let own = &Profile::all()[profile];
        let replacement = self.decider.replacement(profile).map(|facts| (facts.bytes, facts.source_words));
        let (bytes, source_words) = replacement.unwrap_or((own.bytes(), own.source_words()));
        (Scorer::open(bytes).expect("built-in profiles are tested"), source_words)
    }

    /// The prior of a language in `script` that no profile describes.
    pub(super) fn unprofiled(&self, script: Script) -> Prior {
        let is_awaited = self.told.iter().any(|tag| self.profiles_in(tag, script).next().is_none() && self.may_name(tag, script) && script_is_expected(tag, self));
        let (cost, word_cost) = match (self.told.is_empty(), is_awaited) {
            (true, _) => (t!(UNPROFILED_COST), 0.0),
            (false, true) => (0.0, 0.0),
            (false, false) => (t!(UNPROFILED_COST) + t!(UNTOLD_COST), t!(UNTOLD_WORD_COST)),
        };
        Prior { cost, word_cost, label: None }
    }

    /// The label of each class, given its name, its writing system and its share of the words.
    ///
    /// Where codes are told, a class that no told profile explains takes the code of a language that may be so
    /// written without our knowing it.
    pub(crate) fn labels(&self, classes: &[(&Name, Script, f32)], taken: &[u16]) -> Vec<Option<u16>> {
        let by_profile = |(name, ..): &(&Name, Script, f32)| {
            let label = self.priors[name.profile?].label?;
            (!self.told.is_empty() || name.probability >= t!(LEAST_NAME_PROBABILITY)).then_some(label)
        };
        let mut labels: Vec<_> = classes.iter().map(by_profile).collect();
        let used: Vec<u16> = labels.iter().flatten().chain(taken).copied().collect();
        for (label, &(name, script, share)) in labels.iter_mut().zip(classes).filter(|(label, _)| label.is_none()) {
            let other = name.profile.filter(|_| name.probability >= t!(SURELY_OTHER));
            let is_open = |(label, tag): &(u16, &Tag)| {
                let is_new_script = self.profiles_in(tag, script).next().is_none();
                let is_foreign = |profile: usize| {
                    let log_prior = Profile::all()[profile].log_prior();
                    log_prior > t!(WELL_KNOWN) && (used.contains(label) || log_prior > t!(WELL_KNOWN) / 2.0 && script == Script::LATIN)
                        || is_new_script && self.is_well_known(tag)
                };
                let is_stray = is_new_script
                    && !tag.has_script()
                    && (used.contains(label) && self.has_profile(tag)
                        || share < LEAST_SHARE_IN_NEW_SCRIPT && classes.iter().filter(|class| class.1 == script).map(|class| class.2).sum::<f32>() < LEAST_SHARE_IN_NEW_SCRIPT);
                self.may_name(tag, script) && !is_stray && !other.is_some_and(is_foreign)
            };
            // An unused code goes first, then one that is known in this script or in none, then the best fit.
            let rank = |(label, tag): (u16, &Tag)| {
                let fits = name.ranking.iter().filter(|&&(profile, _)| self.priors[profile].label == Some(label));
                let fit = fits.map(|&(_, score)| score).fold(f32::MIN, f32::max);
                let is_likely = fit > f32::MIN || !self.has_profile(tag);
                ((is_likely, !used.contains(&label), !self.is_well_known(tag), fit), label)
            };
            let mut open: Vec<_> = (0..).zip(&self.told).filter(is_open).map(rank).collect();
            open.sort_by(|a, b| b.0.partial_cmp(&a.0).unwrap_or(std::cmp::Ordering::Equal));
            *label = open.first().filter(|first| open.get(1).is_none_or(|second| second.0 != first.0)).map(|first| first.1);
        }
        labels
    }

    /// Whether text in `script` that fits none of a told language's profiles may be that language all the same.
    fn may_name(&self, tag: &Tag, script: Script) -> bool {
        let sure = |&number: &usize| Profile::all()[number].log_prior() > t!(WELL_KNOWN) && !Profile::all()[number].is_romanised();
        tag.allows(script)
            && !self.profiles_in(tag, script).any(|number| sure(&number))
            && (script == Script::LATIN || tag.has_script() || !self.is_well_known(tag))
    }

    fn profiles_in(&self, tag: &Tag, script: Script) -> impl Iterator<Item = usize> {
        let covers = move |&number: &usize| number < self.priors.len() && Profile::all()[number].scripts().contains(&script.0);
        tag.language_profiles().filter(covers)
    }

    fn has_profile(&self, tag: &Tag) -> bool {
        !self.priors.is_empty() && tag.language_profiles().next().is_some()
    }

    fn is_well_known(&self, tag: &Tag) -> bool {
        self.has_profile(tag) && tag.language_profiles().any(|number| Profile::all()[number].log_prior() > t!(WELL_KNOWN))
    }
}

/// The cost in nats of a language without a profile, where nothing is told.
const UNPROFILED_COST: f32 = 7.0;

fn script_is_expected(tag: &Tag, candidates: &Candidates) -> bool {
    tag.has_script() || !candidates.has_profile(tag)
}
