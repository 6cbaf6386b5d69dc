//! The one set of choices that every method, command and binding shares.

mod em;

pub use em::{Em, Schedule};

use crate::{Error, Hints};

/// The most languages that are learnt from one text. Its documents may hold any number of others.
pub const MAX_LANGUAGES: usize = 8;

/// More codes than ISO 639 has.
const MOST_CODES: usize = 10_000;

/// What is known about which languages a text holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Languages {
    /// Nothing: work out how many there are.
    #[default]
    Auto,
    /// How many there are, from 1 to [`MAX_LANGUAGES`].
    Count(usize),
    /// The candidates, as ISO 639 codes or BCP 47 tags. Any of them may be absent. The labels echo them as given.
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
        if let Self::Count(count) = self { Some(*count) } else { None }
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
        let codes = if let Languages::Codes(codes) = &self.languages { &codes[..] } else { &[] };
        let mut seen = std::collections::BTreeSet::new();
        for code in codes.iter().chain(&self.exclude) {
            let problem = match seen.insert(code.to_ascii_lowercase()) {
                _ if !Languages::is_tag(code) => {
                    "is no ISO 639 code or BCP 47 tag, such as `de` or `hi-Latn`"
                }
                false => "is given twice among the languages and those to exclude",
                true => continue,
            };
            return Err(Error::Options(format!("`{}` {problem}", code.escape_debug())));
        }
        if seen.len() > MOST_CODES || self.languages == Languages::Codes(Vec::new()) {
            return Err(Error::Options(format!(
                "there can be from 1 to {MOST_CODES} codes, not {}",
                seen.len()
            )));
        }
        let count = match self.method {
            Method::Em(_) | Method::Annealing(..) if !codes.is_empty() => codes.len(),
            _ => self.languages.count().unwrap_or(1),
        };
        if !(1..=MAX_LANGUAGES).contains(&count) {
            return Err(Error::Options(format!(
                "from 1 to {MAX_LANGUAGES} languages can be learnt, not {count}"
            )));
        }
        match self.method {
            Method::Em(em) => em.check(),
            Method::Annealing(em, schedule) => em.check().and(schedule.check()),
            _ => Ok(()),
        }
        .map_err(Error::Options)
    }
}
