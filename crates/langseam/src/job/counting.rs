//! The jobs that count how the languages are mixed.

use langseam_analysis::mixing::{self, By, Error, Stats, StatsAccumulator, Topics};
use langseam_analysis::report::{self, Report};
use langseam_core::{Model, Setting, Tagged, message};
use langseam_formats::{Batch, Document};

use super::Job;
use super::label::batches;
use crate::error::{JobError, Result};
use crate::parallel::on_threads;

impl Job {
    /// Measures how the languages are mixed.
    pub fn stats(mut self) -> Result<Stats> {
        let options = self.mixing_options(Vec::new());
        let mut accumulator = StatsAccumulator::new(options.clone());
        self.count(&mut accumulator, &options)?;
        Ok(on_threads(self.threads, || accumulator.finish())??)
    }

    /// Shows how the languages are mixed, as one HTML page that works offline. Without `text` it has figures only.
    pub fn report(mut self, text: bool) -> Result<String> {
        let options =
            report::Options { mixing: self.mixing_options(report::Options::default().mixing.by), text };
        let mut report = Report::new(options.clone()).with_files(self.inputs.paths());
        let model = self.count(&mut report, &options)?;
        // A folder's name is left out of the heading, as a part of its files' paths.
        let source = match &self.inputs.named_paths()[..] {
            [path] if path.is_file() => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            _ => "a corpus".into(),
        };
        Ok(on_threads(self.threads, || report.finish(&source, model.as_ref().map(Model::summary)))??)
    }

    /// Gives `counter` every document. Returns the model that labelled them, unless the labels are their own.
    fn count<C: Counter>(&mut self, counter: &mut C, options: &C::Options) -> Result<Option<Model>> {
        if self.settings.counting.given_labels {
            return self.count_given(counter, options).map(|()| None);
        }
        let model = self.model()?;
        self.label(
            &model,
            |batch, labelled, counts: &mut C::Counts| {
                for (document, tagged) in batch.documents().zip(labelled) {
                    C::add(counts, options, &document, Some(tagged));
                }
            },
            |counts| Ok(counter.append(counts)?),
        )?;
        self.summarise(&model);
        Ok(Some(model))
    }

    fn count_given<C: Counter>(&self, counter: &mut C, options: &C::Options) -> Result<()> {
        let (mut counts, mut batch, stage) = (C::Counts::default(), Batch::default(), self.stage("Reading"));
        let (mut next, mut ended) = (batches(self.inputs.reporting_pass(&stage)), false);
        while !ended {
            let task = next(&mut batch);
            task.value.1?;
            batch.documents().for_each(|document| C::add(&mut counts, options, &document, None));
            counter.append(&mut counts)?;
            ended = task.is_last;
        }
        if counter.has_languages() {
            return Ok(());
        }
        Err(JobError::input(message![
            "no word of the input has a language label; leave ",
            Setting::GivenLabels,
            " out, or give tokens, a transcript or a treebank with language marks"
        ]))
    }

    /// What to count: the `usual` breakdowns, which the input may lack, and those that were asked for.
    fn mixing_options(&self, usual: Vec<By>) -> mixing::Options {
        let settings = self.settings.counting.clone();
        let topics = match (settings.topic_column, settings.topics, settings.topic_language) {
            (Some(name), ..) => Topics::Column(name),
            (None, None, None) => Topics::Auto,
            (None, count, language) => Topics::Learnt { count, language },
        };
        mixing::Options {
            skip_missing: !usual.is_empty(),
            by: usual
                .into_iter()
                .chain(settings.by)
                .chain((topics != Topics::Auto).then_some(By::Topic))
                .collect(),
            topics,
            date_order: self.settings.reading.date_order,
            count_names: settings.count_names,
            show_identities: settings.show_identities,
            resamples: settings.resamples.unwrap_or(mixing::Options::default().resamples),
            seed: self.settings.learning.seed.unwrap_or_default(),
        }
    }
}

/// Takes in a corpus in order, from batches of counts that any thread can fill.
trait Counter: Send {
    type Options: Sync;
    type Counts: Default + Send;

    /// Adds a document to the counts, with `ours` or else with its own labels.
    fn add(
        counts: &mut Self::Counts,
        options: &Self::Options,
        document: &Document<'_>,
        ours: Option<Tagged<'_>>,
    );
    fn append(&mut self, counts: &mut Self::Counts) -> Result<(), Error>;
    fn has_languages(&self) -> bool;
}

/// An accumulator and a report have the same methods, each with a batch and options of its own.
macro_rules! counter {
    ($counter:ty, $module:ident, $batch:ident) => {
        impl Counter for $counter {
            type Options = $module::Options;
            type Counts = $module::$batch;

            fn add(
                counts: &mut Self::Counts,
                options: &Self::Options,
                document: &Document,
                ours: Option<Tagged>,
            ) {
                match ours {
                    Some(tagged) => counts.add(options, document, tagged),
                    None => counts.add_given(options, document),
                }
            }

            fn append(&mut self, counts: &mut Self::Counts) -> Result<(), Error> {
                <$counter>::append(self, counts)
            }

            fn has_languages(&self) -> bool {
                <$counter>::has_languages(self)
            }
        }
    };
}
counter!(StatsAccumulator, mixing, StatsBatch);
counter!(Report, report, ReportBatch);
