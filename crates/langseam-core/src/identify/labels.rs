//! Gives each class of a text its label: its profile's, or a told code whose language no profile describes well.

use langseam_profiles::Profile;

use super::{Candidates, Name};
use crate::tag::Tag;
use crate::text::Script;

/// A learnt class is named if its name is at least this likely. Less gives more right names, and more wrong ones.
const CLASS_NAMED: f32 = 0.45;

/// The same for a language of a long document, which has no number to fall back on, and the number of words at
/// which half of that will do. A few words spread their probability over many languages, while with many a low one
/// says that none is right.
const DOCUMENT_NAMED: f32 = 0.22;
const FEW_WORDS: f32 = 10.0;

/// Where a told language has no profile, a class needs this probability to take the name of one that has. It is above
/// a half, since the score expects far fewer languages without a profile.
const CONTESTED: f32 = 0.75;

/// A class that is this surely some language outside the told ones does not take a told code.
const SURELY_OTHER: f32 = 0.9;

/// A profile is reliable, so that text of its language is sure to fit it, from this many words and this log prior.
const RELIABLE_WORDS: u32 = 900_000;
const RELIABLE_PRIOR: f32 = -5.6;

/// Above this log prior, a language turns up in anyone's text.
const WIDESPREAD: f32 = -2.5;

/// A script with less than this share of the words is a stray, and takes no code that is not known in it.
const STRAY_SCRIPT: f32 = 0.05;

/// A class that needs a label.
#[derive(Clone, Copy)]
pub(crate) struct Unlabelled<'a> {
    pub(crate) name: &'a Name,
    pub(crate) system: Script,
    /// Its share of the words.
    pub(crate) share: f32,
}

pub(crate) fn is_reliable(profile: usize) -> bool {
    let profile = &Profile::all()[profile];
    profile.source_words() >= RELIABLE_WORDS
        && profile.log_prior() > RELIABLE_PRIOR
        && !profile.is_romanised()
}

