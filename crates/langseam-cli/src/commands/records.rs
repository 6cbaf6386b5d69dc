//! The commands that answer for whole documents.

use std::sync::Arc;

use clap::Args;
use langseam::{Filtering, Identifying, Settings};

use crate::Result;
use crate::console::Console;
use crate::flags::{Flags, JobFlags, OutputFlags, TO_FILE_OR_FOLDER};

#[derive(Args)]
#[command(mut_arg("output", |flag| flag.help(TO_FILE_OR_FOLDER)))]
pub(crate) struct Identify {
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    identifying: Flags<Identifying>,
    #[command(flatten)]
    job: JobFlags,
}

impl Identify {
    pub fn run(self, console: &Arc<Console>) -> Result<()> {
        let settings = Settings { identifying: self.identifying.0, ..self.job.settings() };
        self.job.job(settings, console)?.identify(&self.output.get()).map(drop)
    }
}

#[derive(Args)]
#[command(mut_arg("output", |flag| flag.help(TO_FILE_OR_FOLDER)))]
pub(crate) struct Filter {
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    filtering: Flags<Filtering>,
    #[command(flatten)]
    job: JobFlags,
}

impl Filter {
    pub fn run(self, console: &Arc<Console>) -> Result<()> {
        let settings = Settings { filtering: self.filtering.0, ..self.job.settings() };
        self.job.job(settings, console)?.filter(&self.output.get()).map(drop)
    }
}
