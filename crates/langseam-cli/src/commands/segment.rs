//! The main job: learn the languages from the input, then label it.

use std::sync::Arc;

use clap::Args;
use langseam::formats::OutputFormat;
use langseam::{Input, Job, Settings, Writing};

use crate::Result;
use crate::console::Console;
use crate::flags::{Flags, JobFlags, OutputFlags, TO_FILE_OR_FOLDER};

const SAMPLE: &[u8] = include_bytes!("../../sample/emails.mbox");

#[derive(Args)]
#[command(mut_arg("output", |flag| flag.help(TO_FILE_OR_FOLDER)))]
pub(crate) struct Segment {
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    writing: Flags<Writing>,
    #[command(flatten)]
    job: JobFlags,
}

impl Segment {
    pub fn run(self, console: &Arc<Console>) -> Result<()> {
        let settings = Settings { writing: self.writing.0, ..self.job.settings() };
        self.job.job(settings, console)?.segment(&self.output.get()).map(drop)
    }
}

#[derive(Args)]
pub(crate) struct Demo {
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    writing: Flags<Writing>,
}

impl Demo {
    pub fn run(self, console: &Arc<Console>) -> Result<()> {
        let (mut writing, output) = (self.writing.0, self.output.get());
        // A demonstration is for reading, even through a pager.
        writing.to = writing.to.or(output.path.is_none().then_some(OutputFormat::Color));
        let job =
            Job::new([Input::bytes("emails.mbox", SAMPLE)], Settings { writing, ..Settings::default() })?;
        job.observed_by(console.clone()).segment(&output)?;
        console.note("These e-mails are invented. To label your own text: langseam segment FILE");
        Ok(())
    }
}
