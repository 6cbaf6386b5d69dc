//! How the languages are mixed, as one HTML page.

use std::sync::Arc;

use clap::Args;
use langseam::{Counting, OutputKind, Settings};

use crate::Result;
use crate::console::Console;
use crate::flags::{Flags, JobFlags, OutputFlags};

#[derive(Args)]
pub(crate) struct Report {
    #[command(flatten)]
    output: OutputFlags,
    /// Show figures only, and no word of the text
    #[arg(long)]
    no_text: bool,
    #[command(flatten)]
    counting: Flags<Counting>,
    #[command(flatten)]
    job: JobFlags,
}

impl Report {
    pub fn run(self, console: &Arc<Console>) -> Result<()> {
        self.output.format(None, &[("html", ()), ("htm", ())])?;
        let job = self.job.job(Settings { counting: self.counting.0, ..self.job.settings() }, console)?;
        let destination = job.destination(&self.output.get(), OutputKind::Report)?;
        destination.refuse_terminal("a page", "html")?;
        destination.write(job.report(!self.no_text)?.as_bytes())
    }
}
