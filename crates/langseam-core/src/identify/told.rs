//! How well the profiles cover each told language, which decides the text that its code may take without fitting one.

use langseam_profiles::Profile;

use super::Candidates;
use crate::lanes::ln;
use crate::tag::Tag;
use crate::text::Script;
use crate::tuning::identification::{
    CHANCE_POWER, CHANCE_WORDS, MIN_LOG_ODDS_TOLD, RELIABLE_PRIOR, RELIABLE_WORDS,
};

/// Whether text in the profile's language is sure to fit it.
pub(crate) fn is_reliable(profile: usize) -> bool {
    let profile = &Profile::all()[profile];
    profile.source_words() >= RELIABLE_WORDS
        && profile.log_prior() > RELIABLE_PRIOR
        && !profile.is_romanised()
}

impl Candidates {
    /// The log odds that a further language of this many tokens needs; `None` if no codes are told. The more other codes
    /// there are, the likelier one fits by chance. Up to `lasting_rivals` of them count whatever the language's size, and
    /// the rest only against a few words.
    pub(crate) fn min_log_odds(&self, tokens: f32, lasting_rivals: f32) -> Option<f32> {
        let rivals = ln((self.told.len().checked_sub(1)? as f32).max(1.0));
        let lasting = rivals.min(ln(lasting_rivals));
        Some(
            MIN_LOG_ODDS_TOLD
                + lasting
                + CHANCE_POWER * (rivals - lasting) * (CHANCE_WORDS / tokens).min(1.0),
        )
    }

    /// The told languages that are not `used` yet, and that text in `script` may be without fitting a profile.
    pub(crate) fn open(&self, script: Script, used: &[u16]) -> impl Iterator<Item = &Tag> {
        let is_open = move |(label, tag): &(u16, &Tag)| !used.contains(label) && self.may_name(tag, script);
        (0..).zip(&self.told).filter(is_open).map(|(_, tag)| tag)
    }

    /// Whether the told codes lead one to expect text in `script` that no profile describes.
    pub(crate) fn expects_unprofiled(&self, script: Script, used: &[u16]) -> bool {
        self.open(script, used)
            .any(|tag| self.lacks_script(tag, script) && (tag.has_script() || !self.has_profile(tag)))
    }

    /// Whether text in `script` that fits none of a told language's profiles may be that language all the same. A
    /// well-known language may be romanised, but has no other script that its profiles lack.
    pub(super) fn may_name(&self, tag: &Tag, script: Script) -> bool {
        tag.allows(script)
            && !self.profiles_in(tag, script).any(is_reliable)
            && (script == Script::LATIN || tag.has_script() || !self.is_well_known(tag))
    }

    pub(super) fn lacks_script(&self, tag: &Tag, script: Script) -> bool {
        self.profiles_in(tag, script).next().is_none()
    }

    fn profiles_in(&self, tag: &Tag, script: Script) -> impl Iterator<Item = usize> {
        let covers = move |&number: &usize| {
            number < self.priors.len() && Profile::all()[number].scripts().contains(&script.0)
        };
        tag.language_profiles().filter(covers)
    }

    pub(super) fn has_profile(&self, tag: &Tag) -> bool {
        !self.priors.is_empty() && tag.language_profiles().next().is_some()
    }

    /// Whether it has a reliable profile in some script.
    pub(super) fn is_well_known(&self, tag: &Tag) -> bool {
        self.has_profile(tag) && tag.language_profiles().any(is_reliable)
    }
}
