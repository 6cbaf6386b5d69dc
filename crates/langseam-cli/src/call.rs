//! The commands' work for another program, which has its input and its model in memory and wants values back.
//!
//! Options come as flags, so that each is parsed and checked in one place.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use langseam::Model;
use langseam_analysis::Evaluation;
use langseam_analysis::mixing::Stats as Findings;
use langseam_formats::{Document, ReadOptions, Reader};

use crate::Usage;
use crate::commands::{Evaluate, Report, Stats};
use crate::console::Console;
pub use crate::console::Watch;
pub use crate::flags::{MAX_THREADS, threads_or_cores};
use crate::flags::{Modelling, Reading};
pub use crate::hints::Hint;
use crate::input::Inputs;
use crate::learn;
pub use crate::learn::load;
use crate::output::Destination;

/// Documents that are in no file.
pub trait Documents: Send + Sync {
    /// Starts a pass over them.
    fn reader(&self) -> Box<dyn Reader + '_>;
}

/// What a call reads.
pub enum Source {
    /// Files and folders.
    Files(Vec<PathBuf>),
    /// Documents of the caller's. Only [`Call::train`] without corrections reads them just once.
    Documents(Arc<dyn Documents>),
}

/// One command's work.
pub struct Call {
    /// The input.
    pub source: Source,
    /// The command's flags, such as `--languages=2`.
    pub flags: Vec<OsString>,
    /// What stands for `--model`.
    pub model: Option<Model>,
    /// What is learnt from beside the files of `--words`, `--sample` and `--labels`.
    pub hints: Vec<Hint>,
    /// Gets what the command would tell its user, and can stop it.
    pub watch: Arc<Watch>,
}

/// What `train` and `segment` take, apart from their output.
#[derive(Args)]
struct Plain {
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    modelling: Modelling,
    #[command(flatten)]
    reading: Reading,
}

impl Call {
    /// As `train`.
    pub fn train(self) -> Result<Model> {
        let (mut command, console) = self.parse::<Plain>()?;
        let mut inputs = self.inputs(&mut command.modelling, command.reading.options())?;
        let model = learn::train(&mut inputs, &command.modelling, &command.reading, &console)?;
        if self.model.is_none() {
            console.summary(model.summary());
        }
        Ok(model)
    }

    /// As `segment` but for the labelling: returns the model, and gives `visit` each document or piece, with its
    /// corrections and the prefix that makes its id unique.
    pub fn read(self, mut visit: impl FnMut(&str, &Document<'_>)) -> Result<Model> {
        let (mut command, console) = self.parse::<Plain>()?;
        let mut inputs = self.inputs(&mut command.modelling, command.reading.options())?;
        let model = learn::model(&mut inputs, &command.modelling, &command.reading, &console)?;
        inputs.pass(Some(&console), &console.progress("Reading", true)).visit(|prefix, document| {
            visit(prefix, document);
            true
        })?;
        if self.model.is_none() {
            console.summary(model.summary());
        }
        Ok(model)
    }

    /// As `evaluate`.
    pub fn evaluate(self) -> Result<Evaluation> {
        let (mut command, console) = self.parse::<Evaluate>()?;
        let options = ReadOptions { labelled: true, ..command.reading.options() };
        let mut inputs = self.inputs(&mut command.modelling, options)?;
        Ok(command.score(&mut inputs, &console)?.1)
    }

    /// As `stats`.
    pub fn stats(self) -> Result<Findings> {
        let (mut command, console) = self.parse::<Stats>()?;
        let options = command.counting.read_options(&command.reading);
        let mut inputs = self.inputs(&mut command.modelling, options)?;
        command.findings(&mut inputs, &console)
    }

    /// As `report`. Returns the page, unless `--output` names a file for it.
    pub fn report(self) -> Result<Option<String>> {
        let (mut command, console) = self.parse::<Report>()?;
        let options = command.counting.read_options(&command.reading);
        let mut inputs = self.inputs(&mut command.modelling, options)?;
        let Some(path) = &command.output else { return command.page(&mut inputs, &console).map(Some) };
        let destination = Destination::new(Some(path), inputs.paths().chain(command.modelling.files()))?;
        let page = command.page(&mut inputs, &console)?;
        self.watch.check()?;
        destination.write(page.as_bytes()).map(|()| None)
    }

    fn parse<A: Args>(&self) -> Result<(A, Console)> {
        let mut line = self.flags.clone();
        if self.model.is_some() {
            // The flag is there for its conflicts; its file is never opened.
            line.push("--model=?".into());
        }
        line.push("--".into());
        match &self.source {
            Source::Files(paths) => line.extend(paths.iter().map(Into::into)),
            Source::Documents(_) => line.push(Inputs::IN_MEMORY.into()),
        }
        let command = A::augment_args(clap::Command::new("langseam").no_binary_name(true));
        match command.try_get_matches_from(line).and_then(|matches| A::from_arg_matches(&matches)) {
            Ok(flags) => Ok((flags, Console::watched(self.watch.clone()))),
            Err(error) => {
                let message = error.to_string();
                let lines = message.trim_start_matches("error: ").lines().map(str::trim);
                bail!(Usage(lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")))
            }
        }
    }

    /// The inputs; also adds to `modelling` what came in memory.
    fn inputs(&self, modelling: &mut Modelling, options: ReadOptions) -> Result<Inputs> {
        modelling.loaded.clone_from(&self.model);
        modelling.learning.in_memory.clone_from(&self.hints);
        match &self.source {
            Source::Files(paths) if paths.is_empty() => bail!(Usage("no file is named".into())),
            Source::Files(paths) => Inputs::find(paths, options),
            Source::Documents(documents) => Ok(Inputs::in_memory(documents.clone())),
        }
    }
}

/// Whether the fault lies in the options, for which the command's exit status is 2.
pub fn is_usage(error: &anyhow::Error) -> bool {
    error.is::<Usage>()
}

/// Writes a model as `train` does: atomically, and compressed if its name says so.
pub fn save(model: &Model, path: &std::path::Path) -> Result<()> {
    Destination::checked(path).write(&model.to_bytes())
}
