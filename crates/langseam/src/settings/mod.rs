//! The options of every job. An option that is declared here is a field in Rust, a flag of the command and a keyword
//! in Python.

mod check;
mod declare;
mod values;

use std::path::{Path, PathBuf};

use langseam_analysis::mixing::By;
use langseam_core::{Languages, Model};
use langseam_formats::{DateOrder, Encoding, InputFormat, OutputFormat, ReadOptions, Unit};

pub(crate) use declare::given;
pub use declare::{Declaration, Group, Takes};
use declare::{Field, group};
pub use values::{FileEncoding, LabelledTokens, Merge, MethodName, Source, WordList};

/// All that a [`Job`](crate::Job) can be told. The defaults suit any corpus, and each job takes the groups that
/// concern it.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "each group has its own")]
pub struct Settings {
    pub reading: Reading,
    pub modelling: Modelling,
    pub learning: Learning,
    pub writing: Writing,
    pub identifying: Identifying,
    pub filtering: Filtering,
    pub counting: Counting,
    pub reviewing: Reviewing,
}

group! {
    /// How to read the inputs.
    pub struct Reading {
        /// The input's format. By default its first lines and extension tell it, and it is otherwise text.
        from "FORMAT": Option<InputFormat>,
        /// What a document is in text; a paragraph by default.
        document "UNIT": Option<Unit>,
        /// In csv, tsv, xlsx and jsonl, the column that holds the text; by default the obvious one.
        text_column "NAME": Option<String>,
        /// The order of day, month and year; by default what the dates show.
        date_order "ORDER": Option<DateOrder>,
        /// The name or type of a tier that holds speech; by default the obvious ones.
        tier "NAME": Vec<String>,
        /// In conllu, the language of the words without Lang; by default the one in a name such as es_gsd-ud-test.conllu.
        default_language "CODE": Option<String>,
        /// In mail, keep quotations and signatures.
        keep_quoted: bool,
        /// The encoding of one file or folder (windows-1251=old.txt), or of all others (windows-1251); utf-8 by default.
        encoding "NAME[=FILE]": Vec<FileEncoding>,
        /// How many threads to use; by default all cores. The output is the same on any number.
        threads "N": Option<usize>,
    }
}

group! {
    /// Where the model comes from, and what is done to it.
    pub struct Modelling {
        /// Use this saved model, and learn nothing.
        model "FILE": Option<Source<Model>>,
        /// Join classes under one label (L1,L2=nhi), or rename one (L1=nhi).
        merge "CLASSES=CODE": Vec<Merge>,
        /// A filled-in table from a review or a report. Its words are fixed, and learnt from if a model is learnt.
        corrections "FILE": Vec<PathBuf>,
    }
}

group! {
    /// How to learn.
    pub struct Learning {
        /// How many languages there are (2), or which there may be (bg,de or hi-Latn,en); by default it is worked out.
        languages "COUNT|CODES": Option<Languages>,
        /// Languages that no word may get (la,eo).
        exclude "CODE,...": Vec<String>,
        /// Label each document by itself with the built-in profiles, in one pass.
        no_learning: bool,
        /// The way of learning; auto by default.
        method "METHOD": Option<MethodName>,
        /// For em and annealing: the length of the character n-grams, from 1 to 4; 2 by default.
        order "N": Option<usize>,
        /// For em and annealing: the most iterations of EM, 200 by default. With 0, the labels alone are learnt from.
        iterations "N": Option<usize>,
        /// For annealing: the first γ, above 0 and at most 1; 0.1 by default.
        gamma "X": Option<f64>,
        /// For annealing: what γ is multiplied by at each step; 1.2 by default.
        gamma_factor "X": Option<f64>,
        /// A word list of one language: a word a line, then optionally a tab and its count.
        words "CODE=FILE": Vec<(String, Source<WordList>)>,
        /// Running text in one language.
        sample "CODE=FILE": Vec<(String, Source<String>)>,
        /// Labelled tokens to learn from.
        labels "FILE": Vec<Source<LabelledTokens>>,
        /// Use no built-in knowledge of any language.
        no_builtin: bool,
        /// Seeds every random choice; 0 by default.
        seed "N": Option<u64>,
    }
}

