//! How the languages are mixed, as tables.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use langseam_analysis::mixing::{By, Census, Stats as Findings, Topics};
use langseam_formats::Compression;

use crate::console::Console;
use crate::counting::{self, Counting};
use crate::flags::{Modelling, Reading, one_of};
use crate::input::Inputs;
use crate::learn;
use crate::output::{Destination, write_json};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Table,
    Csv,
    Json,
}

const FORMS: &[(&str, Form)] = &[("table", Form::Table), ("csv", Form::Csv), ("json", Form::Json)];

#[derive(Args)]
pub(crate) struct Stats {
    /// Files, folders or - [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Break down by speaker, document, pos, frequency, topic, month or any metadata; may be repeated
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    by: Vec<By>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The form of the figures [default: csv or json by the extension, else table]
    #[arg(long, value_name = "FORM", value_parser = one_of(FORMS))]
    to: Option<Form>,
    #[command(flatten)]
    pub counting: Counting,
    #[command(flatten)]
    pub modelling: Modelling,
    #[command(flatten)]
    pub reading: Reading,
}

impl Stats {
    pub fn run(self, console: &Console) -> Result<()> {
        let mut inputs = Inputs::find(&self.inputs, self.counting.read_options(&self.reading))?;
        let destination =
            Destination::new(self.output.as_deref(), inputs.paths().chain(self.modelling.files()))?;
        self.write(&self.findings(&mut inputs, console)?, &destination)
    }

    pub fn findings(&self, inputs: &mut Inputs, console: &Console) -> Result<Findings> {
        let mut options = self.counting.options(self.by.clone(), self.modelling.learning.seed);
        if options.topics != Topics::Auto {
            options.by.push(By::Topic);
        }
        let mut census = Census::new(options.clone());
        self.counting.count(&mut census, &options, inputs, &self.modelling, &self.reading, console)?;
        learn::on_threads(self.reading.threads(), || census.finish())?.map_err(counting::failure)
    }

    fn write(&self, findings: &Findings, destination: &Destination<'_>) -> Result<()> {
        let by_extension = || {
            let (_, path) = Compression::split(self.output.as_deref()?);
            let extension = path.extension()?;
            FORMS.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name)).map(|&(_, form)| form)
        };
        let mut output = destination.open()?;
        output.write(|out| match self.to.or_else(by_extension).unwrap_or(Form::Table) {
            Form::Table => write!(out, "{findings}"),
            Form::Json => write_json(findings, out),
            Form::Csv => {
                // Without a byte-order mark, Excel takes the file for one in a legacy encoding.
                if destination.file().is_some() {
                    out.write_all("\u{feff}".as_bytes())?;
                }
                findings.write_csv(out)
            }
        })?;
        output.finish()
    }
}
