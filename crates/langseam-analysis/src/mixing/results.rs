//! What `stats` finds. Shares run from 0 to 1, and every string is safe to pass on unless identities were asked for.

use serde::Serialize;

use crate::listed::{LISTED_LANGUAGES, Listed};

/// A 95% interval: its low and its high end.
pub type Interval = [f64; 2];

/// How a corpus mixes its languages. It displays as tables for a terminal.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Stats {
    /// The languages by falling share. Every list of languages below has this order.
    pub languages: Vec<String>,
    /// How many tokens there are of each sort.
    pub tokens: Tokens,
    /// The figures of the whole corpus.
    pub overall: Figures,
    /// How often each language has a run of each length, by language and rising length.
    pub run_lengths: Vec<RunLength>,
    /// The breakdowns, in the order asked for.
    pub breakdowns: Vec<Breakdown>,
    /// What a reader must know of the figures, as sentences.
    pub notes: Vec<String>,
}

/// The tokens of a corpus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tokens {
    /// All of them.
    pub all: u64,
    /// Names, whether or not they count as words.
    pub names: u64,
    /// Mixed words. Those that have a language, their stem's, count as words.
    pub mixed: u64,
    /// Those that are left out as having no language, such as punctuation and `und`.
    pub without_language: u64,
}

/// The figures of a corpus or of a group in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Figures {
    /// The words that count.
    pub words: u64,
    /// Each language's part in them. If the corpus has more than [`LISTED_LANGUAGES`],
    /// those without a word here are left out.
    pub languages: Vec<Share>,
    /// Runs of one word in an utterance that has others.
    pub insertions: u64,
    /// For all but a class of words.
    #[serde(flatten)]
    pub runs: Option<Runs>,
    /// For a class of words: a part of speech or a frequency band.
    #[serde(flatten)]
    pub positions: Option<Positions>,
    /// What was resampled for the intervals; `None` if there are none.
    pub resampled: Option<Unit>,
}

impl Figures {
    /// Which of a corpus's so many `languages` get a share in figures where only those that are `present` have
    /// words. Otherwise a breakdown would grow as its groups times the languages.
    pub(super) fn places(languages: usize, present: impl Iterator<Item = usize>) -> Vec<usize> {
        if languages > LISTED_LANGUAGES { present.collect() } else { (0..languages).collect() }
    }

    /// The part of the language at this place in [`field@Stats::languages`], unless it is left out.
    pub(crate) fn share(&self, place: usize) -> Option<&Share> {
        self.languages.binary_search_by_key(&place, |share| share.place).ok().map(|at| &self.languages[at])
    }

    /// The share in each of these columns, and its interval if it is one language's and has one.
    pub(crate) fn listed_shares(&self, listed: Listed) -> impl Iterator<Item = (f64, Option<Interval>)> {
        let shares = listed.sums(self.languages.iter().map(|share| (share.place, share.share)));
        let interval = move |place| self.share(place).filter(|_| place < listed.named)?.interval;
        shares.into_iter().enumerate().map(move |(place, share)| (share, interval(place)))
    }
}

/// A language's part in some words.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Share {
    /// Its code.
    pub language: String,
    /// Its place in [`field@Stats::languages`].
    #[serde(skip)]
    pub(crate) place: usize,
    /// Its words.
    pub words: u64,
    /// Their share.
    pub share: f64,
    /// The share's interval.
    pub interval: Option<Interval>,
    /// How many of its words are insertions.
    pub insertions: u64,
}

/// The figures of running words.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Runs {
    /// The documents that have a word.
    pub documents: u64,
    /// The utterances, or sentences, that have a word.
    pub utterances: u64,
    /// Those with more than one language.
    pub mixed_utterances: u64,
    /// The changes of language.
    pub switches: Switches,
    /// Runs of one word that is a whole utterance.
    pub lone_words: u64,
    /// Runs of two words or more.
    pub longer_runs: u64,
    /// The measures; `None` where one is not defined, as `memory` is not for a single run.
    #[serde(flatten)]
    pub measures: Measures<Option<f64>>,
    /// Their intervals.
    pub intervals: Option<Box<Measures<Option<Interval>>>>,
}

/// Changes of language from one word to the next in a document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Switches {
    /// The sum of the others.
    pub total: u64,
    /// Inside an utterance.
    pub inside_utterance: u64,
    /// From one utterance to the next of the same speaker.
    pub between_utterances: u64,
    /// From one speaker to another.
    pub between_speakers: u64,
}

