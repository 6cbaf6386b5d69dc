//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use langseam::{Languages, Model};
use langseam_formats::{DateOrder, Encoding, InputFormat, OutputFormat, ReadOptions, Unit};

use crate::hints::Hint;
use crate::method::MethodName;
use crate::values::{Merge, code, coded_file, encoding, languages, merge};

/// Each thread has a tagger and buffers of its own, so a slip of the finger must not ask for a million.
pub const MAX_THREADS: u16 = 1024;

/// How to read the inputs.
#[derive(Args, Default)]
#[command(next_help_heading = "Reading")]
pub(crate) struct Reading {
    /// The input's format [default: by its first line and extension, else text]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(InputFormat::NAMES))]
    pub from: Option<InputFormat>,
    /// What a document is in text [default: paragraph]
    #[arg(long, value_name = "UNIT", ignore_case = true, value_parser = one_of(Unit::NAMES))]
    pub document: Option<Unit>,
    /// In csv, tsv, xlsx and jsonl, the column that holds the text [default: the obvious one]
    #[arg(long, value_name = "NAME")]
    pub text_column: Option<String>,
    /// In whatsapp, the order of day, month and year [default: what the dates show]
    #[arg(long, value_name = "ORDER", ignore_case = true, value_parser = one_of(DateOrder::NAMES))]
    pub date_order: Option<DateOrder>,
    /// In eaf, the name or type of a tier that holds speech; may be repeated [default: each speaker's top tier]
    #[arg(long, value_name = "NAME")]
    pub tier: Vec<String>,
    /// The encoding of files without a byte-order mark, such as windows-1251 [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
    /// How many threads to use; the output is the same on any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    pub threads: Option<u16>,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            format: self.from,
            unit: self.document.unwrap_or_default(),
            text_column: self.text_column.clone(),
            date_order: self.date_order,
            tiers: self.tier.clone(),
            encoding: self.encoding,
            threads: self.threads(),
            ..ReadOptions::default()
        }
    }

    pub fn threads(&self) -> usize {
        threads_or_cores(self.threads)
    }
}

/// So many threads as were asked for, or else one for each core.
pub fn threads_or_cores(asked: Option<u16>) -> usize {
    asked.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
}

/// The flags that say how to learn. The seed is not among them, since resampling takes it too.
pub(crate) const LEARNING: [&str; 12] = [
    "languages",
    "exclude",
    "no_learning",
    "method",
    "order",
    "iterations",
    "gamma",
    "gamma_factor",
    "words",
    "sample",
    "labels",
    "no_builtin",
];

/// Those of them that `--no-learning` does not go with: all but the first three.
const NEED_LEARNING: &[&str] = LEARNING.split_at(3).1;

/// How to learn.
#[derive(Args, Default)]
#[command(next_help_heading = "Learning")]
pub(crate) struct Learning {
    /// How many languages there are (2), or which there may be (bg,de or hi-Latn,en) [default: work it out]
    #[arg(short, long, value_name = "COUNT|CODES", value_parser = languages)]
    pub languages: Option<Languages>,
    /// Languages that no word may get (la,eo)
    #[arg(long, value_name = "CODES", value_delimiter = ',', value_parser = code)]
    pub exclude: Vec<String>,
    /// Label each document by itself with the built-in profiles, in one pass
    #[arg(long, conflicts_with_all = NEED_LEARNING)]
    pub no_learning: bool,
    /// The way of learning [default: auto]
    #[arg(long, ignore_case = true, value_parser = one_of(MethodName::ALL))]
    pub method: Option<MethodName>,
    /// For em and annealing: the length of the character n-grams, from 1 to 4 [default: 2]
    #[arg(long, value_name = "N")]
    pub order: Option<usize>,
    /// For em and annealing: the most iterations of EM; with 0, learn from --labels alone [default: 200]
    #[arg(long, value_name = "N")]
    pub iterations: Option<usize>,
    /// For annealing: the first γ, above 0 and at most 1 [default: 0.1]
    #[arg(long, value_name = "X")]
    pub gamma: Option<f64>,
    /// For annealing: what γ is multiplied by at each step [default: 1.2]
    #[arg(long, value_name = "X")]
    pub gamma_factor: Option<f64>,
    /// A word list of one language: a word a line, then optionally a tab and its count
    #[arg(long, value_name = "CODE=FILE", value_parser = coded_file)]
    pub words: Vec<(String, PathBuf)>,
    /// Running text in one language
    #[arg(long, value_name = "CODE=FILE", value_parser = coded_file)]
    pub sample: Vec<(String, PathBuf)>,
    /// Labelled tokens to learn from
    #[arg(long, value_name = "FILE")]
    pub labels: Vec<PathBuf>,
    /// Use no built-in knowledge of any language
    #[arg(long)]
    pub no_builtin: bool,
    /// Seeds every random choice [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[arg(skip)]
    pub in_memory: Vec<Hint>,
}

impl Learning {
    /// The files that these flags read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.words.iter().chain(&self.sample).map(|(_, path)| path).chain(&self.labels).map(PathBuf::as_path)
    }
}

/// A person's answers.
#[derive(Args, Default)]
pub(crate) struct Correcting {
    /// A filled-in table from review or a report. Its words are fixed and, without --model, learnt from
    #[arg(long, value_name = "FILE")]
    pub corrections: Vec<PathBuf>,
}

impl Correcting {
    /// The files that these flags read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.corrections.iter().map(PathBuf::as_path)
    }
}

/// Where the model comes from: a file, or learning.
#[derive(Args, Default)]
pub(crate) struct Modelling {
    /// Use this model from `langseam train`, and learn nothing
    #[arg(short, long, value_name = "FILE", conflicts_with_all = LEARNING)]
    pub model: Option<PathBuf>,
    /// What stands for that file.
    #[arg(skip)]
    pub loaded: Option<Model>,
    /// Join classes under one label (L1,L2=nhi), or rename one (L1=nhi); may be repeated
    #[arg(long, value_name = "CLASSES=CODE", value_parser = merge, conflicts_with = "no_learning")]
    pub merge: Vec<Merge>,
    #[command(flatten)]
    pub correcting: Correcting,
    #[command(flatten)]
    pub learning: Learning,
}

impl Modelling {
    /// Whether the model is learnt from the inputs.
    pub fn learns(&self) -> bool {
        self.model.is_none() && !self.learning.no_learning
    }

    /// The files that these flags read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.learning.files().chain(self.model.as_deref()).chain(self.correcting.files())
    }
}

/// Where and how to write labelled text.
#[derive(Args)]
pub(crate) struct Writing {
    /// Write to this file instead of standard output, or to this folder a file for each input
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// The output's format [default: by its extension, else color on a terminal and tokens in a pipe]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(OutputFormat::NAMES))]
    pub to: Option<OutputFormat>,
    /// In chat, conllu and eaf, put our labels in the place of those that the input has
    #[arg(long)]
    pub replace: bool,
}

/// Parses one of the names in a table, which the help then lists.
pub(crate) fn one_of<T: Copy + Send + Sync>(table: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(table.iter().map(|&(name, _)| name))
        .map(|chosen| named(table, &chosen).expect("the name was checked"))
}

/// What a table has under a name, in any letter case.
pub(crate) fn named<T: Copy>(table: &[(&str, T)], wanted: &str) -> Option<T> {
    table.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|&(_, value)| value)
}