impl Candidates {
    /// Each class's place in [`Self::codes`], if it has one, and the probability that this is right. The `taken`
    /// labels are known to be those of other text.
    pub(crate) fn labels(&self, classes: &[Unlabelled<'_>], taken: &[u16]) -> Vec<(Option<u16>, f32)> {
        let own = |class: &Unlabelled| class.name.profile.and_then(|profile| self.priors[profile].label);
        if self.told.is_empty() {
            let least = |name: &Name| {
                name.words.map_or(CLASS_NAMED, |words| DOCUMENT_NAMED / (1.0 + FEW_WORDS / words))
            };
            let named = |class: &Unlabelled| match own(class) {
                Some(label) if class.name.probability >= least(class.name) => {
                    (Some(label), class.name.probability)
                }
                _ => (None, 1.0),
            };
            return classes.iter().map(named).collect();
        }
        // A told profile names its class, unless it fits badly and a told language without a profile is to be had.
        let is_contested =
            |class: &Unlabelled| self.open(class.system, taken).any(|tag| !self.has_profile(tag));
        let is_alone = |class: &Unlabelled| {
            classes.iter().filter(|other| other.system == class.system).all(|other| own(other) == own(class))
        };
        let is_best = |class: &Unlabelled| {
            classes
                .iter()
                .all(|other| own(other) != own(class) || other.name.probability <= class.name.probability)
        };
        let settled = |class: &Unlabelled| match own(class) {
            Some(_)
                if is_contested(class)
                    && (is_alone(class) || !is_best(class))
                    && class.name.probability < CONTESTED =>
            {
                (None, 1.0 - class.name.probability / CONTESTED / 2.0)
            }
            Some(label) if is_contested(class) && is_alone(class) => (Some(label), class.name.probability),
            label => (label, 1.0),
        };
        let mut labels: Vec<_> = classes.iter().map(settled).collect();
        let given: Vec<_> = labels.iter().map(|label| label.0).collect();
        let share_of = |label: u16| {
            let own = classes.iter().zip(&given).filter(|(_, given)| **given == Some(label));
            own.map(|(class, _)| class.share).sum::<f32>() + f32::from(taken.contains(&label))
        };
        for (label, class) in labels.iter_mut().zip(classes).filter(|(label, _)| label.0.is_none()) {
            let of_script =
                classes.iter().filter(|other| other.system == class.system).map(|other| other.share).sum();
            label.0 = self.by_elimination(class, of_script, share_of).or(own(class));
        }
        labels
    }

    /// The told language that a class is likeliest to be, though it fits no told profile. `of_script` is the share of
    /// the words in its script, and `share_of` gives the share that a label has already.
    fn by_elimination(
        &self,
        class: &Unlabelled<'_>,
        of_script: f32,
        share_of: impl Fn(u16) -> f32,
    ) -> Option<u16> {
        let other = class.name.profile.filter(|_| class.name.probability >= SURELY_OTHER);
        let rank = |(label, tag): (u16, &Tag)| {
            let (is_new_script, share) =
                (self.profiles_in(tag, class.system).next().is_none(), share_of(label));
            let is_stray = is_new_script
                && !tag.has_script()
                && (of_script < STRAY_SCRIPT || share > class.share && self.has_profile(tag));
            let is_foreign = other.is_some_and(|other| {
                let is_widespread =
                    Profile::all()[other].log_prior() > WIDESPREAD && class.system == Script::LATIN;
                is_reliable(other) && (share > 0.0 || is_widespread)
                    || is_new_script && self.is_well_known(tag)
            });
            let fits = class.name.ranking.iter().filter(|ranked| self.priors[ranked.0].label == Some(label));
            let fit = fits.map(|ranked| ranked.1).fold(f32::MIN, f32::max);
            // Loans suit their donor's profile, and a romanised language suits none.
            let is_loans = self.is_well_known(tag)
                && !tag.has_script()
                && class.name.ranking.first().is_some_and(|best| is_reliable(best.0));
            // First a lesser-known language with no profile in this script, an unused one before others; then the best fit.
            let is_blank = is_new_script && !self.is_well_known(tag);
            let rank = (is_blank && share == 0.0, is_blank, fit, share == 0.0);
            (self.may_name(tag, class.system) && !is_stray && !is_foreign && !is_loans)
                .then_some((rank, label))
        };
        let mut open: Vec<_> = (0..).zip(&self.told).filter_map(rank).collect();
        open.sort_by(|a, b| b.0.partial_cmp(&a.0).unwrap_or(std::cmp::Ordering::Equal));
        open.first().filter(|first| open.get(1).is_none_or(|second| second.0 != first.0)).map(|first| first.1)
    }

    /// The told languages that are not `used` yet, and that text in `script` may be without fitting a profile.
    pub(crate) fn open(&self, script: Script, used: &[u16]) -> impl Iterator<Item = &Tag> {
        let is_open = move |(label, tag): &(u16, &Tag)| !used.contains(label) && self.may_name(tag, script);
        (0..).zip(&self.told).filter(is_open).map(|(_, tag)| tag)
    }

    /// Whether the told codes lead one to expect text in `script` that no profile describes.
    pub(crate) fn expects_unprofiled(&self, script: Script, used: &[u16]) -> bool {
        self.open(script, used).any(|tag| {
            self.profiles_in(tag, script).next().is_none() && (tag.has_script() || !self.has_profile(tag))
        })
    }

    /// Whether text in `script` that fits none of a told language's profiles may be that language all the same. A
    /// well-known language may be romanised, but has no other script that its profiles lack.
    fn may_name(&self, tag: &Tag, script: Script) -> bool {
        tag.allows(script)
            && !self.profiles_in(tag, script).any(is_reliable)
            && (script == Script::LATIN || tag.has_script() || !self.is_well_known(tag))
    }

    fn profiles_in(&self, tag: &Tag, script: Script) -> impl Iterator<Item = usize> {
        let covers = move |&number: &usize| {
            number < self.priors.len() && Profile::all()[number].scripts().contains(&script.0)
        };
        tag.language_profiles().filter(covers)
    }

    fn has_profile(&self, tag: &Tag) -> bool {
        !self.priors.is_empty() && tag.language_profiles().next().is_some()
    }

    fn is_well_known(&self, tag: &Tag) -> bool {
        self.has_profile(tag) && tag.language_profiles().any(is_reliable)
    }
}
