//! How the languages are mixed, as tables.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use langseam_analysis::mixing::{Census, Stats as Findings};

use crate::console::Console;
use crate::counting::{self, Counting};
use crate::flags::{Modelling, Reading, one_of};
use crate::input::Inputs;
use crate::json::write_json;
use crate::output::Destination;
use crate::{extension, learn};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Table,
    Csv,
    Xlsx,
    Json,
}

const FORMS: &[(&str, Form)] =
    &[("table", Form::Table), ("csv", Form::Csv), ("xlsx", Form::Xlsx), ("json", Form::Json)];

#[derive(Args)]
pub(crate) struct Stats {
    /// Files, folders or - [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The figures' format [default: by its extension, else table]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(FORMS))]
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
        let form = extension::format(self.to, self.output.as_deref(), FORMS)?.unwrap_or(Form::Table);
        let mut inputs = Inputs::find(&self.inputs, self.counting.read_options(&self.reading))?;
        let destination =
            Destination::new(self.output.as_deref(), inputs.paths().chain(self.modelling.files()))?;
        if form == Form::Xlsx {
            destination.refuse_terminal("a workbook", "xlsx")?;
        }
        let findings = self.findings(&mut inputs, console)?;
        let mut output = if form == Form::Csv { destination.open_csv()? } else { destination.open()? };
        output.write(|out| match form {
            Form::Table => write!(out, "{findings}"),
            Form::Csv => findings.write_csv(out),
            Form::Xlsx => findings.write_xlsx(out),
            Form::Json => write_json(&findings, out),
        })?;
        output.finish()
    }

    pub fn findings(&self, inputs: &mut Inputs, console: &Console) -> Result<Findings> {
        let options = self.counting.options(Vec::new(), self.modelling.learning.seed);
        let mut census = Census::new(options.clone());
        self.counting.count(&mut census, &options, inputs, &self.modelling, &self.reading, console)?;
        learn::on_threads(self.reading.threads(), || census.finish())?.map_err(counting::failure)
    }
}