/// Something for each measure of mixing. `docs/stats.md` gives their formulas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[expect(missing_docs, reason = "each has the name of its measure")]
pub struct Measures<T> {
    pub cmi: T,
    pub cmi_mixed: T,
    pub cu: T,
    pub m_index: T,
    pub i_index: T,
    pub language_entropy: T,
    pub span_entropy: T,
    pub burstiness: T,
    pub memory: T,
}

impl<T> Measures<T> {
    /// In the order of [`MEASURES`].
    pub(crate) fn into_array(self) -> [T; 9] {
        let Self { cmi, cmi_mixed, cu, m_index, i_index, language_entropy, span_entropy, burstiness, memory } =
            self;
        [cmi, cmi_mixed, cu, m_index, i_index, language_entropy, span_entropy, burstiness, memory]
    }

    pub(crate) fn from_array(all: [T; 9]) -> Self {
        let [cmi, cmi_mixed, cu, m_index, i_index, language_entropy, span_entropy, burstiness, memory] = all;
        Self { cmi, cmi_mixed, cu, m_index, i_index, language_entropy, span_entropy, burstiness, memory }
    }
}

/// How a measure is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Measure {
    /// Its key in JSON and CSV.
    pub key: &'static str,
    /// Its name in print.
    pub name: &'static str,
    /// How many decimals are worth showing.
    pub decimals: usize,
    /// What it tells, in a line.
    pub meaning: &'static str,
}

const fn measure(key: &'static str, name: &'static str, decimals: usize, meaning: &'static str) -> Measure {
    Measure { key, name, decimals, meaning }
}

/// The measures of mixing.
pub(crate) const MEASURES: [Measure; 9] = [
    measure("cmi", "CMI", 2, "Mean percentage of an utterance outside its main language"),
    measure("cmi_mixed", "CMI, mixed", 2, "The same, over mixed utterances only"),
    measure("cu", "Cu", 2, "CMI's 2016 form, which also counts switches"),
    measure("m_index", "M-index", 3, "0 for one language, 1 for equal shares"),
    measure("i_index", "I-index", 3, "The chance of a switch from one word to the next"),
    measure("language_entropy", "Language entropy", 3, "Bits needed to tell a word's language"),
    measure("span_entropy", "Span entropy", 3, "Bits needed to tell a run's length"),
    measure("burstiness", "Burstiness", 3, "-1 for regular switching, towards 1 for bursts"),
    measure("memory", "Memory", 3, "Above 0 if long runs follow long ones"),
];

/// How often the words of a class stand at a switch inside an utterance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Positions {
    /// As the last word before it.
    pub before_switch: u64,
    /// As the first word after it.
    pub after_switch: u64,
}

/// How many runs a language has of one length.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RunLength {
    /// The language's code.
    pub language: String,
    /// The length in words.
    pub length: u64,
    /// How many there are.
    pub runs: u64,
}

/// The unit of resampling or permutation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Unit {
    Documents,
    Speakers,
    Sentences,
}

impl Unit {
    /// `documents`, `speakers` or `sentences`.
    pub(crate) fn as_str(self) -> &'static str {
        ["documents", "speakers", "sentences"][self as usize]
    }
}

/// A corpus divided into groups.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Breakdown {
    /// `speaker`, `document`, `pos`, `frequency`, `topic`, `month` or a column's name. It is `frequency` also
    /// where `pos` was asked of an input without tags.
    pub by: String,
    /// Months, bands and documents in their own order; other groups by falling size.
    pub groups: Vec<Group>,
    /// The words that are in no group.
    pub words_left_out: u64,
    /// The documents that have no word in any group, such as those too short for a topic.
    pub documents_left_out: u64,
    /// Whether the groups differ in their languages' shares; `None` with one group or one language.
    pub effect: Option<Effect>,
    /// What a reader must know of this breakdown, as sentences.
    pub notes: Vec<String>,
}

/// One speaker, topic, part of speech or the like.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Group {
    /// Its name.
    pub name: String,
    /// For a learnt topic, its most typical words. They are text of the corpus.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub typical: Vec<String>,
    /// Its figures.
    #[serde(flatten)]
    pub figures: Figures,
}

/// How strongly language depends on the group.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Effect {
    /// Cramér's V of words by group and language: 0 for equal shares in all groups, 1 if the group tells the language.
    pub cramers_v: f64,
    /// `None` where nothing can be permuted, which a note explains.
    #[serde(flatten)]
    pub test: Option<Test>,
}

/// A permutation test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Test {
    /// The share of permutations, the observed one among them, whose effect is at least as large.
    pub p_value: f64,
    /// The permutation unit.
    pub moved: Unit,
    /// How many of those took part.
    pub units: u64,
    /// How many permutations were drawn.
    pub permutations: usize,
}
