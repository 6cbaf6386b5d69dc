//! Segment with the labels hidden, then score against them.

use std::sync::Arc;

use clap::Args;
use langseam::{JobError, OutputKind};

use crate::Result;
use crate::console::Console;
use crate::flags::{JobFlags, OutputFlags, one_of};
use crate::json::write_json;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Table,
    Json,
}

const FORMATS: &[(&str, Format)] = &[("table", Format::Table), ("json", Format::Json)];

#[derive(Args)]
#[command(mut_arg("inputs", |gold| {
    let help = "Labelled tokens: files, folders or -. Several are learnt from and scored as one";
    gold.required(true).value_name("GOLD").help(help)
}))]
pub(crate) struct Evaluate {
    #[command(flatten)]
    output: OutputFlags,
    /// The scores' format [default: by its extension, else table]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(FORMATS))]
    to: Option<Format>,
    /// Show the text above the table, with its right and wrong words marked
    #[arg(long)]
    show: bool,
    #[command(flatten)]
    job: JobFlags,
}

impl Evaluate {
    pub fn run(self, console: &Arc<Console>) -> Result<()> {
        let json = self.output.format(self.to, FORMATS)? == Some(Format::Json);
        if json && self.show {
            return Err(JobError::usage("--show does not go with JSON; leave one of them out"));
        }
        let job = self.job.job(self.job.settings(), console)?;
        let destination = job.destination(&self.output.get(), OutputKind::Scores)?;
        if self.show {
            let (evaluation, outcomes) = job.evaluate_words()?;
            let text = outcomes
                .marked_text(&evaluation.agreement, destination.allows_colors() && destination.is_terminal());
            return destination.write(format!("{text}{evaluation}").as_bytes());
        }
        let (evaluation, mut writer) = (job.evaluate()?, destination.open()?);
        writer.write(|out| if json { write_json(&evaluation, out) } else { write!(out, "{evaluation}") })?;
        writer.finish()
    }
}
