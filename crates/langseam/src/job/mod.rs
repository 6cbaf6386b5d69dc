//! The jobs: each a method of [`Job`], from inputs and settings to a result.

mod corrections;
mod counting;
mod declared;
mod hints;
mod label;
mod learn;
mod records;
mod score;
mod segment;
mod word_list;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use langseam_analysis::review::{Questions, Row};
use langseam_core::{Model, Setting};
use langseam_formats::Document;

use crate::error::{Result, misuse};
use crate::input::{Input, Inputs};
use crate::observer::{Observer, Stage};
use crate::output::{Destination, Output, folder};
use crate::own_files::OutputKind;
use crate::parallel::thread_count;
use crate::settings::Settings;
pub use learn::{load_model, save_model};

/// How many words a review lists by default: about an hour's work.
const REVIEW_ROWS: usize = 200;

/// Inputs and settings, checked and ready for one job.
///
/// Learning reads the inputs once and keeps a bounded sample; labelling reads them again and streams. The result is
/// the same on any number of threads.
///
/// ```
/// use langseam::{Input, Job, Settings};
///
/// let mut settings = Settings::default();
/// settings.counting.given_labels = true;
/// let tokens = Input::bytes("a.tokens", "wchera\tbg\nMensa\tde\nbjah\tbg\ntam\tbg\n");
/// assert_eq!(Job::new([tokens], settings)?.stats()?.overall.languages[0].share, 0.75);
/// # Ok::<(), langseam::JobError>(())
/// ```
pub struct Job {
    inputs: Inputs,
    settings: Settings,
    threads: usize,
    observer: Arc<dyn Observer>,
}

/// The words whose answer would help most. [`review::write`](langseam_analysis::review::write) makes them a table.
#[non_exhaustive]
pub struct Review {
    /// The model that labelled them.
    pub model: Model,
    /// The words, each in its context.
    pub rows: Vec<Row>,
    /// If the rows are words on which we disagree with the input's own labels, how many such words there are.
    pub disagreements: Option<usize>,
}

impl Job {
    /// Checks the settings, and finds the files in any folders among the inputs.
    pub fn new(inputs: impl IntoIterator<Item = impl Into<Input>>, mut settings: Settings) -> Result<Self> {
        settings.check()?;
        let threads = thread_count(settings.reading.threads)?;
        settings.reading.threads = Some(threads);
        let named = inputs.into_iter().map(Into::into).collect();
        let inputs = Inputs::find(named, settings.reading.clone(), settings.counting.given_labels, None)?;
        for path in settings.reading.encoding.iter().filter_map(|given| given.path.as_deref()) {
            if !path.exists() && !inputs.paths().any(|input| input == path) {
                misuse![Setting::Encoding, format!(" names {}, which does not exist", path.display())];
            }
        }
        Ok(Self { inputs, settings, threads, observer: Arc::new(()) })
    }

    /// Gives its messages and progress to `observer`.
    pub fn observed_by(self, observer: Arc<dyn Observer>) -> Self {
        Self { observer, ..self }
    }

    /// Checks, before the work, that its result may be written to `output`: that this is none of the files that the
    /// job reads, and replaces only an earlier result of this `kind`.
    pub fn destination(&self, output: &Output, kind: OutputKind) -> Result<Destination> {
        Destination::new(output, self.files(), kind.name(), |path| OutputKind::of(path) == Some(kind))
    }

    /// The folder that `output` names for an output of each input, if it does. What lies there is then not read.
    fn output_folder<'a>(&mut self, output: &'a Output) -> Result<Option<&'a Path>> {
        let folder = output.named().filter(|path| folder::is_meant(path, &self.inputs.named_paths()));
        self.inputs.find_again(false, folder)?;
        Ok(folder)
    }

    /// The one destination of all the inputs. `is_earlier` tells whether a file is `what` the job wrote for the input
    /// of a number.
    fn only_destination(
        &mut self,
        output: &Output,
        what: &str,
        is_earlier: impl Fn(&mut Self, &Path, usize) -> bool,
    ) -> Result<Destination> {
        let read: Vec<_> = self.files().map(Path::to_owned).collect();
        Destination::new(output, read.iter().map(PathBuf::as_path), what, |path| is_earlier(self, path, 0))
    }

    /// The same for each input, at the `paths` that were planned in a folder.
    fn destinations(
        &mut self,
        paths: Vec<PathBuf>,
        force: bool,
        what: &str,
        is_earlier: impl Fn(&mut Self, &Path, usize) -> bool,
    ) -> Result<Vec<Destination>> {
        let destination = |(input, path): (usize, PathBuf)| {
            let destination = Destination::unchecked(&path);
            destination
                .check_existing(force, what, |path| is_earlier(self, path, input))
                .map(|()| destination)
        };
        paths.into_iter().enumerate().map(destination).collect()
    }

    /// Every file that it reads.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.inputs.files().chain(self.settings.files())
    }

    /// Learns a model, or takes the one of the settings, and gives `visit` each document or piece unlabelled, with its
    /// corrections and the prefix that makes its id unique.
    pub fn read(mut self, mut visit: impl FnMut(&str, &Document<'_>)) -> Result<Model> {
        let model = self.model()?;
        self.inputs.reporting_pass(&self.stage("Reading")).visit(|prefix, document| {
            visit(prefix, document);
            true
        })?;
        if self.settings.modelling.model.is_none() {
            self.observer.summary(model.summary());
        }
        Ok(model)
    }

    /// Labels the inputs, and picks the words that most need a person's eye.
    pub fn review(mut self) -> Result<Review> {
        let (model, mut questions) = (self.model()?, Questions::default());
        let settings = &self.settings.reviewing;
        let rows = settings.rows.unwrap_or(REVIEW_ROWS);
        self.label(
            &model,
            |batch, labelled, found: &mut Questions| {
                *found = Questions::of(batch.documents().zip(labelled), rows, !settings.ignore_labels);
            },
            |found| {
                questions.append(std::mem::take(found));
                Ok(())
            },
        )?;
        let (rows, disagreements) = questions.finish(&model);
        self.observer.summary(model.summary());
        Ok(Review { model, rows, disagreements })
    }

    fn stage(&self, name: &'static str) -> Stage<'_> {
        Stage::new(&*self.observer, name)
    }
}