group! {
    /// How to write labelled text.
    pub struct Writing {
        /// The output's format. By default its extension tells it, and it is otherwise color on a terminal and tokens in a pipe.
        to "FORMAT": Option<OutputFormat>,
        /// In a transcript or treebank, put our labels in the place of those that the input has.
        replace: bool,
    }
}

group! {
    /// What is written of each document's languages.
    pub struct Identifying {
        /// Add the runs of one language.
        spans: bool,
    }
}

group! {
    /// Which documents pass a filter. They must meet every condition.
    pub struct Filtering {
        /// Keep the documents whose main language is one of these.
        keep "CODE,...": Vec<String>,
        /// Drop the documents whose main language is one of these.
        drop "CODE,...": Vec<String>,
        /// Go by whether the listed languages together have this share of the words, from 0 to 1. With none listed, the main language must have it.
        min_share "X": Option<f64>,
        /// Keep the documents that have two or more languages.
        mixed: bool,
        /// Keep those that do not.
        unmixed: bool,
    }
}

group! {
    /// What statistics and reports count.
    pub struct Counting {
        /// Break down by speaker, document, pos, frequency, topic, month or any metadata.
        by "WHAT,...": Vec<By>,
        /// Use the input's own labels, and learn no languages.
        given_labels: bool,
        /// Count names as words of their language.
        count_names: bool,
        /// Show e-mail addresses, phone numbers and links instead of masking them.
        show_identities: bool,
        /// The metadata that holds topics; by default topic, without which they are learnt.
        topic_column "NAME": Option<String>,
        /// Learn so many topics; by default from 2 to 8, by the number of documents.
        topics "N": Option<usize>,
        /// Learn topics from this language's words; by default the commonest.
        topic_language "CODE": Option<String>,
        /// How many resamples an interval gets, and permutations a test; 999 by default, and 0 for none.
        resamples "N": Option<usize>,
    }
}

group! {
    /// Which words a review lists.
    pub struct Reviewing {
        /// The most words to list; 200 by default.
        rows "N": Option<usize>,
        /// List doubtful words even if the input has labels of its own, not those on which we disagree.
        ignore_labels: bool,
    }
}

impl Settings {
    /// Whether a model is learnt from the inputs.
    pub fn learns(&self) -> bool {
        self.modelling.model.is_none() && !self.learning.no_learning
    }

    /// The files that these settings name, which are read.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        let Self { modelling, learning, .. } = self;
        (learning.words.iter().filter_map(|(_, list)| list.file()))
            .chain(learning.sample.iter().filter_map(|(_, text)| text.file()))
            .chain(learning.labels.iter().filter_map(Source::file))
            .chain(modelling.model.iter().filter_map(Source::file))
            .chain(modelling.corrections.iter().map(PathBuf::as_path))
    }
}

impl Reading {
    /// The encoding of the file at `path`: that of the file itself, else of its nearest folder, else the general one.
    pub fn encoding_of(&self, path: &Path) -> Option<&'static Encoding> {
        let depth = |given: &FileEncoding| match &given.path {
            None => Some(0),
            Some(named) if named == path => Some(usize::MAX),
            Some(named) => {
                let named = named.canonicalize().ok()?;
                let mut ancestors = path.ancestors().filter_map(|outer| outer.canonicalize().ok());
                ancestors.any(|outer| outer.starts_with(&named)).then(|| named.iter().count())
            }
        };
        let fitting = self.encoding.iter().filter_map(|given| Some((depth(given)?, given.encoding)));
        fitting.max_by_key(|&(depth, _)| depth).map(|(_, encoding)| encoding)
    }

    /// How to read the file at `path`.
    pub(crate) fn options(&self, path: &Path, labelled: bool) -> ReadOptions {
        ReadOptions {
            format: self.from,
            unit: self.document.unwrap_or_default(),
            text_column: self.text_column.clone(),
            date_order: self.date_order,
            tiers: self.tier.clone(),
            encoding: self.encoding_of(path),
            threads: self.threads.unwrap_or(1),
            default_language: self.default_language.clone(),
            keep_quoted: self.keep_quoted,
            labelled,
            verbatim: false,
        }
    }
}
