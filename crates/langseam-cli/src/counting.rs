//! What `stats` and `report` share: the flags that say what to count, and a pass over an input's own labels.

use anyhow::Result;
use clap::Args;
use langseam_analysis::mixing::{By, Error, Options, Topics};
use langseam_formats::{Batch, Batcher};

use crate::Usage;
use crate::input::{Pass, Stop};

/// Enough for a p of 0.00001; each costs time and memory.
const MAX_RESAMPLES: i64 = 100_000;
/// More topics than these no one can read, and their cost grows with the square.
const MAX_TOPICS: i64 = 100;

pub(crate) const NO_LABELS: &str = "no word of the input has a language label; leave --given-labels out, or give tokens, a transcript \
    or a treebank with language marks";

/// What to count.
#[derive(Args)]
#[command(next_help_heading = "Counting")]
pub(crate) struct Counting {
    /// Use the input's own labels, and learn no languages
    #[arg(long, conflicts_with_all = ["model", "corrections", "languages", "method", "words", "sample", "labels", "no_builtin"])]
    pub given_labels: bool,
    /// Count names as words of their language
    #[arg(long)]
    pub count_names: bool,
    /// Show addresses, phone numbers and links instead of masking them
    #[arg(long)]
    pub show_identities: bool,
    /// The metadata that holds topics [default: topic; without it they are learnt]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["topics", "topic_language"])]
    pub topic_column: Option<String>,
    /// Learn so many topics [default: from 2 to 8, by the number of documents]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=MAX_TOPICS))]
    pub topics: Option<u8>,
    /// Learn topics from this language's words [default: the commonest]
    #[arg(long, value_name = "CODE")]
    pub topic_language: Option<String>,
    /// How many resamples an interval gets, and permutations a test; 0 for none
    #[arg(long, value_name = "N", default_value_t = Options::default().resamples as u32, value_parser = clap::value_parser!(u32).range(..=MAX_RESAMPLES))]
    pub resamples: u32,
}

impl Counting {
    pub fn options(&self, by: Vec<By>, seed: Option<u64>) -> Options {
        let topics = match (self.topic_column.clone(), self.topics, self.topic_language.clone()) {
            (Some(name), ..) => Topics::Column(name),
            (None, None, None) => Topics::Auto,
            (None, count, language) => Topics::Learnt { count: count.map(usize::from), language },
        };
        Options {
            by,
            skip_missing: false,
            topics,
            count_names: self.count_names,
            show_identities: self.show_identities,
            resamples: self.resamples as usize,
            seed: seed.unwrap_or_default(),
        }
    }
}

/// Gives `visit` each batch of a pass, without labelling it.
pub(crate) fn batches(mut pass: Pass<'_>, mut visit: impl FnMut(&Batch) -> Result<()>) -> Result<()> {
    let (mut batcher, mut batch) = (Batcher::default(), Batch::default());
    loop {
        batch.clear();
        let stop = pass.visit(|prefix, document| {
            batcher.push(&mut batch, prefix, document);
            !batch.is_full()
        })?;
        visit(&batch)?;
        if stop == Stop::End {
            return Ok(());
        }
    }
}

/// Asking for a breakdown that the input cannot give is bad usage.
pub(crate) fn failure(error: Error) -> anyhow::Error {
    match error {
        Error::Breakdown(problem) => Usage(problem).into(),
        error => error.into(),
    }
}
