//! What `stats` and `report` share: the flags that say what to count, and the pass that counts it.

use anyhow::{Result, bail};
use clap::Args;
use langseam::{Model, Tagged};
use langseam_analysis::mixing::{self, By, Census, Error, Options, Topics};
use langseam_analysis::report::{self, Report};
use langseam_formats::{Batch, Batcher, Document, ReadOptions};

use crate::console::Console;
use crate::flags::{LEARNING, Modelling, Reading};
use crate::input::{Inputs, Pass, Stop};
use crate::{Usage, learn, pipeline};

/// Enough for a p of 0.00001; each costs time and memory.
const MAX_RESAMPLES: i64 = 100_000;
/// More topics than these no one can read, and their cost grows with the square.
const MAX_TOPICS: i64 = 100;

const NO_LABELS: &str = "no word of the input has a language label; leave --given-labels out, or give tokens, a transcript \
    or a treebank with language marks";

/// What to count.
#[derive(Args)]
#[command(next_help_heading = "Counting")]
pub(crate) struct Counting {
    /// Break down by speaker, document, pos, frequency, topic, month or any metadata; may be repeated
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    by: Vec<By>,
    /// Use the input's own labels, and learn no languages
    #[arg(long, conflicts_with_all = LEARNING.iter().chain(&["model", "merge", "corrections"]))]
    given_labels: bool,
    /// Count names as words of their language
    #[arg(long)]
    count_names: bool,
    /// Show addresses, phone numbers and links instead of masking them
    #[arg(long)]
    show_identities: bool,
    /// The metadata that holds topics [default: topic; without it they are learnt]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["topics", "topic_language"])]
    topic_column: Option<String>,
    /// Learn so many topics [default: from 2 to 8, by the number of documents]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=MAX_TOPICS))]
    topics: Option<u8>,
    /// Learn topics from this language's words [default: the commonest]
    #[arg(long, value_name = "CODE")]
    topic_language: Option<String>,
    /// How many resamples an interval gets, and permutations a test; 0 for none
    #[arg(long, value_name = "N", default_value_t = Options::default().resamples as u32, value_parser = clap::value_parser!(u32).range(..=MAX_RESAMPLES))]
    resamples: u32,
}

impl Counting {
    pub fn read_options(&self, reading: &Reading) -> ReadOptions {
        ReadOptions { labelled: self.given_labels, ..reading.options() }
    }

    /// Gives `counter` every document. Returns the model that labelled them, unless the labels are their own.
    pub fn count<C: Counter>(
        &self,
        counter: &mut C,
        options: &C::Options,
        inputs: &mut Inputs,
        modelling: &Modelling,
        reading: &Reading,
        console: &Console,
    ) -> Result<Option<Model>> {
        if self.given_labels {
            let mut part = C::Part::default();
            batches(inputs.pass(Some(console), &console.progress("Reading", true)), |batch| {
                batch.documents().for_each(|document| C::add(&mut part, options, &document, None));
                Ok(counter.append(&mut part)?)
            })?;
            if !counter.has_languages() {
                bail!(NO_LABELS);
            }
            return Ok(None);
        }
        let model = learn::model(inputs, modelling, reading, console)?;
        pipeline::label(
            inputs.pass(Some(console), &console.progress("Labelling", true)),
            &model,
            reading.threads(),
            |batch, labelled, part: &mut C::Part| {
                for (document, tagged) in batch.documents().zip(labelled) {
                    C::add(part, options, &document, Some(tagged));
                }
            },
            |part| Ok(counter.append(part)?),
        )?;
        learn::summarise(&model, modelling, console);
        Ok(Some(model))
    }

    /// What to count: the `usual` breakdowns, which the input may lack, and those that were asked for.
    pub fn options(&self, usual: Vec<By>, seed: Option<u64>) -> Options {
        let topics = match (self.topic_column.clone(), self.topics, self.topic_language.clone()) {
            (Some(name), ..) => Topics::Column(name),
            (None, None, None) => Topics::Auto,
            (None, count, language) => Topics::Learnt { count: count.map(usize::from), language },
        };
        let skip_missing = !usual.is_empty();
        let mut by = [usual, self.by.clone()].concat();
        if topics != Topics::Auto {
            by.push(By::Topic);
        }
        Options {
            by,
            skip_missing,
            topics,
            count_names: self.count_names,
            show_identities: self.show_identities,
            resamples: self.resamples as usize,
            seed: seed.unwrap_or_default(),
        }
    }
}

/// Takes in a corpus in order, from parts that any thread can fill.
pub(crate) trait Counter: Send {
    type Options: Sync;
    type Part: Default + Send;

    /// Adds a document to a part, with `ours` or else with its own labels.
    fn add(part: &mut Self::Part, options: &Self::Options, document: &Document<'_>, ours: Option<Tagged<'_>>);
    fn append(&mut self, part: &mut Self::Part) -> Result<(), Error>;
    fn has_languages(&self) -> bool;
}

/// A census and a report have the same methods, each with a part and options of its own.
macro_rules! counter {
    ($counter:ty, $module:ident) => {
        impl Counter for $counter {
            type Options = $module::Options;
            type Part = $module::Part;

            fn add(
                part: &mut Self::Part,
                options: &Self::Options,
                document: &Document,
                ours: Option<Tagged>,
            ) {
                match ours {
                    Some(tagged) => part.add(options, document, tagged),
                    None => part.add_given(options, document),
                }
            }

            fn append(&mut self, part: &mut Self::Part) -> Result<(), Error> {
                <$counter>::append(self, part)
            }

            fn has_languages(&self) -> bool {
                <$counter>::has_languages(self)
            }
        }
    };
}
counter!(Census, mixing);
counter!(Report, report);

/// Gives `visit` each batch of a pass, without labelling it.
fn batches(mut pass: Pass<'_>, mut visit: impl FnMut(&Batch) -> Result<()>) -> Result<()> {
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
