//! How the languages are mixed, as one HTML page.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use langseam_analysis::report::{self, Options};

use crate::console::Console;
use crate::counting::{self, Counting};
use crate::flags::{Modelling, Reading};
use crate::input::Inputs;
use crate::output::Destination;
use crate::{extension, learn};

#[derive(Args)]
pub(crate) struct Report {
    /// Files, folders or - [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Write the page to this file instead of standard output
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Show figures only, and no word of the text
    #[arg(long)]
    no_text: bool,
    #[command(flatten)]
    pub counting: Counting,
    #[command(flatten)]
    pub modelling: Modelling,
    #[command(flatten)]
    pub reading: Reading,
}

impl Report {
    pub fn run(self, console: &Console) -> Result<()> {
        extension::refuse_misleading(self.output.as_deref(), &["html", "htm"])?;
        let mut inputs = Inputs::find(&self.inputs, self.counting.read_options(&self.reading))?;
        let destination =
            Destination::new(self.output.as_deref(), inputs.paths().chain(self.modelling.files()))?;
        destination.refuse_terminal("a page", "html")?;
        destination.write(self.page(&mut inputs, console)?.as_bytes())
    }

    pub fn page(&self, inputs: &mut Inputs, console: &Console) -> Result<String> {
        let mixing = self.counting.options(Options::default().mixing.by, self.modelling.learning.seed);
        let options = Options { mixing, text: !self.no_text };
        let mut report = report::Report::new(options.clone()).with_files(inputs.paths());
        let model =
            self.counting.count(&mut report, &options, inputs, &self.modelling, &self.reading, console)?;
        let summary = model.as_ref().map(|model| model.summary());
        let page = learn::on_threads(self.reading.threads(), || report.finish(&self.source(), summary))?;
        page.map_err(counting::failure)
    }

    /// What the heading calls the corpus. A folder's name is left out as a part of its files' paths.
    fn source(&self) -> String {
        match &self.inputs[..] {
            [path] if path != Path::new("-") && path.is_file() => {
                path.file_name().unwrap_or_default().to_string_lossy().into_owned()
            }
            _ => "a corpus".into(),
        }
    }
}
