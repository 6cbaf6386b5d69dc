//! The classifiers whose weights are fitted: those that choose and name languages, find names and mixed words, and
//! calibrate confidence. `tools/fit` writes all their weights.

mod network;

use std::fmt::Debug;
use std::sync::LazyLock;

pub use network::Network;

use crate::tuning::tagging::{MAX_SHARPNESS, SHARPENING, SMALL_CORPUS};

/// Keys, each with its expected count in a class.
pub type ClassWords<'a> = Vec<(&'a str, f32)>;

macro_rules! classifiers {
    ($($(#[$doc:meta])* $name:ident = $file:literal,)*) => {
        /// A fitted classifier. Each gives the log odds of what its description says.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Classifier { $($(#[$doc])* $name,)* }

        impl Classifier {
            /// The name of its file in `weights`.
            pub fn file(self) -> &'static str {
                [$($file),*][self as usize]
            }

            /// Its committed weights.
            pub fn network(self) -> &'static Network {
                static NETWORKS: LazyLock<Vec<Network>> =
                    LazyLock::new(|| [$(include_str!(concat!("weights/", $file))),*].map(Network::parse).into());
                &NETWORKS[self as usize]
            }
        }
    };
}

classifiers! {
    /// A class is the language of its closest profile.
    LanguageName = "language_name.tsv",
    /// A learnt class is a language of its own, and not a part of its nearest larger class.
    Separation = "separation.tsv",
    /// The same for a language of one document, where nothing is learnt.
    Presence = "presence.tsv",
    /// A capitalised word is a proper name.
    CapitalisedName = "capitalised_name.tsv",
    /// The same in a language that capitalises its nouns.
    NameAmongNouns = "name_among_nouns.tsv",
    /// A word in small letters is a proper name.
    LowercaseName = "lowercase_name.tsv",
    /// One analysis of a word as mixed is right, against the word's being unmixed.
    MixedFirstPass = "mixed_first_pass.tsv",
    /// The same, once the affix's productivity is known.
    MixedSecondPass = "mixed_second_pass.tsv",
    /// A token's label is right.
    Confidence = "confidence.tsv",
}

/// What a classifier is asked about. Only `tools/fit` reads it, to find the true answer.
#[derive(Debug)]
pub enum Subject<'a> {
    /// A profile's number, and the words of the class that it may name.
    Name(usize, ClassWords<'a>),
    /// A class, then its nearest larger one, then any other larger ones.
    Classes(Vec<ClassWords<'a>>),
    /// A word's key.
    Word(&'a str),
    /// A word's key, and the byte at which it would be split.
    Split(&'a str, usize),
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

/// Answers for the classifiers during training. `tools/fit` has its own, which also records what it is asked.
pub trait Classifiers: Debug + Send + Sync {
    /// The log odds, given the features.
    fn log_odds<'a>(&self, classifier: Classifier, features: &[f32], _: &dyn Fn() -> Subject<'a>) -> f32 {
        classifier.network().log_odds(features)
    }

    /// A stand-in for a built-in profile, to simulate a weaker one.
    fn replacement(&self, _profile: usize) -> Option<&ProfileFacts> {
        None
    }
}

/// The committed weights and the built-in profiles.
#[derive(Debug)]
pub(crate) struct Fitted;

impl Classifiers for Fitted {}

#[inline(always)]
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
