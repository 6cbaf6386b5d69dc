//! The words that most need a person's eye.

use std::sync::Arc;

use clap::Args;
use langseam::analysis::review;
use langseam::formats::OutputFormat;
use langseam::{JobError, OutputKind, Reviewing, Settings};

use crate::Result;
use crate::console::Console;
use crate::flags::{Flags, JobFlags, OutputFlags, one_of};

const FORMATS: &[(&str, OutputFormat)] = &[("csv", OutputFormat::Csv), ("xlsx", OutputFormat::Xlsx)];

#[derive(Args)]
pub(crate) struct Review {
    #[command(flatten)]
    output: OutputFlags,
    /// The table's format [default: by its extension, else csv]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(FORMATS))]
    to: Option<OutputFormat>,
    #[command(flatten)]
    reviewing: Flags<Reviewing>,
    #[command(flatten)]
    job: JobFlags,
}

impl Review {
    pub fn run(self, console: &Arc<Console>) -> Result<()> {
        let job = self.job.job(Settings { reviewing: self.reviewing.0, ..self.job.settings() }, console)?;
        let output = self.output.get();
        let destination = job.destination(&output, OutputKind::Review)?;
        let workbook = match self
            .output
            .format(self.to.or(output.path.as_deref().and_then(OutputFormat::of)), FORMATS)?
        {
            None | Some(OutputFormat::Csv) => false,
            Some(OutputFormat::Xlsx) => destination.refuse_terminal("a workbook", "xlsx").map(|()| true)?,
            Some(_) => {
                return Err(JobError::usage("the table is CSV or a workbook; write to a .csv or .xlsx file"));
            }
        };
        let found = job.review()?;
        // Somebody may have saved answers while the text was read.
        destination.keep_answers()?;
        let mut writer = if workbook { destination.open()? } else { destination.open_csv()? };
        writer.write(|out| review::write(&found.rows, found.model.summary(), workbook, out))?;
        writer.finish()?;
        if let Some(count) = found.disagreements {
            console.note(&format!(
                "Words on which we disagree with the input's labels: {count}. For doubtful words, pass --ignore-labels."
            ));
        }
        console.note(&format!(
            "Words listed: {}. Write a language, name, mixed or either under `answer`, and pass the table to --corrections.",
            found.rows.len()
        ));
        Ok(())
    }
}
