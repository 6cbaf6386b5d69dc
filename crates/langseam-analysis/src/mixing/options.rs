//! What to count, and what can go wrong.

use std::{fmt, io};

use langseam_core::Message;
use langseam_formats::DateOrder;

/// What a corpus is broken down by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum By {
    /// The `speaker` metadata.
    Speaker,
    /// Each document.
    Document,
    /// The input's tags; without any, [`By::Frequency`].
    PartOfSpeech,
    /// How often a word occurs in the corpus.
    Frequency,
    /// A metadata column, or topics that are learnt.
    Topic,
    /// The `month` metadata, or the month of the `date`.
    Month,
    /// Any other metadata, by its name in small letters and with `_` for spaces.
    Column(String),
}

impl From<&str> for By {
    fn from(name: &str) -> Self {
        let name = key(name);
        match name.replace('-', "_").as_str() {
            "speaker" => Self::Speaker,
            "document" | "doc" => Self::Document,
            "pos" | "upos" | "part_of_speech" => Self::PartOfSpeech,
            "frequency" => Self::Frequency,
            "topic" => Self::Topic,
            "month" => Self::Month,
            _ => Self::Column(name),
        }
    }
}

impl fmt::Display for By {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Speaker => "speaker",
            Self::Document => "document",
            Self::PartOfSpeech => "pos",
            Self::Frequency => "frequency",
            Self::Topic => "topic",
            Self::Month => "month",
            Self::Column(name) => name,
        })
    }
}

/// A name as the readers of tables write it.
pub(super) fn key(name: &str) -> String {
    name.trim().to_lowercase().replace(' ', "_")
}

/// Where topics come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Topics {
    /// The `topic` metadata if there is any; else they are learnt.
    #[default]
    Auto,
    /// This metadata.
    Column(String),
    /// They are learnt.
    Learnt {
        /// How many; by default it goes by the number of documents.
        count: Option<usize>,
        /// From which language's words; by default the commonest.
        language: Option<String>,
    },
}

/// What to count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// The breakdowns.
    pub by: Vec<By>,
    /// Whether speakers and topics that the input cannot give are left out, instead of being an error.
    pub skip_missing: bool,
    /// Where topics come from.
    pub topics: Topics,
    /// The order of the numbers in dates, for [`By::Month`]. Left out, what the dates show.
    pub date_order: Option<DateOrder>,
    /// Whether names count as words of their language.
    pub count_names: bool,
    /// Whether e-mail addresses, phone numbers and links are shown.
    pub show_identities: bool,
    /// How many resamples an interval gets, and how many permutations a test; with 0 there are none.
    pub resamples: usize,
    /// Seeds every random choice.
    pub seed: u64,
}

impl Options {
    /// Topics that were asked for in particular are never left out in silence.
    pub(super) fn may_skip(&self, by: &By) -> bool {
        self.skip_missing && (*by == By::Speaker || *by == By::Topic && self.topics == Topics::Auto)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            by: Vec::new(),
            skip_missing: false,
            topics: Topics::Auto,
            date_order: None,
            count_names: false,
            show_identities: false,
            resamples: 999,
            seed: 0,
        }
    }
}

/// Why there are no figures.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input cannot give a breakdown. The message says what it has.
    #[error("{0}")]
    Breakdown(Message),
    /// The input's labels are too many to be languages.
    #[error("the labels name more than {0} languages; check that the `label` column holds language codes")]
    TooManyLanguages(usize),
    /// The temporary file failed.
    #[error("cannot keep the labels in a temporary file; set TMPDIR to a folder with room")]
    Io(#[from] io::Error),
}
