//! The fitted scores that choose and name a text's languages. `tools/fit` fits their weights.

mod network;

use std::fmt::Debug;
use std::sync::LazyLock;

pub use network::Network;

use crate::tuning::tagging::{MAX_SHARPNESS, SHARPENING, SMALL_CORPUS};

/// Keys, each with its expected count in a class.
pub type ClassWords<'a> = Vec<(&'a str, f32)>;

/// What a score gives the log odds of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// That a class is the language of the profile with this number.
    Name(usize),
    /// That a learnt class is a language of its own, and not a part of its nearest larger class.
    Separation,
    /// The same for a language of one document, where nothing is learnt.
    Presence,
}

impl Question {
    /// The place of its score among the three.
    pub fn score(self) -> usize {
        match self {
            Self::Name(_) => 0,
            Self::Separation => 1,
            Self::Presence => 2,
        }
    }
}

/// What naming needs to know of a profile.
#[derive(Clone, Debug)]
pub struct ProfileFacts {
    /// For `langseam_profiles::Scorer`.
    pub bytes: &'static [u8],
    /// The log of its share of the world's text, against English.
    pub log_prior: f32,
    /// How many words it rests on.
    pub source_words: u32,
    /// What its own language costs it, in nats a symbol.
    pub entropy: f32,
    /// Its commonest words, with their shares.
    pub commonest: Vec<(&'static str, f32)>,
}

/// Gives the scores. The program that fits them has its own, which also records what it is asked.
pub trait Classifiers: Debug + Send + Sync {
    /// The log odds, given the features. `classes` gives the words of the class in question, then of its nearest
    /// larger one, then of any other larger ones.
    fn log_odds<'a>(
        &self,
        question: Question,
        features: &[f32],
        classes: &dyn Fn() -> Vec<ClassWords<'a>>,
    ) -> f32;

    /// What stands in for a built-in profile, to simulate a weaker one.
    fn replacement(&self, _profile: usize) -> Option<&ProfileFacts> {
        None
    }
}

#[derive(Debug)]
pub(crate) struct Fitted;

impl Classifiers for Fitted {
    fn log_odds<'a>(&self, question: Question, features: &[f32], _: &dyn Fn() -> Vec<ClassWords<'a>>) -> f32 {
        static NETWORKS: LazyLock<[Network; 3]> = LazyLock::new(|| {
            [include_str!("name.tsv"), include_str!("separation.tsv"), include_str!("presence.tsv")]
                .map(Network::parse)
        });
        let network = &NETWORKS[question.score()];
        debug_assert_eq!(
            network.units[0].len(),
            features.len() + 2,
            "the weights were fitted to other features"
        );
        network.log_odds(features)
    }
}

pub(crate) fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + crate::lanes::exp(-log_odds))
}

/// A logarithm for a number of either sign, which is near the number itself around zero.
pub(crate) fn signed_log(number: f32) -> f32 {
    number.signum() * crate::lanes::ln(1.0 + number.abs())
}

/// The probability, for log odds about a corpus of so many words. The scores level off with size sooner than their
/// errors do, so from [`SMALL_CORPUS`] words on the odds are raised to a growing power.
pub(crate) fn probability_in_corpus(log_odds: f32, words: usize) -> f32 {
    let growth = SHARPENING * crate::lanes::ln((words as f32 / SMALL_CORPUS).max(1.0));
    sigmoid(log_odds * (1.0 + growth).min(MAX_SHARPNESS))
}

/// The inverse of [`sigmoid`], kept finite.
pub(crate) fn logit(probability: f32) -> f32 {
    crate::lanes::ln((probability + 1e-4) / (1.0 - probability + 1e-4))
}
