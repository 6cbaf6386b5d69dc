//! Gives each class of a text its label.
//!
//! With nothing told, that is its closest profile's language if the name is probable enough. With codes told, a class
//! takes the code of its closest profile, unless a told language without a profile has the better claim. A class that
//! is left takes a code by elimination: the best of those that nothing rules out.

use langseam_profiles::Profile;

use super::{Candidates, LanguageName, is_reliable};
use crate::tag::Tag;
use crate::text::Script;
use crate::tuning::identification::{
    FEW_WORDS, MIN_CLASS_NAME, MIN_CONTESTED_NAME, MIN_DOCUMENT_NAME, STRAY_SCRIPT, SURELY_OTHER, WIDESPREAD,
};

/// A class that needs a label.
#[derive(Clone, Copy)]
pub(crate) struct Unlabelled<'a> {
    pub(crate) name: &'a LanguageName,
    pub(crate) system: Script,
    /// Its share of the words.
    pub(crate) share: f32,
}

/// A place in [`Candidates::codes`], if any, and the probability that this is right.
type Label = (Option<u16>, f32);

/// How well a told code suits a class that fits no told profile. The fields are compared in order.
#[derive(PartialEq, PartialOrd)]
struct Preference {
    /// A lesser-known language with no profile in the class's script cannot be expected to fit one.
    is_unprofiled_and_unused: bool,
    is_unprofiled: bool,
    /// The log posterior of its best profile for the class.
    fit: f32,
    is_unused: bool,
}

impl Candidates {
    /// Each class's label. The `taken` labels are already in use for other text.
    pub(crate) fn labels(&self, classes: &[Unlabelled<'_>], taken: &[u16]) -> Vec<Label> {
        if self.told.is_empty() {
            return classes.iter().map(|class| self.by_probability(class)).collect();
        }
        let direct: Vec<_> = classes.iter().map(|class| self.by_profile(class, classes, taken)).collect();
        let share_of = |label: u16| {
            let own = classes.iter().zip(&direct).filter(|(_, direct)| direct.0 == Some(label));
            own.map(|(class, _)| class.share).sum::<f32>() + f32::from(taken.contains(&label))
        };
        let complete = |(class, &(label, probability)): (&Unlabelled, &Label)| {
            (
                label.or_else(|| self.by_elimination(class, classes, share_of)).or(self.closest(class)),
                probability,
            )
        };
        classes.iter().zip(&direct).map(complete).collect()
    }

    fn closest(&self, class: &Unlabelled<'_>) -> Option<u16> {
        self.priors[class.name.profile?].label
    }

    fn by_probability(&self, class: &Unlabelled<'_>) -> Label {
        let LanguageName { probability, words, .. } = *class.name;
        let least = words.map_or(MIN_CLASS_NAME, |words| MIN_DOCUMENT_NAME / (1.0 + FEW_WORDS / words));
        self.closest(class)
            .filter(|_| probability >= least)
            .map_or((None, 1.0), |label| (Some(label), probability))
    }

    /// The told code of a class's closest profile. It is in doubt only if a told language without a profile could be
    /// the class's, and no other class of the script is a likelier home for that language.
    fn by_profile(&self, class: &Unlabelled<'_>, classes: &[Unlabelled<'_>], taken: &[u16]) -> Label {
        let (label, probability) = (self.closest(class), class.name.probability);
        if label.is_none() || self.open(class.system, taken).all(|tag| self.has_profile(tag)) {
            return (label, 1.0);
        }
        let is_alone =
            classes.iter().all(|other| other.system != class.system || self.closest(other) == label);
        let is_outdone =
            classes.iter().any(|other| self.closest(other) == label && other.name.probability > probability);
        if (is_alone || is_outdone) && probability < MIN_CONTESTED_NAME {
            (None, 1.0 - probability / MIN_CONTESTED_NAME / 2.0)
        } else {
            (label, if is_alone { probability } else { 1.0 })
        }
    }

    /// The told language that is most preferred for a class, unless two tie. `share_of` gives the share of the words
    /// that a label has already.
    fn by_elimination(
        &self,
        class: &Unlabelled<'_>,
        classes: &[Unlabelled<'_>],
        share_of: impl Fn(u16) -> f32,
    ) -> Option<u16> {
        let script_share =
            classes.iter().filter(|other| other.system == class.system).map(|other| other.share).sum();
        let preference = |(label, tag): (u16, &Tag)| {
            let used = share_of(label);
            let is_ruled_out = !self.may_name(tag, class.system)
                || self.is_stray_script(class, tag, script_share, used)
                || self.is_other_language(class, tag, used)
                || self.is_loans(class, tag);
            let fits = class.name.ranking.iter().filter(|ranked| self.priors[ranked.0].label == Some(label));
            let is_unprofiled = self.lacks_script(tag, class.system) && !self.is_well_known(tag);
            let preference = Preference {
                is_unprofiled_and_unused: is_unprofiled && used == 0.0,
                is_unprofiled,
                fit: fits.map(|ranked| ranked.1).fold(f32::MIN, f32::max),
                is_unused: used == 0.0,
            };
            (!is_ruled_out).then_some((preference, label))
        };
        let mut open: Vec<_> = (0..).zip(&self.told).filter_map(preference).collect();
        open.sort_by(|a, b| b.0.partial_cmp(&a.0).unwrap_or(std::cmp::Ordering::Equal));
        open.first().filter(|first| open.get(1).is_none_or(|second| second.0 != first.0)).map(|first| first.1)
    }

    /// Whether nothing shows the told language in the class's script, and that script is rare or the language has more
    /// words elsewhere.
    fn is_stray_script(&self, class: &Unlabelled<'_>, tag: &Tag, script_share: f32, used: f32) -> bool {
        self.lacks_script(tag, class.system)
            && !tag.has_script()
            && (script_share < STRAY_SCRIPT || used > class.share && self.has_profile(tag))
    }

    /// Whether the class is surely a language that was not told. A close relative's profile may fit the told
    /// language, so that counts only if the code is in use, the other language is widespread, or the script is wrong
    /// for the code.
    fn is_other_language(&self, class: &Unlabelled<'_>, tag: &Tag, used: f32) -> bool {
        class.name.profile.filter(|_| class.name.probability >= SURELY_OTHER).is_some_and(|other| {
            let is_widespread =
                Profile::all()[other].log_prior() > WIDESPREAD && class.system == Script::LATIN;
            is_reliable(other) && (used > 0.0 || is_widespread)
                || self.lacks_script(tag, class.system) && self.is_well_known(tag)
        })
    }

    /// Whether the class is loans, which fit their donor's profile, and not a well-known language romanised, which
    /// would fit no reliable one.
    fn is_loans(&self, class: &Unlabelled<'_>, tag: &Tag) -> bool {
        self.is_well_known(tag)
            && !tag.has_script()
            && class.name.ranking.first().is_some_and(|best| is_reliable(best.0))
    }
}
