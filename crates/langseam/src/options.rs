//! The one set of choices that every method, command and binding shares.

use crate::{Em, Error, Hints, Schedule};

/// The most languages that one model tells apart.
pub const MAX_LANGUAGES: usize = 8;

/// What is known about which languages a text holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Languages {
    /// Nothing: work out how many there are.
    #[default]
    Auto,
    /// How many there are, from 1 to [`MAX_LANGUAGES`].
    Count(usize),
    /// Which they are, as ISO 639 codes of two or three letters. The labels echo them as given.
    Codes(Vec<String>),
}

impl Languages {
    /// Whether `text` has the form of an ISO 639 code, and is not the answer for no language.
    pub fn is_code(text: &str) -> bool {
        matches!(text.len(), 2 | 3)
            && text.bytes().all(|b| b.is_ascii_alphabetic())
            && !text.eq_ignore_ascii_case("und")
    }

    /// Whether `text` is such a code, or a BCP 47 tag that starts with one: `hi-Latn`, `zh-Hant`, `pt-BR`.
    pub fn is_tag(text: &str) -> bool {
        let mut subtags = text.split('-');
        subtags.next().is_some_and(Self::is_code)
            && subtags
                .all(|part| (1..=8).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_alphanumeric()))
    }

    /// How many there are, if that is known.
    pub(crate) fn count(&self) -> Option<usize> {
        match self {
            Self::Auto => None,
            Self::Count(count) => Some(*count),
            Self::Codes(codes) => Some(codes.len()),
        }
    }
}

/// How the languages are learnt.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// Spelling, context and a lexicon that teach each other.
    #[default]
    Auto,
    /// The slides' Naive Bayes mixture of character n-grams, learnt by EM. It sees each word alone, in small
    /// letters and nothing else, and uses no built-in profile. Labels among the hints give it its start.
    Em(Em),
    /// The same, with EM run at each step of deterministic annealing.
    Annealing(Em, Schedule),
    /// The slides' word-level hidden Markov model: a state for each language, and no shared words.
    Hmm,
    /// The slides' latent Dirichlet allocation: languages as topics, and a mixture of them in each sentence.
    Lda,
}

/// How to learn. The defaults suit any corpus.
#[derive(Clone, Debug)]
pub struct Options {
    /// How many languages there are, or which.
    pub languages: Languages,
    /// Languages that no word may get, as BCP 47 tags. One with a script subtag rules out only that script.
    pub exclude: Vec<String>,
    /// The way of learning.
    pub method: Method,
    /// Words, samples and labels to learn from beside the text.
    pub hints: Hints,
    /// Whether the built-in language profiles may be used.
    pub builtin: bool,
    /// Seeds every random choice: the same seed and text give the same model.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            languages: Languages::Auto,
            exclude: Vec::new(),
            method: Method::Auto,
            hints: Hints::default(),
            builtin: true,
            seed: 0,
        }
    }
}

impl Options {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let hinted = self.hints.main_languages().count();
        let count = match &self.languages {
            Languages::Codes(codes) => {
                let is_repeated =
                    |at: usize| codes[..at].iter().any(|code| code.eq_ignore_ascii_case(&codes[at]));
                if let Some(at) =
                    (0..codes.len()).find(|&at| !Languages::is_code(&codes[at]) || is_repeated(at))
                {
                    let code = codes[at].escape_debug();
                    return Err(Error::Options(format!(
                        "`{code}` is repeated, or no ISO 639 code of two or three letters"
                    )));
                }
                codes.len()
            }
            _ if hinted > MAX_LANGUAGES => hinted,
            other => other.count().unwrap_or(1),
        };
        if !(1..=MAX_LANGUAGES).contains(&count) {
            return Err(Error::Options(format!(
                "there can be from 1 to {MAX_LANGUAGES} languages, not {count}"
            )));
        }
        crate::bayes::check(self)
    }
}
