//! The words that most need a person's eye.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use langseam_analysis::review::{self, Questions};
use langseam_formats::OutputFormat;

use crate::console::Console;
use crate::corrections::spare_answers;
use crate::flags::{Modelling, Reading, one_of};
use crate::input::Inputs;
use crate::output::Destination;
use crate::{Usage, extension, learn, pipeline};

const FORMATS: &[(&str, OutputFormat)] = &[("csv", OutputFormat::Csv), ("xlsx", OutputFormat::Xlsx)];

/// Far more than a person answers, and few enough to hold in memory.
const MAX_ROWS: i64 = 100_000;

#[derive(Args)]
pub(crate) struct Review {
    /// Files, folders or - [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Write the table to this file instead of standard output. One that holds answers is never overwritten
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The table's format [default: by its extension, else csv]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(FORMATS))]
    to: Option<OutputFormat>,
    /// The most words to list
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=MAX_ROWS))]
    rows: u32,
    /// List doubtful words even if the input has labels of its own, not those on which we disagree
    #[arg(long)]
    ignore_labels: bool,
    #[command(flatten)]
    modelling: Modelling,
    #[command(flatten)]
    reading: Reading,
}

impl Review {
    pub fn run(self, console: &Console) -> Result<()> {
        let mut inputs = Inputs::find(&self.inputs, self.reading.options())?;
        let path = self.output.as_deref();
        let destination = Destination::new(path, inputs.paths().chain(self.modelling.files()))?;
        let workbook = match extension::format(self.to.or(path.and_then(OutputFormat::of)), path, FORMATS)? {
            None | Some(OutputFormat::Csv) => false,
            Some(OutputFormat::Xlsx) => destination.refuse_terminal("a workbook", "xlsx").map(|()| true)?,
            Some(_) => bail!(Usage("the table is CSV or a workbook; write to a .csv or .xlsx file".into())),
        };
        let spare = || destination.file().map_or(Ok(()), |path| spare_answers(path, false));
        spare()?;
        let model = learn::model(&mut inputs, &self.modelling, &self.reading, console)?;
        let mut questions = Questions::default();
        pipeline::label(
            inputs.pass(Some(console), &console.progress("Labelling", true)),
            &model,
            self.reading.threads(),
            |batch, labelled, part: &mut Questions| {
                let labelled = batch.documents().zip(labelled);
                *part = Questions::of(labelled, self.rows as usize, !self.ignore_labels);
            },
            |part| {
                questions.append(std::mem::take(part));
                Ok(())
            },
        )?;
        let (rows, disagreements) = questions.finish(&model);
        // Somebody may have saved answers while the text was read.
        spare()?;
        let mut output = if workbook { destination.open()? } else { destination.open_csv()? };
        output.write(|out| review::write(&rows, model.summary(), workbook, out))?;
        output.finish()?;
        console.summary(model.summary());
        if let Some(count) = disagreements {
            console.note(&format!(
                "Words on which we disagree with the input's labels: {count}. For doubtful words, pass --ignore-labels."
            ));
        }
        console.note(&format!(
            "Words listed: {}. Write a language, name, mixed or either under `answer`, and pass the table to --corrections.",
            rows.len()
        ));
        Ok(())
    }
}
