//! What learning found, in a form that a person can check at a glance.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Message, Setting, message};

/// How many typical words describe a language, and the least share of such a word's tokens that are in it.
pub(crate) const TYPICAL_WORDS: usize = 12;
const TYPICAL_SHARE: f32 = 0.95;

/// The classes that a model tells apart, and anything its user should know.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many words were learnt from.
    pub words: usize,
    /// The classes by falling share; [`Language::index`](crate::Language::index) points into them.
    pub classes: Vec<Class>,
    /// The share of those words that no class explains.
    pub undetermined: f32,
    /// The natural logarithm of the probability of those words, for the methods that maximise it: EM and annealing.
    pub log_likelihood: Option<f64>,
    /// Warnings and advice.
    pub notes: Vec<Note>,
}

/// One language of a model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Class {
    /// Its label: a language code, or `L1`, `L2`, ... where its name is not known.
    pub code: String,
    /// Its share of the words learnt from, from 0 to 1.
    pub share: f32,
    /// Frequent words that belong to it alone, the most typical first.
    pub typical: Vec<String>,
    /// For a class without a name, the code of the built-in profile that it is closest to.
    pub closest: Option<String>,
}

impl Class {
    /// Picks a language's typical words. `words` come the commonest first, each with its count in that language
    /// and its count in all.
    pub fn typical_words<'a>(words: impl Iterator<Item = (&'a String, f32, f32)>) -> Vec<String> {
        let own = words.filter(|&(_, count, all)| count >= TYPICAL_SHARE * all);
        own.map(|(word, ..)| word.clone()).take(TYPICAL_WORDS).collect()
    }
}

/// Something that the user of a model should know. It displays as a sentence with its remedy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Note {
    /// There was too little text to learn from and nothing else to go on, so every word is `und`.
    TooLittleText,
    /// The text gives no trustworthy split into as many languages as were asked for.
    Untrustworthy,
    /// The text has next to no capitals, which are what names are found by.
    NoCapitals,
    /// No second language stands out.
    OneLanguage,
    /// The text seems to hold this many languages, which is more than were asked for.
    MoreLanguages(usize),
    /// Nothing tells which class has which of these codes.
    WhichIsWhich(Vec<String>),
    /// These words, which the hints give to the language with this code, are mostly labelled otherwise.
    Overruled(String, Vec<String>),
}

impl Note {
    /// A sentence with the remedy.
    pub fn message(&self) -> Message {
        use Setting::{Corrections, Labels, Languages, Sample, Words};
        match self {
            Self::TooLittleText => message![
                "There is too little text to learn from, so every word is `und`. Give at least 400 words, better \
                 2,000; or give ",
                Languages,
                " with codes that have a built-in profile, or ",
                Words,
                " or ",
                Sample,
                "."
            ],
            Self::Untrustworthy => message![
                "The text gives no trustworthy split into so many languages: the classes may be topics or kinds of \
                 word, and the confidences are low. Check the typical words. More text, or ",
                Words,
                ", would help."
            ],
            Self::NoCapitals => message![
                "The text has next to no capitals, so names are labelled as ordinary words. If it was put into \
                 small letters, give the original."
            ],
            Self::OneLanguage => message![
                "No second language stands out. One that comes only as single words can be missed; if you know of \
                 one, give ",
                Languages,
                "."
            ],
            Self::MoreLanguages(count) => message![
                format!("The text seems to hold {count} languages. "),
                "Stretches of those not asked for are `und`; leave out ",
                Languages,
                " to label them too."
            ],
            Self::Overruled(code, words) => message![
                format!("The hints give {code} for words that the text puts in another language: "),
                words.join(", "),
                ". If the hints are right, give more of them, or fix those words with ",
                Corrections,
                "."
            ],
            Self::WhichIsWhich(codes) => message![
                "Nothing tells which class is ",
                codes.join(" and which "),
                ", so they keep their numbers. Give a word or two of each with ",
                Words.is(format!("{}=FILE", codes.first().map_or("CODE", String::as_str))),
                " or ",
                Labels,
                "."
            ],
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}
